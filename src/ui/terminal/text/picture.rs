//! Draws a board in text: as a grid while that is compact enough, and otherwise as points.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use crate::board::{Board, Mark, Shape, Square};
use crate::player::Size;
use crate::ui::marks::Marks;
use crate::ui::terminal::ink::{Ink, Palette};
use crate::ui::terminal::width::cells;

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
#[derive(Clone, Copy, PartialEq, Eq)]
struct Cell {
    width: usize,
    height: usize,
}

const BIG: Cell = Cell { width: 5, height: 3 };

#[derive(Clone, Copy)]
enum Layout {
    Grid(Cell),
    Points(Cell),
}

impl Picture<'_> {
    pub fn draw(&self, screen: Size) -> String {
        let mut out = String::with_capacity(512);
        let winning: Vec<Square> = self.board.winning_squares().collect();
        match self.layout(screen) {
            Layout::Grid(cell) => self.grid(cell, &winning, &mut out),
            Layout::Points(cell) => {
                self.points(cell, screen.columns.min(WIDEST), &winning, &mut out);
            }
        }
        out
    }

    /// Why the board cannot be drawn as it should be on this screen, if it cannot.
    pub fn misfit(&self, screen: Size) -> Option<String> {
        let layout = self.layout(screen);
        let (needed, columns) = (self.width(layout), screen.columns);
        if needed > columns {
            Some(format!(
                "The board is wider than the terminal: it needs {needed} columns, and has {columns}."
            ))
        } else if *self.marks == Marks::Big && !matches!(layout, Layout::Grid(BIG)) {
            let (columns, rows) = (self.width(Layout::Grid(BIG)), self.rows_for_big_marks());
            Some(if columns > WIDEST {
                "With --marks big this board would not fit, so it has letters.".into()
            } else {
                format!(
                    "To fit, --marks big needs a terminal of {columns}x{rows}: these are letters."
                )
            })
        } else {
            None
        }
    }

    fn layout(&self, screen: Size) -> Layout {
        let fits = |layout: Layout| self.width(layout) <= screen.columns.min(WIDEST);
        let big = Layout::Grid(BIG);
        if *self.marks == Marks::Big && fits(big) && self.rows_for_big_marks() <= screen.rows {
            return big;
        }
        let small = |measure: fn(&str) -> usize| {
            let width = self.marks.widest(measure);
            let grid = Layout::Grid(Cell { width, height: 1 });
            if self.is_numbered() || (self.board.shape().rows() <= TALLEST_GRID && fits(grid)) {
                grid
            } else {
                Layout::Points(Cell { width, height: 1 })
            }
        };
        // Some terminals draw the parts of a joined emoji side by side: leave room for that.
        let roomy = small(cells);
        if self.palette != Palette::Plain && fits(roomy) { roomy } else { small(str::width) }
    }

    fn width(&self, layout: Layout) -> usize {
        let columns = usize::from(self.board.shape().columns());
        match layout {
            Layout::Grid(cell) => self.margin() + columns * (cell.width + 3) + 1,
            Layout::Points(cell) => self.margin() + columns * (cell.width + 2),
        }
    }

    fn rows_for_big_marks(&self) -> usize {
        usize::from(self.board.shape().rows()) * (BIG.height + 1) + 2 + SPARE_ROWS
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
                    let x = self.margin() + 1 + usize::from(square.column) * (cell.width + 3);
                    self.fill(content, x, cell, ink, [" ", " "], out);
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
        let free = self.marks.unused([".", "-", "_"]);
        self.letters(self.margin() + 1, pitch, out);
        for row in 0..shape.rows() {
            *out += &format!("{:>2} ", row + 1);
            for square in shape.squares_in_row(row) {
                let content =
                    self.board.mark_at(square).map_or(free, |mark| self.marks.symbol(mark));
                let sides = if self.last_move == Some(square) { ["[", "]"] } else { [" ", " "] };
                let x = self.margin() + usize::from(square.column) * pitch;
                self.fill(content, x, cell, self.ink(square, winning), sides, out);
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

    /// Writes one row of a square, from column `x` on. A winning line is inked from side to side,
    /// to show as a bar.
    fn fill(
        &self,
        content: &str,
        x: usize,
        cell: Cell,
        ink: Ink,
        [left, right]: [&str; 2],
        out: &mut String,
    ) {
        let spare = cell.width - content.width();
        let indent = cell.width.saturating_sub(cells(content)) / 2;
        let (before, mut after) = (" ".repeat(indent), " ".repeat(spare - indent));
        if self.palette != Palette::Plain && cell.height == 1 && !content.is_ascii() {
            // Terminals disagree on the width of many symbols, so the next column is named.
            let _ = write!(after, "\x1b[{}G", x + cell.width + 2);
        }
        if matches!(ink, Ink::WinningLine(_)) {
            self.palette.write(out, ink, &[left, &before, content, &after, right].concat());
        } else {
            out.extend([left, &before]);
            self.palette.write(out, ink, content);
            out.extend([&after, right]);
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

    /// `vt100` gives the heart one cell and the thumb four, where other terminals give both two.
    #[test]
    fn symbols_of_disputed_width_do_not_bend_the_grid() {
        let (board, marks) = (&"XOX/O../...".parse().unwrap(), &"❤️👍🏽".parse().unwrap());
        let picture = Picture { board, last_move: None, marks, palette: Palette::Colour };
        let mut terminal = vt100::Parser::default();
        terminal.process(picture.draw(Size::default()).replace('\n', "\r\n").as_bytes());
        let at = |row, column| terminal.screen().cell(row, column).unwrap().contents();
        for row in [1, 3, 5] {
            let bars: Vec<u16> = (0..80).filter(|&column| at(row, column) == "|").collect();
            assert_eq!(bars, [0, 7, 14, 21]);
        }
        assert_eq!([at(1, 9), at(1, 11)], ["👍", "🏽"]);
    }

    #[test]
    fn a_board_that_does_not_fit_says_what_it_needs() {
        let misfit = |shape: &str, marks: &str, columns: usize| {
            let (board, marks) = (&Board::new(shape.parse().unwrap()), &marks.parse().unwrap());
            let picture = Picture { board, last_move: None, marks, palette: Palette::Colour };
            picture.misfit(Size { columns, rows: 24 })
        };
        assert_eq!([misfit("19", "letters", 60), misfit("5", "big", 80)], [None, None]);
        assert!(misfit("19", "letters", 59).unwrap().contains("needs 60 columns"));
        assert!(misfit("6", "big", 80).unwrap().contains("52x28"));
        assert!(misfit("19", "big", 200).unwrap().contains("would not fit"));
    }

    #[test]
    fn big_marks_fall_back_to_letters() {
        assert!(draw(&"X../.../...".parse().unwrap(), "big").contains("| ▀▄ ▄▀ |"));
        let tall = "X../.../.../.../.../...".parse().unwrap();
        assert_eq!(draw(&tall, "big"), draw(&tall, "letters"));
    }
}
