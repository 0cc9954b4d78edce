//! The browser's way in: an endpoint that wraps the listener and answers its HTTP.
//!
//! The page knows no rule. It draws the snapshots of a controller that runs here, in a
//! [`seat::PageSeat`], and posts intents back.

mod files;
mod intent;
mod join;
mod json;
mod link;
mod seat;
mod site;
mod view;

use std::time::Instant;

use mio::Registry;
use mio::event::Event;

use crate::net::{Arrivals, Endpoint, Listener, Peer};
use crate::session::Session;
pub use link::{UrlError, new_code, parse_url};
use seat::Turn;
use site::Answer;
pub use site::Site;
pub use view::Lobby;

/// The ports above 1023 that browsers will not connect to.
pub const BLOCKED_PORTS: [u16; 19] = [
    1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566, 6665, 6666, 6667, 6668, 6669,
    6679, 6697, 10080,
];

pub struct Web {
    pub listener: Listener,
    pub site: Site,
    pub http: crate::net::http::Server,
}

impl Endpoint for Web {
    fn mark(&mut self, event: &Event) {
        self.listener.mark(event);
        self.http.mark(event);
        if let Some(seat) = &mut self.site.seat {
            seat.mark(event);
        }
    }

    fn serve(
        &mut self,
        host: &mut Session,
        registry: &Registry,
        now: Instant,
    ) -> Option<Box<dyn Peer>> {
        let Arrivals { guest: link, http } = self.listener.serve_callers(host, registry, now);
        for (stream, from) in http {
            self.http.adopt(stream.socket, from.ip(), now);
        }
        if link.is_some() {
            self.site.seat = None;
        }
        let mut turn = Turn { host, registry, now, link };
        for exchange in self.http.serve(now) {
            match self.site.answer(&exchange.request, exchange.from, &mut turn) {
                Answer::Respond(response) => self.http.respond(exchange, &response, now),
                Answer::Stream(seat) => seat.subscribe(exchange),
            }
        }
        self.site.serve(&mut turn);
        turn.link
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        let seat = self.site.seat.as_ref().and_then(|seat| seat.deadline(now));
        self.listener.deadline(now).into_iter().chain(seat).chain(self.http.deadline(now)).min()
    }

    /// The host's goodbye has yet to cross the socket pair, and go on to the page.
    fn is_lingering(&self) -> bool {
        self.site.seat.as_ref().is_some_and(|seat| !seat.is_away())
    }
}
