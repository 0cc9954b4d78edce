//! Cuts a stream of bytes into lines, in bounded memory, however the file was saved.

use std::mem;

use encoding_rs::{Decoder, UTF_8};
use thiserror::Error;

/// The most bytes in a line.
pub const MAX_LINE: usize = 4096;

/// The text is trimmed, and not blank.
pub type Line = Result<String, BadLine>;

#[derive(Debug, Error, PartialEq, Eq)]
pub enum BadLine {
    #[error("That line is too long: the limit is {MAX_LINE} bytes.")]
    TooLong,
    #[error("That line is not a move: it is not UTF-8 text.")]
    NotText,
}

/// Returns `None` if `text` is blank.
pub fn line_of(text: &str) -> Option<Line> {
    match text.trim_matches(|edge: char| edge.is_whitespace() || edge == '\u{feff}') {
        "" => None,
        text if text.contains(char::REPLACEMENT_CHARACTER) => Some(Err(BadLine::NotText)),
        text => Some(Ok(text.into())),
    }
}

/// Decodes the next piece of a stream. Bytes that are no text become U+FFFD.
pub fn decode(decoder: &mut Decoder, bytes: &[u8], is_last: bool) -> String {
    let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
    let _ = decoder.decode_to_string(bytes, &mut text, is_last);
    text
}

pub struct LineSplitter {
    /// UTF-8, or what a byte-order mark names.
    decoder: Decoder,
    partial: String,
    /// The line has been refused as too long, and its rest is being dropped.
    skipping: bool,
}

impl Default for LineSplitter {
    fn default() -> Self {
        Self { decoder: UTF_8.new_decoder(), partial: String::new(), skipping: false }
    }
}

impl LineSplitter {
    /// Returns the lines that `bytes` complete.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Line> {
        let text = decode(&mut self.decoder, bytes, false);
        text.chars().filter_map(|character| self.push(character)).collect()
    }

    /// At the end of the input, returns a last line that has no line end.
    pub fn finish(&mut self) -> Option<Line> {
        let rest = decode(&mut self.decoder, &[], true);
        let line = mem::take(self).partial + &rest;
        line_of(&line)
    }

    /// CR and LF each end a line. A CRLF thus adds a blank line, which is ignored like any other.
    fn push(&mut self, character: char) -> Option<Line> {
        if matches!(character, '\n' | '\r') {
            self.skipping = false;
            return line_of(&mem::take(&mut self.partial));
        }
        if !self.skipping {
            self.partial.push(character);
        }
        if self.partial.len() <= MAX_LINE {
            return None;
        }
        self.skipping = true;
        self.partial.clear();
        Some(Err(BadLine::TooLong))
    }
}
