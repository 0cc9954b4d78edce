//! Why a record cannot be played.

use thiserror::Error;

use crate::board::{IllegalMove, Mark, Outcome, PositionError, Shape, ShapeError};

/// The most characters of a file that an error repeats.
const LONGEST_EXCERPT: usize = 24;

/// Why a text is not a game.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum ReadError {
    #[error("it has no moves")]
    NoMoves,
    #[error("move {number}, {written:?}: {why}")]
    Move { number: usize, written: String, why: BadMove },
    #[error(
        "the bare number {0} beside {1} could be a square or a move's number. Write \
         move numbers with a dot, as in: 1. h8 i9"
    )]
    BareNumber(String, String),
    #[error("its board, {written:?}, cannot be played: {why}")]
    Shape { written: String, why: ShapeError },
    #[error("its board is {found}, not {wanted}")]
    OtherShape { found: Shape, wanted: Shape },
    #[error("its SGF is cut short")]
    SgfCutShort,
    #[error("its SGF is damaged at {0:?}")]
    SgfSyntax(String),
    #[error("it sets up a mark at {0:?}, which is not on the board")]
    SetupOffBoard(String),
    #[error("it adds or removes marks after move {0}")]
    SetupAfterMove(usize),
    #[error("its starting position cannot be played: {0}")]
    Position(#[from] PositionError),
    #[error("before the first move, {0}")]
    OverAtStart(AlreadyOver),
}

/// Why one move of a text cannot be played.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum BadMove {
    #[error("it is not a square of a {}x{} board", .0.columns(), .0.rows())]
    NoSquare(Shape),
    #[error("it is {0}'s turn")]
    OutOfTurn(Mark),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

/// A game has ended, where one to play on is needed.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum AlreadyOver {
    #[error("{0} has already won")]
    Won(Mark),
    #[error("it is already a tie")]
    Tied,
}

impl AlreadyOver {
    /// Fails if there is an outcome.
    pub const fn check(outcome: Option<Outcome>) -> Result<(), Self> {
        match outcome {
            None => Ok(()),
            Some(Outcome::Win(mark)) => Err(Self::Won(mark)),
            Some(Outcome::Tie) => Err(Self::Tied),
        }
    }
}

/// The start of `text`, for an error to quote.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(LONGEST_EXCERPT).collect()
}
