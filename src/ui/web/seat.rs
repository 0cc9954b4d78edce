//! The guest's seat while a page has it.
//!
//! The guest's session and controller live here and not in the page, so pages can come and go:
//! whichever shows the key is sent the whole state.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use mio::Registry;
use mio::event::Event;

use super::intent;
use super::view::{self, Lobby};
use crate::game::Prompt;
use crate::net::http::{EventStreams, Exchange, Form, Response, Status};
use crate::net::{Endpoint, LocalGuest, Peer};
use crate::session::{LinkError, Session};
use crate::ui::controller::{Confirmation, Controller, Entry, Kind, Seen};

/// An open connection proves nothing, since a locked phone keeps it open. So the page is sent a
/// beat this often, and answers it.
pub const BEAT: Duration = Duration::from_secs(3);
/// A page that misses this many has been away for 30 seconds. Beats are counted, not seconds, so
/// that the time for which the host itself was stopped is not held against the page.
pub const BEATS_MISSED: u32 = 10;
/// How many intents are remembered, to know one that is sent again.
const RECENT_INTENTS: usize = 16;

/// What an endpoint is lent for one turn of the loop, and the link that it gives back.
pub struct Turn<'a> {
    pub host: &'a mut Session,
    pub registry: &'a Registry,
    pub now: Instant,
    pub link: Option<Box<dyn Peer>>,
}

impl Turn<'_> {
    pub fn serve(&mut self, guest: &mut LocalGuest<Controller>) {
        if let Some(link) = guest.serve(self.host, self.registry, self.now) {
            self.link = Some(link);
        }
    }
}

pub struct PageSeat {
    pub guest: LocalGuest<Controller>,
    /// Like a password, it is compared in constant time and never printed.
    key: String,
    streams: EventStreams,
    /// The controller's edition that the streams have.
    published: Option<u64>,
    presence: Presence,
    /// The controller's revision when the page went away, and what it was asking. Kept until the
    /// guest has rejoined.
    interrupted: Option<(u64, Asked)>,
    /// How many of the controller's revisions were spent on rejoining. The page's numbers leave
    /// them out, so that a move which set out before an outage is not stale after it.
    hidden_revisions: u64,
    recent_intents: VecDeque<u64>,
}

type Asked = (Option<Prompt>, Option<Confirmation>);

enum Presence {
    Here {
        next_beat: Instant,
        unanswered: u32,
    },
    /// The host has been told that the link is lost. The guest is not served until the page is
    /// back. Then it finds its link closed, and rejoins as a `tttc` does.
    Away,
}

impl PageSeat {
    pub fn new(guest: LocalGuest<Controller>, key: &str, now: Instant) -> Self {
        Self {
            guest,
            key: key.into(),
            streams: EventStreams::default(),
            published: None,
            presence: Presence::Here { next_beat: now + BEAT, unanswered: 0 },
            interrupted: None,
            hidden_revisions: 0,
            recent_intents: VecDeque::new(),
        }
    }

    pub fn has_key(&self, key: &str) -> bool {
        self.key == key
    }

    pub const fn is_away(&self) -> bool {
        matches!(self.presence, Presence::Away)
    }

    pub const fn has_ended(&self) -> bool {
        self.guest.session.ending().is_some()
    }

    /// A request has come with the key.
    pub fn note_presence(&mut self, now: Instant) {
        let next_beat = match self.presence {
            Presence::Here { next_beat, .. } => next_beat,
            Presence::Away => now + BEAT,
        };
        self.presence = Presence::Here { next_beat, unanswered: 0 };
    }

    pub fn subscribe(&mut self, exchange: Exchange) {
        self.streams.subscribe(exchange);
    }

    /// Carries out an intent at once, so that the response can tell whether it was refused. One
    /// that comes while the guest is rejoining gets a 503, and the page sends it again.
    pub fn act(&mut self, form: &Form, turn: &mut Turn) -> Response {
        self.serve_guest(turn);
        if self.is_shaking_hands() {
            return Response::text(Status::ServiceUnavailable, "The guest is rejoining.");
        }
        let intent = intent::parse(form, self.guest.player.snapshot().shape());
        let number = |name| form.get(name).parse::<u64>().ok();
        let (Some(intent), Some(id), Some(revision)) = (intent, number("id"), number("revision"))
        else {
            return Response::text(Status::BadRequest, "That is not something this page can do.");
        };
        if self.recent_intents.contains(&id) {
            return Response::text(Status::Ok, "");
        }
        let seen = Seen::Pointing(revision.saturating_add(self.hidden_revisions));
        self.guest.player.handle_intent(intent, seen);
        self.serve_guest(turn);
        if let Some(Entry { kind: Kind::Refusal, text }) = &self.guest.player.snapshot().notice {
            return Response::text(Status::Conflict, text);
        }
        self.recent_intents.truncate(RECENT_INTENTS - 1);
        self.recent_intents.push_front(id);
        Response::text(Status::Ok, "")
    }

    pub fn mark(&mut self, event: &Event) {
        self.guest.mark(event);
        self.streams.mark(event);
    }

    pub fn serve(&mut self, turn: &mut Turn, lobby: &Lobby) {
        self.beat(turn);
        if self.is_away() {
            return;
        }
        self.serve_guest(turn);
        let controller = &self.guest.player;
        let edition = Some(controller.edition());
        // A handshake is over within a few turns, and is not worth showing.
        if self.published != edition && !self.is_shaking_hands() {
            self.published = edition;
            let state = controller.snapshot();
            self.streams.publish(view::state(state, state.revision - self.hidden_revisions, lobby));
        }
        self.streams.flush();
    }

    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let Presence::Here { next_beat, .. } = self.presence else { return None };
        let others = [self.guest.deadline(now), self.streams.deadline(now)];
        Some(others.into_iter().flatten().fold(next_beat, Instant::min))
    }

    const fn is_shaking_hands(&self) -> bool {
        !self.guest.session.is_connected() && !self.has_ended()
    }

    fn asked(&self) -> (u64, Asked) {
        let state = self.guest.player.snapshot();
        (state.revision, (state.prompt, state.confirmation))
    }

    fn serve_guest(&mut self, turn: &mut Turn) {
        turn.serve(&mut self.guest);
        let (revision, asked) = self.asked();
        if self.guest.session.is_connected()
            && let Some((old_revision, old_asked)) = self.interrupted.take()
            && asked == old_asked
        {
            self.hidden_revisions += revision - old_revision;
        }
    }

    fn beat(&mut self, turn: &mut Turn) {
        match self.presence {
            Presence::Here { next_beat, .. } if turn.now < next_beat => {}
            Presence::Here { unanswered, .. } if unanswered < BEATS_MISSED => {
                self.streams.beat();
                self.presence =
                    Presence::Here { next_beat: turn.now + BEAT, unanswered: unanswered + 1 };
            }
            Presence::Here { .. } => {
                (self.presence, self.streams, self.published) =
                    (Presence::Away, EventStreams::default(), None);
                self.interrupted = Some(self.asked());
                let why = crate::session::Outage::PageAway;
                turn.host.handle_disconnect(LinkError::Lost(why), turn.now);
            }
            Presence::Away => {}
        }
    }
}
