//! Text, boxes and buttons on a `ratatui` buffer. What does not fit its area is cut off.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::symbols::border;

use super::theme;
use crate::ui::controller::Intent;
use crate::ui::terminal::ink::{Ink, Palette};
use crate::ui::terminal::width::{cells, wrap};

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub palette: Palette,
    /// Without it there are no buttons.
    pub has_mouse: bool,
    /// The buttons drawn so far, and what a click on each means.
    pub buttons: Vec<(Rect, Intent)>,
    /// The rest of the buffer is as the last frame left it.
    pub cleared: Vec<Rect>,
}

impl<'a> Canvas<'a> {
    pub const fn new(buffer: &'a mut Buffer, palette: Palette, has_mouse: bool) -> Self {
        Self { buffer, palette, has_mouse, buttons: Vec::new(), cleared: Vec::new() }
    }

    /// Blanks `area`. Nothing may be drawn anywhere that has not been cleared in this frame.
    pub fn clear(&mut self, area: Rect) {
        for y in area.top()..area.bottom() {
            let start = usize::from(y) * usize::from(self.buffer.area.width) + usize::from(area.x);
            for cell in &mut self.buffer.content[start..][..area.width.into()] {
                cell.reset();
            }
        }
        self.cleared.push(area);
    }

    /// Writes on the first row of `area`, and takes the cells that were used off its left.
    pub fn span(&mut self, area: &mut Rect, style: Style, text: &str) {
        if !area.is_empty() {
            let (end, _) = self.buffer.set_stringn(area.x, area.y, text, area.width.into(), style);
            (area.x, area.width) = (end, area.right() - end);
        }
    }

    pub fn inked(&mut self, area: &mut Rect, ink: Ink, text: &str) {
        self.span(area, theme::text(self.palette, ink), text);
    }

    pub fn line(&mut self, mut area: Rect, ink: Ink, text: &str) {
        self.inked(&mut area, ink, text);
    }

    /// Wraps `text`, and takes the rows that were used off the top of `area`. It gives what is left
    /// of the last row.
    pub fn paragraph(&mut self, area: &mut Rect, ink: Ink, text: &str) -> Rect {
        let mut row = Rect::ZERO;
        for line in wrap(text, area.width.into()) {
            row = take_rows(area, 1);
            self.inked(&mut row, ink, line);
        }
        row
    }

    /// A button without an intent is disabled. One that does not fit whole is left out.
    pub fn button(&mut self, row: &mut Rect, label: &str, style: Style, intent: Option<Intent>) {
        let area = Rect { width: cells(label) as u16 + 2, ..*row };
        if self.has_mouse && area.width <= row.width {
            for part in [" ", label, " "] {
                self.span(row, style, part);
            }
            self.inked(row, Ink::Normal, " ");
            self.buttons.extend(intent.map(|intent| (area, intent)));
        }
    }

    /// Draws a box at least two cells each way, and gives its inside.
    pub fn frame(&mut self, area: Rect, title: &str) -> Rect {
        let lines = if self.palette == Palette::Colour { border::ROUNDED } else { border::PLAIN };
        let (right, bottom) = (area.right() - 1, area.bottom() - 1);
        let style = theme::text(self.palette, Ink::Faint);
        let mut put = |x: u16, y: u16, line: &str| {
            self.buffer[(x, y)].set_symbol(line).set_style(style);
        };
        for x in area.x..right {
            put(x, area.y, if x == area.x { lines.top_left } else { lines.horizontal_top });
            put(x, bottom, if x == area.x { lines.bottom_left } else { lines.horizontal_bottom });
        }
        for y in area.y + 1..bottom {
            put(area.x, y, lines.vertical_left);
            put(right, y, lines.vertical_right);
        }
        put(right, area.y, lines.top_right);
        put(right, bottom, lines.bottom_right);
        self.on_border(area, area.y, title);
        area.inner(Margin::new(2, 1))
    }

    /// Writes into the lower edge of the box that was drawn at `area`.
    pub fn caption(&mut self, area: Rect, text: &str) {
        self.on_border(area, area.bottom() - 1, text);
    }

    fn on_border(&mut self, area: Rect, y: u16, text: &str) {
        let mut row = Rect { y, ..area }.inner(Margin::new(1, 0));
        for part in [" ", text, " "] {
            self.span(&mut row, Style::reset(), part);
        }
    }
}

/// Takes up to `count` rows off the top of `area`.
pub fn take_rows(area: &mut Rect, count: u16) -> Rect {
    let taken = Rect { height: count.min(area.height), ..*area };
    (area.y, area.height) = (taken.bottom(), area.height - taken.height);
    taken
}
