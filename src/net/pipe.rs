//! The peer within this process: messages in memory, with no bytes and no cipher.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use mio::event::Event;

use super::peer::Peer;
use crate::proto::{Message, Received};
use crate::session::LinkError;

/// With this many messages unread, the sender is congested.
const CONGESTED: usize = 64;

/// One end. Both are served by the same loop, so a message needs no event: an end that has one
/// unread is readable, which is a deadline that is due now.
pub struct Pipe {
    incoming: Arc<Mutex<Queue>>,
    outgoing: Arc<Mutex<Queue>>,
}

#[derive(Default)]
struct Queue {
    messages: VecDeque<Message>,
    /// The sender has closed its end, or dropped it.
    ended: bool,
}

impl Pipe {
    pub fn pair() -> (Self, Self) {
        let near = Self { incoming: Arc::default(), outgoing: Arc::default() };
        let far = Self { incoming: near.outgoing.clone(), outgoing: near.incoming.clone() };
        (near, far)
    }
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Peer for Pipe {
    fn mark(&mut self, _: &Event) {}

    fn is_readable(&self) -> bool {
        let incoming = lock(&self.incoming);
        incoming.ended || !incoming.messages.is_empty()
    }

    fn has_hung_up(&self) -> bool {
        lock(&self.incoming).ended
    }

    fn receive(&mut self) {}

    fn poll_received(&mut self) -> Option<Result<Received, LinkError>> {
        if lock(&self.outgoing).ended {
            return None;
        }
        let mut incoming = lock(&self.incoming);
        match incoming.messages.pop_front() {
            Some(message) => Some(Ok(Received::Message(message))),
            None => incoming.ended.then_some(Err(LinkError::Closed)),
        }
    }

    fn send(&mut self, message: &Message) {
        lock(&self.outgoing).messages.push_back(message.clone());
    }

    fn flush(&mut self) {}

    fn is_congested(&self) -> bool {
        lock(&self.outgoing).messages.len() >= CONGESTED
    }

    fn close(&mut self, _: Instant) {
        lock(&self.outgoing).ended = true;
    }

    fn is_closed(&self, _: Instant) -> bool {
        lock(&self.outgoing).ended
    }

    fn deadline(&self) -> Option<Instant> {
        None
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        lock(&self.outgoing).ended = true;
    }
}
