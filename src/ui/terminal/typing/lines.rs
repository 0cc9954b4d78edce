//! Cuts a stream of bytes into lines, in bounded memory, however the file was saved.

use std::mem;

/// The most bytes in a line.
pub const MAX_LINE: usize = 4096;

#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    /// Trimmed, and not blank.
    Text(String),
    TooLong,
    NotUtf8,
    Utf16,
    /// There will be no more.
    End,
}

impl Line {
    /// Gives `None` for a blank line.
    pub fn from_text(text: &str) -> Option<Self> {
        let text = text.trim_matches(|edge: char| edge.is_whitespace() || edge == '\u{feff}');
        (!text.is_empty()).then(|| Self::Text(text.into()))
    }
}

#[derive(Default)]
pub struct Lines {
    partial: Vec<u8>,
    /// The rest of a line that has been refused already is being dropped.
    skipping: bool,
    past_first_line: bool,
    utf16: bool,
}

impl Lines {
    /// CR and LF each end a line. The blank line between the two of a CRLF is ignored like any.
    pub fn push(&mut self, byte: u8) -> Option<Line> {
        if byte == b'\n' || byte == b'\r' {
            return self.finish();
        }
        if self.skipping {
            return None;
        }
        self.partial.push(byte);
        let refusal = match self.partial[..] {
            [0xff, 0xfe] | [0xfe, 0xff] if !self.past_first_line => Line::Utf16,
            _ if self.partial.len() > MAX_LINE => Line::TooLong,
            _ => return None,
        };
        self.utf16 |= refusal == Line::Utf16;
        self.skipping = true;
        self.partial.clear();
        Some(refusal)
    }

    /// Ends the line, as the end of a file does too.
    pub fn finish(&mut self) -> Option<Line> {
        (self.skipping, self.past_first_line) = (false, true);
        match String::from_utf8(mem::take(&mut self.partial)) {
            // The cause has been named once, and need not be for each line.
            Ok(text) if self.utf16 && text.contains('\0') => None,
            Ok(text) => Line::from_text(&text),
            Err(_) => (!self.utf16).then_some(Line::NotUtf8),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Vec<Line> {
        let mut lines = Lines::default();
        let mut read: Vec<_> = bytes.iter().filter_map(|&byte| lines.push(byte)).collect();
        read.extend(lines.finish());
        read
    }

    fn text(line: &str) -> Line {
        Line::Text(line.into())
    }

    #[test]
    fn line_ends_blanks_and_byte_order_marks_make_no_difference() {
        for script in ["1\n2\n", "\u{feff}1\r\n2\r\n", "1\r2", "\n 1\u{a0}\n\n\t\u{feff}2 "] {
            assert_eq!(read(script.as_bytes()), [text("1"), text("2")], "{script:?}");
        }
    }

    #[test]
    fn a_bad_line_is_refused_once_and_spares_the_next() {
        let longest = "7".repeat(MAX_LINE);
        let script = format!("{longest}\n{longest}7\n{}\n5", longest.repeat(9));
        assert_eq!(
            read(script.as_bytes()),
            [text(&longest), Line::TooLong, Line::TooLong, text("5")]
        );
        assert_eq!(read(b"\xc3(\n\xff\xfe\n5"), [Line::NotUtf8, Line::NotUtf8, text("5")]);
        assert_eq!(read(b"\xff\xfe1\0\r\0\n\x002\0\r\0\n\0"), [Line::Utf16]);
        assert_eq!(read(b"\xfe\xff\x001\0\n\x002\0\n"), [Line::Utf16]);
    }
}
