//! Paints a board: as coloured tiles, or with lines where there are too few colours for that.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use super::diagram::{Accent, Diagram};
use super::grid::Grid;
use super::theme;
use crate::board::{Mark, Shape, Square};
use crate::ui::marks::Marks;
use crate::ui::terminal::ink::{Ink, Palette};

/// The fewest rows in which a mark is drawn with blocks.
const BIG: u16 = 3;

pub struct Painter<'a> {
    pub grid: Grid,
    pub marks: &'a Marks,
    pub palette: Palette,
}

impl Painter<'_> {
    /// Paints what differs from `old`, which is empty if nothing has been painted.
    pub fn paint(&self, old: &Diagram, new: &Diagram, canvas: &mut Canvas<'_>) {
        let (grid, frame) = (self.grid, self.grid.frame());
        if old.squares.is_empty() && grid.is_ruled() {
            self.rules(canvas.buffer);
        }
        if !grid.is_numbered() && (old.squares.is_empty() || old.chosen != new.chosen) {
            canvas.clear(Rect { y: grid.origin.y, height: 1, ..frame });
            canvas.clear(Rect { x: grid.origin.x, width: 2, ..frame });
            self.labels(new.chosen, canvas.buffer);
        }
        let columns = usize::from(grid.shape.columns());
        for (row, looks) in (0..).zip(new.squares.chunks(columns)) {
            let old_looks = old.squares.chunks(columns).nth(row.into());
            if old_looks == Some(looks) {
                continue;
            }
            // Points spill into the gaps beside them, so their row is painted as one.
            if !grid.is_ruled() {
                let strip = Rect { y: frame.y + u16::from(row), height: 1, ..frame };
                canvas.clear(strip);
                if self.has_tiles() {
                    canvas.buffer.set_style(strip, Style::new().fg(theme::POINT).bg(theme::TILE));
                }
            }
            for (column, &look) in (0..).zip(looks) {
                let is_same = old_looks.is_some_and(|old| old[usize::from(column)] == look);
                if !is_same || !grid.is_ruled() {
                    self.square(Square { column, row }, look, canvas);
                }
            }
        }
    }

    fn square(
        &self,
        square: Square,
        (mark, accent): (Option<Mark>, Accent),
        canvas: &mut Canvas<'_>,
    ) {
        let (inside, style) = (self.grid.inside(square), self.style(mark, accent));
        if self.grid.is_ruled() {
            let edge = u16::from(self.has_tiles() && inside.height > 1);
            canvas.clear(Rect { y: inside.y - edge, height: inside.height + edge, ..inside });
        }
        let buffer = &mut *canvas.buffer;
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
        let (ink, [open, close]) = match accent {
            Accent::Mistake => (Ink::Warning, ["?", "?"]),
            Accent::Advised => (Ink::Good, ["(", ")"]),
            Accent::Last(_) => (Ink::Strong, ["[", "]"]),
            _ => return,
        };
        let (left, right) = match self.grid.gap.width {
            _ if inside.width >= 3 => (inside.x, inside.right() - 1),
            0 => return buffer.set_style(inside, Modifier::UNDERLINED),
            _ => (inside.x - 1, inside.right()),
        };
        for (x, bracket) in [(left, open), (right, close)] {
            buffer[(x, middle(inside))].reset();
            buffer.set_string(x, middle(inside), bracket, theme::text(self.palette, ink));
        }
    }

    /// Large tiles stand apart and need no lines. Squares one row high share one ruled tile.
    fn rules(&self, buffer: &mut Buffer) {
        let (frame, cell) = (self.grid.frame(), self.grid.cell);
        let style = match self.has_tiles() {
            true if cell.height > 1 => return,
            true => Style::new().fg(theme::RULE).bg(theme::TILE),
            false => theme::text(self.palette, Ink::Faint),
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

fn centred(symbol: &str, inside: Rect, buffer: &mut Buffer) {
    let x = inside.x + (inside.width - symbol.width() as u16) / 2;
    buffer[(x, middle(inside))].set_symbol(symbol);
}

/// Draws a mark in half blocks, which are square pixels, two to a cell.
fn big_mark(mark: Mark, inside: Rect, buffer: &mut Buffer) {
    let height = i32::from(inside.height);
    let radius = height - (height + 2) / 4;
    let stroke = radius / 4 + 1;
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
        if halves > 0 {
            let cell = buffer[at].set_symbol(["▀", "▄", "█"][halves - 1]);
            // On a tile, a background of the same colour hides the seams between full blocks.
            if halves == 3 && cell.bg != Color::Reset {
                cell.bg = cell.fg;
            }
        }
    }
}
