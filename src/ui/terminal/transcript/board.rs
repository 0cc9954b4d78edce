//! Draws a board in text: as a grid while that is compact enough, and otherwise as points.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use crate::board::{Board, Mark, Shape, Square};
use crate::player::Size;
use crate::ui::marks::Marks;
use crate::ui::terminal::style::{Palette, TextStyle};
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
    /// Each point has room for a bracket on either side.
    Points(Cell),
    /// One blank between points, for a board that would not fit otherwise.
    ClosePoints(Cell),
}

impl Layout {
    /// The columns from one square to the next.
    const fn pitch(self) -> usize {
        match self {
            Self::Grid(cell) => cell.width + 3,
            Self::Points(cell) => cell.width + 2,
            Self::ClosePoints(cell) => cell.width + 1,
        }
    }
}

impl Picture<'_> {
    pub fn draw(&self, screen: Size) -> String {
        let mut out = String::with_capacity(512);
        let winning: Vec<Square> = self.board.winning_squares().collect();
        match self.layout(screen) {
            Layout::Grid(cell) => self.grid(cell, &winning, &mut out),
            layout @ (Layout::Points(cell) | Layout::ClosePoints(cell)) => {
                self.points(layout, cell, screen, &winning, &mut out);
            }
        }
        out
    }

    /// Why the board cannot be drawn as it should be on this screen, if it cannot.
    pub fn size_warning(&self, screen: Size) -> Option<String> {
        let layout = self.layout(screen);
        let needed = self.width(layout);
        let columns = screen.columns;
        if needed > columns {
            Some(format!(
                "The board is wider than the terminal: it needs {needed} columns, and has {columns}."
            ))
        } else if *self.marks == Marks::Big && !matches!(layout, Layout::Grid(BIG)) {
            let columns = self.width(Layout::Grid(BIG));
            let rows = self.rows_for_big_marks();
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
            let cell = Cell { width: self.marks.widest(measure), height: 1 };
            let is_low = self.board.shape().rows() <= TALLEST_GRID;
            if self.is_numbered() || (is_low && fits(Layout::Grid(cell))) {
                Layout::Grid(cell)
            } else if fits(Layout::Points(cell)) {
                Layout::Points(cell)
            } else {
                Layout::ClosePoints(cell)
            }
        };
        // Some terminals draw the parts of a joined emoji side by side: leave room for that.
        let roomy = small(cells);
        if self.palette != Palette::Plain && fits(roomy) { roomy } else { small(str::width) }
    }

    fn width(&self, layout: Layout) -> usize {
        let right_edge = usize::from(matches!(layout, Layout::Grid(_)));
        self.margin() + usize::from(self.board.shape().columns()) * layout.pitch() + right_edge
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
            self.palette.write(out, TextStyle::Faint, &rule);
            for part in 0..cell.height {
                let middle = part == cell.height / 2;
                out.push('\n');
                if !self.is_numbered() {
                    *out += &if middle { format!("{:>2} ", row + 1) } else { "   ".into() };
                }
                for square in shape.squares_in_row(row) {
                    self.palette.write(out, TextStyle::Faint, "|");
                    let name =
                        (middle && self.is_numbered()).then(|| shape.name_of(square)).flatten();
                    let content = match self.board.mark_at(square) {
                        Some(mark) if cell.height > 1 => big_mark(mark)[part],
                        Some(mark) => self.marks.symbol(mark),
                        None => name.as_deref().unwrap_or(" "),
                    };
                    // Underlining each row of a big mark would only blur it.
                    let style = match self.style(square, winning) {
                        TextStyle::LastMove(mark) if part + 1 < cell.height => {
                            TextStyle::Mark(mark)
                        }
                        style => style,
                    };
                    let x = self.margin() + 1 + usize::from(square.column) * (cell.width + 3);
                    self.fill(content, x, cell, style, [" ", " "], out);
                }
                self.palette.write(out, TextStyle::Faint, "|");
            }
            out.push('\n');
        }
        self.palette.write(out, TextStyle::Faint, &rule);
        out.push('\n');
    }

    /// On so many squares an underline is easily missed, so the last move is bracketed too.
    fn points(
        &self,
        layout: Layout,
        cell: Cell,
        screen: Size,
        winning: &[Square],
        out: &mut String,
    ) {
        let shape = self.board.shape();
        let pitch = layout.pitch();
        let numbers_both_sides = self.width(layout) + self.margin() <= screen.columns.min(WIDEST);
        let free = self.marks.unused([".", "-", "_"]);
        self.letters(self.margin() + 1, pitch, out);
        for row in 0..shape.rows() {
            *out += &format!("{:>2} ", row + 1);
            for square in shape.squares_in_row(row) {
                let content =
                    self.board.mark_at(square).map_or(free, |mark| self.marks.symbol(mark));
                let sides = match layout {
                    Layout::ClosePoints(_) => [" ", ""],
                    _ if self.last_move == Some(square) => ["[", "]"],
                    _ => [" ", " "],
                };
                let x = self.margin() + usize::from(square.column) * pitch;
                self.fill(content, x, cell, self.style(square, winning), sides, out);
            }
            if numbers_both_sides {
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

    /// Writes one row of a square, from column `x` on. A winning line is styled from side to side,
    /// to show as a bar.
    fn fill(
        &self,
        content: &str,
        x: usize,
        cell: Cell,
        style: TextStyle,
        [left, right]: [&str; 2],
        out: &mut String,
    ) {
        let spare = cell.width - content.width();
        let indent = cell.width.saturating_sub(cells(content)) / 2;
        let before = " ".repeat(indent);
        let mut after = " ".repeat(spare - indent);
        if self.palette != Palette::Plain && cell.height == 1 && !content.is_ascii() {
            // Terminals disagree on the width of many symbols, so the next column is named.
            let _ = write!(after, "\x1b[{}G", x + cell.width + 2);
        }
        if matches!(style, TextStyle::WinningLine(_)) {
            self.palette.write(out, style, &[left, &before, content, &after, right].concat());
        } else {
            out.extend([left, &before]);
            self.palette.write(out, style, content);
            out.extend([&after, right]);
        }
    }

    fn style(&self, square: Square, winning: &[Square]) -> TextStyle {
        match self.board.mark_at(square) {
            Some(mark) if winning.contains(&square) => TextStyle::WinningLine(mark),
            Some(mark) if self.last_move == Some(square) => TextStyle::LastMove(mark),
            Some(mark) => TextStyle::Mark(mark),
            None => TextStyle::Faint,
        }
    }
}

const fn big_mark(mark: Mark) -> [&'static str; 3] {
    match mark {
        Mark::X => ["▀▄ ▄▀", "  █  ", "▄▀ ▀▄"],
        Mark::O => ["▄▀▀▀▄", "█   █", "▀▄▄▄▀"],
    }
}
