//! All that a person's seat decides, whatever it is drawn on. It reads no clock, and leaves threads
//! to the helpers that it is given.
//!
//! [`Intent`]s go in through `decide`, and the session's events through `events`. Commands come
//! out, and a [`Snapshot`] to draw. A transcript, which cannot redraw, gets [`Note`]s as well.

mod coach;
mod controls;
mod decide;
mod events;
mod intent;
mod pacing;
mod refusal;
mod review;
mod saving;
mod snapshot;
mod status;
mod story;
#[cfg(test)]
pub mod tests;

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;
use std::time::Instant;

#[cfg(any(test, fuzzing))]
pub use coach::IdleCoach;
pub use coach::{Coach, Progress, ThreadedCoach};
pub use controls::{Control, Group};
pub use intent::{Intent, Seek, Source, Stamp};
pub use refusal::Refusal;
pub use review::{ListedMove, ReviewState};
pub use saving::Saving;
pub use snapshot::{Confirmation, Hint, Position, Setup, Snapshot, Summary, sgf};
pub use story::{Entry, Note, Topic};

use super::wording;
use crate::board::Board;
use crate::computer::BotHandle;
use crate::game::Prompt;
use crate::net::Invitation;
use crate::player::{Dots, Player};
use crate::session::{Command, Event, View};
use pacing::Pacer;
use story::line;

/// The most lines of the story that a snapshot keeps.
const LOG_LENGTH: usize = 200;

pub struct Controller {
    state: Snapshot,
    coach: Box<dyn Coach>,
    dots: Dots,
    pacer: Pacer,
    /// What [`Snapshot::asked_at`] refers to: the last prompt of the game, with its board.
    asked: Option<(Prompt, Board)>,
    /// Whether a dot has come since the player was last asked for anything.
    has_waited: bool,
    /// Whether the last connection broke, and there has been none since.
    link_lost: bool,
    /// Whether the match's first game has yet to be announced.
    just_met: bool,
    /// Whether this guest is leaving a game that it could come back to.
    may_come_back: bool,
    /// Whether the player has yet to be told that the loaded record went on past its line.
    has_more_moves: bool,
    /// `None` for a bot and for a page's guest, which save nothing.
    saving: Option<Saving>,
    /// Where the invitation comes again when the machine's addresses change.
    invitations: Option<Receiver<Invitation>>,
    /// The computer of a solo match.
    bot: Option<BotHandle>,
    /// Whether `save` may write a file. For a page's guest that would be the host's disk.
    may_export: bool,
    commands: VecDeque<Command>,
    /// `None` while no transcript is reading them.
    notes: Option<VecDeque<Note>>,
}

/// Setting up.
impl Controller {
    pub fn new(setup: Setup, coach: Box<dyn Coach>) -> Self {
        Self {
            state: Snapshot::new(setup),
            coach,
            dots: Dots::default(),
            pacer: Pacer::default(),
            asked: None,
            has_waited: false,
            link_lost: false,
            just_met: false,
            may_come_back: false,
            has_more_moves: false,
            saving: None,
            invitations: None,
            bot: None,
            may_export: false,
            commands: VecDeque::new(),
            notes: None,
        }
    }

    /// Starts collecting notes, from the lines told so far. Drain [`Controller::poll_note`] after
    /// every input.
    pub fn keep_notes(&mut self, on: bool) {
        self.notes = on.then(|| self.state.log.iter().cloned().map(Note::Entry).collect());
    }

    /// Whether to delay the computer's replies. A front end that redraws in place needs that, or
    /// the player's own move would never be seen alone.
    pub const fn set_paced(&mut self, paced: bool) {
        self.pacer.is_on = paced;
    }

    pub fn save_with(&mut self, saving: Saving) {
        self.saving = Some(saving);
    }

    pub fn invite(&mut self, first: Invitation, changes: Receiver<Invitation>) {
        self.state.invitation = Some(first);
        self.invitations = Some(changes);
    }

    /// Lets this player change the computer's level.
    pub fn control_bot(&mut self, bot: BotHandle) {
        self.state.level = bot.level();
        self.bot = Some(bot);
    }

    /// Lets `save` write files.
    pub const fn allow_export(&mut self) {
        self.may_export = true;
    }

    /// Has the player told, after the first result, that the loaded record went on past it.
    pub const fn mention_more_moves(&mut self) {
        self.has_more_moves = true;
    }

    /// Adds a line to the story.
    pub fn mention(&mut self, text: String) {
        self.tell(line(Topic::Info, text));
    }
}

/// Outputs and timers.
impl Controller {
    pub const fn snapshot(&self) -> &Snapshot {
        &self.state
    }

    pub fn poll_note(&mut self) -> Option<Note> {
        self.notes.as_mut()?.pop_front()
    }

    /// When the next dot or a delayed reply or save is due.
    pub fn deadline(&self) -> Option<Instant> {
        let saving = self.saving.as_ref().and_then(Saving::deadline);
        [self.dots.deadline(), self.pacer.deadline(), saving].into_iter().flatten().min()
    }

    pub fn handle_timeout(&mut self, now: Instant) {
        if let Some(saving) = &mut self.saving {
            saving.handle_timeout(now);
        }
        while let Some((event, view)) = self.pacer.poll(now) {
            self.show_event(&event, view.as_ref(), now);
        }
        if self.dots.poll_dot(now) {
            self.has_waited = true;
            self.state.dots += 1;
            if self.state.confirmation.is_none() {
                self.tell(Note::Dot);
            }
        }
    }

    fn tell(&mut self, note: Note) {
        self.state.revision += 1;
        if let Note::Entry(entry) = &note {
            if entry.kind.is_notice() {
                self.state.notice = Some(entry.clone());
            }
            if self.state.log.len() == LOG_LENGTH {
                self.state.log.pop_front();
            }
            self.state.log.push_back(entry.clone());
        }
        if let Some(notes) = &mut self.notes {
            notes.push_back(note);
        }
    }

    /// Makes all input stale that was formed before now.
    const fn outdate_input(&mut self) {
        self.state.revision += 1;
        self.state.asked_at = self.state.revision;
    }

    fn set_confirmation(&mut self, confirmation: Option<Confirmation>) {
        if self.state.confirmation != confirmation {
            self.state.confirmation = confirmation;
            self.outdate_input();
        }
    }

    fn poll_hint(&mut self) {
        if self.state.hint == Hint::Thinking
            && let Some(game) = self.state.game()
            && let Some(advice) = self.coach.hint(game.board())
        {
            self.state.hint = Hint::Given(advice.square);
            self.tell(line(Topic::Hint, wording::hint(advice, self.state.shape())));
            self.tell(Note::Prompt);
        }
    }

    fn poll_invitation(&mut self) {
        if let Some(latest) = self.invitations.iter().flat_map(Receiver::try_iter).last() {
            self.state.invitation = Some(latest);
            let news = line(Topic::Info, "This machine's addresses have changed.");
            self.reply([news, Note::Invitation]);
        }
    }

    fn is_saved(&self, view: &View) -> bool {
        self.saving.as_ref().is_some_and(|saving| saving.has(view.id))
    }

    fn poll_saving(&mut self) {
        if let Some(why) = self.saving.as_mut().and_then(Saving::poll_failure) {
            self.tell(line(Topic::Loss, format!("This match is not saved: {why}.")));
            if self.state.prompt.is_some() {
                self.tell(Note::Prompt);
            }
        }
    }
}

impl Player for Controller {
    fn handle_event(&mut self, event: &Event, view: Option<&View>, now: Instant) {
        if let Some(saving) = &mut self.saving {
            saving.handle_event(event, view, now);
        }
        if matches!(event, Event::Ended(_)) {
            // No timer runs after the last event.
            for (event, view) in self.pacer.flush() {
                self.show_event(&event, view.as_ref(), now);
            }
        }
        if !self.pacer.hold(event, view, now) {
            self.show_event(event, view, now);
        }
    }

    fn poll_command(&mut self) -> Option<Command> {
        self.poll_hint();
        self.poll_review();
        self.poll_saving();
        self.poll_invitation();
        self.commands.pop_front()
    }
}
