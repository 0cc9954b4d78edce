//! What the terminal shows: the transcript or the full screen, and the way from one to the other.

use std::collections::VecDeque;
use std::mem;

use super::help::{Place, help};
use super::modes::Modes;
use super::transcript::{self, Transcript};
use crate::player::Size;
use crate::ui::controller::{Controller, Entry, Kind, Note, Snapshot};
use crate::ui::terminal::tui::FullScreen;
use crate::ui::terminal::typing::Row;

/// How much of the full screen's chat the transcript repeats. A goodbye is often the last thing
/// before the end, and would be gone before it is read.
const MISSED_CHAT: usize = 3;

pub struct Display {
    pub transcript: Transcript,
    /// `None` where the terminal cannot show it.
    full_screen: Option<FullScreen>,
    is_full: bool,
    /// The latest chat that only the full screen has shown.
    missed_chat: VecDeque<Note>,
    /// The full screen may have changed since it was drawn.
    is_stale: bool,
    /// The controller's edition when it was.
    edition: u64,
    /// The terminal is the shell's.
    away: bool,
    /// It has just been got back, so every mode is switched off and then on again.
    resumed: bool,
    modes: Modes,
}

impl Display {
    /// It starts as the transcript.
    pub fn new(mut transcript: Transcript, full_screen: Option<FullScreen>) -> Self {
        transcript.has_full_screen = full_screen.is_some();
        Self {
            transcript,
            full_screen,
            is_full: false,
            missed_chat: VecDeque::new(),
            is_stale: true,
            edition: 0,
            away: false,
            resumed: false,
            modes: Modes::default(),
        }
    }

    /// Gives `false` if there is no full screen.
    pub fn enter_full_screen(&mut self) -> bool {
        self.transcript.screen.close_line();
        self.transcript.has_mentioned_full_screen = true;
        (self.is_full, self.is_stale) = (self.full_screen.is_some(), true);
        self.is_full
    }

    /// The transcript has missed the game so far, so it is told how things stand.
    pub(super) fn leave_full_screen(&mut self, state: &Snapshot) {
        if mem::take(&mut self.is_full) {
            self.transcript.catch_up(state);
            for chat in self.missed_chat.drain(..) {
                self.transcript.print(&chat, state);
            }
        }
    }

    pub(super) const fn is_full(&self) -> bool {
        self.is_full
    }

    /// The full screen if it is on show, which will then be drawn again.
    pub(super) fn full_screen(&mut self) -> Option<&mut FullScreen> {
        self.is_stale = true;
        self.full_screen.as_mut().filter(|_| self.is_full)
    }

    /// The full screen's chat is kept up even while the transcript is on show.
    pub(super) fn show(&mut self, note: &Note, state: &Snapshot) {
        if let (Some(full_screen), Note::Entry(entry)) = (&mut self.full_screen, note)
            && is_lasting(entry)
        {
            let (ink, text) = transcript::styled(entry, state);
            full_screen.add_to_log(ink, text);
        }
        let columns = self.transcript.size.columns;
        match (self.full_screen(), note) {
            (Some(full_screen), Note::Help) => {
                full_screen.show_help(help(state, Place::FullScreen, columns), state);
            }
            (Some(full_screen), Note::Bell) => full_screen.ring(),
            // The way to continue a lost match waits in the transcript, to outlast the full screen.
            (None, _) | (_, Note::Entry(Entry { kind: Kind::Continue, .. })) => {
                self.transcript.print(note, state)
            }
            (Some(_), Note::Entry(Entry { kind: Kind::TheirChat, .. })) => {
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
            Some(full_screen) => full_screen.forget(),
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
            full_screen.forget();
        } else if self.transcript.has_row {
            self.transcript.screen.handle_resize();
        }
    }

    pub(super) fn handle_away(&mut self) {
        self.away = true;
        self.transcript.screen.close_line();
    }

    /// After a stop that could not be caught, the shell may have switched any mode off.
    /// `state` is `None` if nobody is there to be prompted again.
    pub(super) fn handle_back(&mut self, size: Size, state: Option<&Snapshot>) {
        let was_away = mem::take(&mut self.away);
        (self.transcript.size, self.is_stale, self.resumed) = (size, true, true);
        let Some(state) = state.filter(|_| !self.is_full) else { return };
        // With an input row Ctrl-Z is caught, so any other stop may have left the prompt on show.
        if self.transcript.has_row && !was_away {
            self.transcript.screen.rewrite_last_line();
        } else {
            self.transcript.prompt(state);
        }
    }

    /// `row` is `None` if nobody types into one.
    pub(super) fn draw(
        &mut self,
        controller: &Controller,
        row: Option<&mut Row>,
        out: &mut Vec<u8>,
    ) {
        let state = controller.snapshot();
        if mem::take(&mut self.resumed) {
            self.modes.switch(Modes::default(), out);
        }
        let is_live = !self.away && state.summary.is_none();
        let row = row.filter(|_| is_live);
        let (paste, size) = (row.is_some(), self.transcript.size);
        let Some(full_screen) = self.full_screen.as_mut().filter(|_| self.is_full && is_live)
        else {
            self.modes.switch(Modes { paste, ..Modes::default() }, out);
            return self.transcript.draw(state, row, out);
        };
        if !self.modes.alternate_screen {
            self.transcript.draw(state, None, out);
            full_screen.forget();
        }
        let mouse = paste && full_screen.wants_mouse(state);
        self.modes.switch(Modes { paste, alternate_screen: true, mouse }, out);
        if self.is_stale || self.edition != controller.edition() {
            (self.is_stale, self.edition) = (false, controller.edition());
            full_screen.draw(state, row, size, out);
        }
    }
}

/// Whether an entry is still worth reading after the next move. The snapshot shows the others.
const fn is_lasting(entry: &Entry) -> bool {
    matches!(
        entry.kind,
        Kind::MyChat
            | Kind::TheirChat
            | Kind::Info
            | Kind::Warning
            | Kind::Presence
            | Kind::Review
            | Kind::Continue
    )
}
