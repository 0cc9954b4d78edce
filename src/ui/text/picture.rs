//! Draws a board in text: as a grid while that is compact enough, and otherwise as points.

use unicode_width::UnicodeWidthStr;

use super::ink::{Ink, Palette};
use crate::board::{Board, Mark, Shape, Square};
use crate::player::Size;
use crate::ui::marks::Marks;

/// The most columns that a board takes, however wide the terminal.
const WIDEST: usize = 80;
/// The most rows for which a grid of letters is easier to read than points.
const TALLEST_GRID: u8 = 7;
/// The rows that must stay visible with a big board: the move above it and the prompt below.
const SPARE_ROWS: usize = 2;

pub struct Picture<'a> {
    pub board: &'a Board,
    pub last_move: Option<Square>,
    pub marks: &'a Marks,
    pub palette: Palette,
}

/// The space inside a square, not counting a blank on either side.
#[derive(Clone, Copy)]
struct Cell {
    width: usize,
    height: usize,
}

impl Picture<'_> {
    pub fn draw(&self, screen: Size) -> String {
        let shape = self.board.shape();
        let big = Cell { width: big_mark(Mark::X)[0].width(), height: big_mark(Mark::X).len() };
        let width = self.marks.symbol(Mark::X).width().max(self.marks.symbol(Mark::O).width());
        let small = Cell { width, height: 1 };
        let fits_across = |cell: Cell| {
            self.margin() + usize::from(shape.columns()) * (cell.width + 3)
                < screen.columns.min(WIDEST)
        };
        let fits_down =
            usize::from(shape.rows()) * (big.height + 1) + 2 + SPARE_ROWS <= screen.rows;

        let mut out = String::with_capacity(512);
        let winning: Vec<Square> = self.board.winning_squares().collect();
        if *self.marks == Marks::Big && fits_across(big) && fits_down {
            self.grid(big, &winning, &mut out);
        } else if self.is_numbered() || (shape.rows() <= TALLEST_GRID && fits_across(small)) {
            self.grid(small, &winning, &mut out);
        } else {
            self.points(small, screen.columns.min(WIDEST), &winning, &mut out);
        }
        out
    }

    /// The classic board has a number in each free square. The others have labelled axes.
    fn is_numbered(&self) -> bool {
        self.board.shape() == Shape::CLASSIC
    }

    fn margin(&self) -> usize {
        if self.is_numbered() { 0 } else { 3 }
    }

    fn grid(&self, cell: Cell, winning: &[Square], out: &mut String) {
        let shape = self.board.shape();
        let dashes = format!("+{}", "-".repeat(cell.width + 2)).repeat(shape.columns().into());
        let rule = format!("{}{dashes}+", " ".repeat(self.margin()));
        if !self.is_numbered() {
            self.letters(self.margin() + 2 + (cell.width - 1) / 2, cell.width + 3, out);
        }
        for row in 0..shape.rows() {
            self.palette.write(out, Ink::Faint, &rule);
            for part in 0..cell.height {
                let middle = part == cell.height / 2;
                out.push('\n');
                if !self.is_numbered() {
                    *out += &if middle { format!("{:>2} ", row + 1) } else { "   ".into() };
                }
                for square in shape.squares_in_row(row) {
                    self.palette.write(out, Ink::Faint, "|");
                    let name =
                        (middle && self.is_numbered()).then(|| shape.name_of(square)).flatten();
                    let content = match self.board.mark_at(square) {
                        Some(mark) if cell.height > 1 => big_mark(mark)[part],
                        Some(mark) => self.marks.symbol(mark),
                        None => name.as_deref().unwrap_or(" "),
                    };
                    // Underlining each row of a big mark would only blur it.
                    let ink = match self.ink(square, winning) {
                        Ink::LastMove(mark) if part + 1 < cell.height => Ink::Mark(mark),
                        ink => ink,
                    };
                    self.fill(content, cell, ink, [" ", " "], out);
                }
                self.palette.write(out, Ink::Faint, "|");
            }
            out.push('\n');
        }
        self.palette.write(out, Ink::Faint, &rule);
        out.push('\n');
    }

    /// On so many squares an underline is easily missed, so the last move is bracketed too.
    fn points(&self, cell: Cell, width: usize, winning: &[Square], out: &mut String) {
        let shape = self.board.shape();
        let pitch = cell.width + 2;
        let both_sides = 2 * self.margin() + usize::from(shape.columns()) * pitch <= width;
        let is_unused =
            |point: &&str| [Mark::X, Mark::O].iter().all(|&mark| self.marks.symbol(mark) != *point);
        let free = [".", "-"].into_iter().find(is_unused).unwrap_or("_");
        self.letters(self.margin() + 1, pitch, out);
        for row in 0..shape.rows() {
            *out += &format!("{:>2} ", row + 1);
            for square in shape.squares_in_row(row) {
                let content =
                    self.board.mark_at(square).map_or(free, |mark| self.marks.symbol(mark));
                let sides = if self.last_move == Some(square) { ["[", "]"] } else { [" ", " "] };
                self.fill(content, cell, self.ink(square, winning), sides, out);
            }
            if both_sides {
                *out += &format!(" {}", row + 1);
            }
            out.push('\n');
        }
        self.letters(self.margin() + 1, pitch, out);
    }

    fn letters(&self, indent: usize, pitch: usize, out: &mut String) {
        for column in 0..self.board.shape().columns() {
            *out += &" ".repeat(if column == 0 { indent } else { pitch - 1 });
            out.push(Shape::column_letter(column));
        }
        out.push('\n');
    }

    /// Writes one row of a square. A winning line is inked from side to side, to show as a bar.
    fn fill(
        &self,
        content: &str,
        cell: Cell,
        ink: Ink,
        [left, right]: [&str; 2],
        out: &mut String,
    ) {
        let spare = cell.width - content.width();
        let (before, after) = (&"    "[..spare / 2], &"    "[..spare - spare / 2]);
        if matches!(ink, Ink::WinningLine(_)) {
            self.palette.write(out, ink, &[left, before, content, after, right].concat());
        } else {
            out.extend([left, before]);
            self.palette.write(out, ink, content);
            out.extend([after, right]);
        }
    }

    fn ink(&self, square: Square, winning: &[Square]) -> Ink {
        match self.board.mark_at(square) {
            Some(mark) if winning.contains(&square) => Ink::WinningLine(mark),
            Some(mark) if self.last_move == Some(square) => Ink::LastMove(mark),
            Some(mark) => Ink::Mark(mark),
            None => Ink::Faint,
        }
    }
}

const fn big_mark(mark: Mark) -> [&'static str; 3] {
    match mark {
        Mark::X => ["▀▄ ▄▀", "  █  ", "▄▀ ▀▄"],
        Mark::O => ["▄▀▀▀▄", "█   █", "▀▄▄▄▀"],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draw(board: &Board, marks: &str) -> String {
        let (marks, last_move) = (&marks.parse().unwrap(), Some(Square { column: 0, row: 0 }));
        Picture { board, last_move, marks, palette: Palette::Plain }.draw(Size::default())
    }

    #[test]
    fn wide_and_narrow_symbols_line_up_under_their_letters() {
        let expected = [
            "     a    b    c    d",
            "   +----+----+----+----+",
            " 1 | 猫 | o  |    |    |",
            "   +----+----+----+----+",
        ];
        let picture = draw(&"XO../..../....".parse().unwrap(), "猫o");
        assert_eq!(picture.lines().take(4).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn every_board_fits_eighty_columns_and_twenty_four_rows_in_every_style() {
        for (columns, rows) in
            (3..=19).flat_map(|columns| (3..=19).map(move |rows| (columns, rows)))
        {
            let mut board = Board::new(Shape::new(columns, rows, 3).unwrap());
            board.play(Square { column: 0, row: 0 }).unwrap();
            for marks in ["letters", "big", "🐱🐶"] {
                let picture = draw(&board, marks);
                assert!(picture.lines().all(|line| line.width() <= 80), "{picture}");
                assert!(picture.lines().count() <= 22, "{picture}");
            }
        }
    }

    #[test]
    fn big_marks_fall_back_to_letters() {
        assert!(draw(&"X../.../...".parse().unwrap(), "big").contains("| ▀▄ ▄▀ |"));
        let tall = "X../.../.../.../.../...".parse().unwrap();
        assert_eq!(draw(&tall, "big"), draw(&tall, "letters"));
    }
}
