//! All that the reactor knows of a player: events and a view go in, and commands come out.

use crate::board::Shape;
use crate::game::Game;
use crate::session::{Command, Event, View};

/// A person at a terminal, a script, a window or the computer.
///
/// No method may block. A player that has work done on another thread wakes the reactor when the
/// result is in, and is then polled again. `view` is `None` until the handshake is done.
pub trait Player {
    fn handle_event(&mut self, event: &Event, view: Option<&View>);

    fn poll_command(&mut self, view: Option<&View>) -> Option<Command>;

    /// Whether anyone sees the dots. If not, the reactor does not wake up for them.
    fn shows_dots(&self) -> bool {
        true
    }

    /// Whether to read stdin now. What is not asked for stays unread.
    fn wants_input(&self) -> bool {
        false
    }

    fn handle_input(&mut self, _input: Input<'_>, _view: Option<&View>) {}

    /// Appends what is new for stdout. It is called once before each sleep.
    fn draw(&mut self, _out: &mut Vec<u8>) {}
}

/// Whether a person who concedes is asked first. On any board but the classic one, `c` may be a
/// square whose number went missing. Out of turn there is nothing to ask, and the refusal explains.
pub fn must_confirm_concession(game: &Game) -> bool {
    game.board().shape() != Shape::CLASSIC && game.check_turn(game.me()).is_ok()
}

/// News from stdin and the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input<'a> {
    /// Part of a line, or the rest of one. Only the last byte can be a line end.
    Bytes(&'a [u8]),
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
