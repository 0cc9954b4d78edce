//! Paints a board: as coloured tiles, or with lines where there are too few colours for that.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthStr;

use super::grid::Grid;
use super::theme;
use crate::board::{Board, Mark, Shape, Square};
use crate::ui::ink::{Ink, Palette};
use crate::ui::marks::Marks;

/// The fewest rows in which a mark is drawn with blocks.
const BIG: u16 = 3;

/// A position, and the squares that stand out in it.
pub struct Diagram<'a> {
    pub board: &'a Board,
    pub last_move: Option<Square>,
    pub chosen: Option<Square>,
    /// A hint, or the better square in a review.
    pub advised: Option<Square>,
    pub mistake: Option<Square>,
}

/// Why a square stands out. Where there are several reasons, the first of these counts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Accent {
    Mistake,
    Winning(Mark),
    Chosen,
    Advised,
    Last(Mark),
    ChosenRow,
    ChosenColumn,
    None,
}

pub struct Painter<'a> {
    pub diagram: Diagram<'a>,
    pub grid: Grid,
    pub marks: &'a Marks,
    pub palette: Palette,
}

impl Painter<'_> {
    pub fn paint(&self, buffer: &mut Buffer) {
        let winning: Vec<Square> = self.diagram.board.winning_squares().collect();
        if !self.grid.is_numbered() {
            self.labels(buffer);
        }
        // Squares one row high are too small to stand apart, and share one large tile.
        let is_one_tile = self.has_tiles() && self.grid.cell.height == 1;
        if is_one_tile {
            buffer.set_style(self.grid.frame(), Style::new().fg(theme::POINT).bg(theme::TILE));
        }
        if self.grid.is_ruled() && is_one_tile {
            self.rules(Style::new().fg(theme::RULE), buffer);
        } else if self.grid.is_ruled() && !self.has_tiles() {
            self.rules(theme::text(self.palette, Ink::Faint), buffer);
        }
        for square in self.grid.shape.squares() {
            let (inside, accent) = (self.grid.inside(square), self.accent(square, &winning));
            let mark = self.diagram.board.mark_at(square);
            let style = self.style(mark, accent);
            buffer.set_style(inside, style);
            if let Some(tile) = style.bg {
                self.tile_edges(inside, tile, buffer);
            }
            match mark {
                Some(mark) if inside.height >= BIG && !matches!(self.marks, Marks::Symbols(_)) => {
                    big_mark(mark, inside, buffer);
                }
                Some(mark) => centred(self.marks.symbol(mark), inside, style, buffer),
                None if self.grid.is_numbered() => {
                    let name = self.grid.shape.name_of(square).unwrap_or_default();
                    centred(&name, inside, style, buffer);
                }
                None => centred(self.free_point(accent), inside, style, buffer),
            }
            if !self.has_tiles() {
                self.brackets(inside, accent, buffer);
            }
        }
    }

    fn has_tiles(&self) -> bool {
        self.palette == Palette::Colour
    }

    fn accent(&self, square: Square, winning: &[Square]) -> Accent {
        let Diagram { board, last_move, chosen, advised, mistake } = &self.diagram;
        let this = Some(square);
        match (board.mark_at(square), chosen) {
            _ if *mistake == this => Accent::Mistake,
            (Some(mark), _) if winning.contains(&square) => Accent::Winning(mark),
            _ if *chosen == this => Accent::Chosen,
            _ if *advised == this => Accent::Advised,
            (Some(mark), _) if *last_move == this => Accent::Last(mark),
            (_, Some(chosen)) if chosen.row == square.row => Accent::ChosenRow,
            (_, Some(chosen)) if chosen.column == square.column => Accent::ChosenColumn,
            _ => Accent::None,
        }
    }

    fn style(&self, mark: Option<Mark>, accent: Accent) -> Style {
        if !self.has_tiles() {
            let style = |ink| theme::text(self.palette, ink);
            let own = style(mark.map_or(Ink::Normal, Ink::Mark));
            return match accent {
                Accent::Winning(mark) => style(Ink::WinningLine(mark)),
                Accent::Chosen => own.add_modifier(Modifier::REVERSED),
                Accent::Advised => style(Ink::Good),
                Accent::None if mark.is_none() => style(Ink::Faint),
                _ => own,
            };
        }
        let own = mark.map_or(theme::POINT, theme::bright);
        let (ink, tile) = match accent {
            Accent::Mistake => (theme::ON_BRIGHT, theme::MISTAKE_TILE),
            Accent::Winning(mark) => (theme::ON_BRIGHT, theme::bright(mark)),
            Accent::Chosen => (theme::ON_BRIGHT, theme::CHOSEN_TILE),
            Accent::Advised => (theme::ON_BRIGHT, theme::ADVISED_TILE),
            Accent::Last(mark) => (theme::ON_DARK, theme::deep(mark)),
            Accent::ChosenRow | Accent::ChosenColumn => (own, theme::CROSS_TILE),
            Accent::None => (own, theme::TILE),
        };
        let style = Style::new().fg(ink).bg(tile);
        if mark.is_some() { style.add_modifier(Modifier::BOLD) } else { style }
    }

    fn free_point(&self, accent: Accent) -> &'static str {
        match accent {
            Accent::Advised => "*",
            Accent::ChosenRow if !self.has_tiles() => "─",
            Accent::ChosenColumn if !self.has_tiles() => "│",
            _ if self.grid.is_ruled() => " ",
            _ => self.marks.unused(["·", ".", "-"]),
        }
    }

    /// Half blocks take a tile half way into its gaps. That makes the gaps between large tiles as
    /// high as they are wide, and centres a point on its tile.
    fn tile_edges(&self, inside: Rect, tile: Color, buffer: &mut Buffer) {
        if inside.height > 1 {
            // A reversed upper half joins the row below even in a font whose blocks fall short.
            for x in inside.left()..inside.right() {
                buffer[(x, inside.y - 1)].set_symbol("▀").set_style(theme::REVERSED.fg(tile));
            }
        } else if !self.grid.is_ruled() && self.grid.gap.width > 0 && tile != theme::TILE {
            // The square to the left has been painted already.
            let left = &mut buffer[(inside.x - 1, inside.y)];
            let neighbour = if left.symbol() == " " { theme::TILE } else { left.fg };
            left.set_symbol(if neighbour == tile { " " } else { "▌" })
                .set_fg(neighbour)
                .set_bg(tile);
            buffer[(inside.right(), inside.y)].set_symbol("▌").set_fg(tile);
        }
    }

    fn brackets(&self, inside: Rect, accent: Accent, buffer: &mut Buffer) {
        let (ink, [open, close]) = match accent {
            Accent::Mistake => (Ink::Warning, ["?", "?"]),
            Accent::Advised => (Ink::Good, ["(", ")"]),
            Accent::Last(_) => (Ink::Strong, ["[", "]"]),
            _ => return,
        };
        let (left, right) = match self.grid.gap.width {
            _ if self.grid.is_ruled() => (inside.x, inside.right() - 1),
            0 => return buffer.set_style(inside, Modifier::UNDERLINED),
            _ => (inside.x - 1, inside.right()),
        };
        for (x, bracket) in [(left, open), (right, close)] {
            buffer[(x, middle(inside))].reset();
            buffer.set_string(x, middle(inside), bracket, theme::text(self.palette, ink));
        }
    }

    fn rules(&self, style: Style, buffer: &mut Buffer) {
        let (frame, cell) = (self.grid.frame(), self.grid.cell);
        // Along one axis: 0 on the first line, 1 on an inner one, 2 on the last, 3 between lines.
        let place = |at: u16, length: u16, cell: u16| match at % (cell + 1) {
            0 => usize::from(at > 0) + usize::from(at + 1 == length),
            _ => 3,
        };
        for at in frame.positions() {
            let down = place(at.y - frame.y, frame.height, cell.height);
            let across = place(at.x - frame.x, frame.width, cell.width);
            if let Some(line) = ["┌┬┐─", "├┼┤─", "└┴┘─", "│││"][down].chars().nth(across)
            {
                buffer[at].set_char(line).set_style(style);
            }
        }
    }

    fn labels(&self, buffer: &mut Buffer) {
        let (Grid { shape, origin, .. }, chosen) = (self.grid, self.diagram.chosen);
        let style = |is_chosen: bool| match is_chosen {
            true => theme::chip(self.palette, theme::CHOSEN_TILE),
            false => Style::new(),
        };
        for column in 0..shape.columns() {
            let inside = self.grid.inside(Square { column, row: 0 });
            buffer[(inside.x + (inside.width - 1) / 2, origin.y)]
                .set_char(Shape::column_letter(column))
                .set_style(style(chosen.is_some_and(|chosen| chosen.column == column)));
        }
        for row in 0..shape.rows() {
            let y = middle(self.grid.inside(Square { column: 0, row }));
            let style = style(chosen.is_some_and(|chosen| chosen.row == row));
            let number = row + 1;
            if number >= 10 {
                buffer[(origin.x, y)].set_char((b'0' + number / 10).into()).set_style(style);
            }
            buffer[(origin.x + 1, y)].set_char((b'0' + number % 10).into()).set_style(style);
        }
    }
}

const fn middle(inside: Rect) -> u16 {
    inside.y + (inside.height - 1) / 2
}

fn centred(symbol: &str, inside: Rect, style: Style, buffer: &mut Buffer) {
    let x = inside.x + (inside.width - symbol.width() as u16) / 2;
    buffer[(x, middle(inside))].set_symbol(symbol).set_style(style);
}

/// Draws a mark in half blocks, which are square pixels, two to a cell.
fn big_mark(mark: Mark, inside: Rect, buffer: &mut Buffer) {
    let height = i32::from(inside.height);
    let radius = height - (height + 2) / 4;
    let stroke = if radius < 4 { 1 } else { 2 };
    let is_inked = |x: i32, y: i32| {
        let is_within = |radius: i32| x * x + y * y <= radius * (radius + 1);
        match mark {
            Mark::X => x.abs().max(y.abs()) <= radius && (x.abs() - y.abs()).abs() < stroke,
            Mark::O => is_within(radius) && !is_within(radius - stroke),
        }
    };
    for at in inside.positions() {
        // From the centre of the tile, which starts half a row above its inside.
        let x = i32::from(at.x - inside.x) - height;
        let y = 2 * i32::from(at.y - inside.y) + 1 - height;
        let halves = usize::from(is_inked(x, y)) + 2 * usize::from(is_inked(x, y + 1));
        let cell = buffer[at].set_symbol([" ", "▀", "▄", "█"][halves]);
        // On a tile, a background of the same colour hides the seams between full blocks.
        if halves == 3 && cell.bg != Color::Reset {
            cell.bg = cell.fg;
        }
    }
}
