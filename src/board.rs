//! The rules of tic-tac-toe on any board from 3x3 to 20x20.
//!
//! A [`Board`] is always a position that two players could have reached. Reading a square's name
//! ([`Shape::parse_square`]) is separate from judging the move ([`Board::play`]).
//!
//! ```
//! use ttt::board::{Board, IllegalMove, Mark, Outcome};
//!
//! let mut board: Board = "XX./OO./...".parse()?;
//! assert_eq!(board.turn(), Mark::X);
//!
//! let centre = board.shape().parse_square("b2").expect("b2 is on the board");
//! assert_eq!(board.play(centre), Err(IllegalMove::Taken(Mark::O)));
//!
//! let corner = board.shape().parse_square("3").expect("3 is on the board");
//! board.play(corner)?;
//! assert_eq!(board.outcome(), Some(Outcome::Win(Mark::X)));
//! assert_eq!(board.to_string(), "XXX/OO./...");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod position;
mod shape;
#[cfg(test)]
mod tests;

use std::fmt;

use thiserror::Error;

pub use position::PositionError;
pub use shape::{Shape, ShapeError, Square};

/// The four ways a line can run, as steps of (columns, rows).
pub(crate) const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// What a player puts on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// Moves first.
    X,
    /// Moves second.
    O,
}

impl Mark {
    /// The opponent's mark.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::X => "X",
            Self::O => "O",
        })
    }
}

/// How a game ended on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This mark has a line.
    Win(Mark),
    /// The board is full and nobody has a line.
    Tie,
}

/// Why a square cannot be played.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game already has an outcome.
    #[error("the game is over")]
    GameOver,
    /// The square lies beyond an edge.
    #[error("the square is not on the board")]
    OffBoard,
    /// The square holds this mark.
    #[error("the square is already taken by {0}")]
    Taken(Mark),
}

/// A position that legal play can reach.
///
/// As text it is its rows from the top, with `/` between them and `.` for a free square:
/// `X.O/.X./...`. [`str::parse`] reads that form and [`fmt::Display`] writes it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    cells: Vec<Option<Mark>>,
    filled: usize,
    outcome: Option<Outcome>,
}

impl Board {
    /// An empty board.
    #[must_use]
    pub fn new(shape: Shape) -> Self {
        Self { shape, cells: vec![None; shape.area()], filled: 0, outcome: None }
    }

    /// The size of the board, and the length of a winning line.
    #[must_use]
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// The mark on `square`; `None` if it is free or not on the board.
    #[must_use]
    pub fn mark_at(&self, square: Square) -> Option<Mark> {
        self.cells[self.shape.index_of(square)?]
    }

    /// Whose move it is, or would be if the game were not over.
    #[must_use]
    pub const fn turn(&self) -> Mark {
        if self.filled.is_multiple_of(2) { Mark::X } else { Mark::O }
    }

    /// How the game ended, or `None` while it goes on.
    #[must_use]
    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The squares without a mark, in reading order.
    pub fn free_squares(&self) -> impl Iterator<Item = Square> {
        self.shape.squares().filter(|&square| self.mark_at(square).is_none())
    }

    /// Every square of every winning line, in reading order.
    pub fn winning_squares(&self) -> impl Iterator<Item = Square> {
        let won = matches!(self.outcome, Some(Outcome::Win(_)));
        self.shape.squares().filter(move |&square| won && self.is_in_line(square))
    }

    /// Puts the mark of the side to move on `square`.
    ///
    /// # Errors
    ///
    /// Says why the move is illegal, and leaves the board as it was.
    pub fn play(&mut self, square: Square) -> Result<(), IllegalMove> {
        let index = self.check(square)?;
        let mark = self.turn();
        self.cells[index] = Some(mark);
        self.filled += 1;
        if self.is_in_line(square) {
            self.outcome = Some(Outcome::Win(mark));
        } else if self.free_count() == 0 {
            self.outcome = Some(Outcome::Tie);
        }
        Ok(())
    }

    /// Judges a move without making it, and gives the index of its square.
    pub(crate) fn check(&self, square: Square) -> Result<usize, IllegalMove> {
        if self.outcome.is_some() {
            return Err(IllegalMove::GameOver);
        }
        let index = self.shape.index_of(square).ok_or(IllegalMove::OffBoard)?;
        self.cells[index].map_or(Ok(index), |mark| Err(IllegalMove::Taken(mark)))
    }

    /// Undoes [`Board::play`]. The caller vouches that `square` was the latest move.
    pub(crate) fn take_back(&mut self, square: Square) {
        if let Some(index) = self.shape.index_of(square)
            && self.cells[index].take().is_some()
        {
            self.filled -= 1;
            self.outcome = None;
        }
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.filled == 0
    }

    pub(crate) const fn free_count(&self) -> usize {
        self.shape.area() - self.filled
    }

    /// Whether the mark on `square` is part of a run that is long enough to win.
    fn is_in_line(&self, square: Square) -> bool {
        let Some(mark) = self.mark_at(square) else { return false };
        let run = |direction: (i8, i8)| -> usize {
            let beyond = self.shape.ray(square, direction).skip(1);
            beyond.take_while(|&next| self.mark_at(next) == Some(mark)).count()
        };
        DIRECTIONS.iter().any(|&(across, down)| {
            run((-across, -down)) + 1 + run((across, down)) >= usize::from(self.shape.line())
        })
    }
}
