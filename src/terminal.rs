//! The terminal's modes and size, and sharing it with the shell under job control.

use std::panic;

use rustix::io::ioctl_fionread;
use rustix::process::{getpgrp, getsid};
use rustix::stdio::{stdin, stdout};
use rustix::termios::{
    LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcgetpgrp, tcgetwinsize,
    tcsetattr,
};
use signal_hook::consts::SIGTSTP;

use crate::player::{Input, Size};

/// Puts the modes back when it is dropped.
pub struct Terminal {
    /// Whether to take keys one by one and unechoed, for the input row.
    editing: bool,
    /// The modes that were found, from the first time that they were changed.
    original: Option<Termios>,
    foreground: bool,
    news: Option<Input<'static>>,
}

impl Terminal {
    pub fn new(editing: bool) -> Self {
        let mut terminal = Self { editing, original: None, foreground: false, news: None };
        terminal.handle_continue();
        terminal.news.take_if(|news| *news != Input::Away);
        terminal
    }

    /// A background job that reads the terminal is stopped for it.
    pub const fn may_read(&self) -> bool {
        self.foreground
    }

    /// What has happened to the terminal since the last call.
    pub fn poll_news(&mut self) -> Option<Input<'static>> {
        // `fg` sends no signal to a job that is running, so a background job has to keep looking.
        if !self.foreground && is_foreground() {
            self.handle_continue();
        }
        self.news.take()
    }

    pub fn handle_resize(&mut self) {
        if self.foreground {
            self.news.get_or_insert(Input::Resized(size()));
        }
    }

    /// The process runs again, perhaps in the background, and the shell may have reset the modes.
    pub fn handle_continue(&mut self) {
        self.foreground = is_foreground();
        self.news = Some(if self.foreground { Input::Back(size()) } else { Input::Away });
        if self.foreground && self.editing {
            self.take_keys();
        }
    }

    /// Does what Ctrl-Z asks, with the modes put back. It returns when the process is continued.
    pub fn suspend(&mut self) {
        // In the group of the session's leader, as under `ssh -t`, no shell is there to say `fg`.
        if getsid(None) != Ok(getpgrp()) {
            self.original.iter().for_each(set_modes);
            let _ = signal_hook::low_level::emulate_default_handler(SIGTSTP);
        } else {
            self.handle_continue();
        }
    }

    fn take_keys(&mut self) {
        if self.original.is_none() {
            self.original = tcgetattr(stdin()).ok();
            // A release build aborts on a panic, and runs no destructor.
            let (original, report) = (self.original.clone(), panic::take_hook());
            panic::set_hook(Box::new(move |info| {
                original.iter().for_each(set_modes);
                report(info);
            }));
        }
        if let Some(original) = &self.original {
            let mut modes = key_by_key(original);
            modes.local_modes -= LocalModes::ECHO;
            // Otherwise Ctrl-C could discard input that was just found ready, and the read block.
            modes.local_modes |= LocalModes::NOFLSH;
            set_modes(&modes);
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.original.iter().for_each(set_modes);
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

/// Whether a terminal in its ordinary mode holds a line that has been begun but not entered.
///
/// The kernel shows such a line only in key-by-key mode, so this switches for a moment. What was
/// typed is kept, though Backspace no longer reaches it.
pub fn holds_half_typed_line() -> bool {
    let has_input = || ioctl_fionread(stdin()).is_ok_and(|count| count > 0);
    let Ok(original) = tcgetattr(stdin()) else { return false };
    if has_input() {
        return false;
    }
    set_modes(&key_by_key(&original));
    let half_typed = has_input();
    set_modes(&original);
    half_typed
}

/// Whatever is not this process's controlling terminal has no background to be in.
fn is_foreground() -> bool {
    !matches!(tcgetpgrp(stdin()), Ok(group) if group != getpgrp())
}

fn key_by_key(original: &Termios) -> Termios {
    let mut modes = original.clone();
    modes.local_modes -= LocalModes::ICANON;
    modes.special_codes[SpecialCodeIndex::VMIN] = 1;
    modes.special_codes[SpecialCodeIndex::VTIME] = 0;
    modes
}

/// In the background the modes are the shell's. An error means that the terminal has gone.
fn set_modes(modes: &Termios) {
    if is_foreground() {
        let _ = tcsetattr(stdin(), OptionalActions::Now, modes);
    }
}
