//! The transcript's bytes, with the input row kept below it and out of its way.
//!
//! The transcript is only ever appended to, so scrollback is a clean record. Before anything is
//! appended the row is erased, and before the reactor sleeps it is drawn again.

use crate::ui::terminal::style::{Palette, TextStyle};
use crate::ui::terminal::width::cells;

pub struct Output {
    palette: Palette,
    pending: String,
    /// The transcript's last line, if it is open for dots.
    open_line: Option<String>,
    row: Option<DrawnRow>,
}

/// The input row as it stands on the screen, split at the cursor.
#[derive(PartialEq, Eq)]
pub struct DrawnRow {
    pub before: String,
    pub after: String,
}

impl Output {
    pub const fn new(palette: Palette) -> Self {
        Self { palette, pending: String::new(), open_line: None, row: None }
    }

    pub fn line(&mut self, style: TextStyle, text: &str) {
        self.close_line();
        self.palette.write(&mut self.pending, style, text);
        self.pending.push('\n');
    }

    /// Appends whole lines that are styled already.
    pub fn block(&mut self, lines: &str) {
        self.close_line();
        self.pending.push_str(lines);
    }

    /// Starts a line of ASCII that dots may follow.
    pub fn open_line(&mut self, text: &str) {
        self.close_line();
        self.pending.push_str(text);
        self.open_line = Some(text.into());
    }

    /// Adds a dot to the open line. If there is none, or it is `width` long, `text` opens one.
    pub fn dot(&mut self, text: &str, width: usize) {
        if self.open_line.as_ref().is_none_or(|line| line.len() + 1 >= width) {
            self.open_line(text);
        }
        self.erase_row();
        self.pending.push('.');
        self.open_line.get_or_insert_default().push('.');
    }

    pub fn bell(&mut self) {
        if self.palette != Palette::Plain {
            self.pending.push('\x07');
        }
    }

    /// Leaves the cursor at the start of an empty line.
    pub fn close_line(&mut self) {
        self.erase_row();
        if self.open_line.take().is_some() {
            self.pending.push('\n');
        }
    }

    /// A narrower terminal may have folded the row. Backspaces follow it to its start where the
    /// terminal lets them, and unlike moving up they can never stray into the transcript.
    pub fn handle_resize(&mut self) {
        if let Some(row) = self.row.take() {
            self.pending += &"\x08".repeat(cells(&row.before));
            self.pending += "\r\x1b[J";
            self.open_line = None;
        }
        self.close_line();
    }

    /// Writes the cursor's line again. That is right both where the cursor has stayed put and where
    /// a shell has left it on a fresh line.
    pub fn rewrite_last_line(&mut self) {
        if self.row.take().is_some() {
            self.pending.push_str("\r\x1b[K");
            self.open_line = None;
        } else if let Some(line) = &self.open_line {
            self.pending.extend(["\r", line]);
        }
    }

    /// Hands over all that is new, ending with `row` if one is to be shown.
    pub fn draw(&mut self, row: Option<DrawnRow>, out: &mut Vec<u8>) {
        match row {
            None => self.erase_row(),
            Some(row) if self.row.as_ref() != Some(&row) => {
                let start =
                    if self.row.is_none() && self.open_line.is_some() { "\n" } else { "\r" };
                self.pending.extend([start, &row.before, &row.after, "\x1b[K"]);
                // Writing the first part again puts the cursor right, whatever its true width.
                if !row.after.is_empty() {
                    self.pending.extend(["\r", &row.before]);
                }
                self.row = Some(row);
            }
            Some(_) => {}
        }
        out.extend(self.pending.as_bytes());
        self.pending.clear();
    }

    /// Takes the row away, and the cursor back to the end of the transcript.
    fn erase_row(&mut self) {
        if self.row.take().is_some() {
            self.pending.push_str("\r\x1b[K");
            if let Some(line) = &self.open_line {
                self.pending += &format!("\x1b[A\x1b[{}C", line.len());
            }
        }
    }
}
