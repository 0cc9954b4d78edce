//! The line being typed. It stays on one row, and scrolls sideways when it is too long for that.

use std::mem;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::keys::Key;
use super::lines::{Line, MAX_LINE};
use crate::session::is_printable;

/// Both offsets are in bytes, and always between two characters.
#[derive(Default)]
pub struct Row {
    text: String,
    cursor: usize,
    /// Where the visible part starts.
    scroll: usize,
    /// Something typed has been dropped, for want of room.
    overflowed: bool,
}

impl Row {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn edit(&mut self, key: Key) {
        let (before, after) = self.text.split_at(self.cursor);
        let left = self.cursor - before.graphemes(true).next_back().map_or(0, str::len);
        let right = self.cursor + after.graphemes(true).next().map_or(0, str::len);
        match key {
            Key::Character(character) => self.insert(character),
            Key::Left => self.cursor = left,
            Key::Right => self.cursor = right,
            Key::Home => self.cursor = 0,
            Key::End => self.cursor = self.text.len(),
            Key::Backspace => self.remove(left, self.cursor),
            Key::Delete => self.remove(self.cursor, right),
            Key::KillToStart => self.remove(0, self.cursor),
            Key::KillToEnd => self.remove(self.cursor, self.text.len()),
            Key::KillWord => {
                let kept = before.trim_end().trim_end_matches(|part: char| !part.is_whitespace());
                self.remove(kept.len(), self.cursor);
            }
            Key::Enter | Key::EndOfInput => {}
        }
    }

    /// Empties the row, and gives its line unless that is blank.
    pub fn take(&mut self) -> Option<Line> {
        match mem::take(self) {
            Self { overflowed: true, .. } => Some(Line::TooLong),
            Self { text, .. } if text.contains(char::REPLACEMENT_CHARACTER) => Some(Line::NotUtf8),
            Self { text, .. } => Line::from_text(&text),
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

    fn insert(&mut self, character: char) {
        if self.text.len() + character.len_utf8() > MAX_LINE {
            self.overflowed = true;
        } else if is_printable(character) {
            self.scroll = self.scroll.min(self.cursor);
            self.text.insert(self.cursor, character);
            self.cursor += character.len_utf8();
        }
    }

    fn remove(&mut self, start: usize, end: usize) {
        self.text.replace_range(start..end, "");
        self.cursor = start;
        self.scroll = self.scroll.min(start);
        self.overflowed &= !self.text.is_empty();
    }
}

/// The most cells that `text` may take. Terminals differ on joined emoji, and too few would wrap.
pub fn cells(text: &str) -> usize {
    let widest =
        |cluster: &str| cluster.width().max(cluster.chars().filter_map(|part| part.width()).sum());
    text.graphemes(true).map(widest).sum()
}

/// How many bytes of `clusters` fit into `room` cells.
fn fitting<'a>(clusters: impl Iterator<Item = &'a str>, mut room: usize) -> usize {
    let fit = clusters.map_while(|cluster| {
        room = room.checked_sub(cells(cluster))?;
        Some(cluster.len())
    });
    fit.sum()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::super::keys::Keys;
    use super::*;

    /// The row after these bytes, drawn in ten cells after each key, with `|` for the cursor.
    fn after(bytes: impl AsRef<[u8]>) -> String {
        let (mut keys, mut row) = (Keys::default(), Row::default());
        for key in bytes.as_ref().iter().flat_map(|&byte| keys.push(byte, Duration::ZERO)) {
            row.edit(key);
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
            ("say hi  \x17", "say |"),
            ("abcd\x02\x15", "|d"),
            ("abcd\x01\x06\x0b", "a|"),
            ("e\u{301}世\x1b[D\x7f", "|世"),
        ] {
            assert_eq!(after(typed), shown, "{typed:?}");
        }
    }

    #[test]
    fn other_sequences_are_swallowed_whole() {
        for sequence in [
            "\x1b[A",
            "\x1b[15;2~",
            "\x1bOP",
            "\x1b[[A",
            "\x1b[200~",
            "\x1b[<0;10;20M",
            "\x1bx",
            "\x1bé",
            "\x1b(B",
            "\x1b]11;rgb:0/0/0\x07",
            "\x1bP1$r0m\x1b\\",
            "\u{202e}",
        ] {
            assert_eq!(after(format!("a{sequence}b")), "ab|", "{sequence:?}");
        }
        assert_eq!(after(b"a\xc3(\xff"), "a\u{fffd}(\u{fffd}|");
    }

    #[test]
    fn the_esc_key_alone_swallows_nothing() {
        let mut keys = Keys::default();
        let slowly =
            b"\x1b5\x1b[D".iter().flat_map(|&byte| keys.push(byte, Duration::from_secs(1)));
        assert_eq!(slowly.collect::<Vec<_>>(), [Key::Character('5'), Key::Left]);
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
