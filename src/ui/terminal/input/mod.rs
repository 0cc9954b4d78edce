//! From stdin's bytes to an intent: keys, the line editor, lines and commands. It does no I/O.

mod command;
mod editor;
mod history;
mod keys;
mod lines;
#[cfg(test)]
mod tests;

pub use command::{Typed, answer, parse, square, squares};
pub use editor::LineEditor;
pub use keys::{Key, KeyParser};
pub use lines::{Line, LineSplitter};

use crate::player::EditKeys;

/// Where lines come from.
pub enum Keyboard {
    /// The computer plays, and nothing is read.
    Absent,
    /// A pipe or a file. A line is taken only when one is asked for.
    Script(LineSplitter),
    /// A terminal in canonical mode, which edits each line itself.
    Canonical(LineSplitter),
    /// A terminal that is read key by key.
    Editor { parser: Box<KeyParser>, editor: Box<LineEditor> },
}

impl Keyboard {
    pub fn script() -> Self {
        Self::Script(LineSplitter::default())
    }

    pub fn canonical() -> Self {
        Self::Canonical(LineSplitter::default())
    }

    pub fn with_editor(edit_keys: EditKeys) -> Self {
        Self::Editor { parser: Box::new(KeyParser::new(edit_keys)), editor: Box::default() }
    }

    /// Whether every line acts at once, asked for or not.
    pub const fn is_terminal(&self) -> bool {
        matches!(self, Self::Canonical(_) | Self::Editor { .. })
    }

    pub fn editor(&mut self) -> Option<&mut LineEditor> {
        match self {
            Self::Editor { editor, .. } => Some(editor),
            _ => None,
        }
    }
}
