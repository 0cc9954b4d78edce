//! The guest's way to the host: the first call, and every call after an outage.
//!
//! Calls are made in rounds, and a round tries each address in turn. The first call has one round.
//! After an outage rounds follow each other until the session gives up: the kernel repeats an
//! unanswered SYN at doubling intervals, so a single attempt would sleep through the network's
//! return.

mod attempt;
mod diagnosis;
mod resolver;
mod roaming;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::mem;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use log::info;
use mio::event::Event;
use mio::{Registry, Waker};

use super::endpoint::Endpoint;
use super::link::Link;
use super::peer::Peer;
use super::target::Machine;
use crate::proto::Credentials;
use crate::session::{ConnectError, HANDSHAKE_TIME, LinkError, Outage, Session};
use attempt::Attempt;
use resolver::Resolver;
pub use resolver::{Lookup, look_up};
use roaming::Roaming;

/// How long an attempt has before the next one starts beside it.
const INTERVAL: Duration = Duration::from_millis(250);
/// Beyond this the oldest attempt is dropped. It has had four seconds, enough for any path.
const MAX_ATTEMPTS: usize = 16;
/// The first call's time. It ends just before the session's, so that the error can name the cause.
const PATIENCE: Duration = HANDSHAKE_TIME.saturating_sub(Duration::from_millis(200));

pub struct Dialer {
    credentials: Credentials,
    lan: bool,
    /// When the first call fails, if it has not been answered.
    give_up: Instant,
    /// Present until the host's name has been looked up.
    resolver: Option<Resolver>,
    /// The rest of this round.
    untried: VecDeque<SocketAddr>,
    /// Oldest first.
    attempts: VecDeque<Attempt>,
    /// `None` before the first attempt, and while this end is seated.
    next_attempt: Option<Instant>,
    /// The most telling error of this round.
    error: Option<ConnectError>,
    /// Where the latest link leads.
    linked_to: Option<SocketAddr>,
    /// Where this end was last seated.
    host: Option<SocketAddr>,
    roaming: Option<Roaming>,
}

impl Dialer {
    /// Dials `machine`, or without one this machine. `lan` allows discovery.
    pub fn new(
        machine: Option<&Machine>,
        port: u16,
        lan: bool,
        credentials: Credentials,
        waker: &Arc<Waker>,
    ) -> Self {
        let now = Instant::now();
        let mut dialer = Self {
            credentials,
            lan,
            give_up: now + PATIENCE,
            resolver: None,
            untried: VecDeque::new(),
            attempts: VecDeque::new(),
            next_attempt: None,
            error: None,
            linked_to: None,
            host: None,
            roaming: None,
        };
        match machine {
            Some(Machine::Name(name)) => match diagnosis::of_name(name) {
                None => dialer.resolver = Some(Resolver::new(name, port, lan, waker, now)),
                error => dialer.error = error,
            },
            Some(Machine::Address(ip)) => match ip.with_port(port) {
                Ok(address) => dialer.untried.push_back(address),
                Err(why) => dialer.error = Some(ConnectError::BadAddress(why.to_string())),
            },
            None => {
                dialer.untried.push_back((Ipv4Addr::LOCALHOST, port).into());
                dialer.untried.push_back((Ipv6Addr::LOCALHOST, port).into());
            }
        }
        dialer
    }

    /// Returns a link once an attempt has connected, and an error once a whole round has failed.
    fn dial(&mut self, registry: &Registry, now: Instant) -> Result<Option<Link>, ConnectError> {
        if let Some(resolver) = &mut self.resolver {
            let Some(found) = resolver.resolve(registry, now)? else { return Ok(None) };
            self.untried = found.into();
            self.resolver = None;
        }
        if let Some(link) = self.check_attempts(registry, now) {
            return Ok(Some(link));
        }
        self.start_attempts(registry, now);
        if self.attempts.is_empty()
            && let Some(error) = self.error.take()
        {
            return Err(error);
        }
        Ok(None)
    }

    fn check_attempts(&mut self, registry: &Registry, now: Instant) -> Option<Link> {
        for attempt in mem::take(&mut self.attempts) {
            let address = attempt.address;
            let elapsed = now - attempt.began;
            let own_ip = attempt.own_ip();
            let result = match attempt.is_connected() {
                Ok(false) if self.host.is_none() && self.give_up <= now => {
                    Err(ErrorKind::TimedOut.into())
                }
                Ok(false) => {
                    self.attempts.push_back(attempt);
                    continue;
                }
                Ok(true) => attempt.into_link(&self.credentials, registry),
                Err(error) => Err(error),
            };
            match result {
                Ok(link) => {
                    self.attempts.clear();
                    self.error = None;
                    self.linked_to = Some(address);
                    self.roaming = match own_ip {
                        Ok(ip) if !ip.is_loopback() => Some(Roaming::new(ip, self.lan, registry)),
                        _ => None,
                    };
                    return Some(link);
                }
                Err(error) => {
                    // Older attempts at this address have their answer too.
                    self.attempts.retain(|older| older.address != address);
                    self.note_failure(&error, address, elapsed);
                }
            }
        }
        None
    }

    /// After an outage, a round tries the host's last address and any new ones.
    fn start_round(&mut self, session: &Session, registry: &Registry, now: Instant) {
        let (Some(host), Some(view)) = (self.host, session.view()) else { return };
        if self.untried.is_empty() && self.is_due(now) {
            if let Some(roaming) = &mut self.roaming {
                self.untried = roaming.find_host(view.id, registry, now).into();
            }
            if !self.untried.contains(&host) {
                self.untried.push_back(host);
            }
        }
    }

    fn start_attempts(&mut self, registry: &Registry, now: Instant) {
        while (self.attempts.is_empty() || self.is_due(now))
            && let Some(address) = self.untried.pop_front()
        {
            self.next_attempt = Some(now + INTERVAL);
            if self.attempts.len() == MAX_ATTEMPTS {
                self.attempts.pop_front();
            }
            match Attempt::start(address, registry, now) {
                Ok(attempt) => self.attempts.push_back(attempt),
                Err(error) => self.note_failure(&error, address, Duration::ZERO),
            }
        }
    }

    fn is_due(&self, now: Instant) -> bool {
        self.next_attempt.is_none_or(|due| due <= now)
    }

    fn note_failure(&mut self, error: &io::Error, address: SocketAddr, elapsed: Duration) {
        info!("could not connect to {address}: {error}");
        let new = diagnosis::of_call(error, address, elapsed);
        self.error = self.error.take().into_iter().chain([new]).max_by_key(diagnosis::progress);
    }
}

impl Endpoint for Dialer {
    /// Attempts are few and brief, so they need no marks: each turn looks at all of them.
    fn mark(&mut self, event: &Event) {
        if let Some(roaming) = &mut self.roaming {
            roaming.mark(event);
        }
    }

    fn serve(
        &mut self,
        session: &mut Session,
        registry: &Registry,
        now: Instant,
    ) -> Option<Box<dyn Peer>> {
        // A first link can be seated and broken within one turn, and so never be seen connected.
        if session.is_connected() || (self.host.is_none() && session.view().is_some()) {
            self.host = self.linked_to;
        }
        if session.is_connected() {
            self.untried.clear();
            self.next_attempt = None;
            if self.roaming.as_mut().is_some_and(Roaming::poll_address_lost) {
                session.handle_disconnect(LinkError::Lost(Outage::NewAddress), now);
                self.next_attempt = Some(now);
            }
            return None;
        }
        let mut link = None;
        if session.wants_connection() {
            self.start_round(session, registry, now);
            match self.dial(registry, now) {
                Ok(connected) => link = connected,
                Err(error) => session.handle_connect_error(error, now),
            }
        }
        if link.is_some() {
            session.handle_connect(now);
        }
        // The timer runs on through a handshake, which may fail after this turn's call.
        if self.resolver.is_none() && self.is_due(now) {
            self.next_attempt = Some(now + INTERVAL);
        }
        Some(Box::new(link?))
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        match &self.resolver {
            Some(resolver) => Some(resolver.deadline()),
            None if self.host.is_some() => self.next_attempt,
            None if self.attempts.is_empty() => Some(self.next_attempt.unwrap_or(now)),
            None => Some(self.next_attempt.unwrap_or(now).min(self.give_up)),
        }
    }
}
