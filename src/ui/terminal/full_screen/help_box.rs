//! The help, in a box over the game.

use ratatui::layout::Rect;

use super::canvas::Canvas;
use crate::ui::terminal::style::TextStyle;
use crate::ui::terminal::width::{cells, wrap};

/// The box's lines, and a blank inside each of its sides.
const PADDING: u16 = 4;

pub struct HelpBox {
    text: String,
    /// How many rows lie above the box.
    scroll: usize,
    /// The snapshot's revision when it was opened.
    pub opened_at: u64,
    /// Something has been added to the chat since then.
    pub hides_news: bool,
}

impl HelpBox {
    pub const fn new(text: String, opened_at: u64) -> Self {
        Self { text, scroll: 0, opened_at, hides_news: false }
    }

    pub const fn scroll_down(&mut self, rows: isize) {
        self.scroll = self.scroll.saturating_add_signed(rows);
    }

    /// The game goes on underneath, so its `status` is shown on the box.
    pub fn draw(&mut self, canvas: &mut Canvas<'_>, body: Rect, status: &str) {
        if body.width <= PADDING || body.height < 3 {
            return;
        }
        let room = usize::from(body.width - PADDING);
        let rows: Vec<_> = self.text.lines().flat_map(|line| wrap(line, room)).collect();
        let widest = rows.iter().map(|row| cells(row)).max().unwrap_or(0).min(room);
        let width = widest as u16 + PADDING;
        let height = body.height.min(rows.len() as u16 + 2);
        let area = Rect::new((body.width - width) / 2, (body.height - height) / 2, width, height);

        // Whole rows are cleared, so that no wide character is cut in half at the box's side.
        let leaves_scraps = body.height - height < 6;
        canvas.clear(if leaves_scraps { body } else { Rect { x: 0, width: body.width, ..area } });
        let news = if self.hides_news { " · New message" } else { "" };
        let inside = canvas.frame(area, &format!("Help · {status}{news}"));
        let hidden = rows.len() - usize::from(inside.height);
        self.scroll = self.scroll.min(hidden);
        for (row, area) in rows[self.scroll..].iter().zip(inside.rows()) {
            canvas.line(area, TextStyle::Normal, row);
        }
        let more =
            if hidden > 0 { "Arrows scroll" } else { "PgUp, PgDn: chat · Ctrl-P: earlier lines" };
        canvas.caption(area, &format!("Esc closes · {more}"));
    }
}
