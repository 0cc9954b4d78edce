//! The host's listener, and its callers.
//!
//! It stays open during the game, so that the guest can come back, and so that a third player is
//! told that the seat is taken.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::mem;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::{Duration, Instant};

use log::info;
use mio::event::Event;
use mio::net::TcpListener;
use mio::{Interest, Registry};
use rustix::event::PollFlags;
use socket2::{Domain, Socket, Type};

use super::caller::{Caller, Door, Outcome};
use super::endpoint::Endpoint;
use super::peer::Peer;
use super::stream::Stream;
use crate::proto::Credentials;
use crate::session::{Guesses, Session};
use crate::sys::{is_ready, token_of};

const MAX_CALLERS: usize = 64;
const BACKLOG: i32 = 1024;
/// How soon to accept again when that failed and there was no caller to make room.
const RETRY: Duration = Duration::from_millis(250);
/// The answer to any HTTP request when there is no page. It ends with the connection.
const HOW_TO_JOIN: &str = "HTTP/1.1 200 OK\r\n\
    Content-Type: text/plain; charset=utf-8\r\n\
    Connection: close\r\n\r\n\
    This is a game of tic-tac-toe, to be joined from a terminal.\n\
    Run tttc, followed by the address that you gave your browser.\n\
    To play from a browser instead, ask the host to run ttts --web.\n";

/// A socket that has its port but refuses connections still.
pub struct Bound(Socket);

impl Bound {
    /// Binds every address there is: IPv4 and IPv6, or IPv4 on a machine with no IPv6.
    pub fn everywhere(port: u16) -> io::Result<Self> {
        Self::bind((Ipv6Addr::UNSPECIFIED, port).into(), false).or_else(|error| {
            match error.kind() {
                ErrorKind::AddrInUse => Err(error),
                _ => Self::at((Ipv4Addr::UNSPECIFIED, port).into()),
            }
        })
    }

    pub fn at(local: SocketAddr) -> io::Result<Self> {
        Self::bind(local, true)
    }

    /// Without `one_family`, the IPv6 wildcard takes IPv4 calls too.
    fn bind(local: SocketAddr, one_family: bool) -> io::Result<Self> {
        let socket = Socket::new(Domain::for_address(local), Type::STREAM.nonblocking(), None)?;
        if local.is_ipv6() {
            socket.set_only_v6(one_family)?;
        }
        // Without this the last game's connection would hold the port for a minute.
        socket.set_reuse_address(true)?;
        socket.bind(&local.into())?;
        Ok(Self(socket))
    }

    pub fn port(&self) -> io::Result<u16> {
        let local = self.0.local_addr()?.as_socket();
        local.map(|local| local.port()).ok_or_else(|| ErrorKind::AddrNotAvailable.into())
    }

    pub fn listen(self, credentials: Credentials, registry: &Registry) -> io::Result<Listener> {
        self.0.listen(BACKLOG)?;
        let token = token_of(&self.0);
        let mut socket = TcpListener::from_std(self.0.into());
        registry.register(&mut socket, token, Interest::READABLE)?;
        info!("listening on {}", socket.local_addr()?);
        let door = Door { credentials, guesses: Guesses::default() };
        Ok(Listener { socket, readable: false, retry_at: None, door, callers: VecDeque::new() })
    }
}

pub struct Listener {
    socket: TcpListener,
    readable: bool,
    /// `accept` has failed with a connection still queued, of which no new event will tell.
    retry_at: Option<Instant>,
    door: Door,
    /// Oldest first.
    callers: VecDeque<Caller>,
}

/// What one turn of a [`Listener`] brought.
#[derive(Default)]
pub struct Arrivals {
    /// The caller that the session has seated.
    pub guest: Option<Box<dyn Peer>>,
    /// The callers that speak HTTP, with nothing read from them yet.
    pub http: Vec<(Stream, SocketAddr)>,
}

impl Endpoint for Listener {
    fn mark(&mut self, event: &Event) {
        self.readable |= event.token() == token_of(&self.socket);
        for caller in &mut self.callers {
            caller.mark(event);
        }
    }

    fn serve(
        &mut self,
        session: &mut Session,
        registry: &Registry,
        now: Instant,
    ) -> Option<Box<dyn Peer>> {
        let Arrivals { guest, http } = self.serve_callers(session, registry, now);
        for (mut stream, from) in http {
            stream.queue(HOW_TO_JOIN.as_bytes());
            if let Outcome::Waiting(caller) = Caller::closing(stream, from, now) {
                self.add(caller);
            }
        }
        guest
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        let callers = self.callers.iter().map(|caller| caller.deadline(now));
        callers.chain(self.readable.then_some(now)).chain(self.retry_at).min()
    }
}

impl Listener {
    /// All of [`Endpoint::serve`] but answering HTTP, for an endpoint that has a page to serve.
    pub fn serve_callers(
        &mut self,
        session: &mut Session,
        registry: &Registry,
        now: Instant,
    ) -> Arrivals {
        let mut arrivals = Arrivals::default();
        // One step of one handshake is the callers' share of a turn, so that a flood of them cannot
        // stall a game. The oldest caller goes first, and a new one is accepted only after them.
        let mut has_stepped = false;
        for caller in mem::take(&mut self.callers) {
            if now < caller.deadline(now) || (has_stepped && caller.is_opening()) {
                self.callers.push_back(caller);
                continue;
            }
            has_stepped |= caller.is_opening();
            match caller.serve(&mut self.door, session, now) {
                Outcome::Waiting(caller) => self.callers.push_back(caller),
                Outcome::Seated(link) => arrivals.guest = Some(link),
                Outcome::Http(stream, from) => arrivals.http.push((stream, from)),
                Outcome::Dropped => {}
            }
        }
        if !has_stepped {
            self.accept(registry, now);
        }
        arrivals
    }

    /// The limit on wrong passwords, which a page's link codes share.
    pub const fn guesses(&mut self) -> &mut Guesses {
        &mut self.door.guesses
    }

    fn accept(&mut self, registry: &Registry, now: Instant) {
        self.readable |= self.retry_at.take_if(|due| *due <= now).is_some();
        if !self.readable {
            return;
        }
        match self.socket.accept() {
            Ok((socket, from)) => {
                info!("connection from {from}");
                match Stream::new(socket, registry) {
                    Ok(stream) => self.add(Caller::new(stream, from, now)),
                    Err(error) => info!("dropping {from}: {error}"),
                }
            }
            // Out of descriptors, `accept` fails even when nobody is waiting.
            Err(_) if !is_ready(&self.socket, PollFlags::IN) => self.readable = false,
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(error) => {
                info!("cannot accept ({error}); dropping the oldest caller");
                if self.callers.pop_front().is_none() {
                    self.readable = false;
                    self.retry_at = Some(now + RETRY);
                }
            }
        }
    }

    fn add(&mut self, caller: Caller) {
        if self.callers.len() == MAX_CALLERS {
            info!("{MAX_CALLERS} unfinished connections; dropping the oldest");
            self.callers.pop_front();
        }
        self.callers.push_back(caller);
    }
}
