//! The front end of a person at a terminal, or of a script. This file turns input into intents, and
//! [`Display`] shows what comes of them, as a transcript or on the full screen.

mod display;
mod help;
mod keyboard;
mod modes;
mod picture;
mod screen;
mod transcript;

use std::collections::VecDeque;
use std::time::Instant;

pub use display::Display;
pub use keyboard::Keyboard;
pub use transcript::Transcript;

use super::ink::Ink;
use super::tui::Response;
use super::typing::{self, Key, Line, MAX_LINE, Typed};
use crate::console::terminal;
use crate::game::Opponent;
use crate::player::{Frontend, Input, Player};
use crate::session::{Command, Event, View};
use crate::ui::controller::{Controller, Entry, Intent, Kind, Note, ReviewState, Seen};

pub struct Text {
    controller: Controller,
    keyboard: Keyboard,
    display: Display,
    /// Each key waits here until the commands of the one before it have been carried out.
    keys: VecDeque<Key>,
    /// What the line being typed was begun on, if a question has been asked since.
    overtaken: Option<Seen>,
    /// Input is being acted on, so the events that come now are its own doing.
    acting: bool,
    /// The terminal holds more input than has been read, as in a long paste.
    in_burst: bool,
    /// The revision that the rest of the burst was typed at, if the other player has acted since.
    typed_ahead: Option<u64>,
}

impl Text {
    pub fn new(mut controller: Controller, mut keyboard: Keyboard, mut display: Display) -> Self {
        controller.keep_notes(true);
        display.transcript.has_row = keyboard.row().is_some();
        let (keys, overtaken, acting, in_burst, typed_ahead) = Default::default();
        Self { controller, keyboard, display, keys, overtaken, acting, in_burst, typed_ahead }
    }

    fn show_notes(&mut self) {
        while let Some(note) = self.controller.poll_note() {
            // A script's output must not depend on timing.
            let racy = matches!(
                note,
                Note::Progress | Note::Entry(Entry { kind: Kind::RematchWanted, .. })
            );
            if !racy || self.keyboard.is_terminal() {
                self.display.show(&note, self.controller.snapshot());
            }
        }
    }

    fn handle_bytes(&mut self, bytes: &[u8], in_burst: bool, now: Instant) {
        (self.acting, self.in_burst) = (true, in_burst);
        match &mut self.keyboard {
            Keyboard::Absent => {}
            Keyboard::Editor { decoder, .. } => decoder.feed(bytes, in_burst, now, &mut self.keys),
            Keyboard::Script(lines) | Keyboard::Cooked(lines) => {
                let lines: Vec<Line> = bytes.iter().filter_map(|&byte| lines.push(byte)).collect();
                for line in lines {
                    self.handle_line(line);
                }
                self.overtaken.take_if(|_| matches!(bytes.last(), Some(b'\n' | b'\r')));
            }
        }
    }

    fn handle_key(&mut self, key: Key) {
        let (state, Some(row)) = (self.controller.snapshot(), self.keyboard.row()) else { return };
        let response = match self.display.full_screen() {
            Some(full_screen) => full_screen.handle_key(key, row, state),
            None => Response::Unused,
        };
        match (response, key) {
            (Response::Used, _) => {}
            (Response::Intent(intent, seen), _) => self.handle_intent(intent, seen),
            (Response::Unused, Key::Enter) => {
                let echo = [transcript::row_prefix(state), row.text()].concat();
                if let Some(line) = row.take() {
                    if !self.display.is_full() {
                        self.display.transcript.screen.line(Ink::Normal, &echo);
                    }
                    self.handle_line(line);
                }
            }
            (Response::Unused, Key::EndOfInput) if row.text().is_empty() => {
                self.handle_line(Line::End);
            }
            (Response::Unused, Key::Redraw) => self.display.redraw(state),
            (Response::Unused, Key::Help) => {
                self.handle_intent(Intent::Help, Seen::Typing(state.revision));
            }
            (Response::Unused, Key::Escape)
                if matches!(state.review, Some(ReviewState::Working { .. })) =>
            {
                self.handle_intent(Intent::Cancel, Seen::Typing(state.revision));
            }
            (Response::Unused, _) => row.edit(key),
        }
        self.overtaken.take_if(|_| !self.keyboard.is_half_typed());
    }

    fn handle_line(&mut self, line: Line) {
        let state = self.controller.snapshot();
        let seen = self.overtaken.unwrap_or(Seen::Typing(state.revision));
        let refusal = match line {
            Line::Text(text) => match typing::parse(&text, state) {
                Typed::Intent(intent) => return self.handle_intent(intent, seen),
                Typed::SwitchScreen if self.display.is_full() => {
                    self.display.leave_full_screen(state);
                    return self.display.transcript.prompt(state);
                }
                Typed::SwitchScreen if self.display.enter_full_screen() => return,
                Typed::SwitchScreen => "The full screen needs a terminal, without --plain.".into(),
            },
            Line::TooLong => format!("That line is too long: the limit is {MAX_LINE} bytes."),
            Line::NotUtf8 => "That line is not a move: it is not UTF-8 text.".into(),
            Line::Utf16 => "The input is UTF-16, which cannot be read. Save it as UTF-8.".into(),
            Line::End => {
                self.display.leave_full_screen(state);
                self.display.transcript.screen.line(Ink::Normal, "The input has ended.");
                return self.handle_intent(Intent::Leave, seen);
            }
        };
        self.controller.refuse(refusal);
    }

    fn handle_intent(&mut self, intent: Intent, seen: Seen) {
        self.controller.handle_intent(intent, self.typed_ahead.map_or(seen, Seen::TypedAhead));
    }

    /// Marks what has been typed already as older than the prompt that has just come.
    fn outdate_input(&mut self, revision: u64) {
        if self.in_burst && !self.acting {
            self.typed_ahead.get_or_insert(revision);
        }
        if self.controller.snapshot().has_question() && self.keyboard.is_half_typed() {
            // A terminal in its ordinary mode can no longer erase the start of that line, so there
            // it is as final as a click.
            let cooked = matches!(self.keyboard, Keyboard::Cooked(_));
            let seen = if cooked { Seen::Pointing(revision) } else { Seen::Typing(revision) };
            self.overtaken.get_or_insert(seen);
        }
    }
}

impl Player for Text {
    fn handle_event(&mut self, event: &Event, view: Option<&View>, now: Instant) {
        let before = self.controller.snapshot().revision;
        self.controller.handle_event(event, view, now);
        let state = self.controller.snapshot();
        match event {
            Event::Prompt(_) => self.outdate_input(before),
            Event::Met if !matches!(self.keyboard, Keyboard::Absent) && !self.display.is_full() => {
                let tip = match state.setup.opponent {
                    Opponent::Remote => "say TEXT to chat",
                    Opponent::Computer => "hint for advice",
                    Opponent::Local => "undo to take it back",
                };
                let words = format!("Type a square to play it, {tip}, or h for help.");
                self.display.transcript.screen.line(Ink::Normal, &words);
            }
            Event::Ended(_) => {
                self.keys.clear();
                self.display.leave_full_screen(state);
                self.display.transcript.screen.close_line();
            }
            _ => {}
        }
        self.show_notes();
    }

    fn poll_command(&mut self) -> Option<Command> {
        loop {
            let command = self.controller.poll_command();
            self.show_notes();
            if command.is_some() {
                return command;
            }
            let Some(key) = self.keys.pop_front() else { break };
            self.handle_key(key);
        }
        self.acting = false;
        self.typed_ahead.take_if(|_| !self.in_burst);
        None
    }
}

impl Frontend for Text {
    fn deadline(&self) -> Option<Instant> {
        self.controller.deadline()
    }

    fn handle_timeout(&mut self, now: Instant) {
        self.controller.handle_timeout(now);
        self.show_notes();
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
            Input::Bytes(bytes) => self.handle_bytes(bytes, false, now),
            Input::Burst(bytes) => self.handle_bytes(bytes, true, now),
            Input::End => {
                // A script's last line needs no line end. A person's was not entered.
                let last = match &mut self.keyboard {
                    Keyboard::Script(lines) => lines.finish(),
                    _ => None,
                };
                self.handle_line(last.unwrap_or(Line::End));
            }
            Input::Resized(size) => self.display.handle_resize(size),
            Input::Away => self.display.handle_away(),
            Input::Back(size) => {
                // What was unread at the stop has been discarded, and `stty` may have been run.
                self.in_burst = false;
                if let Keyboard::Editor { decoder, .. } = &mut self.keyboard {
                    decoder.edit_keys = terminal::edit_keys();
                }
                let state = self.keyboard.is_terminal().then(|| self.controller.snapshot());
                self.display.handle_back(size, state);
            }
        }
    }

    fn draw(&mut self, out: &mut Vec<u8>) {
        self.display.draw(&self.controller, self.keyboard.row(), out);
    }
}
