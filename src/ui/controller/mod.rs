//! All that a person's seat decides, whatever it is drawn on. It does no I/O and reads no clock.
//!
//! [`Intent`]s and the session's events go in. Commands come out, and a [`Snapshot`] to draw. A
//! transcript, which cannot redraw, gets [`Note`]s as well.

mod coach;
mod intent;
mod snapshot;
mod story;
#[cfg(test)]
pub mod tests;

use std::collections::VecDeque;
use std::time::Instant;

pub use coach::Coach;
pub use intent::{Intent, Seen};
pub use snapshot::*;
pub use story::{Entry, Kind, Note};

use super::wording;
use crate::board::{Shape, Square};
use crate::game::{Change, Prompt, Wait};
use crate::player::{Dots, Player};
use crate::proto::Offer;
use crate::session::{Command, CommandError, Ending, Event, View};
use story::line;

/// The most lines of the story that a snapshot keeps.
const LOG_LENGTH: usize = 200;
const PLEASE_ANSWER: &str = "Please answer y or n.";

pub struct Controller {
    state: Snapshot,
    /// Counts the changes of `state`, so that a front end can tell when to draw.
    edition: u64,
    coach: Box<dyn Coach>,
    dots: Dots,
    /// A dot has come since the player was last asked for anything.
    waited: bool,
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
            commands,
            notes: None,
        }
    }

    pub const fn snapshot(&self) -> &Snapshot {
        &self.state
    }

    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "the transcript follows the notes"))]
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
            if matches!(entry.kind, Kind::Refusal | Kind::Warning | Kind::Hint) {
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

/// The person's side.
impl Controller {
    pub fn handle_intent(&mut self, intent: Intent, seen: Seen) {
        if self.state.summary.is_some() {
            return;
        }
        self.edition += 1;
        self.state.notice = None;
        if let Err(why) = self.check_fresh(&intent, seen).and_then(|()| self.decide(intent, seen)) {
            self.refuse(why);
        }
    }

    /// Says why something had no effect, and asks again.
    pub fn refuse(&mut self, why: String) {
        self.tell(line(Kind::Refusal, why));
        self.tell(Note::Prompt);
    }

    fn check_fresh(&self, intent: &Intent, seen: Seen) -> Result<(), String> {
        let (Seen::Typing(revision) | Seen::Pointing(revision)) = seen;
        let depends_on_the_game = match intent {
            Intent::Answer(_) => self.state.confirmation.is_none(),
            Intent::Play(_) | Intent::PlayChosen | Intent::Concede | Intent::Undo => {
                matches!(seen, Seen::Pointing(_))
            }
            _ => false,
        };
        if depends_on_the_game && revision != self.state.revision {
            let what = if self.state.has_question() { "question" } else { "game" };
            return Err(format!("The {what} changed just then, so nothing was done."));
        }
        Ok(())
    }

    /// Acts on an intent, or says why not. What the rules refuse comes back later, as an event.
    fn decide(&mut self, intent: Intent, seen: Seen) -> Result<(), String> {
        let state = &mut self.state;
        let alone = || wording::refusal(CommandError::Alone, None);
        let command = match intent {
            Intent::Leave => Some(Command::Leave),
            Intent::Answer(yes) => match state.confirmation.take() {
                None => Some(Command::Answer(yes)),
                Some(Confirmation::Quit) => yes.then_some(Command::Leave),
                Some(Confirmation::Concede) => yes.then_some(Command::Concede),
            },
            // A window's close button must work whatever else is being asked.
            Intent::Quit if state.confirmation.is_none() || matches!(seen, Seen::Pointing(_)) => {
                state.confirmation = Some(Confirmation::Quit);
                None
            }
            Intent::Quit => return Err(PLEASE_ANSWER.into()),
            _ if state.confirmation.is_some() => return Err(PLEASE_ANSWER.into()),
            Intent::Unknown(_) if state.has_question() => return Err(PLEASE_ANSWER.into()),
            Intent::Unknown(why) | Intent::Misused(why) => return Err(why),
            Intent::Play(square) => Some(Command::Play(square)),
            Intent::PlayChosen if let Some(square) = state.chosen => Some(Command::Play(square)),
            Intent::PlayChosen => return self.step((0, 0)),
            Intent::Step(step) => return self.step(step),
            // On any board but the classic one, `c` may be a square whose number went missing. Out
            // of turn there is nothing to ask, and the refusal explains.
            Intent::Concede if state.can_play() && state.shape() != Shape::CLASSIC => {
                state.confirmation = Some(Confirmation::Concede);
                None
            }
            Intent::Concede => Some(Command::Concede),
            Intent::Undo => Some(Command::Offer(Offer::Takeback)),
            Intent::NewGame { shape, me_first } => {
                let game = state.game().ok_or_else(alone)?;
                let x = me_first.map(|mine| if mine { game.me() } else { game.me().other() });
                Some(Command::Offer(game.new_game(shape, x)))
            }
            Intent::Say(text) => Some(Command::Say(text)),
            Intent::Hint => return self.ask_for_hint(),
            Intent::Help => {
                self.tell(Note::Help);
                None
            }
            Intent::ShowBoard => {
                let view = state.view.as_ref().ok_or("There is no game yet.")?;
                for note in [story::board(view), story::score(view)] {
                    self.tell(note);
                }
                None
            }
        };
        match command {
            Some(command) => self.commands.push_back(command),
            None => self.tell(Note::Prompt),
        }
        Ok(())
    }

    fn step(&mut self, step: (i8, i8)) -> Result<(), String> {
        let shape = self.state.shape();
        let centre = Square { column: shape.columns() / 2, row: shape.rows() / 2 };
        self.state.chosen = shape.ray(self.state.chosen.unwrap_or(centre), step).take(2).last();
        Ok(())
    }

    fn ask_for_hint(&mut self) -> Result<(), String> {
        let view = self.state.view.as_ref();
        if self.state.setup.opponent != Opponent::Computer {
            return Err("Sorry, hints are only for --solo games.".into());
        }
        let game = view.map(|view| &view.game).ok_or(CommandError::Alone);
        let allowed = game.and_then(|game| Ok(game.check_turn(game.me())?));
        allowed.map_err(|error| wording::refusal(error, view))?;
        self.state.hint = Hint::Thinking;
        Ok(())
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
        self.coach.stop();
        (self.state.prompt, self.state.dots, self.state.hint) = (prompt, 0, Hint::None);
        self.state.revision += 1;
    }

    fn handle_change(&mut self, change: &Change, view: &View) {
        self.state.notice = None;
        if let Change::Started(board) = change {
            self.state.chosen.take_if(|square| board.shape().index_of(*square).is_none());
        }
        for note in story::change(change, view) {
            self.tell(note);
        }
    }

    fn handle_ending(&mut self, ending: &Ending, view: Option<&View>) {
        let summary = Summary::new(ending, view, &self.state.setup);
        self.set_prompt(None);
        (self.state.confirmation, self.state.notice) = (None, None);
        // A failure is told on stderr, once the terminal is restored.
        match ending {
            Ending::Left => self.tell(line(Kind::Info, &summary.headline)),
            Ending::PeerLeft => self.tell(line(Kind::Headline, &summary.headline)),
            Ending::Failed(_) => {}
        }
        if let Some(command) = &summary.command {
            self.tell(line(Kind::Continue, format!("{} {command}", wording::CONTINUE_WITH)));
        }
        self.state.summary = Some(summary);
    }
}

impl Player for Controller {
    fn handle_event(&mut self, event: &Event, view: Option<&View>, now: Instant) {
        self.edition += 1;
        self.state.view = view.cloned();
        self.dots.handle_event(event, now);
        match (event, view) {
            // The computer takes its seat in an instant, and is not worth announcing.
            (Event::Prompt(Prompt::Wait(Wait::Join)), _)
                if self.state.setup.opponent == Opponent::Computer => {}
            (Event::Prompt(prompt), _) => {
                self.set_prompt(Some(*prompt));
                if !matches!(prompt, Prompt::Wait(_)) && std::mem::take(&mut self.waited) {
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
            (Event::Met | Event::Game(_), _) => {}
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
        self.commands.pop_front()
    }
}
