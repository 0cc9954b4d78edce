//! The browser's way in: an endpoint that wraps the listener and answers its HTTP.
//!
//! The page knows no rule. It draws the snapshots of a controller that runs here, in a
//! [`PageSeat`], and posts intents back.

mod files;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod http;
mod intent;
mod link;
mod lobby;
mod origin;
mod polls;
mod review;
mod seat;
mod secret;
mod site;
#[cfg(test)]
mod tests;
mod view;

use std::time::{Duration, Instant};

use mio::Registry;
use mio::event::Event;

pub use link::{new_code, parse_url};
pub use lobby::{Computer, Lobby};
pub use origin::OwnNames;
use seat::{PageSeat, Turn};
pub use site::Site;

use crate::net::{Arrivals, Endpoint, Listener, Peer};
use crate::session::{Ending, Session};

/// The ports above 1023 that browsers will not connect to.
pub const BLOCKED_PORTS: [u16; 19] = [
    1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566, 6665, 6666, 6667, 6668, 6669,
    6679, 6697, 10080,
];

/// How long a host that has ended waits for its page to fetch the last state.
const GOODBYE_TIME: Duration = Duration::from_secs(1);
/// How long it goes on with the review of the last game, unless it was interrupted.
const REVIEW_TIME: Duration = Duration::from_secs(5);

pub struct Web {
    listener: Listener,
    site: Site,
    ended_at: Option<Instant>,
    /// When the page's last state was ready: at the host's end, or at the end of the review.
    last_state_at: Option<Instant>,
    /// While the page is still owed something after the host's end: when to give up on it.
    lingers_until: Option<Instant>,
}

impl Web {
    pub const fn new(listener: Listener, site: Site) -> Self {
        Self { listener, site, ended_at: None, last_state_at: None, lingers_until: None }
    }

    fn linger(&mut self, ending: &Ending, now: Instant) -> Option<Instant> {
        let ended_at = *self.ended_at.get_or_insert(now);
        let seat = self.site.seat.as_ref()?;
        let until = if seat.owes_review() && *ending == Ending::Left {
            ended_at + REVIEW_TIME
        } else if seat.owes_ending() {
            *self.last_state_at.get_or_insert(now) + GOODBYE_TIME
        } else {
            return None;
        };
        (now < until).then_some(until)
    }
}

impl Endpoint for Web {
    fn mark(&mut self, event: &Event) {
        self.listener.mark(event);
        self.site.mark(event);
    }

    fn serve(
        &mut self,
        host: &mut Session,
        registry: &Registry,
        now: Instant,
    ) -> Option<Box<dyn Peer>> {
        let Arrivals { guest, http } = self.listener.serve_callers(host, registry, now);
        if guest.is_some() {
            self.site.seat = None;
        }
        for (stream, from) in http {
            self.site.server.adopt(stream, from.ip(), now);
        }
        let mut turn = Turn { host, registry, now, guesses: self.listener.guesses(), peer: guest };
        self.site.serve(&mut turn);
        let peer = turn.peer;
        self.lingers_until = host.ending().and_then(|ending| self.linger(ending, now));
        peer
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        let deadlines = [self.listener.deadline(now), self.site.deadline(now), self.lingers_until];
        deadlines.into_iter().flatten().min()
    }

    fn is_lingering(&self) -> bool {
        match self.ended_at {
            Some(_) => self.lingers_until.is_some(),
            // The session ended after this was last served. Its goodbye brings another turn.
            None => self.site.seat.as_ref().is_some_and(PageSeat::is_playing),
        }
    }
}
