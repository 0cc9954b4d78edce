//! All that a person's seat decides, whatever it is drawn on. It does no I/O and reads no clock.
//!
//! [`Intent`]s and the session's events go in. Commands come out, and a [`Snapshot`] to draw. A
//! transcript, which cannot redraw, gets [`Note`]s as well.

mod coach;
mod decide;
mod intent;
mod snapshot;
mod story;
#[cfg(test)]
pub mod tests;

use std::collections::VecDeque;
use std::mem;
use std::time::Instant;

#[cfg(any(test, fuzzing))]
pub use coach::IdleCoach;
pub use coach::{Coach, Progress, ThreadedCoach};
pub use intent::{Intent, Seen};
pub use snapshot::*;
pub use story::{Entry, Kind, Note};

use super::wording;
use crate::game::{Change, Opponent, Prompt, Seat, Wait};
use crate::player::{Dots, Player};
use crate::session::{Command, Ending, Event, View};
use story::line;

/// The most lines of the story that a snapshot keeps.
const LOG_LENGTH: usize = 200;

pub struct Controller {
    state: Snapshot,
    /// Counts the changes of `state`, so that a front end can tell when to draw.
    edition: u64,
    coach: Box<dyn Coach>,
    dots: Dots,
    /// A dot has come since the player was last asked for anything.
    waited: bool,
    /// The last connection broke, and there has been none since.
    link_lost: bool,
    /// The match's first game has not been announced yet.
    just_met: bool,
    /// This guest is leaving a game that it could come back to.
    kept_by_host: bool,
    commands: VecDeque<Command>,
    /// `None` while no transcript is reading them.
    notes: Option<VecDeque<Note>>,
}

/// Outputs.
impl Controller {
    pub fn new(setup: Setup, coach: Box<dyn Coach>) -> Self {
        let (dots, commands) = Default::default();
        Self {
            state: Snapshot::new(setup),
            edition: 0,
            coach,
            dots,
            waited: false,
            link_lost: false,
            just_met: false,
            kept_by_host: false,
            commands,
            notes: None,
        }
    }

    pub const fn snapshot(&self) -> &Snapshot {
        &self.state
    }

    pub const fn edition(&self) -> u64 {
        self.edition
    }

    /// While this is on, drain [`Controller::poll_note`] after every input.
    pub fn keep_notes(&mut self, on: bool) {
        self.notes = on.then(VecDeque::new);
    }

    pub fn poll_note(&mut self) -> Option<Note> {
        self.notes.as_mut()?.pop_front()
    }

    /// When the next dot is due.
    pub const fn deadline(&self) -> Option<Instant> {
        self.dots.deadline()
    }

    fn tell(&mut self, note: Note) {
        self.edition += 1;
        if let Note::Entry(entry) = &note {
            if matches!(entry.kind, Kind::Refusal | Kind::Warning | Kind::Hint | Kind::Presence) {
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
}

/// The session's side.
impl Controller {
    pub fn handle_timeout(&mut self, now: Instant) {
        if self.dots.poll_dot(now) {
            self.waited = true;
            self.state.dots += 1;
            if self.state.confirmation.is_none() {
                self.tell(Note::Dot);
            }
        }
    }

    /// `None` is the end. A hint, given or under way, would be for the wrong board now.
    fn set_prompt(&mut self, prompt: Option<Prompt>) {
        self.coach.abandon_hint();
        (self.state.prompt, self.state.dots, self.state.hint) = (prompt, 0, Hint::None);
        self.state.revision += 1;
    }

    fn handle_change(&mut self, change: &Change, view: &View) {
        self.state.notice = None;
        for note in story::change(change, view) {
            self.tell(note);
        }
        // A match that starts with a score has yet to show it.
        let View { game, .. } = view;
        if mem::take(&mut self.just_met) && game.score().games() > 0 && game.verdict().is_none() {
            self.tell(story::score(view));
        }
    }

    fn close_review(&mut self) {
        self.coach.abandon_review();
        self.state.review = None;
    }

    fn poll_review(&mut self) {
        let (Some(ReviewState::Working { judged, .. }), Some(View { game, .. })) =
            (&mut self.state.review, &self.state.view)
        else {
            return;
        };
        match self.coach.review(&game.board_after(0), game.moves()) {
            Progress::Working(now) if now == *judged => {}
            Progress::Working(now) => {
                *judged = now;
                self.tell(Note::Progress);
            }
            Progress::Done(review) => {
                let findings = wording::findings(&review, game.board().shape());
                let ply = review.turning_point().unwrap_or(game.moves().len());
                self.coach.abandon_review();
                self.state.review = Some(ReviewState::Done { review, ply });
                for finding in findings {
                    self.tell(line(Kind::Review, finding));
                }
                self.tell(Note::Prompt);
            }
        }
    }

    fn handle_disconnect(&mut self, name: &str, how: &Ending, view: Option<&View>) {
        self.link_lost = how.is_abrupt();
        self.state.confirmation.take_if(|asked| *asked == Confirmation::Concede);
        if view.is_some_and(|view| view.game.me() == Seat::Guest) {
            self.tell(line(Kind::Warning, format!("The link to {name} broke.")));
        } else {
            self.tell(line(Kind::Presence, wording::guest_gone(name, how)));
        }
    }

    fn handle_abandoned(&mut self, View { game, their_name, .. }: &View) {
        self.close_review();
        self.tell(line(Kind::Presence, format!("The old match with {their_name} is gone.")));
        let command = wording::continue_command(game, &self.state.setup.kept_arguments, true);
        self.tell_how_to_continue(command.as_deref());
    }

    fn tell_how_to_continue(&mut self, command: Option<&str>) {
        if let Some(command) = command {
            if self.state.setup.opponent == Opponent::Remote {
                self.tell(line(Kind::Continue, wording::ONLY_ONE_RUNS_IT));
            }
            self.tell(line(Kind::Continue, format!("{} {command}", wording::CONTINUE_WITH)));
        }
    }

    fn handle_ending(&mut self, ending: &Ending, view: Option<&View>) {
        let summary =
            Summary::new(ending, view, &self.state.setup, self.link_lost || ending.is_abrupt());
        if self.state.is_busy() {
            self.close_review();
        }
        self.set_prompt(None);
        (self.state.confirmation, self.state.notice) = (None, None);
        // A failure is told on stderr, once the terminal is restored.
        match ending {
            Ending::Left => self.tell(line(Kind::Info, &summary.headline)),
            Ending::PeerLeft | Ending::PeerVanished => {
                self.tell(line(Kind::Headline, &summary.headline))
            }
            Ending::Failed(_) => {}
        }
        if self.kept_by_host {
            self.tell(line(Kind::Continue, wording::KEPT_BY_HOST));
        }
        self.tell_how_to_continue(summary.command.as_deref());
        self.state.summary = Some(summary);
    }
}

impl Player for Controller {
    fn handle_event(&mut self, event: &Event, view: Option<&View>, now: Instant) {
        self.edition += 1;
        let shape = self.state.shape();
        self.state.view = view.cloned();
        if self.state.shape() != shape {
            self.state.chosen = self.state.chosen.map(|_| self.state.shape().centre());
        }
        if self.state.game().is_none_or(|game| game.verdict().is_none()) {
            self.close_review();
        }
        self.dots.handle_event(event, now);
        match (event, view) {
            // The computer takes its seat in an instant, and is not worth announcing.
            (Event::Prompt(Prompt::Wait(Wait::Join)), _)
                if self.state.setup.opponent == Opponent::Computer => {}
            // Nor is the wait for its yes.
            (Event::Prompt(prompt @ Prompt::Wait(Wait::Answer)), _)
                if self.state.setup.opponent == Opponent::Computer =>
            {
                self.set_prompt(Some(*prompt));
            }
            (Event::Prompt(prompt), _) => {
                self.set_prompt(Some(*prompt));
                if !matches!(prompt, Prompt::Wait(_)) && mem::take(&mut self.waited) {
                    self.tell(Note::Bell);
                }
                self.tell(Note::Prompt);
            }
            (Event::Game(change), Some(view)) => self.handle_change(change, view),
            (Event::Chat { by, text, .. }, Some(View { game, .. })) if *by == game.me() => {
                self.tell(line(Kind::MyChat, text));
                self.tell(Note::Prompt);
            }
            (Event::Chat { text, cut, .. }, _) => {
                self.tell(line(Kind::TheirChat, text));
                if *cut {
                    self.tell(line(Kind::Warning, wording::chat_cut()));
                }
            }
            (Event::ChatFlood, _) => self.tell(line(Kind::Warning, wording::chat_flood())),
            (Event::Refused(error), _) => self.refuse(wording::refusal(*error, view)),
            (Event::Ended(ending), _) => self.handle_ending(ending, view),
            (Event::Met, _) => {
                (self.link_lost, self.just_met) = (false, true);
                // An earlier guest's chat would be shown under this one's name.
                self.state
                    .log
                    .retain(|entry| !matches!(entry.kind, Kind::MyChat | Kind::TheirChat));
            }
            (Event::Rejoined, Some(view)) => {
                (self.link_lost, self.state.notice) = (false, None);
                for note in story::rejoined(view) {
                    self.tell(note);
                }
            }
            (Event::Disconnected { name, how }, _) => self.handle_disconnect(name, how, view),
            (Event::Abandoned(old), _) => self.handle_abandoned(old),
            (Event::KeptByHost, _) => self.kept_by_host = true,
            (Event::ChatLost(count), _) => {
                self.tell(line(Kind::Warning, wording::chat_lost(*count)))
            }
            (Event::Game(_) | Event::Rejoined, None) => {}
        }
    }

    fn poll_command(&mut self) -> Option<Command> {
        if self.state.hint == Hint::Thinking
            && let Some(advice) = self.state.game().and_then(|game| self.coach.hint(game.board()))
        {
            self.state.hint = Hint::Given(advice.square);
            self.tell(line(Kind::Hint, wording::hint(advice, self.state.shape())));
            self.tell(Note::Prompt);
        }
        self.poll_review();
        self.commands.pop_front()
    }
}
