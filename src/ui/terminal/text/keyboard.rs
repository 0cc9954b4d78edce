//! Where lines come from: a script, a terminal that edits them itself, or the input row.

use crate::console::terminal;
use crate::player::EditKeys;
use crate::ui::terminal::typing::{Decoder, Lines, Row};

pub enum Keyboard {
    /// The computer plays, and nothing is read.
    Absent,
    /// A pipe or a file. A line is taken only when one is asked for.
    Script(Lines),
    /// A terminal in its ordinary mode.
    Cooked(Lines),
    /// A terminal, key by key.
    Editor { decoder: Decoder, row: Row },
}

impl Keyboard {
    pub fn script() -> Self {
        Self::Script(Lines::default())
    }

    pub fn cooked() -> Self {
        Self::Cooked(Lines::default())
    }

    pub fn editor(edit_keys: EditKeys) -> Self {
        let mut decoder = Decoder::default();
        decoder.edit_keys = edit_keys;
        Self::Editor { decoder, row: Row::default() }
    }

    /// Whether every line acts at once, asked for or not.
    pub const fn is_terminal(&self) -> bool {
        matches!(self, Self::Cooked(_) | Self::Editor { .. })
    }

    pub const fn row(&mut self) -> Option<&mut Row> {
        match self {
            Self::Editor { row, .. } => Some(row),
            _ => None,
        }
    }

    pub fn is_half_typed(&self) -> bool {
        match self {
            Self::Cooked(_) => terminal::holds_half_typed_line(),
            Self::Editor { row, .. } => !row.text().is_empty(),
            Self::Absent | Self::Script(_) => false,
        }
    }
}
