//! The transcript: the front end of a person at a terminal, or of a script.

mod command;
mod help;
mod ink;
mod keyboard;
mod keys;
mod lines;
mod picture;
mod row;
mod screen;
mod transcript;

use std::time::Instant;

pub use ink::Palette;
pub use keyboard::Keyboard;
pub use transcript::Transcript;

use super::controller::{Controller, Entry, Intent, Kind, Note, Opponent, Seen};
use crate::player::{Frontend, Input, Player};
use crate::session::{Command, Event, View};
use command::Typed;
use ink::Ink;
use lines::{Line, MAX_LINE};
use screen::DrawnRow;

pub struct Text {
    controller: Controller,
    keyboard: Keyboard,
    transcript: Transcript,
    /// What the line being typed was begun on, if a question has been asked since.
    overtaken: Option<Seen>,
    /// The terminal is the shell's.
    away: bool,
}

impl Text {
    pub fn new(mut controller: Controller, keyboard: Keyboard, transcript: Transcript) -> Self {
        controller.keep_notes(true);
        Self { controller, keyboard, transcript, overtaken: None, away: false }
    }

    fn print_notes(&mut self) {
        let editing = matches!(self.keyboard, Keyboard::Editor { .. });
        let width = if editing { self.transcript.size.columns } else { usize::MAX };
        while let Some(note) = self.controller.poll_note() {
            // A script's output must not depend on timing.
            let racy = matches!(
                note,
                Note::Progress | Note::Entry(Entry { kind: Kind::RematchWanted, .. })
            );
            if !racy || self.keyboard.is_terminal() {
                self.transcript.print(&note, self.controller.snapshot(), width);
            }
        }
    }

    fn handle_line(&mut self, line: Line) {
        let seen = self.overtaken.unwrap_or(Seen::Typing(self.controller.snapshot().revision));
        let controller = &mut self.controller;
        match line {
            Line::Text(text) => {
                let intent = self.intent(&text);
                self.controller.handle_intent(intent, seen);
            }
            Line::TooLong => {
                controller.refuse(format!("That line is too long: the limit is {MAX_LINE} bytes."));
            }
            Line::NotUtf8 => {
                controller.refuse("That line is not a move: it is not UTF-8 text.".into())
            }
            Line::Utf16 => {
                controller
                    .refuse("The input is UTF-16, which cannot be read. Save it as UTF-8.".into());
            }
            Line::End => {
                self.transcript.screen.line(Ink::Normal, "The input has ended.");
                controller.handle_intent(Intent::Leave, seen);
            }
        }
        self.print_notes();
    }

    fn intent(&self, line: &str) -> Intent {
        let state = self.controller.snapshot();
        match command::parse(line, state.shape()) {
            Typed::Answer(yes) if state.has_question() => Intent::Answer(yes),
            Typed::Unknown | Typed::Answer(_) => {
                let (typed, squares) = (command::quoted(line), help::squares(state.shape()));
                Intent::Unknown(format!(
                    "{typed} is not a move. Squares are {squares}; h is for help."
                ))
            }
            Typed::Misused(usage) => Intent::Misused(usage),
            Typed::Square(square) => Intent::Play(square),
            Typed::Say(text) => Intent::Say(text.into()),
            Typed::New { shape, me_first } => Intent::NewGame { shape, me_first },
            Typed::Undo => Intent::Undo,
            Typed::Concede => Intent::Concede,
            Typed::Quit => Intent::Quit,
            Typed::Help => Intent::Help,
            Typed::Board => Intent::ShowBoard,
            Typed::Hint => Intent::Hint,
            Typed::Moves => Intent::Moves,
            Typed::Review => Intent::Review,
        }
    }

    /// What stands before the text in the input row. It recalls the question when chat buries it.
    const fn row_prefix(&self) -> &'static str {
        if self.controller.snapshot().has_question() { "y/n> " } else { "> " }
    }
}

impl Player for Text {
    fn handle_event(&mut self, event: &Event, view: Option<&View>, now: Instant) {
        let before = self.controller.snapshot().revision;
        self.controller.handle_event(event, view, now);
        let state = self.controller.snapshot();
        match event {
            Event::Prompt(_) if state.has_question() && self.keyboard.is_half_typed() => {
                // A terminal in its ordinary mode can no longer erase the start of that line, so
                // there it is as final as a click.
                let cooked = matches!(self.keyboard, Keyboard::Cooked(_));
                let seen = if cooked { Seen::Pointing(before) } else { Seen::Typing(before) };
                self.overtaken.get_or_insert(seen);
            }
            Event::Met if !matches!(self.keyboard, Keyboard::Absent) => {
                let tip = match state.setup.opponent {
                    Opponent::Remote => "say TEXT to chat",
                    Opponent::Computer => "hint for advice",
                    Opponent::Local => "undo to take it back",
                };
                let words = format!("Type a square to play it, {tip}, or h for help.");
                self.transcript.screen.line(Ink::Normal, &words);
            }
            Event::Ended(_) => self.transcript.screen.close_line(),
            _ => {}
        }
        self.print_notes();
    }

    fn poll_command(&mut self) -> Option<Command> {
        let command = self.controller.poll_command();
        self.print_notes();
        command
    }
}

impl Frontend for Text {
    fn deadline(&self) -> Option<Instant> {
        self.controller.deadline()
    }

    fn handle_timeout(&mut self, now: Instant) {
        self.controller.handle_timeout(now);
        self.print_notes();
    }

    fn wants_input(&self) -> bool {
        let state = self.controller.snapshot();
        match self.keyboard {
            Keyboard::Absent => false,
            Keyboard::Script(_) => state.is_asking() && !state.is_busy(),
            Keyboard::Cooked(_) | Keyboard::Editor { .. } => state.prompt.is_some(),
        }
    }

    fn handle_input(&mut self, input: Input<'_>, now: Instant) {
        match input {
            Input::Bytes(bytes) => {
                for &byte in bytes {
                    if let Some(entry) = self.keyboard.push(byte, now) {
                        if let Some(echo) = entry.echo {
                            let echo = [self.row_prefix(), &echo].concat();
                            self.transcript.screen.line(Ink::Normal, &echo);
                        }
                        self.handle_line(entry.line);
                    }
                    self.overtaken.take_if(|_| !self.keyboard.is_still_typing(byte));
                }
            }
            Input::End => {
                let line = self.keyboard.finish();
                self.handle_line(line);
            }
            Input::Resized(size) => {
                self.transcript.size = size;
                if matches!(self.keyboard, Keyboard::Editor { .. }) {
                    self.transcript.screen.handle_resize();
                }
            }
            Input::Away => {
                self.away = true;
                self.transcript.screen.close_line();
            }
            Input::Back(size) => {
                (self.away, self.transcript.size) = (false, size);
                if self.keyboard.is_terminal() {
                    self.transcript.screen.forget();
                    self.transcript.prompt(self.controller.snapshot());
                }
            }
        }
    }

    /// While waiting, the row appears only once something is typed.
    fn draw(&mut self, out: &mut Vec<u8>) {
        let (prefix, state) = (self.row_prefix(), self.controller.snapshot());
        let row = match &mut self.keyboard {
            _ if self.away || state.prompt.is_none() => None,
            Keyboard::Editor { row, .. } if state.is_asking() || !row.text().is_empty() => {
                // The last column stays free: for the cursor, and so that the row never wraps.
                let (before, after) =
                    row.visible(self.transcript.size.columns.saturating_sub(prefix.len() + 1));
                Some(DrawnRow { before: [prefix, before].concat(), after: after.into() })
            }
            _ => None,
        };
        self.transcript.screen.draw(row, out);
    }
}
