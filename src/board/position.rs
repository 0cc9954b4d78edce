//! Positions as text, and the check that legal play can reach them.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use super::{Board, Mark, Outcome, Shape, ShapeError, Square};

/// Why a text is not a position.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum PositionError {
    /// This character is neither a mark nor a free square.
    #[error("{0:?} is not X, O or . (a position looks like X.O/.X./...)")]
    Character(char),
    /// The rows differ in length.
    #[error("the rows are not all of one length")]
    Ragged,
    /// No board has so many columns or rows, or so few.
    #[error("{0}, with / between the rows")]
    Size(ShapeError),
    /// The rows do not fill this board, which was asked for.
    #[error("it is not {} columns by {} rows", .0.columns(), .0.rows())]
    Mismatch(Shape),
    /// The sides cannot have taken turns, starting with X.
    #[error("impossible counts: X has {x} and O has {o}, but X starts and they take turns")]
    Counts {
        /// How many squares X holds.
        x: usize,
        /// How many squares O holds.
        o: usize,
    },
    /// Both sides have a line.
    #[error("impossible: both sides have a line")]
    TwoWinners,
    /// The other side moved after this one had won.
    #[error("impossible: {} moved after {} had won", .0.other(), .0)]
    PlayAfterWin(Mark),
    /// This side has lines that no single last move could have made.
    #[error("impossible: {0} has lines that no single last move could have made")]
    SeparateLines(Mark),
}

impl Board {
    /// Reads a position on a board of a known shape. Use it where the line is not the usual one for
    /// the size; otherwise [`str::parse`] will do.
    ///
    /// Lower case is forgiven, and so is `-` or `_` for a free square.
    ///
    /// # Errors
    ///
    /// Says what is wrong with the text, or why the position is impossible.
    pub fn parse_with(shape: Shape, text: &str) -> Result<Self, PositionError> {
        let (columns, rows, cells) = read_rows(text)?;
        if (columns, rows) != (shape.columns(), shape.rows()) {
            return Err(PositionError::Mismatch(shape));
        }
        Self::from_cells(shape, cells)
    }

    /// The board with these cells, in reading order, if legal play can reach it.
    pub(crate) fn from_cells(
        shape: Shape,
        cells: Vec<Option<Mark>>,
    ) -> Result<Self, PositionError> {
        if cells.len() != shape.area() {
            return Err(PositionError::Mismatch(shape));
        }
        let count = |mark: Mark| cells.iter().filter(|&&cell| cell == Some(mark)).count();
        let x = count(Mark::X);
        let o = count(Mark::O);
        if x != o && x != o + 1 {
            return Err(PositionError::Counts { x, o });
        }
        let mut board = Self { shape, cells, filled: x + o, outcome: None };
        board.outcome = match (board.has_line(Mark::X), board.has_line(Mark::O)) {
            (true, true) => return Err(PositionError::TwoWinners),
            (true, false) => Some(board.check_win(Mark::X)?),
            (false, true) => Some(board.check_win(Mark::O)?),
            (false, false) => (board.free_count() == 0).then_some(Outcome::Tie),
        };
        Ok(board)
    }

    fn squares_in_lines(&self, mark: Mark) -> impl Iterator<Item = Square> {
        let squares = self.shape.squares();
        squares.filter(move |&square| self.mark_at(square) == Some(mark) && self.is_in_line(square))
    }

    fn has_line(&self, mark: Mark) -> bool {
        self.squares_in_lines(mark).next().is_some()
    }

    /// A win is possible only if the winner moved last, and had no line before that move.
    fn check_win(&self, winner: Mark) -> Result<Outcome, PositionError> {
        if self.turn() == winner {
            return Err(PositionError::PlayAfterWin(winner));
        }
        let could_be_last = |square: Square| -> bool {
            let mut before = self.clone();
            before.take_back(square);
            !before.has_line(winner)
        };
        if self.squares_in_lines(winner).any(could_be_last) {
            Ok(Outcome::Win(winner))
        } else {
            Err(PositionError::SeparateLines(winner))
        }
    }
}

/// The number of columns, the number of rows and the cells of a position's text.
fn read_rows(text: &str) -> Result<(u8, u8, Vec<Option<Mark>>), PositionError> {
    let cell = |character: char| match character {
        'X' | 'x' => Ok(Some(Mark::X)),
        'O' | 'o' => Ok(Some(Mark::O)),
        '.' | '-' | '_' => Ok(None),
        other => Err(PositionError::Character(other)),
    };
    let rows = text.trim().split('/').map(|row| row.chars().map(cell).collect());
    let rows: Vec<Vec<Option<Mark>>> = rows.collect::<Result<_, _>>()?;
    let columns = rows.first().map_or(0, Vec::len);
    if rows.iter().any(|row| row.len() != columns) {
        return Err(PositionError::Ragged);
    }
    let side = |length: usize| u8::try_from(length).unwrap_or(u8::MAX);
    Ok((side(columns), side(rows.len()), rows.concat()))
}

impl FromStr for Board {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        let (columns, rows, cells) = read_rows(text)?;
        Self::from_cells(Shape::with_usual_line(columns, rows).map_err(PositionError::Size)?, cells)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in self.shape.squares() {
            if square.column == 0 && square.row > 0 {
                f.write_str("/")?;
            }
            match self.mark_at(square) {
                Some(mark) => write!(f, "{mark}")?,
                None => f.write_str(".")?,
            }
        }
        Ok(())
    }
}
