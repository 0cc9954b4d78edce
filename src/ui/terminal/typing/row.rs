//! The line being typed, edited as in readline. It stays on one row, and scrolls sideways when it
//! is too long for that.

use std::mem;

use unicode_segmentation::UnicodeSegmentation;

use super::history::History;
use super::keys::Key;
use super::lines::{Line, MAX_LINE};
use crate::session::is_printable;
use crate::ui::terminal::width::{cells, fitting};

/// Both offsets are in bytes, and always between two characters.
#[derive(Default)]
pub struct Row {
    text: String,
    cursor: usize,
    /// Where the visible part starts.
    scroll: usize,
    /// Something typed has been dropped, for want of room.
    overflowed: bool,
    history: History,
    /// What Ctrl-Y puts back.
    killed: String,
    /// The last key was a kill too, so the next adds to it.
    killing: bool,
}

impl Row {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn edit(&mut self, key: Key) {
        let (cursor, end) = (self.cursor, self.text.len());
        let was_killing = mem::take(&mut self.killing);
        match key {
            Key::Character(character) => self.insert(character),
            Key::Left => self.cursor = self.left(),
            Key::Right => self.cursor = self.right(),
            Key::WordLeft => self.cursor = self.word_start(is_word),
            Key::WordRight => self.cursor = self.word_end(),
            Key::Home => self.cursor = 0,
            Key::End => self.cursor = end,
            Key::Backspace => self.remove(self.left(), cursor),
            Key::Delete | Key::EndOfInput => self.remove(cursor, self.right()),
            Key::KillToStart => self.kill(0, cursor, was_killing),
            Key::KillToEnd => self.kill(cursor, end, was_killing),
            Key::KillField => self.kill(self.word_start(is_field), cursor, was_killing),
            Key::KillWordLeft => self.kill(self.word_start(is_word), cursor, was_killing),
            Key::KillWordRight => self.kill(cursor, self.word_end(), was_killing),
            Key::Yank => self.insert_all(&self.killed.clone()),
            Key::Transpose => self.transpose(),
            Key::Up | Key::EarlierLine => self.recall(-1),
            Key::Down | Key::LaterLine => self.recall(1),
            _ => {}
        }
    }

    /// Empties the row into the history, and gives its line unless that is blank.
    pub fn take(&mut self) -> Option<Line> {
        let text = mem::take(&mut self.text);
        (self.cursor, self.scroll, self.killing) = (0, 0, false);
        self.history.add(&text);
        if mem::take(&mut self.overflowed) {
            Some(Line::TooLong)
        } else if text.contains(char::REPLACEMENT_CHARACTER) {
            Some(Line::NotUtf8)
        } else {
            Line::from_text(&text)
        }
    }

    /// What fits into `room` cells around the cursor: the part before it, and the part after.
    pub fn visible(&mut self, room: usize) -> (&str, &str) {
        let (before, after) = self.text.split_at(self.cursor);
        let earliest = self.cursor - fitting(before.graphemes(true).rev(), room);
        // Scrolling past the place from which the end shows would only waste room.
        let latest = self.text.len() - fitting(self.text.graphemes(true).rev(), room);
        self.scroll = self.scroll.min(latest).clamp(earliest, self.cursor);
        let before = &before[self.scroll..];
        (before, &after[..fitting(after.graphemes(true), room.saturating_sub(cells(before)))])
    }

    fn left(&self) -> usize {
        self.cursor - self.text[..self.cursor].graphemes(true).next_back().map_or(0, str::len)
    }

    fn right(&self) -> usize {
        self.cursor + self.text[self.cursor..].graphemes(true).next().map_or(0, str::len)
    }

    fn word_start(&self, is_part: fn(&str) -> bool) -> usize {
        self.cursor - word_length(&mut self.text[..self.cursor].graphemes(true).rev(), is_part)
    }

    fn word_end(&self) -> usize {
        self.cursor + word_length(&mut self.text[self.cursor..].graphemes(true), is_word)
    }

    fn insert(&mut self, character: char) {
        if self.text.len() + character.len_utf8() > MAX_LINE {
            self.overflowed = true;
        } else if is_printable(character) {
            self.scroll = self.scroll.min(self.cursor);
            self.text.insert(self.cursor, character);
            self.cursor += character.len_utf8();
        }
    }

    fn insert_all(&mut self, text: &str) {
        for character in text.chars() {
            self.insert(character);
        }
    }

    fn remove(&mut self, start: usize, end: usize) {
        self.text.replace_range(start..end, "");
        self.cursor = start;
        self.scroll = self.scroll.min(start);
        self.overflowed &= !self.text.is_empty();
    }

    fn kill(&mut self, start: usize, end: usize, was_killing: bool) {
        self.killing = was_killing || start < end;
        if self.killing && !was_killing {
            self.killed.clear();
        }
        let at = if start < self.cursor { 0 } else { self.killed.len() };
        self.killed.insert_str(at, &self.text[start..end]);
        self.remove(start, end);
    }

    /// Drags the character before the cursor over the next, or at the end swaps the last two.
    fn transpose(&mut self) {
        if self.cursor == self.text.len() {
            self.cursor = self.left();
        }
        let dragged = self.text[self.left()..self.cursor].to_owned();
        self.remove(self.left(), self.cursor);
        self.cursor = self.right();
        self.insert_all(&dragged);
    }

    fn recall(&mut self, step: isize) {
        if self.history.recall(&mut self.text, step) {
            (self.cursor, self.scroll, self.overflowed) = (self.text.len(), 0, false);
        }
    }
}

fn is_word(cluster: &str) -> bool {
    cluster.starts_with(char::is_alphanumeric)
}

fn is_field(cluster: &str) -> bool {
    !cluster.starts_with(char::is_whitespace)
}

/// The bytes up to the far end of the first word in `clusters`.
fn word_length(clusters: &mut dyn Iterator<Item = &str>, is_part: fn(&str) -> bool) -> usize {
    let (mut length, mut in_word) = (0, false);
    for cluster in clusters {
        if in_word && !is_part(cluster) {
            break;
        }
        in_word = is_part(cluster);
        length += cluster.len();
    }
    length
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;
    use std::time::Instant;

    use super::super::decoder::Decoder;
    use super::*;

    /// The row after this typing, drawn in ten cells after each key, with `|` for the cursor.
    fn after(typed: &str) -> String {
        let (mut keys, mut row) = (VecDeque::new(), Row::default());
        Decoder::default().feed(typed.as_bytes(), false, Instant::now(), &mut keys);
        for key in keys {
            match key {
                Key::Enter => drop(row.take()),
                key => row.edit(key),
            }
            row.visible(10);
        }
        let (before, after) = row.visible(10);
        format!("{before}|{after}")
    }

    #[test]
    fn keys_edit_the_row() {
        for (typed, shown) in [
            ("abc\x7f\x08", "a|"),
            ("ac\x1b[Db\x1bOC!", "abc!|"),
            ("bc\x1b[Ha\x1b[4~d\x1b[1~\x1b[3~", "|bcd"),
            ("abc\x04\x02\x02\x04", "a|c"),
            ("abcd\x02\x15", "|d"),
            ("abcd\x01\x06\x0b", "a|"),
            ("e\u{301}世\x1b[D\x7f", "|世"),
            ("a\u{202e}b", "ab|"),
            ("teh\x14", "the|"),
            ("abc\x02\x02\x14", "ba|c"),
            ("a\x14", "a|"),
        ] {
            assert_eq!(after(typed), shown, "{typed:?}");
        }
    }

    #[test]
    fn words_are_moved_over_killed_and_yanked() {
        for (typed, shown) in [
            ("a b-ce\u{301} \x1bb", "a b-|ce\u{301} "),
            ("ab, cd\x01\x1bf\x1bf", "ab, cd|"),
            ("a b-c  \x17", "a |"),
            ("a b-c  \x1b\x7f", "a b-|"),
            ("ab cd\x01\x1bd", "| cd"),
            ("a b c\x17\x17!\x19", "a !b c|"),
            ("a b\x17x\x17\x19", "a x|"),
            ("ab\x15\x155\r\x15\x19\x19", "abab|"),
        ] {
            assert_eq!(after(typed), shown, "{typed:?}");
        }
    }

    #[test]
    fn earlier_lines_come_back_and_nothing_typed_is_lost() {
        for (typed, shown) in [
            ("one\rtwo\r\x1b[A", "two|"),
            ("one\rtwo\rtwo\r \r\x10\x10\x10", "one|"),
            ("one\rhalf\x10\x0e\x0e", "half|"),
            ("one\rtwo\r\x10!\x10\x1b[B", "two!|"),
            ("one\r\x10!\r\x10\x10", "one|"),
        ] {
            assert_eq!(after(typed), shown, "{typed:?}");
        }
    }

    #[test]
    fn a_long_row_scrolls_to_keep_the_cursor_in_view() {
        assert_eq!(after("0123456789abc"), "3456789abc|");
        assert_eq!(after("0123456789abc\x02\x02"), "3456789a|bc");
        assert_eq!(after("0123456789abc\x01"), "|0123456789");
        assert_eq!(after("0123456789abc\x7f\x7f"), "123456789a|");
        assert_eq!(after("一二三四五六x"), "三四五六x|");
    }
}
