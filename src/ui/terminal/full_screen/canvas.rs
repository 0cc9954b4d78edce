//! Text, boxes and buttons on a `ratatui` buffer. What does not fit its area is cut off.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::theme;
use crate::ui::controller::{Control, Intent};
use crate::ui::terminal::style::{Palette, TextStyle};
use crate::ui::terminal::width::{cells, wrap};

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub palette: Palette,
    /// Without it there are no buttons.
    pub has_mouse: bool,
    /// The buttons drawn so far, and what a click on each means.
    pub buttons: Vec<(Rect, Intent)>,
}

impl<'a> Canvas<'a> {
    pub const fn new(buffer: &'a mut Buffer, palette: Palette, has_mouse: bool) -> Self {
        Self { buffer, palette, has_mouse, buttons: Vec::new() }
    }

    /// Blanks `area`, and forgets its buttons.
    pub fn clear(&mut self, area: Rect) {
        Clear.render(area, self.buffer);
        self.buttons.retain(|(button, _)| !area.intersects(*button));
    }

    /// Writes on the first row of `area`, and takes the cells that were used off its left.
    pub fn span(&mut self, area: &mut Rect, style: Style, text: &str) {
        if !area.is_empty() {
            let (end, _) = self.buffer.set_stringn(area.x, area.y, text, area.width.into(), style);
            area.width = area.right() - end;
            area.x = end;
        }
    }

    pub fn styled(&mut self, area: &mut Rect, style: TextStyle, text: &str) {
        self.span(area, theme::text(self.palette, style), text);
    }

    pub fn line(&mut self, mut area: Rect, style: TextStyle, text: &str) {
        self.styled(&mut area, style, text);
    }

    /// Wraps `text`, and takes the rows that were used off the top of `area`. Returns what is left
    /// of the last row.
    pub fn paragraph(&mut self, area: &mut Rect, style: TextStyle, text: &str) -> Rect {
        let mut row = Rect::ZERO;
        for line in wrap(text, area.width.into()) {
            row = take_rows(area, 1);
            self.styled(&mut row, style, &line);
        }
        row
    }

    /// Draws a control as a button on the left of `row`. One that does not fit whole is left out.
    pub fn button(&mut self, row: &mut Rect, control: &Control) {
        let label = format!(" {} ", control.label);
        let area = Rect { width: cells(&label) as u16, ..*row };
        if self.has_mouse && area.width <= row.width {
            self.span(row, theme::button(self.palette, control), &label);
            self.styled(row, TextStyle::Normal, " ");
            if control.enabled {
                self.buttons.push((area, control.intent.clone()));
            }
        }
    }

    /// Draws a box, and returns its inside.
    pub fn frame(&mut self, area: Rect, title: &str) -> Rect {
        let is_rounded = self.palette == Palette::Colour;
        Block::bordered()
            .border_type(if is_rounded { BorderType::Rounded } else { BorderType::Plain })
            .border_style(theme::text(self.palette, TextStyle::Faint))
            .render(area, self.buffer);
        self.on_border(area, area.y, title);
        area.inner(Margin::new(2, 1))
    }

    /// Writes into the lower edge of the box that was drawn at `area`.
    pub fn caption(&mut self, area: Rect, text: &str) {
        self.on_border(area, area.bottom() - 1, text);
    }

    fn on_border(&mut self, area: Rect, y: u16, text: &str) {
        let mut row = Rect { y, ..area }.inner(Margin::new(1, 0));
        self.span(&mut row, Style::reset(), &format!(" {text} "));
    }
}

/// Takes up to `count` rows off the top of `area`.
pub fn take_rows(area: &mut Rect, count: u16) -> Rect {
    let taken = Rect { height: count.min(area.height), ..*area };
    area.y = taken.bottom();
    area.height -= taken.height;
    taken
}
