//! Plays on the standard streams: a person at a terminal, a script, or a bot that is watched.

use std::io::{self, IsTerminal};

use super::error::Error;
use super::palette::palette;
use super::wiring::{self, Io};
use crate::console::{Mode, terminal};
use crate::ui::config::{Config, Interface};
use crate::ui::terminal::ink::Palette;
use crate::ui::terminal::text::{Display, Keyboard, Text, Transcript};
use crate::ui::terminal::tui::FullScreen;

const NO_TERMINAL: &str =
    "--tui needs a terminal that can move its cursor: not a pipe, TERM=dumb or --plain";

pub fn play(config: &Config) -> Result<(), Error> {
    let palette = palette(config.plain);
    if config.full_screen && palette == Palette::Plain {
        return Err(Error::usage(NO_TERMINAL));
    }
    let (keyboard, mode) = match (config.interface, io::stdin().is_terminal()) {
        (Interface::Bot { .. }, _) => (Keyboard::Absent, Mode::OutputOnly),
        (_, false) => (Keyboard::script(), Mode::Lines),
        _ if palette == Palette::Plain => (Keyboard::cooked(), Mode::Lines),
        _ => (Keyboard::editor(terminal::edit_keys()), Mode::Keys),
    };
    // Even a full screen that is only watched must be kept from echo, and put away on Ctrl-Z.
    let mode = if config.full_screen { Mode::Keys } else { mode };
    let mut io = Io::open(mode)?;
    let prepared = wiring::prepare(config, &mut io)?;
    let transcript = Transcript::new(palette, config.marks(), terminal::size());
    let full_screen = (mode == Mode::Keys).then(|| {
        FullScreen::new(palette, config.marks(), config.mouse, prepared.invitation.clone())
    });
    let mut display = Display::new(transcript, full_screen);
    if config.full_screen {
        display.enter_full_screen();
    }
    let text = Text::new(prepared.controller(config.strength(), &io), keyboard, display);
    prepared.run(Box::new(text), io)
}
