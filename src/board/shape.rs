//! The geometry of a board, and the names of its squares.

use std::str::FromStr;
use std::{fmt, iter};

use thiserror::Error;

/// A place on a board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    /// Columns from the left edge.
    pub column: u8,
    /// Rows from the top edge.
    pub row: u8,
}

/// A board's columns and rows, and how many marks in a line win.
///
/// As text it is `4`, `7x6` or `7x6:4`. Where the line is left out, it is the shorter side, but at
/// most five.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    columns: u8,
    rows: u8,
    line: u8,
}

/// Why there is no such [`Shape`].
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShapeError {
    /// The text is not of the form `4`, `7x6` or `7x6:4`.
    #[error("a board is written 4, 7x6 or 7x6:4 (columns x rows : marks in a line)")]
    Syntax,
    /// A side is shorter than 3 or longer than 20.
    #[error("each side of a board must be {} to {} squares", Shape::SHORTEST, Shape::LONGEST)]
    Side,
    /// The line is shorter than 3 or longer than the longer side.
    #[error("the line must be at least 3, and no longer than the longer side")]
    Line,
}

impl Shape {
    /// Three by three, with three in a line.
    pub const CLASSIC: Self = Self { columns: 3, rows: 3, line: 3 };
    /// Fifteen by fifteen, with five in a line.
    pub const GOMOKU: Self = Self { columns: 15, rows: 15, line: 5 };

    pub(crate) const SHORTEST: u8 = 3;
    pub(crate) const LONGEST: u8 = 20;
    const LONGEST_USUAL_LINE: u8 = 5;

    /// A board on which `line` marks in a line win, or more.
    ///
    /// # Errors
    ///
    /// Each side must be 3 to 20, and `line` 3 up to the longer side.
    pub fn new(columns: u8, rows: u8, line: u8) -> Result<Self, ShapeError> {
        let sides = Self::SHORTEST..=Self::LONGEST;
        if !sides.contains(&columns) || !sides.contains(&rows) {
            Err(ShapeError::Side)
        } else if !(Self::SHORTEST..=columns.max(rows)).contains(&line) {
            Err(ShapeError::Line)
        } else {
            Ok(Self { columns, rows, line })
        }
    }

    /// A board with the line that is usual for its size.
    pub(crate) fn with_usual_line(columns: u8, rows: u8) -> Result<Self, ShapeError> {
        Self::new(columns, rows, columns.min(rows).min(Self::LONGEST_USUAL_LINE))
    }

    pub(crate) fn has_usual_line(self) -> bool {
        Self::with_usual_line(self.columns, self.rows) == Ok(self)
    }

    /// The width, in squares.
    #[must_use]
    pub const fn columns(self) -> u8 {
        self.columns
    }

    /// The height, in squares.
    #[must_use]
    pub const fn rows(self) -> u8 {
        self.rows
    }

    /// How many marks in a line win.
    #[must_use]
    pub const fn line(self) -> u8 {
        self.line
    }

    /// Every square, in reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.rows).flat_map(move |row| self.squares_in_row(row))
    }

    /// Reads `5` (counting across the rows from 1) or `b2` (a column, then a row from the top).
    /// Gives `None` for anything that is not a square of this board.
    #[must_use]
    pub fn parse_square(self, text: &str) -> Option<Square> {
        let first = text.bytes().next()?;
        if !first.is_ascii_alphabetic() {
            return self.squares().nth(number(text)?.checked_sub(1)?);
        }
        let row = u8::try_from(number(&text[1..])?.checked_sub(1)?).ok()?;
        let square = Square { column: first.to_ascii_lowercase() - b'a', row };
        self.index_of(square).map(|_| square)
    }

    /// What players call `square`: `5` on the classic board, and `b2` on any other.
    /// Gives `None` if it is not on this board.
    #[must_use]
    pub fn name_of(self, square: Square) -> Option<String> {
        let index = self.index_of(square)?;
        Some(if self == Self::CLASSIC {
            (index + 1).to_string()
        } else {
            format!("{}{}", Self::column_letter(square.column), square.row + 1)
        })
    }

    pub(crate) const fn column_letter(column: u8) -> char {
        (b'a' + column) as char
    }

    pub(crate) const fn centre(self) -> Square {
        Square { column: self.columns / 2, row: self.rows / 2 }
    }

    pub(crate) const fn area(self) -> usize {
        self.columns as usize * self.rows as usize
    }

    pub(crate) fn squares_in_row(self, row: u8) -> impl Iterator<Item = Square> {
        (0..self.columns).map(move |column| Square { column, row })
    }

    /// Where `square` comes in reading order, if it is on the board.
    pub(crate) fn index_of(self, Square { column, row }: Square) -> Option<usize> {
        (column < self.columns && row < self.rows)
            .then(|| usize::from(row) * usize::from(self.columns) + usize::from(column))
    }

    /// The squares from `start` to the edge, in steps of (columns, rows).
    pub(crate) fn ray(self, start: Square, step: (i8, i8)) -> impl Iterator<Item = Square> {
        iter::successors(Some(start), move |square| {
            let column = square.column.checked_add_signed(step.0)?;
            let next = Square { column, row: square.row.checked_add_signed(step.1)? };
            self.index_of(next).map(|_| next)
        })
    }
}

/// Reads plain digits: no sign and no spaces. A number too large to hold reads as the largest.
fn number(text: &str) -> Option<usize> {
    let digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    digits.then(|| text.parse().unwrap_or(usize::MAX))
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let count = |part: &str| -> Result<u8, ShapeError> {
            let value = number(part.trim()).ok_or(ShapeError::Syntax)?;
            Ok(u8::try_from(value).unwrap_or(u8::MAX))
        };
        let (size, line) = match text.split_once(':') {
            Some((size, line)) => (size, Some(line)),
            None => (text, None),
        };
        let (columns, rows) = size.split_once(['x', 'X', '×']).unwrap_or((size, size));
        match line {
            Some(line) => Self::new(count(columns)?, count(rows)?, count(line)?),
            None => Self::with_usual_line(count(columns)?, count(rows)?),
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}:{}", self.columns, self.rows, self.line)
    }
}
