//! What the terminal shows: the transcript or the full screen, and the way from one to the other.

use std::collections::VecDeque;
use std::mem;

use super::full_screen::FullScreen;
use super::help::{Place, help};
use super::input::LineEditor;
use super::modes::Modes;
use super::style::Palette;
use super::transcript::{self, Transcript};
use crate::player::Size;
use crate::ui::controller::{Entry, Note, Snapshot, Topic};
use crate::ui::marks::Marks;

/// How much of the full screen's chat the transcript repeats. A goodbye is often the last thing
/// before the end, and would be gone before it is read.
const MISSED_CHAT: usize = 3;

/// What the options and the terminal allow.
#[derive(Clone)]
pub struct Appearance {
    pub palette: Palette,
    pub marks: Marks,
    pub has_full_screen: bool,
    pub has_mouse: bool,
    /// Only a terminal shows a code that can be scanned.
    pub has_qr_code: bool,
}

pub struct Display {
    pub(super) transcript: Transcript,
    /// `None` where the terminal cannot show it.
    full_screen: Option<FullScreen>,
    is_full_screen: bool,
    /// The latest chat that only the full screen has shown.
    missed_chat: VecDeque<Note>,
    /// The snapshot's revision that the full screen shows, or `None` if it must be drawn again.
    drawn_revision: Option<u64>,
    /// The terminal is the shell's.
    away: bool,
    /// The shell has just given it back, so every mode is switched off and then on again.
    resumed: bool,
    modes: Modes,
}

impl Display {
    pub fn new(appearance: Appearance, size: Size) -> Self {
        Self {
            full_screen: appearance.has_full_screen.then(|| FullScreen::new(appearance.clone())),
            transcript: Transcript::new(appearance, size),
            is_full_screen: false,
            missed_chat: VecDeque::new(),
            drawn_revision: None,
            away: false,
            resumed: false,
            modes: Modes::default(),
        }
    }

    /// Returns `false` if there is no full screen.
    pub(super) fn enter_full_screen(&mut self) -> bool {
        self.transcript.output.close_line();
        self.transcript.knows_of_full_screen = true;
        self.drawn_revision = None;
        self.is_full_screen = self.full_screen.is_some();
        self.is_full_screen
    }

    /// The transcript has missed the game so far, so it is told how things stand.
    pub(super) fn leave_full_screen(&mut self, state: &Snapshot) {
        if mem::take(&mut self.is_full_screen) {
            self.transcript.catch_up(state);
            for chat in self.missed_chat.drain(..) {
                self.transcript.print(&chat, state);
            }
        }
    }

    pub(super) const fn is_full_screen(&self) -> bool {
        self.is_full_screen
    }

    /// The full screen if it is on show, which will then be drawn again.
    pub(super) const fn full_screen(&mut self) -> Option<&mut FullScreen> {
        self.drawn_revision = None;
        if self.is_full_screen { self.full_screen.as_mut() } else { None }
    }

    /// Tells a new player what to type. The full screen has a place of its own for that.
    pub(super) fn greet(&mut self, state: &Snapshot) {
        if !self.is_full_screen {
            self.transcript.line(&state.tip());
            if let Some(level) = state.level() {
                self.transcript.line(&format!("The computer's level is {level}. To change it, type level easy, medium or hard."));
            }
        }
    }

    /// Keeps a line that has been entered in the transcript.
    pub(super) fn echo(&mut self, text: &str, state: &Snapshot) {
        if !self.is_full_screen && !text.trim().is_empty() {
            self.transcript.line(&[transcript::input_prefix(state), text].concat());
        }
    }

    /// The match is over, and what is said from here on stays on the normal screen.
    pub(super) fn finish(&mut self, state: &Snapshot) {
        self.leave_full_screen(state);
        self.transcript.output.close_line();
    }

    pub(super) fn show(&mut self, note: &Note, state: &Snapshot) {
        // The chat box is kept up even while the transcript is on show.
        if let Some(full_screen) = &mut self.full_screen
            && let Note::Entry(entry) = note
            && is_lasting(entry)
        {
            let (style, text) = transcript::styled(entry, state);
            full_screen.add_to_chat(style, text);
        }
        let columns = self.transcript.size.columns;
        match (self.full_screen(), note) {
            // These wait in the transcript, to outlast the full screen.
            (None, _)
            | (
                _,
                Note::Invitation | Note::Entry(Entry { kind: Topic::Continue | Topic::Loss, .. }),
            ) => {
                self.transcript.print(note, state);
            }
            (Some(full_screen), Note::Help) => {
                full_screen.show_help(help(state, Place::FullScreen, columns), state);
            }
            (Some(full_screen), Note::Bell) => full_screen.ring(),
            (Some(_), Note::Entry(Entry { kind: Topic::TheirChat, .. })) => {
                if self.missed_chat.len() == MISSED_CHAT {
                    self.missed_chat.pop_front();
                }
                self.missed_chat.push_back(note.clone());
            }
            (Some(_), _) => {}
        }
    }

    /// Ctrl-L.
    pub(super) fn redraw(&mut self, state: &Snapshot) {
        match self.full_screen() {
            Some(full_screen) => full_screen.invalidate(),
            None => {
                self.transcript.board_and_score(state);
                self.transcript.prompt(state);
            }
        }
    }

    /// A terminal moves its contents about as it is resized, even if it ends at the old size.
    pub(super) fn handle_resize(&mut self, size: Size) {
        self.transcript.size = size;
        if let Some(full_screen) = self.full_screen() {
            full_screen.invalidate();
        } else if self.transcript.has_input_row {
            self.transcript.output.handle_resize();
        }
    }

    pub(super) fn handle_away(&mut self) {
        self.away = true;
        self.transcript.output.close_line();
    }

    /// After a stop that could not be caught, the shell may have switched any mode off.
    /// `state` is `None` if nobody is there to be prompted again.
    pub(super) fn handle_back(&mut self, size: Size, state: Option<&Snapshot>) {
        let was_away = mem::take(&mut self.away);
        self.transcript.size = size;
        self.resumed = true;
        self.drawn_revision = None;
        let Some(state) = state else { return };
        if self.is_full_screen {
            return;
        }
        // With an input row Ctrl-Z is caught, so any other stop may have left the prompt on show.
        if self.transcript.has_input_row && !was_away {
            self.transcript.output.rewrite_last_line();
        } else {
            self.transcript.prompt(state);
        }
    }

    /// `editor` is `None` if nobody types into one.
    pub(super) fn draw(
        &mut self,
        state: &Snapshot,
        editor: Option<&mut LineEditor>,
        out: &mut Vec<u8>,
    ) {
        if mem::take(&mut self.resumed) {
            self.modes.switch(Modes::default(), out);
        }
        let is_live = !self.away && state.summary.is_none();
        let editor = if is_live { editor } else { None };
        let paste = editor.is_some();
        let full_screen = match &mut self.full_screen {
            Some(full_screen) if self.is_full_screen && is_live => full_screen,
            _ => {
                self.modes.switch(Modes { paste, ..Modes::default() }, out);
                return self.transcript.draw(state, editor, out);
            }
        };
        if !self.modes.alternate_screen {
            self.transcript.draw(state, None, out);
            full_screen.invalidate();
        }
        let mouse = paste && full_screen.wants_mouse(state);
        self.modes.switch(Modes { paste, alternate_screen: true, mouse }, out);
        if self.drawn_revision.replace(state.revision) != Some(state.revision) {
            full_screen.draw(state, editor, self.transcript.size, out);
        }
    }
}

/// Whether an entry is still worth reading after the next move. The snapshot shows the others.
const fn is_lasting(entry: &Entry) -> bool {
    matches!(
        entry.kind,
        Topic::MyChat
            | Topic::TheirChat
            | Topic::Info
            | Topic::Done
            | Topic::Warning
            | Topic::Loss
            | Topic::Presence
            | Topic::Review
            | Topic::Continue
    )
}
