//! The line being typed. `tui-input` edits it, and this adds the history, the limit on its length,
//! and sideways scrolling that keeps it on one row.

use std::mem;

use tui_input::{Input, InputRequest};
use unicode_segmentation::UnicodeSegmentation;

use super::history::History;
use super::keys::Key;
use super::lines::{BadLine, Line, MAX_LINE, line_of};
use crate::session::is_printable;
use crate::ui::terminal::width::{bytes_that_fit, cells};

#[derive(Default)]
pub struct LineEditor {
    input: Input,
    history: History,
    /// The byte at which the visible part starts.
    scroll: usize,
    /// Something typed has been dropped, for want of room.
    overflowed: bool,
}

impl LineEditor {
    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn handle_key(&mut self, key: Key) {
        match key {
            Key::Edit(request) => self.edit(request),
            Key::Left => self.edit(InputRequest::GoToPrevChar),
            Key::Right => self.edit(InputRequest::GoToNextChar),
            Key::Home => self.edit(InputRequest::GoToStart),
            Key::End => self.edit(InputRequest::GoToEnd),
            Key::EndOfInput => self.edit(InputRequest::DeleteNextChar),
            Key::CutToSpace => self.cut_to_space(),
            Key::Transpose => self.transpose(),
            Key::Up | Key::EarlierLine => self.recall(-1),
            Key::Down | Key::LaterLine => self.recall(1),
            _ => {}
        }
    }

    /// Moves the text into the history, and returns it unless it is blank.
    pub fn take_line(&mut self) -> Option<Line> {
        let text = self.input.value_and_reset();
        self.history.add(&text);
        if mem::take(&mut self.overflowed) || text.len() > MAX_LINE {
            return Some(Err(BadLine::TooLong));
        }
        line_of(&text)
    }

    /// What fits into `room` cells around the cursor: the part before it, and the part after.
    pub fn visible(&mut self, room: usize) -> (&str, &str) {
        let text = self.input.value();
        let (before, after) = text.split_at(self.before_cursor().len());
        let earliest = before.len() - bytes_that_fit(before.graphemes(true).rev(), room);
        // Scrolling past the place from which the end shows would only waste room.
        let latest = text.len() - bytes_that_fit(text.graphemes(true).rev(), room);
        let scroll = text.floor_char_boundary(self.scroll.min(latest));
        self.scroll = scroll.clamp(earliest, before.len());
        let before = &before[self.scroll..];
        let room_after = room.saturating_sub(cells(before));
        (before, &after[..bytes_that_fit(after.graphemes(true), room_after)])
    }

    fn before_cursor(&self) -> &str {
        let cursor = self.text().char_indices().nth(self.input.cursor());
        cursor.map_or(self.text(), |(byte, _)| &self.text()[..byte])
    }

    fn edit(&mut self, request: InputRequest) {
        match request {
            InputRequest::InsertChar(character) if !is_printable(character) => {}
            InputRequest::InsertChar(_) | InputRequest::Yank if self.text().len() >= MAX_LINE => {
                self.overflowed = true;
            }
            _ => {
                self.input.handle(request);
                self.overflowed &= !self.text().is_empty();
            }
        }
    }

    fn cut_to_space(&mut self) {
        self.edit(InputRequest::DeletePrevWord);
        while self.before_cursor().ends_with(|last: char| !last.is_whitespace()) {
            self.edit(InputRequest::DeletePrevWord);
        }
    }

    /// Drags the character before the cursor over the next, or at the end swaps the last two.
    fn transpose(&mut self) {
        if self.before_cursor() == self.text() {
            self.edit(InputRequest::GoToPrevChar);
        }
        let dragged = self.before_cursor().graphemes(true).next_back().unwrap_or("").to_owned();
        self.edit(InputRequest::DeletePrevChar);
        self.edit(InputRequest::GoToNextChar);
        for part in dragged.chars() {
            self.edit(InputRequest::InsertChar(part));
        }
    }

    fn recall(&mut self, step: isize) {
        if let Some(line) = self.history.recall(self.input.value(), step) {
            self.input = mem::take(&mut self.input).with_value(line.into());
            self.overflowed = false;
        }
    }
}
