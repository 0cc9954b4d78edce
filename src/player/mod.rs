//! All that the reactor knows of a player: events go in, and commands come out.

mod dots;
#[cfg(test)]
mod tests;

use std::time::Instant;

pub use dots::Dots;

use crate::session::{Command, Event, View};

/// Whoever decides for one seat: a person's controller, or the computer.
///
/// No method may block. A player that has work done on another thread wakes the reactor when the
/// result is in, and is then polled again.
pub trait Player: Send {
    /// `view` is `None` while there is no match.
    fn handle_event(&mut self, event: &Event, view: Option<&View>, now: Instant);

    fn poll_command(&mut self) -> Option<Command>;
}

/// A player that someone watches, and that therefore has timers and the console.
pub trait Frontend: Player {
    /// When [`Frontend::handle_timeout`] next has something to do.
    fn deadline(&self) -> Option<Instant>;

    fn handle_timeout(&mut self, now: Instant);

    /// Whether to read stdin now. What is not asked for stays unread.
    fn wants_input(&self) -> bool;

    fn handle_input(&mut self, input: Input<'_>, now: Instant);

    /// Appends what is new for stdout. It is called once at the end of each turn.
    fn draw(&mut self, out: &mut Vec<u8>);
}

/// News from stdin and the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input<'a> {
    /// Part of a line, or the rest of one. Only the last byte can be a line end.
    Bytes(&'a [u8]),
    /// The same, from a terminal that has more waiting to be read.
    Burst(&'a [u8]),
    End,
    Resized(Size),
    /// The terminal is the shell's for now: the job is stopping, or runs in the background.
    Away,
    /// The terminal is this program's again, with who knows what on it.
    Back(Size),
}

/// A terminal's size, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub columns: usize,
    pub rows: usize,
}

impl Default for Size {
    fn default() -> Self {
        Self { columns: 80, rows: 24 }
    }
}

/// The editing keys that `stty` sets. `None` is one that has been switched off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EditKeys {
    pub erase: Option<u8>,
    pub word_erase: Option<u8>,
    pub kill: Option<u8>,
    pub end_of_file: Option<u8>,
}

impl Default for EditKeys {
    /// Backspace, Ctrl-W, Ctrl-U and Ctrl-D.
    fn default() -> Self {
        Self { erase: Some(0x7f), word_erase: Some(0x17), kill: Some(0x15), end_of_file: Some(4) }
    }
}
