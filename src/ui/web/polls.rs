//! Long polls: requests for the state, which are held until it differs from the one that they have.
//!
//! Each response is complete and short, so it passes through any proxy. Nothing is queued for a
//! page, so one that stalls skips to the newest state.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hasher};
use std::mem;
use std::time::{Duration, Instant};

use http::StatusCode;
use mio::event::Event;
use serde::Serialize;

use super::http::{Exchange, Response, Server};
use super::secret::Secret;

/// An idle page asks five times a minute. No proxy gives up this soon.
pub const HOLD: Duration = Duration::from_secs(12);
/// A browser opens six connections to a host at most, and needs some for its other requests.
pub const MAX_TABS: usize = 4;
pub const MAX_POLLS: usize = 64;

/// What a page draws, as JSON, with a tag that changes whenever it does.
#[derive(Clone)]
pub struct State {
    pub tag: String,
    json: String,
}

impl State {
    /// The JSON is an object whose one member is called `kind`.
    pub fn new(kind: &str, content: &impl Serialize) -> Self {
        let content = serde_json::to_string(content).expect("strings and numbers always serialize");
        let mut hasher = DefaultHasher::new();
        hasher.write(content.as_bytes());
        let tag = format!("{:x}", hasher.finish());
        Self { json: format!(r#"{{"tag":"{tag}","state":{{"{kind}":{content}}}}}"#), tag }
    }

    pub fn response(&self) -> Response {
        Response::new("application/json", &self.json)
    }
}

pub struct Poll {
    pub exchange: Exchange,
    pub secret: Secret,
    /// The tag of the state that the page has.
    pub after: String,
    pub since: Instant,
}

#[derive(Default)]
pub struct Polls {
    /// Oldest first.
    waiting: VecDeque<Poll>,
}

impl Polls {
    /// Past a limit the oldest poll makes room, but never the `seated` page's for a stranger's.
    pub fn hold(&mut self, poll: Poll, seated: Option<Secret>, server: &mut Server, now: Instant) {
        let is_same_browser = |other: &Poll| other.secret == poll.secret;
        let (oldest, limit) =
            if self.waiting.iter().filter(|other| is_same_browser(other)).count() == MAX_TABS {
                (self.waiting.iter().position(is_same_browser), "Four tabs of one browser")
            } else if self.waiting.len() == MAX_POLLS {
                (self.waiting.iter().position(|other| Some(other.secret) != seated), "64 pages")
            } else {
                (None, "")
            };
        if let Some(displaced) = oldest.and_then(|index| self.waiting.remove(index)) {
            let why = format!("{limit} can follow this game at once.");
            let refusal = Response::text(StatusCode::TOO_MANY_REQUESTS, why);
            server.respond(displaced.exchange, &refusal, now);
        }
        self.waiting.push_back(poll);
    }

    pub fn mark(&mut self, event: &Event) {
        for poll in &mut self.waiting {
            poll.exchange.stream.mark(event);
        }
    }

    /// Drops the polls whose pages have hung up, and returns whose they were.
    pub fn drop_closed(&mut self) -> Vec<Secret> {
        let mut closed = Vec::new();
        self.waiting.retain_mut(|poll| {
            let is_open = poll.exchange.stream.discard().is_ok();
            closed.extend((!is_open).then_some(poll.secret));
            is_open
        });
        closed
    }

    /// Answers the polls that have news, and those that have been held for long enough. A page
    /// has no state for the few turns that it takes to seat it.
    pub fn answer<'a>(
        &mut self,
        state_for: impl Fn(Secret) -> Option<Cow<'a, State>>,
        server: &mut Server,
        now: Instant,
    ) {
        for poll in mem::take(&mut self.waiting) {
            match state_for(poll.secret) {
                Some(state) if state.tag != poll.after || now >= poll.since + HOLD => {
                    server.respond(poll.exchange, &state.response(), now);
                }
                _ => self.waiting.push_back(poll),
            }
        }
    }

    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let due =
            |poll: &Poll| if poll.exchange.stream.is_readable() { now } else { poll.since + HOLD };
        self.waiting.iter().map(due).min()
    }
}
