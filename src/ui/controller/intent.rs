//! What a person means, whether by a line, a key, a click or a tap.

use std::path::PathBuf;

use crate::board::{Shape, Square};
use crate::computer::Level;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Play(Square),
    /// Choose a square without playing it.
    Choose(Square),
    /// Move the chosen square by so many columns and rows, from the centre if there is none.
    Step((i8, i8)),
    /// Play the chosen square, or choose the centre if there is none.
    PlayChosen,
    /// Yes or no to the open question.
    Answer(bool),
    Concede,
    Undo,
    /// `me_first` tells whether this player or the other is to be X, if that was said.
    NewGame {
        shape: Option<Shape>,
        me_first: Option<bool>,
    },
    /// Give a held seat, and its match, to the next caller.
    OpenSeat,
    /// Give up a held seat, and offer the next caller a fresh match.
    NewMatch,
    Say(String),
    Hint,
    Level(Level),
    /// Write the game as SGF, to this file or to a new one in the current folder.
    Save(Option<PathBuf>),
    Moves,
    Review,
    Seek(Seek),
    /// Withdraw the confirmation, or else close the review, or else let go of the chosen square.
    Cancel,
    Help,
    ShowBoard,
    /// Ask, then leave.
    Quit,
    /// Leave without a question, as when the input has ended.
    Leave,
    /// The terminal or the window has closed. A host that stays holds the seat.
    Interrupt,
    /// A line that is no command, and what to say of it unless an answer is due.
    Unknown(String),
    /// A command that was used wrongly, and how to use it.
    Misused(String),
}

/// Which position of a reviewed game to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seek {
    First,
    Back,
    Next,
    Last,
    PreviousMistake,
    NextMistake,
    /// The position after so many moves.
    Ply(usize),
}

/// When and how an intent was formed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// The [`super::Snapshot::revision`] that the player was looking at.
    pub revision: u64,
    pub source: Source,
}

/// The easier it is to give an intent by accident, the sooner it needs a confirmation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// A line from a pipe or a file.
    Script,
    /// A line at a terminal.
    Typed,
    /// A click, a tap or a single key.
    Pointer,
}

impl Intent {
    /// `new`, with the usual board and starter.
    pub const NEW_GAME: Self = Self::NewGame { shape: None, me_first: None };

    /// Whether it could do harm at another prompt than the one that it was meant for.
    pub(super) const fn depends_on_prompt(&self) -> bool {
        matches!(
            self,
            Self::Play(_)
                | Self::PlayChosen
                | Self::Answer(_)
                | Self::Concede
                | Self::Undo
                | Self::NewGame { .. }
                | Self::OpenSeat
                | Self::NewMatch
        )
    }

    /// Whether it only looks back on the last game, and so outlasts the match.
    pub(super) const fn looks_back(&self) -> bool {
        matches!(self, Self::Review | Self::Seek(_) | Self::Cancel | Self::Save(_))
    }
}
