//! Calls again and again at the address that has worked before. The session says when to stop.
//!
//! The kernel repeats an unanswered SYN at doubling intervals, so one attempt would sleep through the
//! network's return. Fresh ones are started instead, and a few older ones kept for a slow path.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use mio::Registry;

use super::attempt::Attempt;
use super::link::Link;
use crate::session::ConnectError;

const INTERVAL: Duration = Duration::from_millis(500);
const MAX_ATTEMPTS: usize = 8;

pub struct Redialer {
    address: SocketAddr,
    /// Oldest first.
    attempts: VecDeque<Attempt>,
    next_attempt: Option<Instant>,
    dialing: bool,
}

impl Redialer {
    pub const fn new(address: SocketAddr) -> Self {
        Self { address, attempts: VecDeque::new(), next_attempt: None, dialing: false }
    }

    /// An error is that of one attempt, and others may follow.
    pub fn dial(
        &mut self,
        registry: &Registry,
        now: Instant,
    ) -> Result<Option<Link>, ConnectError> {
        self.dialing = true;
        self.advance(registry, now).map_err(|error| match error.kind() {
            ErrorKind::ConnectionRefused | ErrorKind::ConnectionReset => ConnectError::Refused,
            _ => ConnectError::Unreachable(error.to_string()),
        })
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.next_attempt.filter(|_| self.dialing)
    }

    fn advance(&mut self, registry: &Registry, now: Instant) -> io::Result<Option<Link>> {
        let mut failure = None;
        for attempt in std::mem::take(&mut self.attempts) {
            match attempt.is_connected() {
                Ok(false) => self.attempts.push_back(attempt),
                Ok(true) => {
                    self.attempts.clear();
                    let link = attempt.into_link(registry)?;
                    self.dialing = false;
                    return Ok(Some(link));
                }
                Err(error) => failure = Some(error),
            }
        }
        if self.next_attempt.is_none_or(|due| due <= now) {
            self.next_attempt = Some(now + INTERVAL);
            if self.attempts.len() == MAX_ATTEMPTS {
                self.attempts.pop_front();
            }
            self.attempts.push_back(Attempt::start(self.address, registry, now)?);
        }
        failure.map_or(Ok(None), Err)
    }
}
