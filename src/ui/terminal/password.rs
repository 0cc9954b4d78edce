//! The `Password:` prompt. The line is edited like any other, and never shown.

use std::mem;
use std::time::Instant;

use super::input::{Key, KeyParser, LineEditor};
use crate::player::{EditKeys, Frontend, Input, Player};
use crate::session::{Command, Event, View};

const PROMPT: &str = "Password: ";

pub struct PasswordPrompt {
    parser: KeyParser,
    editor: LineEditor,
    /// The prompt is due to be written: at first, and after a shell has had the terminal.
    must_prompt: bool,
    is_done: bool,
}

impl PasswordPrompt {
    pub fn new(edit_keys: EditKeys) -> Self {
        Self {
            parser: KeyParser::new(edit_keys),
            editor: LineEditor::default(),
            must_prompt: true,
            is_done: false,
        }
    }

    /// What was entered, spaces and all. It is empty if the person has declined to give one.
    pub fn answer(&self) -> Option<&str> {
        self.is_done.then(|| self.editor.text())
    }

    fn handle_key(&mut self, key: Key) {
        match key {
            _ if self.is_done => {}
            Key::Enter => self.is_done = true,
            Key::EndOfInput if self.editor.text().is_empty() => self.is_done = true,
            _ => self.editor.handle_key(key),
        }
    }
}

/// It comes before the match, so it has no events and gives no commands.
impl Player for PasswordPrompt {
    fn handle_event(&mut self, _: &Event, _: Option<&View>, _: Instant) {}

    fn poll_command(&mut self) -> Option<Command> {
        None
    }
}

impl Frontend for PasswordPrompt {
    fn deadline(&self) -> Option<Instant> {
        None
    }

    fn handle_timeout(&mut self, _: Instant) {}

    fn wants_input(&self) -> bool {
        !self.is_done
    }

    fn handle_input(&mut self, input: Input<'_>, now: Instant) {
        match input {
            Input::Bytes(bytes) | Input::Burst(bytes) => {
                for key in self.parser.feed(bytes, matches!(input, Input::Burst(_)), now) {
                    self.handle_key(key);
                }
            }
            Input::End => {
                self.editor = LineEditor::default();
                self.is_done = true;
            }
            Input::Back(_) => self.must_prompt = true,
            Input::Away | Input::Resized(_) => {}
        }
    }

    fn draw(&mut self, out: &mut Vec<u8>) {
        if mem::take(&mut self.must_prompt) {
            out.extend(PROMPT.as_bytes());
        }
    }
}
