//! The guest's seat while a page has it.
//!
//! The guest's session and controller live here and not in the page, so pages can come and go:
//! whichever shows the secret is sent the whole state.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use http::StatusCode;
use mio::Registry;

use super::http::{Form, Response};
use super::intent;
use super::polls::State;
use super::review::Reviewing;
use super::secret::Secret;
use super::view::MatchView;
use crate::board::Shape;
use crate::game::Opponent;
use crate::net::{Endpoint, LocalGuest, Peer};
use crate::proto::random;
use crate::session::{Ending, Guesses, LinkError, Outage, Profile, Session};
use crate::ui::controller::{Coach, Controller, Entry, Setup, Source, Stamp, Topic};
use crate::ui::wording;

/// A page that has made no request for this long has gone. An open connection proves nothing, since
/// a locked phone keeps it open.
pub const AWAY_TIME: Duration = Duration::from_secs(30);
/// How many intents are remembered, to know one that is sent again.
const RECENT_INTENTS: usize = 16;

/// Makes a coach, which works on other threads.
pub type NewCoach = Box<dyn Fn() -> Box<dyn Coach> + Send>;

/// What an endpoint is lent for one turn of the loop, and the peer that it gives back.
pub struct Turn<'a> {
    pub host: &'a mut Session,
    pub registry: &'a Registry,
    pub now: Instant,
    pub guesses: &'a mut Guesses,
    pub peer: Option<Box<dyn Peer>>,
}

pub struct PageSeat {
    pub secret: Secret,
    /// Random, so that an intent meant for an earlier run of the host is known to be stale.
    id: u32,
    guest: LocalGuest<Controller>,
    reviewing: Reviewing,
    host_note: String,
    /// When the page counts as gone, or `None` once it does. The host has then been told that the
    /// link is lost, and the guest is not served until the page is back. It rejoins as a `tttc` does.
    away_at: Option<Instant>,
    /// The match as the page draws it. There is none while the guest is joining.
    state: Option<State>,
    /// The controller's revision that `state` was made from.
    shown_revision: u64,
    /// The tag of the newest state that a page has said it has.
    seen_tag: String,
    recent_intents: VecDeque<u64>,
}

impl PageSeat {
    /// Asks the host for the seat, as a `tttc` would. Returns `None` if the host refuses.
    pub fn take(
        secret: Secret,
        name: String,
        host_note: String,
        new_coach: &NewCoach,
        turn: &mut Turn,
    ) -> Option<Self> {
        let setup = Setup {
            opponent: Opponent::Remote,
            first_shape: Shape::CLASSIC,
            host: "the host".into(),
        };
        let mut controller = Controller::new(setup, new_coach());
        controller.set_paced(true);
        let session = Session::guest(Profile { name, is_bot: false }, Opponent::Remote, turn.now);
        let mut seat = Self {
            secret,
            id: u32::from_ne_bytes(random()),
            guest: LocalGuest::new(controller, session, secret.key()).holding_receipts(),
            reviewing: Reviewing::new(new_coach()),
            host_note,
            away_at: Some(turn.now + AWAY_TIME),
            state: None,
            shown_revision: 0,
            seen_tag: String::new(),
            recent_intents: VecDeque::new(),
        };
        seat.serve_guest(turn);
        seat.guest.session.ending().is_none().then_some(seat)
    }

    pub const fn is_away(&self) -> bool {
        self.away_at.is_none()
    }

    pub const fn is_playing(&self) -> bool {
        !self.is_away() && self.guest.session.is_connected()
    }

    /// Whether the page's match is over while the host goes on.
    pub fn is_vacated(&self, host: &Session) -> bool {
        self.guest.session.ending().is_some() && !host.is_closing()
    }

    pub const fn state(&self) -> Option<&State> {
        self.state.as_ref()
    }

    /// The last words for a player who has left of their own accord.
    pub fn farewell(&self) -> Option<String> {
        let snapshot = self.guest.player.snapshot();
        let summary = snapshot.summary.as_ref().filter(|summary| summary.ending == Ending::Left)?;
        Some(format!("{} {}", summary.headline, wording::score(snapshot.view.as_ref()?)))
    }

    /// Whether the page has yet to learn that the match is over.
    pub fn owes_ending(&self) -> bool {
        let has_seen_end = self.guest.session.ending().is_some() && self.is_seen();
        !self.is_away() && !has_seen_end
    }

    /// Whether a page that is there has yet to get the review of the last game.
    pub const fn owes_review(&self) -> bool {
        !self.is_away() && self.reviewing.is_working()
    }

    pub fn note_presence(&mut self, now: Instant) {
        self.away_at = Some(now + AWAY_TIME);
    }

    /// The page has drawn the state with this tag.
    pub fn note_seen(&mut self, tag: &str) {
        self.seen_tag = tag.into();
    }

    /// Carries out an intent at once, so that the response can tell whether it was refused. One
    /// that comes while the guest is rejoining gets a 503, and the page sends it again.
    pub fn act(&mut self, form: &Form, turn: &mut Turn) -> Response {
        self.serve_guest(turn);
        if self.is_joining() {
            return Response::text(StatusCode::SERVICE_UNAVAILABLE, "The guest is rejoining.");
        }
        let intent = intent::parse(form, self.guest.player.snapshot().shape());
        let (Some(intent), Some(id), Some(revision)) =
            (intent, form.parse("id"), form.parse("revision"))
        else {
            return Response::text(StatusCode::BAD_REQUEST, "That is not something a page can do.");
        };
        if self.recent_intents.contains(&id) {
            return Response::empty();
        }
        let revision = if form.parse("seat") == Some(self.id) { revision } else { 0 };
        self.guest.player.handle_intent(intent, Stamp { revision, source: Source::Pointer });
        self.serve_guest(turn);
        if let Some(Entry { kind: Topic::Refusal, text }) = &self.guest.player.snapshot().notice {
            return Response::text(StatusCode::CONFLICT, text);
        }
        self.recent_intents.truncate(RECENT_INTENTS - 1);
        self.recent_intents.push_front(id);
        Response::empty()
    }

    pub fn serve(&mut self, turn: &mut Turn) {
        if self.away_at.take_if(|due| *due <= turn.now).is_some()
            && self.guest.session.is_connected()
        {
            turn.host.handle_disconnect(LinkError::Lost(Outage::PageAway), turn.now);
            self.state = None;
        }
        if !self.is_away() {
            self.serve_guest(turn);
            self.render();
            if self.is_seen() {
                self.guest.acknowledge_chat();
            }
        }
    }

    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let others = [self.guest.deadline(now), self.guest.player.deadline()];
        Some(others.into_iter().flatten().fold(self.away_at?, Instant::min))
    }

    fn is_seen(&self) -> bool {
        self.state.as_ref().is_some_and(|state| state.tag == self.seen_tag)
    }

    const fn is_joining(&self) -> bool {
        !self.guest.session.is_connected() && self.guest.session.ending().is_none()
    }

    fn serve_guest(&mut self, turn: &mut Turn) {
        self.guest.player.handle_timeout(turn.now);
        if let Some(peer) = self.guest.serve(turn.host, turn.registry, turn.now) {
            turn.peer = Some(peer);
        }
    }

    /// Joining is over within a few turns, and is not worth showing.
    fn render(&mut self) {
        let snapshot = self.guest.player.snapshot();
        let Some(view) = &snapshot.view else { return };
        if self.is_joining() {
            return;
        }
        if self.reviewing.follow(&view.game) || snapshot.revision != self.shown_revision {
            let review = self.reviewing.view(&view.game);
            let content = MatchView::new(snapshot, view, self.id, &self.host_note, review);
            self.state = Some(State::new("match", &content));
            self.shown_revision = snapshot.revision;
        }
    }
}
