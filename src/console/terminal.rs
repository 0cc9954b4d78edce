//! The terminal's modes and size, and sharing it with the shell under job control.

use std::panic;

use nix::sys::signal::{SigSet, Signal};
use rustix::process::{getpgrp, getsid};
use rustix::stdio::{stdin, stdout};
use rustix::termios::{
    InputModes, LocalModes, OptionalActions, QueueSelector, SpecialCodeIndex, Termios, tcflush,
    tcgetattr, tcgetpgrp, tcgetwinsize, tcsetattr,
};
use signal_hook::consts::SIGTSTP;

use super::stdout::Stdout;
use crate::player::{EditKeys, Input, Size};

/// Switches off the styles, the mouse, bracketed paste and the alternate screen. Leaving that screen
/// restores the cursor, so it is saved first, in case the normal screen is the one on show.
const RESET_SCREEN: &[u8] = b"\x1b[m\x1b[?1000l\x1b[?1006l\x1b[?2004l\x1b7\x1b[?1049l\r\n";

/// Restores the modes when dropped. The default value stands for a terminal that is not read.
#[derive(Default)]
pub struct Terminal {
    is_read: bool,
    key_by_key: bool,
    /// The modes that were found, from the first time that they were changed.
    original: Option<Termios>,
    background: bool,
    /// Whether the front end's escape sequences may have left modes on, such as the alternate screen.
    pub needs_reset: bool,
    /// What the front end has yet to be told.
    change: Option<Input<'static>>,
}

impl Terminal {
    pub fn open(key_by_key: bool) -> Self {
        let mut terminal = Self::default();
        terminal.is_read = true;
        terminal.key_by_key = key_by_key;
        terminal.handle_continue();
        // The front end starts out in the foreground, and need only be told if it is not.
        terminal.change.take_if(|change| *change != Input::Away);
        terminal
    }

    pub const fn is_in_background(&self) -> bool {
        self.background
    }

    /// What has happened to the terminal since the last call.
    pub fn poll_change(&mut self) -> Option<Input<'static>> {
        if self.background && is_foreground() {
            self.handle_continue();
        }
        self.change.take()
    }

    pub fn handle_resize(&mut self) {
        if !self.background {
            self.change.get_or_insert(Input::Resized(size()));
        }
    }

    /// The process runs again, perhaps in the background, and the shell may have reset the modes.
    pub fn handle_continue(&mut self) {
        self.background = self.is_read && !is_foreground();
        self.change = Some(if self.background { Input::Away } else { Input::Back(size()) });
        if self.key_by_key && !self.background {
            self.enter_editing_modes();
        }
    }

    /// Does what Ctrl-Z asks, with the terminal handed back. It returns when the process continues.
    pub fn suspend(&mut self) {
        // In the group of the session's leader, as under `ssh -t`, no shell is there to say `fg`.
        if getsid(None) == Ok(getpgrp()) {
            self.handle_continue();
        } else {
            self.hand_back();
            let _ = signal_hook::low_level::emulate_default_handler(SIGTSTP);
        }
    }

    fn enter_editing_modes(&mut self) {
        if self.original.is_none() {
            self.original = tcgetattr(stdin()).ok();
            // A release build aborts on a panic, and runs no destructor.
            let original = self.original.clone();
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                restore(original.as_ref(), true);
                report(info);
            }));
        }
        if let Some(original) = &self.original {
            set_modes(&editing_modes(original));
        }
    }

    fn hand_back(&self) {
        if self.is_read && !self.background {
            restore(self.original.as_ref(), self.key_by_key && self.needs_reset);
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.hand_back();
    }
}

/// The size of the terminal on stdout, or the usual one if there is none to ask.
pub fn size() -> Size {
    match tcgetwinsize(stdout()) {
        Ok(size) if size.ws_col > 0 && size.ws_row > 0 => {
            Size { columns: size.ws_col.into(), rows: size.ws_row.into() }
        }
        _ => Size::default(),
    }
}

/// The editing keys of the terminal on stdin.
pub fn edit_keys() -> EditKeys {
    let Ok(modes) = tcgetattr(stdin()) else { return EditKeys::default() };
    let key = |index: SpecialCodeIndex| Some(modes.special_codes[index]).filter(|&byte| byte != 0);
    EditKeys {
        erase: key(SpecialCodeIndex::VERASE),
        word_erase: key(SpecialCodeIndex::VWERASE),
        kill: key(SpecialCodeIndex::VKILL),
        end_of_file: key(SpecialCodeIndex::VEOF),
    }
}

/// Discards what has been typed but not read, a half-typed line included.
pub fn discard_input() {
    if is_foreground() {
        let _ = tcflush(stdin(), QueueSelector::IFlush);
    }
}

/// Whatever is not this process's controlling terminal has no background to be in.
fn is_foreground() -> bool {
    !matches!(tcgetpgrp(stdin()), Ok(group) if group != getpgrp())
}

/// Non-canonical mode with no echo. Ctrl-C and Ctrl-Z still send their signals.
fn editing_modes(original: &Termios) -> Termios {
    let mut modes = original.clone();
    modes.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
    modes.special_codes[SpecialCodeIndex::VMIN] = 1;
    modes.special_codes[SpecialCodeIndex::VTIME] = 0;
    // Otherwise a pasted CRLF would read as two line ends.
    modes.input_modes -= InputModes::ICRNL;
    // Otherwise Ctrl-C could discard input that was just found ready, and the read block.
    modes.local_modes |= LocalModes::NOFLSH;
    modes
}

/// Discards what was typed at the game but not read, which the shell would run, and puts back the
/// `original` modes if there are any.
///
/// Under a wrapper script the shell has the foreground again before this runs, since Ctrl-Z or
/// Ctrl-C stops the wrapper first. Some shells then set modes of their own, and those are left
/// alone. Others do not, and blocking SIGTTOU lets a background job make the change.
fn restore(original: Option<&Termios>, needs_reset: bool) {
    let untouched = original.zip(tcgetattr(stdin()).ok()).is_some_and(|(original, current)| {
        current.local_modes == editing_modes(original).local_modes
    });
    if untouched || is_foreground() {
        let stop_on_write = SigSet::from(Signal::SIGTTOU);
        let _ = stop_on_write.thread_block();
        let _ = tcflush(stdin(), QueueSelector::IFlush);
        if needs_reset {
            reset_screen();
        }
        if let Some(original) = original {
            set_modes(original);
        }
        let _ = stop_on_write.thread_unblock();
    }
}

/// Does for the front end what it could not: after a panic, or a signal while output is stalled.
fn reset_screen() {
    let (Ok(fd), Ok(modes)) = (stdout().try_clone_to_owned(), tcgetattr(stdout())) else { return };
    // Switching flow control off for a moment is what undoes Ctrl-S.
    let mut flowing = modes.clone();
    flowing.input_modes -= InputModes::IXON;
    for modes in [flowing, modes] {
        let _ = tcsetattr(&fd, OptionalActions::Now, &modes);
    }
    let terminal = Stdout::new(fd);
    if terminal.write_some(RESET_SCREEN) != Ok(RESET_SCREEN.len()) {
        let _ = tcflush(stdout(), QueueSelector::OFlush);
        let _ = terminal.write_some(RESET_SCREEN);
    }
}

/// An error means that the terminal has gone.
fn set_modes(modes: &Termios) {
    let _ = tcsetattr(stdin(), OptionalActions::Now, modes);
}
