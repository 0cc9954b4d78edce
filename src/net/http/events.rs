//! Server-Sent Events, for a state of which only the newest version matters.
//!
//! Nothing is queued. A stream that is still sending one version skips those that come meanwhile,
//! and then gets the newest, so a reader that stalls costs one version's memory and no time.

use std::collections::VecDeque;
use std::io;
use std::time::Instant;

use mio::event::Event;

use super::response::{Status, head};
use super::server::Exchange;
use super::socket::Socket;

/// A browser opens six connections to a host at most, and needs some of them for its requests.
pub(super) const MAX_STREAMS: usize = 4;

/// One event, as it goes on the wire. `data` is a single line.
pub fn event(name: &str, data: &str) -> String {
    format!("event: {name}\ndata: {data}\n\n")
}

#[derive(Default)]
pub struct EventStreams {
    /// Oldest first.
    streams: VecDeque<Stream>,
    newest: String,
}

struct Stream {
    socket: Socket,
    /// Whether `newest` has yet to be sent.
    behind: bool,
}

impl EventStreams {
    /// Answers with a stream. If there are too many, the oldest is told `displaced`, and closed.
    pub fn subscribe(&mut self, Exchange { mut socket, .. }: Exchange) {
        if self.streams.len() == MAX_STREAMS
            && let Some(mut oldest) = self.streams.pop_front()
        {
            oldest.socket.unsent.extend(event("displaced", "").as_bytes());
            // It is closed whether or not that could be sent.
            let _ = oldest.socket.flush();
        }
        socket.unsent = head(Status::Ok, "text/event-stream", "").into_bytes();
        self.streams.push_back(Stream { socket, behind: true });
    }

    /// Replaces the state. It goes out with the next [`EventStreams::flush`].
    pub fn publish(&mut self, event: String) {
        if event != self.newest {
            self.newest = event;
            for stream in &mut self.streams {
                stream.behind = true;
            }
        }
    }

    /// Sends the event `beat` to the streams that have nothing else to send.
    pub fn beat(&mut self) {
        for stream in &mut self.streams {
            if stream.socket.unsent.is_empty() {
                stream.socket.unsent = event("beat", "").into_bytes();
            }
        }
    }

    pub fn mark(&mut self, event: &Event) {
        for stream in &mut self.streams {
            stream.socket.mark(event);
        }
    }

    /// Sends what can be sent without blocking, and drops the streams that have ended.
    pub fn flush(&mut self) {
        self.streams.retain_mut(|stream| stream.flush(&self.newest).is_ok());
    }

    /// When to flush again even if the poll reports nothing.
    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        self.streams.iter().any(|stream| stream.socket.readable).then_some(now)
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.streams.is_empty()
    }
}

impl Stream {
    fn flush(&mut self, newest: &str) -> io::Result<()> {
        self.socket.flush()?;
        if self.behind && self.socket.unsent.is_empty() {
            self.behind = false;
            self.socket.unsent.extend(newest.as_bytes());
            self.socket.flush()?;
        }
        self.socket.discard()
    }
}
