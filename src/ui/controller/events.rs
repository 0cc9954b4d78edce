//! The session's side of the controller: what each event changes and tells.

use std::mem;
use std::time::{Duration, Instant};

use super::story::{self, line};
use super::{Confirmation, Controller, Hint, Note, Refusal, Summary, Topic};
use crate::game::{Change, Opponent, Prompt, Seat, Wait};
use crate::session::{Ending, Event, View};
use crate::ui::wording;

impl Controller {
    pub(super) fn show_event(&mut self, event: &Event, view: Option<&View>, now: Instant) {
        self.set_view(view);
        self.dots.handle_event(event, now);
        match (event, view) {
            (Event::Prompt(prompt), _) => self.handle_prompt(*prompt),
            (Event::Game(change), Some(view)) => self.handle_change(change, view),
            (Event::Chat { by, text, .. }, Some(View { game, .. })) if *by == game.me() => {
                self.tell(line(Topic::MyChat, text));
                self.tell(Note::Prompt);
            }
            (Event::Chat { text, cut, .. }, _) => {
                self.tell(line(Topic::TheirChat, text));
                if *cut {
                    self.tell(line(Topic::Warning, wording::chat_cut()));
                }
            }
            (Event::ChatFlood, _) => self.tell(line(Topic::Warning, wording::chat_flood())),
            (Event::ChatLost(count), _) => {
                self.tell(line(Topic::Loss, wording::chat_lost(*count)));
            }
            (Event::Refused(error), _) => self.refuse(Refusal::of(*error, view)),
            (Event::Met, _) => self.handle_meeting(),
            (Event::Rejoined, Some(view)) => self.handle_rejoin(view),
            (Event::Disconnected { name, how, held }, _) => {
                self.handle_disconnect(name, how, *held)
            }
            (Event::SeatOpened, _) => self.tell(line(Topic::Presence, wording::SEAT_OPENED)),
            (Event::SeatReleased, _) => self.tell(line(Topic::Presence, wording::SEAT_RELEASED)),
            (Event::Abandoned(old), _) => self.handle_abandoned(old),
            (Event::MayComeBack, _) => self.may_come_back = true,
            (Event::Ended(ending), _) => self.handle_ending(ending, view),
            (Event::Game(_) | Event::Rejoined, None) => {}
        }
    }

    fn set_view(&mut self, view: Option<&View>) {
        if let (Some(old), Some(new)) = (&self.state.view, view)
            && old.their_name != new.their_name
        {
            self.forget_chat();
        }
        let old_shape = self.state.shape();
        self.state.view = view.cloned();
        self.state.revision += 1;
        let shape = self.state.shape();
        if shape != old_shape && self.state.chosen.is_some() {
            self.state.chosen = Some(shape.centre());
        }
        if !self.state.is_game_over() {
            self.close_review();
        }
    }

    fn handle_prompt(&mut self, prompt: Prompt) {
        // The computer takes its seat and says yes in an instant, so neither wait is announced.
        let is_solo = self.state.setup.opponent == Opponent::Computer;
        if is_solo && prompt == Prompt::Wait(Wait::Join) {
            return;
        }
        self.set_prompt(Some(prompt));
        if is_solo && prompt == Prompt::Wait(Wait::Answer) {
            return;
        }
        if !matches!(prompt, Prompt::Wait(_)) && mem::take(&mut self.has_waited) {
            self.tell(Note::Bell);
        }
        self.tell(Note::Prompt);
    }

    /// `None` is the end of the match.
    fn set_prompt(&mut self, prompt: Option<Prompt>) {
        self.coach.abandon_hint();
        self.state.hint = Hint::None;
        self.state.prompt = prompt;
        self.state.dots = 0;

        // Input that set out before an outage still holds if the game comes back unchanged.
        if matches!(prompt, Some(Prompt::Wait(Wait::Reconnect | Wait::Outage))) {
            return;
        }
        let asked = prompt.zip(self.state.game().map(|game| game.board().clone()));
        let has_changed = mem::replace(&mut self.asked, asked) != self.asked;
        // A confirmation hides the prompt, so a change beneath it must not spoil its answer.
        if has_changed && self.state.confirmation.is_none() {
            self.outdate_input();
        }
    }

    fn handle_change(&mut self, change: &Change, view: &View) {
        self.state.notice = None;
        for note in story::change(change, view) {
            self.tell(note);
        }
        if matches!(change, Change::Finished(_)) && mem::take(&mut self.has_more_moves) {
            self.tell(line(Topic::Warning, wording::MORE_MOVES));
        }
        // A match that starts with a score has yet to show it.
        let has_score = view.game.score().games() > 0;
        if mem::take(&mut self.just_met) && has_score && view.game.verdict().is_none() {
            self.tell(story::score(view));
        }
    }

    fn handle_meeting(&mut self) {
        self.link_lost = false;
        self.just_met = true;
        self.asked = None;
        self.forget_chat();
    }

    /// An earlier guest's chat would be shown under the next one's name.
    fn forget_chat(&mut self) {
        self.state.log.retain(|entry| !matches!(entry.kind, Topic::MyChat | Topic::TheirChat));
    }

    fn handle_rejoin(&mut self, view: &View) {
        self.link_lost = false;
        self.state.notice = None;
        for note in story::rejoined(view) {
            self.tell(note);
        }
    }

    fn handle_disconnect(&mut self, name: &str, how: &Ending, held: Option<Duration>) {
        self.link_lost = how.is_abrupt();
        if matches!(self.state.confirmation, Some(Confirmation::Concede | Confirmation::NewGame(_)))
        {
            self.set_confirmation(None);
        }
        if self.state.game().is_some_and(|game| game.me() == Seat::Guest) {
            self.tell(line(Topic::Warning, wording::link_broke(name)));
        } else {
            self.tell(line(Topic::Presence, wording::guest_gone(name, how, held)));
        }
    }

    fn handle_abandoned(&mut self, old: &View) {
        self.close_review();
        let news = format!("The match with {} does not go on here.", old.their_name);
        self.tell(line(Topic::Presence, news));
        self.tell_how_to_continue(old);
    }

    fn tell_how_to_continue(&mut self, view @ View { id, game, .. }: &View) {
        let is_empty = game.moves().is_empty() && game.score().games() == 0;
        if is_empty || !self.is_saved(view) {
            return;
        }
        if self.may_come_back {
            self.tell(line(Topic::Continue, wording::MAY_COME_BACK));
        } else if game.opponent() == Opponent::Remote {
            self.tell(line(Topic::Continue, wording::ONLY_ONE_RUNS_IT));
        }
        self.tell(line(Topic::Continue, format!("Continue with: ttts --resume {id}")));
    }

    /// A review goes on, for a window or a page that outlives the match.
    fn handle_ending(&mut self, ending: &Ending, view: Option<&View>) {
        let summary = Summary::new(ending, view, &self.state.setup);
        self.set_confirmation(None);
        self.set_prompt(None);
        self.poll_saving();
        self.state.is_saved = view.is_some_and(|view| self.is_saved(view));
        self.state.notice = None;
        match ending {
            Ending::Left | Ending::Interrupted => self.tell(line(Topic::Info, &summary.headline)),
            Ending::PeerLeft | Ending::PeerVanished => {
                self.tell(line(Topic::Headline, &summary.headline));
            }
            // A failure is told on stderr, once the terminal is restored.
            Ending::Failed(_) => {}
        }
        // A player who leaves between games has ended the match on purpose.
        let is_chosen = matches!(ending, Ending::Left | Ending::PeerLeft) && !self.link_lost;
        if let Some(view) = view
            && !(is_chosen && self.state.is_game_over())
        {
            self.tell_how_to_continue(view);
        }
        self.state.summary = Some(summary);
    }
}
