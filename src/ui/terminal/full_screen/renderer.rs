//! Turns frames into bytes for the console, with `ratatui`'s diff and backend.
//!
//! `ratatui::Terminal` is not used: it asks the terminal for its cursor, which would block the loop.

use std::io;

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::Position;

const CLEAR_SCREEN: &[u8] = b"\x1b[m\x1b[H\x1b[2J";

#[derive(Default)]
pub struct Renderer {
    /// What the terminal shows. It is empty when that is not known.
    shown: Buffer,
}

impl Renderer {
    /// Appends what turns the last frame into `next`.
    pub fn render(&mut self, next: Buffer, cursor: Position, out: &mut Vec<u8>) -> io::Result<()> {
        if self.shown.area != next.area {
            out.extend(CLEAR_SCREEN);
            self.shown = Buffer::empty(next.area);
        }
        let mut changes = self.shown.diff(&next);
        let mut rows: Vec<u16> = changes.iter().map(|&(_, y, _)| y).collect();
        rows.dedup();
        for y in rows {
            if has_wide_symbol(&self.shown, y) || has_wide_symbol(&next, y) {
                changes.retain(|&(_, row, _)| row != y);
                changes.extend(whole_row(&next, y));
            }
        }
        let mut backend = CrosstermBackend::new(out);
        backend.draw(changes.into_iter())?;
        backend.set_cursor_position(cursor)?;
        self.shown = next;
        Ok(())
    }
}

fn has_wide_symbol(buffer: &Buffer, y: u16) -> bool {
    (0..buffer.area.width).any(|x| buffer[(x, y)].cell_width() > 1)
}

/// Terminals disagree on the width of symbols such as ❤️ and 👍🏽, so a row that has one is written
/// whole. The cell under its right half goes first, in case it is drawn narrow. That order also makes
/// the backend place the cursor afresh after it.
fn whole_row(buffer: &Buffer, y: u16) -> Vec<(u16, u16, &Cell)> {
    let mut cells: Vec<_> = (0..buffer.area.width).map(|x| (x, y, &buffer[(x, y)])).collect();
    for x in 1..buffer.area.width {
        if buffer[(x - 1, y)].cell_width() > 1 {
            cells.swap(usize::from(x) - 1, x.into());
        }
    }
    cells
}
