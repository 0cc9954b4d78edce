//! The chat, and the news that should outlast the next move, in a box that scrolls.

use std::collections::VecDeque;

use ratatui::layout::Rect;

use super::canvas::Canvas;
use crate::ui::terminal::style::TextStyle;
use crate::ui::terminal::width::wrap;

const MOST_ENTRIES: usize = 500;

#[derive(Default)]
pub struct ChatBox {
    entries: VecDeque<(TextStyle, String)>,
    /// How many rows lie below the box.
    scroll: usize,
    /// The inside of the box, as it was last drawn.
    inside: Rect,
}

impl ChatBox {
    /// A reader who has scrolled back keeps their place.
    pub fn push(&mut self, style: TextStyle, text: String) {
        if self.scroll > 0 {
            self.scroll += wrap(&text, self.inside.width.into()).len();
        }
        if self.entries.len() == MOST_ENTRIES {
            self.entries.pop_front();
        }
        self.entries.push_back((style, text));
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn page(&self) -> isize {
        self.inside.height.saturating_sub(1).max(1) as isize
    }

    pub const fn scroll_down(&mut self, rows: isize) {
        self.scroll = self.scroll.saturating_add_signed(-rows);
    }

    pub const fn scroll_to_end(&mut self) {
        self.scroll_down(self.scroll as isize);
    }

    /// `tip` stands in the box while that is empty.
    pub fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, title: &str, tip: &str) {
        // Where there is little room, all of it goes to the words.
        let has_box = area.height >= 4 && area.width >= 12;
        self.inside = if has_box { canvas.frame(area, title) } else { area };
        let width = self.inside.width.into();
        let height = usize::from(self.inside.height);
        // From the newest row back, as far as is needed.
        let mut rows = Vec::new();
        for (style, text) in self.entries.iter().rev() {
            if rows.len() >= self.scroll + height {
                break;
            }
            rows.extend(wrap(text, width).into_iter().rev().map(|row| (*style, row)));
        }
        self.scroll = self.scroll.min(rows.len().saturating_sub(height));
        for ((style, row), area) in rows[self.scroll..].iter().zip(self.inside.rows().rev()) {
            canvas.line(area, *style, row);
        }
        if rows.is_empty() {
            canvas.paragraph(&mut self.inside.clone(), TextStyle::Faint, tip);
        } else if self.scroll > 0 && has_box {
            canvas.caption(area, &format!("{} more below: PgDn", self.scroll));
        }
    }
}
