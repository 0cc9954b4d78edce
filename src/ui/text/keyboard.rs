//! Where lines come from: a script, a terminal that edits them itself, or the input row.

use std::time::Instant;

use super::keys::{Key, Keys};
use super::lines::{Line, Lines};
use super::row::Row;
use crate::console::terminal;

pub enum Keyboard {
    /// The computer plays, and nothing is read.
    Absent,
    /// A pipe or a file. A line is taken only when one is asked for.
    Script(Lines),
    /// A terminal in its ordinary mode.
    Cooked(Lines),
    /// A terminal, key by key.
    Editor { keys: Keys, row: Row, last_byte: Option<Instant> },
}

/// A finished line, and what the input row showed of it.
pub struct Entry {
    pub line: Line,
    pub echo: Option<String>,
}

impl Keyboard {
    pub fn script() -> Self {
        Self::Script(Lines::default())
    }

    pub fn cooked() -> Self {
        Self::Cooked(Lines::default())
    }

    pub fn editor() -> Self {
        Self::Editor { keys: Keys::default(), row: Row::default(), last_byte: None }
    }

    /// Whether every line acts at once, asked for or not.
    pub const fn is_terminal(&self) -> bool {
        matches!(self, Self::Cooked(_) | Self::Editor { .. })
    }

    pub fn is_half_typed(&self) -> bool {
        match self {
            Self::Cooked(_) => terminal::holds_half_typed_line(),
            Self::Editor { row, .. } => !row.text().is_empty(),
            Self::Absent | Self::Script(_) => false,
        }
    }

    /// Whether the line that was being typed before `byte` was pushed is still being typed.
    pub(super) fn is_still_typing(&self, byte: u8) -> bool {
        match self {
            Self::Editor { .. } => self.is_half_typed(),
            _ => byte != b'\n' && byte != b'\r',
        }
    }

    pub(super) fn push(&mut self, byte: u8, now: Instant) -> Option<Entry> {
        match self {
            Self::Absent => None,
            Self::Script(lines) | Self::Cooked(lines) => {
                Some(Entry { line: lines.push(byte)?, echo: None })
            }
            Self::Editor { keys, row, last_byte } => {
                let pause = now - last_byte.replace(now).unwrap_or(now);
                keys.push(byte, pause).find_map(|key| match key {
                    Key::EndOfInput => Some(Entry { line: Line::End, echo: None }),
                    Key::Enter => Some(Entry { echo: Some(row.text().into()), line: row.take()? }),
                    _ => {
                        row.edit(key);
                        None
                    }
                })
            }
        }
    }

    /// The input has ended. A script's last line needs no line end; a person's was not entered.
    pub(super) fn finish(&mut self) -> Line {
        match self {
            Self::Script(lines) => lines.finish().unwrap_or(Line::End),
            _ => Line::End,
        }
    }
}
