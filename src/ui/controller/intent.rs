//! What a person means, whether by a line, a key, a click or a tap.

use crate::board::{Shape, Square};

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
    Say(String),
    Hint,
    Moves,
    Review,
    /// Look so many moves further on in a reviewed game, or back.
    ReviewStep(isize),
    /// Withdraw the confirmation, or else close the review, or else let go of the chosen square.
    Cancel,
    Help,
    ShowBoard,
    /// Ask, then leave.
    Quit,
    /// Leave without a question: the input has ended, or the window has gone.
    Leave,
    /// A line that is no command, and what to say of it unless an answer is due.
    Unknown(String),
    /// A command that was used wrongly, and how to use it.
    Misused(String),
}

/// The revision of the snapshot that an intent was formed on. The game can move on in between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    /// When a line was begun. Its words stay true if the game moves on, and can be changed before
    /// Enter. Only a yes or a no would then answer the wrong question.
    Typing(u64),
    /// When a click or a key was aimed. It means nothing on any other board.
    Pointing(u64),
    /// When a paste began that was still being read as the other player acted.
    TypedAhead(u64),
}
