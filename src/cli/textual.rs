//! Plays on the standard streams: a person at a terminal, a script, or a bot that is watched.

use std::io::{self, IsTerminal};

use super::error::{Error, print};
use super::palette::palette;
use super::password;
use super::wiring::{self, Io};
use crate::console::{Mode, terminal};
use crate::session::ConnectError;
use crate::ui::config::{Config, Interface};
use crate::ui::terminal::{Appearance, Display, Keyboard, Palette, TerminalFrontend};

#[derive(Debug, thiserror::Error)]
#[error("--tui needs a terminal that can move its cursor: not a pipe, TERM=dumb or --plain")]
struct NoTerminal;

/// A person at a terminal is asked for the password if one turns out to be needed, and again after
/// a wrong one: they would otherwise type their next try into the shell.
pub fn play(config: &Config) -> Result<(), Error> {
    let mut error = match run(config) {
        Err(error) if error.needs_password() && password::can_ask(config) => error,
        result => return result,
    };
    loop {
        let password = password::ask()?.ok_or(error)?;
        error = match run(&Config { password, ..config.clone() }) {
            Err(error) if error.connect_error() == Some(&ConnectError::WrongPassword) => error,
            result => return result,
        };
        print("That is the wrong password. Try again, or press Enter to give up.\n")?;
    }
}

fn run(config: &Config) -> Result<(), Error> {
    let palette = palette(config.plain);
    if config.full_screen && palette == Palette::Plain {
        return Err(Error::usage(NoTerminal));
    }
    let (keyboard, mode) = match (config.interface, io::stdin().is_terminal()) {
        (Interface::Bot { .. }, _) => (Keyboard::Absent, Mode::OutputOnly),
        (_, false) => (Keyboard::script(), Mode::Lines),
        _ if palette == Palette::Plain => (Keyboard::canonical(), Mode::Lines),
        _ => (Keyboard::with_editor(terminal::edit_keys()), Mode::Keys),
    };
    // Even a full screen that is only watched must be kept from echo, and put away on Ctrl-Z.
    let mode = if config.full_screen { Mode::Keys } else { mode };
    let mut io = Io::open(mode)?;
    let (prepared, controller) = wiring::prepare(config, &mut io)?;
    let appearance = Appearance {
        palette,
        marks: config.marks(),
        has_full_screen: mode == Mode::Keys,
        has_mouse: config.mouse,
        has_qr_code: io::stdout().is_terminal(),
    };
    let display = Display::new(appearance, terminal::size());
    let mut frontend = TerminalFrontend::new(controller, keyboard, display);
    if config.full_screen {
        frontend.switch_screen();
    }
    prepared.run(Box::new(frontend), io)
}
