//! The guest's way to the host: looks up its name, and tries each of its addresses.

use std::collections::VecDeque;
use std::io;
use std::mem;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use log::info;
use mio::event::Event;
use mio::{Registry, Waker};

use super::attempt::Attempt;
use super::diagnosis::{self, progress};
use super::endpoint::Endpoint;
use super::link::Link;
use super::redialer::Redialer;
use super::resolver::Resolver;
use super::target::Machine;
use crate::session::{ConnectError, Session};

/// How long an address has before the next is tried as well. One that swallows packets must not use
/// up all the time there is.
const HEAD_START: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Dialer {
    resolver: Option<Resolver>,
    untried: VecDeque<SocketAddr>,
    attempts: Vec<Attempt>,
    next_attempt: Option<Instant>,
    /// The most telling error so far.
    error: Option<ConnectError>,
    /// Takes over once an address has worked.
    redialer: Option<Redialer>,
}

impl Dialer {
    /// Dials `machine`, or without one this machine. `lan` allows discovery.
    pub fn new(
        machine: Option<&Machine>,
        port: u16,
        lan: bool,
        waker: &Arc<Waker>,
    ) -> io::Result<Self> {
        let mut dialer = Self::default();
        match machine {
            Some(Machine::Name(name)) => match diagnosis::of_name(name) {
                None => dialer.resolver = Some(Resolver::new(name, port, lan, waker)?),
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
        Ok(dialer)
    }

    /// Gives the link if an attempt has connected, and lets go of those that have failed.
    fn check_attempts(&mut self, registry: &Registry, now: Instant) -> Option<Link> {
        for attempt in mem::take(&mut self.attempts) {
            let (address, elapsed) = (attempt.address, now - attempt.began);
            match attempt.is_connected() {
                Ok(false) => self.attempts.push(attempt),
                Ok(true) => match attempt.into_link(registry) {
                    Ok(link) => {
                        *self = Self { redialer: Some(Redialer::new(address)), ..Self::default() };
                        return Some(link);
                    }
                    Err(error) => self.note(&error, address, elapsed),
                },
                Err(error) => self.note(&error, address, elapsed),
            }
        }
        None
    }

    fn start_attempts(&mut self, registry: &Registry, now: Instant) {
        while (self.attempts.is_empty() || self.next_attempt.is_some_and(|due| due <= now))
            && let Some(address) = self.untried.pop_front()
        {
            match Attempt::start(address, registry, now) {
                Ok(attempt) => {
                    self.attempts.push(attempt);
                    self.next_attempt = Some(now + HEAD_START);
                }
                Err(error) => self.note(&error, address, Duration::ZERO),
            }
        }
    }

    fn note(&mut self, error: &io::Error, address: SocketAddr, elapsed: Duration) {
        info!("could not connect to {address}: {error}");
        let error = diagnosis::of_call(error, address, elapsed);
        if self.error.as_ref().is_none_or(|old| progress(old) < progress(&error)) {
            self.error = Some(error);
        }
    }

    fn dial(&mut self, registry: &Registry, now: Instant) -> Result<Option<Link>, ConnectError> {
        if let Some(redialer) = &mut self.redialer {
            return redialer.dial(registry, now);
        }
        if let Some(resolver) = &mut self.resolver {
            let Some(found) = resolver.resolve(registry, now)? else { return Ok(None) };
            (self.resolver, self.untried) = (None, found.into());
        }
        if let Some(link) = self.check_attempts(registry, now) {
            return Ok(Some(link));
        }
        self.start_attempts(registry, now);
        if self.attempts.is_empty() {
            return Err(self.error.take().unwrap_or(ConnectError::UnknownName { searched: false }));
        }
        Ok(None)
    }
}

impl Endpoint for Dialer {
    /// Attempts are few and brief, so each turn simply looks at all of them.
    fn mark(&mut self, _: &Event) {}

    fn serve(&mut self, session: &mut Session, registry: &Registry, now: Instant) -> Option<Link> {
        if !session.wants_connection() {
            return None;
        }
        match self.dial(registry, now) {
            Ok(None) => {}
            Ok(Some(link)) => {
                session.handle_connect(now);
                return Some(link);
            }
            Err(error) => {
                self.resolver = None;
                session.handle_connect_error(error, now);
            }
        }
        None
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        if let Some(resolver) = &self.resolver {
            return Some(resolver.deadline());
        }
        let next_address = (!self.untried.is_empty()).then(|| self.next_attempt.unwrap_or(now));
        self.redialer.as_ref().map_or(next_address, Redialer::deadline)
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use mio::{Events, Poll};
    use socket2::{Domain, Socket, Type};

    use super::*;

    #[test]
    fn an_address_that_refuses_or_stays_silent_does_not_keep_the_next_from_being_tried() {
        let bound = || {
            let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
            socket.bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
            let address = socket.local_addr().unwrap().as_socket().unwrap();
            (socket, address)
        };
        let (refusing, silent) = (bound(), bound());
        // A listener whose queue is full drops what else comes.
        silent.0.listen(0).unwrap();
        let _queued = std::net::TcpStream::connect(silent.1).unwrap();
        let good = TcpListener::bind("127.0.0.1:0").unwrap();

        let untried = [refusing.1, silent.1, good.local_addr().unwrap()].into();
        let mut dialer = Dialer { untried, ..Dialer::default() };
        let mut poll = Poll::new().unwrap();
        while dialer.dial(poll.registry(), Instant::now()).unwrap().is_none() {
            let timeout = dialer.deadline(Instant::now()).map(|due| due - Instant::now());
            poll.poll(&mut Events::with_capacity(4), timeout).unwrap();
        }
        good.set_nonblocking(true).unwrap();
        assert!(good.accept().is_ok());
    }
}
