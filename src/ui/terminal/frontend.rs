//! Turns input into the controller's intents, and passes what comes of them to the [`Display`].

use std::collections::VecDeque;
use std::mem;
use std::time::Instant;

use super::display::Display;
use super::full_screen::Response;
use super::input::{self, Key, Keyboard, Line, Typed};
use super::late_answer::{Handling, LateAnswer};
use crate::console::terminal;
use crate::game::{Prompt, Wait};
use crate::player::{Frontend, Input, Player};
use crate::session::{Command, Event, View};
use crate::ui::controller::{Controller, Entry, Intent, Note, Refusal, Source, Stamp, Topic};

const HELD_SEAT_CHOICES: &str =
    "Type open to give the next caller this match, or new for a fresh one.";

pub struct TerminalFrontend {
    controller: Controller,
    keyboard: Keyboard,
    display: Display,
    /// Each key waits here until the commands of the one before it have been carried out.
    keys: VecDeque<Key>,
    /// The revision at which the line in the editor was begun.
    line_begun_at: Option<u64>,
    /// In canonical mode: a half-typed line may have been discarded since the last input.
    line_discarded: bool,
    /// Input is being acted on, so the events that come now are its own doing.
    acting: bool,
    /// The terminal holds more input than has been read, as in a long paste.
    in_burst: bool,
    /// The revision at which the rest of the burst was typed, if the other player has acted since.
    burst_typed_at: Option<u64>,
    late_answer: LateAnswer,
}

impl TerminalFrontend {
    /// It starts as the transcript.
    pub fn new(mut controller: Controller, mut keyboard: Keyboard, mut display: Display) -> Self {
        controller.keep_notes(true);
        display.transcript.has_input_row = keyboard.editor().is_some();
        // The first join lines were printed as the port opened.
        if let Some(invitation) = &controller.snapshot().invitation {
            display.transcript.qr_code(invitation);
        }
        Self {
            controller,
            keyboard,
            display,
            keys: VecDeque::new(),
            line_begun_at: None,
            line_discarded: false,
            acting: false,
            in_burst: false,
            burst_typed_at: None,
            late_answer: LateAnswer::default(),
        }
    }

    /// Switches to the full screen, or back from it.
    pub fn switch_screen(&mut self) {
        let state = self.controller.snapshot();
        if self.display.is_full_screen() {
            self.display.leave_full_screen(state);
            self.display.transcript.prompt(state);
        } else if !self.display.enter_full_screen() {
            self.controller.refuse("The full screen needs a terminal, without --plain.");
        }
        // A `--bot` that is only watched has no move of the player's to leave on show.
        let is_played = !matches!(self.keyboard, Keyboard::Absent);
        self.controller.set_paced(is_played && self.display.is_full_screen());
    }

    fn show_notes(&mut self) {
        while let Some(note) = self.controller.poll_note() {
            let depends_on_timing = matches!(
                note,
                Note::Progress | Note::Entry(Entry { kind: Topic::RematchWanted, .. })
            );
            if self.keyboard.is_terminal() || !depends_on_timing {
                self.display.show(&note, self.controller.snapshot());
            }
        }
    }

    fn handle_bytes(&mut self, bytes: &[u8], in_burst: bool, now: Instant) {
        self.acting = true;
        self.in_burst = in_burst;
        match &mut self.keyboard {
            Keyboard::Absent => {}
            Keyboard::Editor { parser, .. } => self.keys.extend(parser.feed(bytes, in_burst, now)),
            Keyboard::Script(lines) | Keyboard::Canonical(lines) => {
                let lines = lines.feed(bytes);
                // Discarding left the typed text on the screen, so an empty line was that answer.
                if mem::take(&mut self.line_discarded) && lines.is_empty() {
                    self.controller.refuse(Refusal::QuestionChanged);
                }
                for line in lines {
                    self.handle_line(line);
                }
            }
        }
    }

    fn handle_key(&mut self, key: Key) {
        let state = self.controller.snapshot();
        let Some(editor) = self.keyboard.editor() else { return };
        let is_empty = editor.text().is_empty();
        if is_empty {
            self.line_begun_at = Some(state.revision);
        }
        let response = match self.display.full_screen() {
            Some(full_screen) => full_screen.handle_key(key, is_empty, state),
            None => Response::Unused,
        };
        match response {
            Response::Used => {}
            Response::Intent(intent, stamp) => self.send(intent, stamp),
            Response::Unused => match key {
                Key::Enter => {
                    self.display.echo(editor.text(), state);
                    if let Some(line) = editor.take_line() {
                        self.handle_line(line);
                    }
                }
                Key::EndOfInput if is_empty => self.handle_end_of_input(),
                Key::Redraw => self.display.redraw(state),
                Key::Help => self.send_typed(Intent::Help),
                Key::Escape if state.review_progress().is_some() => self.send_typed(Intent::Cancel),
                _ => editor.handle_key(key),
            },
        }
    }

    fn handle_line(&mut self, line: Line) {
        let state = self.controller.snapshot();
        let text = match line {
            Ok(text) => text,
            Err(bad_line) => return self.controller.refuse(bad_line.to_string()),
        };
        match self.late_answer.judge(&text, state) {
            Handling::Taken => {}
            Handling::Leave => self.send_typed(Intent::Leave),
            Handling::Ordinary => match input::parse(&text, state) {
                Typed::Intent(intent) => self.send_typed(intent),
                Typed::SwitchScreen => self.switch_screen(),
            },
        }
    }

    fn handle_end_of_input(&mut self) {
        self.display.leave_full_screen(self.controller.snapshot());
        self.display.transcript.line("The input has ended.");
        self.send_typed(Intent::Leave);
    }

    /// A command holds for the game as it stood at Enter, but a yes or no only for the question that
    /// was open when it was begun.
    fn send_typed(&mut self, intent: Intent) {
        let revision = match (&intent, self.line_begun_at) {
            (Intent::Answer(_), Some(begun_at)) => begun_at,
            _ => self.controller.snapshot().revision,
        };
        let source = if self.keyboard.is_terminal() { Source::Typed } else { Source::Script };
        self.send(intent, Stamp { revision, source });
    }

    fn send(&mut self, intent: Intent, stamp: Stamp) {
        let revision = stamp.revision.min(self.burst_typed_at.unwrap_or(u64::MAX));
        self.controller.handle_intent(intent, Stamp { revision, ..stamp });
    }
}

impl Player for TerminalFrontend {
    fn handle_event(&mut self, event: &Event, view: Option<&View>, now: Instant) {
        let before = self.controller.snapshot();
        let revision = before.revision;
        let prompt = before.prompt;
        let was_asked = before.has_question() && before.confirmation.is_none();
        if let (Event::Prompt(Prompt::Wait(Wait::Return)), Some(view)) = (event, view)
            && self.keyboard.is_terminal()
        {
            self.controller.mention(format!("Only {} can take the seat.", view.their_name));
            self.controller.mention(HELD_SEAT_CHOICES.into());
        }
        self.controller.handle_event(event, view, now);
        let state = self.controller.snapshot();
        match event {
            Event::Prompt(_) if self.acting => {}
            Event::Prompt(_) if self.in_burst => {
                self.burst_typed_at.get_or_insert(revision);
            }
            Event::Prompt(next) => match self.keyboard {
                Keyboard::Script(_) => self.late_answer.handle_prompt(prompt, *next),
                Keyboard::Canonical(_) if was_asked && prompt != Some(*next) => {
                    terminal::discard_input();
                    self.line_discarded = true;
                }
                _ => {}
            },
            Event::Rejoined => self.late_answer.handle_rejoin(),
            Event::Met if !matches!(self.keyboard, Keyboard::Absent) => self.display.greet(state),
            Event::Ended(_) => {
                self.keys.clear();
                self.display.finish(state);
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
            } else if let Some(key) = self.keys.pop_front() {
                self.handle_key(key);
            } else if let Some(line) = self.late_answer.poll_move(self.controller.snapshot()) {
                self.handle_line(Ok(line));
            } else {
                break;
            }
        }
        self.acting = false;
        if !self.in_burst {
            self.burst_typed_at = None;
        }
        None
    }
}

impl Frontend for TerminalFrontend {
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
            Keyboard::Script(_) => {
                (state.is_asking() || self.late_answer.is_due(state)) && !state.is_busy()
            }
            Keyboard::Canonical(_) | Keyboard::Editor { .. } => state.prompt.is_some(),
        }
    }

    fn handle_input(&mut self, input: Input<'_>, now: Instant) {
        match input {
            Input::Bytes(bytes) => self.handle_bytes(bytes, false, now),
            Input::Burst(bytes) => self.handle_bytes(bytes, true, now),
            Input::End => {
                // A script's last line needs no line end. A person's was not entered.
                if let Keyboard::Script(lines) = &mut self.keyboard
                    && let Some(line) = lines.finish()
                {
                    self.handle_line(line);
                } else {
                    self.handle_end_of_input();
                }
            }
            Input::Resized(size) => self.display.handle_resize(size),
            Input::Away => self.display.handle_away(),
            Input::Back(size) => {
                // What was unread at the stop has been discarded, and `stty` may have been run.
                self.in_burst = false;
                if let Keyboard::Editor { parser, .. } = &mut self.keyboard {
                    parser.edit_keys = terminal::edit_keys();
                }
                let state = self.keyboard.is_terminal().then(|| self.controller.snapshot());
                self.display.handle_back(size, state);
            }
        }
    }

    fn draw(&mut self, out: &mut Vec<u8>) {
        self.display.draw(self.controller.snapshot(), self.keyboard.editor(), out);
    }
}
