//! Paints a board: as coloured tiles, or with lines where there are no colours.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthStr;

use super::accent::{Accent, accents};
use super::grid::Grid;
use super::theme;
use crate::board::{Mark, Shape, Square};
use crate::ui::controller::{Hint, Position};
use crate::ui::marks::Marks;
use crate::ui::terminal::style::{Palette, TextStyle};

/// The fewest rows in which a mark is drawn with blocks.
const BIG: u16 = 3;

pub struct Painter<'a> {
    pub grid: Grid,
    pub marks: &'a Marks,
    pub palette: Palette,
}

impl Painter<'_> {
    pub fn paint(
        &self,
        position: &Position,
        hint: Hint,
        chosen: Option<Square>,
        buffer: &mut Buffer,
    ) {
        if self.grid.is_ruled() {
            self.rules(buffer);
        } else if self.has_tiles() {
            buffer.set_style(self.grid.frame(), Style::new().fg(theme::POINT).bg(theme::TILE));
        }
        if !self.grid.is_numbered() {
            self.labels(chosen, buffer);
        }
        for (square, accent) in self.grid.shape.squares().zip(accents(position, hint, chosen)) {
            self.square(square, position.board.mark_at(square), accent, buffer);
        }
    }

    fn square(&self, square: Square, mark: Option<Mark>, accent: Accent, buffer: &mut Buffer) {
        let inside = self.grid.inside(square);
        let style = self.style(mark, accent);
        buffer.set_style(inside, style);
        match style.bg {
            Some(tile) => self.tile_edges(inside, tile, buffer),
            None => self.brackets(inside, accent, buffer),
        }
        match mark {
            Some(mark) if self.has_big_marks() => {
                big_mark(mark, inside, buffer);
            }
            Some(mark) => centred(self.marks.symbol(mark), inside, buffer),
            None if self.grid.is_numbered() => {
                centred(&self.grid.shape.name_of(square).unwrap_or_default(), inside, buffer);
            }
            None => centred(self.free_point(accent), inside, buffer),
        }
    }

    const fn has_big_marks(&self) -> bool {
        self.grid.cell.height >= BIG && !matches!(self.marks, Marks::Symbols(_))
    }

    fn has_tiles(&self) -> bool {
        self.palette == Palette::Colour
    }

    fn style(&self, mark: Option<Mark>, accent: Accent) -> Style {
        if !self.has_tiles() {
            let style = |of: TextStyle| theme::text(self.palette, of);
            let own = style(mark.map_or(TextStyle::Normal, TextStyle::Mark));
            return match accent {
                Accent::Winning(mark) => style(TextStyle::WinningLine(mark)),
                Accent::Chosen => own.add_modifier(Modifier::REVERSED),
                Accent::Advised => style(TextStyle::Good),
                Accent::None if mark.is_none() => style(TextStyle::Faint),
                _ => own,
            };
        }
        let own = mark.map_or(theme::POINT, theme::bright);
        let (colour, tile) = match accent {
            Accent::Mistake => (theme::ON_BRIGHT, theme::MISTAKE_TILE),
            Accent::Winning(mark) => (theme::ON_BRIGHT, theme::bright(mark)),
            Accent::Chosen => (theme::ON_BRIGHT, theme::CHOSEN_TILE),
            Accent::Advised => (theme::ON_BRIGHT, theme::ADVISED_TILE),
            Accent::Last(mark) => (theme::ON_DARK, theme::deep(mark)),
            Accent::ChosenRow | Accent::ChosenColumn => (own, theme::CROSS_TILE),
            Accent::None => (own, theme::TILE),
        };
        let style = Style::new().fg(colour).bg(tile);
        if mark.is_some() && !self.has_big_marks() { style.bold() } else { style }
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
        let (style, [open, close]) = match accent {
            Accent::Mistake => (TextStyle::Warning, ["?", "?"]),
            Accent::Advised => (TextStyle::Good, ["(", ")"]),
            Accent::Last(_) => (TextStyle::Strong, ["[", "]"]),
            _ => return,
        };
        let (left, right) = match self.grid.gap.width {
            _ if inside.width >= 3 => (inside.x, inside.right() - 1),
            0 => return buffer.set_style(inside, Modifier::UNDERLINED),
            _ => (inside.x - 1, inside.right()),
        };
        for (x, bracket) in [(left, open), (right, close)] {
            buffer[(x, middle(inside))].reset();
            buffer.set_string(x, middle(inside), bracket, theme::text(self.palette, style));
        }
    }

    /// Large tiles stand apart and need no lines. Squares one row high share one ruled tile.
    fn rules(&self, buffer: &mut Buffer) {
        let frame = self.grid.frame();
        let cell = self.grid.cell;
        let style = match self.has_tiles() {
            true if cell.height > 1 => return,
            true => Style::new().fg(theme::RULE).bg(theme::TILE),
            false => theme::text(self.palette, TextStyle::Faint),
        };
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

    fn labels(&self, chosen: Option<Square>, buffer: &mut Buffer) {
        let Grid { shape, origin, .. } = self.grid;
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
            let number = (row + 1).to_string();
            buffer.set_string(origin.x + 2 - number.len() as u16, y, number, style);
        }
    }
}

const fn middle(inside: Rect) -> u16 {
    inside.y + (inside.height - 1) / 2
}

fn centred(symbol: &str, inside: Rect, buffer: &mut Buffer) {
    let x = inside.x + (inside.width - symbol.width() as u16) / 2;
    buffer[(x, middle(inside))].set_symbol(symbol);
}

/// Draws a mark in half blocks, which are square pixels, two to a cell.
fn big_mark(mark: Mark, inside: Rect, buffer: &mut Buffer) {
    let height = i32::from(inside.height);
    let radius = height - (height + 2) / 4;
    let stroke = radius / 4 + 1;
    let is_set = |x: i32, y: i32| {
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
        let halves = usize::from(is_set(x, y)) + 2 * usize::from(is_set(x, y + 1));
        if halves > 0 {
            let cell = buffer[at].set_symbol(["▀", "▄", "█"][halves - 1]);
            // On a tile, a background of the same colour hides the seams between full blocks.
            if halves == 3 && cell.bg != Color::Reset {
                cell.bg = cell.fg;
            }
        }
    }
}
