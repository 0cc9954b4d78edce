//! The host's listener, and the connections that have not finished their handshake.
//!
//! Only a Hello ever reaches the session, so strangers cannot disturb a game. The listener stays
//! open during the game, so that a third player is told that the seat is taken.
//!
//! A connection's first byte sorts it. A frame begins with the high byte of a short length, and HTTP
//! with a capital letter. Anything else, such as TLS, is closed at once.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::mem;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::{Duration, Instant};

use log::info;
use mio::event::Event;
use mio::net::TcpListener;
use mio::{Interest, Registry};
use rustix::event::PollFlags;
use socket2::{Domain, Socket, Type};

use super::endpoint::Endpoint;
use super::http::{self, Response, Status};
use super::link::{self, Link};
use crate::proto::{MAX_FRAME, Message};
use crate::session::{HANDSHAKE_TIME, Session};
use crate::sys::{is_ready, token_of};

const MAX_CALLERS: usize = 64;
/// Fewer than [`MAX_CALLERS`], so that a caller is read several times before a flood evicts it.
const ACCEPTS_PER_TURN: usize = 16;
const BACKLOG: i32 = 1024;
/// How soon to accept again when that failed and there was no caller to make room.
const RETRY: Duration = Duration::from_millis(250);
const HOW_TO_JOIN: &str = "This is a game of tic-tac-toe, to be joined from a terminal.\n\
    Run tttc, followed by the address that you gave your browser.\n\
    To play from a browser instead, ask the host to run ttts --web.\n";

/// A socket that has its port but refuses connections still.
pub struct Bound(Socket);

impl Bound {
    /// Binds `address`, or without one every address there is, IPv4 and IPv6.
    pub fn new(address: Option<IpAddr>, port: u16) -> io::Result<Self> {
        let bind = |ip: IpAddr| Self::at(SocketAddr::new(ip, port), address.is_some());
        match address {
            Some(ip) => bind(ip),
            None => bind(Ipv6Addr::UNSPECIFIED.into()).or_else(|error| match error.kind() {
                ErrorKind::AddrInUse => Err(error),
                _ => bind(Ipv4Addr::UNSPECIFIED.into()),
            }),
        }
    }

    /// Without `one_family`, the IPv6 wildcard takes IPv4 calls too.
    pub fn at(local: SocketAddr, one_family: bool) -> io::Result<Self> {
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

    pub fn listen(self, registry: &Registry) -> io::Result<Listener> {
        self.0.listen(BACKLOG)?;
        let token = token_of(&self.0);
        let mut socket = TcpListener::from_std(self.0.into());
        registry.register(&mut socket, token, Interest::READABLE)?;
        info!("listening on {}", socket.local_addr()?);
        let (callers, http) = Default::default();
        Ok(Listener { socket, readable: false, retry_at: None, callers, http })
    }
}

pub struct Listener {
    socket: TcpListener,
    readable: bool,
    /// `accept` has failed with a connection still queued, of which no new event will tell.
    retry_at: Option<Instant>,
    /// Oldest first.
    callers: VecDeque<Caller>,
    /// The callers that speak HTTP.
    pub http: http::Server,
}

/// A connection whose Hello has not come yet, or that has been refused and is closing.
struct Caller {
    link: Link,
    from: SocketAddr,
    expires: Instant,
    /// Whether its first byte has been seen.
    sorted: bool,
}

impl Endpoint for Listener {
    fn mark(&mut self, event: &Event) {
        let token = event.token();
        if token == token_of(&self.socket) {
            self.readable = true;
        } else if let Some(caller) = self.callers.iter_mut().find(|one| one.link.token() == token) {
            caller.link.mark(event);
        } else {
            self.http.mark(event);
        }
    }

    fn serve(&mut self, session: &mut Session, registry: &Registry, now: Instant) -> Option<Link> {
        let seated = self.serve_callers(session, registry, now);
        for exchange in self.http.serve(now) {
            self.http.respond(exchange, &Response::text(Status::Ok, HOW_TO_JOIN), now);
        }
        seated
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        let callers = self.callers.iter().map(|Caller { link, expires, .. }| {
            if link.is_readable() { now } else { link.deadline().unwrap_or(*expires) }
        });
        let own = [self.readable.then_some(now), self.retry_at, self.http.deadline(now)];
        callers.chain(own.into_iter().flatten()).min()
    }
}

impl Listener {
    /// All of [`Endpoint::serve`] but answering HTTP, for an endpoint that has a page to serve.
    pub fn serve_callers(
        &mut self,
        session: &mut Session,
        registry: &Registry,
        now: Instant,
    ) -> Option<Link> {
        self.accept(registry, now);
        let mut seated = None;
        for mut caller in mem::take(&mut self.callers) {
            if !caller.sorted
                && let Some(first) = caller.link.peek()
            {
                caller.sorted = true;
                if first.is_ascii_uppercase() {
                    self.http.adopt(caller.link.into_socket(), caller.from.ip(), now);
                    continue;
                }
                if usize::from(first) > MAX_FRAME >> 8 {
                    info!("dropping {}: neither a frame nor HTTP", caller.from);
                    continue;
                }
            }
            // A turn seats one caller at most. Any others are read on the next.
            if seated.is_none() && caller.serve(session, now) {
                seated = Some(caller.link);
            } else if !caller.link.is_closed(now) {
                self.callers.push_back(caller);
            }
        }
        seated
    }

    pub fn port(&self) -> io::Result<u16> {
        Ok(self.socket.local_addr()?.port())
    }

    fn accept(&mut self, registry: &Registry, now: Instant) {
        self.readable |= self.retry_at.take_if(|due| *due <= now).is_some();
        for _ in 0..ACCEPTS_PER_TURN {
            if !self.readable {
                return;
            }
            match self.socket.accept() {
                Ok((stream, from)) => {
                    info!("connection from {from}");
                    match link::tune(&stream).and_then(|()| Link::new(stream, registry)) {
                        Ok(link) => self.add(Caller {
                            link,
                            from,
                            expires: now + HANDSHAKE_TIME,
                            sorted: false,
                        }),
                        Err(error) => info!("dropping {from}: {error}"),
                    }
                }
                // Out of descriptors, `accept` fails even when nobody is waiting.
                Err(_) if !is_ready(&self.socket, PollFlags::IN) => self.readable = false,
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(error) => {
                    info!("cannot accept ({error}); dropping the oldest caller");
                    if self.callers.pop_front().is_none() && !self.http.drop_oldest() {
                        (self.readable, self.retry_at) = (false, Some(now + RETRY));
                    }
                    return;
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

impl Caller {
    /// Tells whether the caller has won the seat. If it never will, its link starts to close.
    fn serve(&mut self, session: &mut Session, now: Instant) -> bool {
        let Self { link, from, expires, .. } = self;
        link.receive();
        match link.poll_message() {
            None if now < *expires || link.deadline().is_some() => {
                link.flush();
                return false;
            }
            // It may have waited out its ten seconds while this process was stopped.
            Some(Ok(_)) if link.is_exhausted() => info!("dropping {from}: it has given up"),
            Some(Ok(Message::Hello(hello))) => match session.admit(&hello, from.ip(), now) {
                Ok(()) => {
                    info!("{from} takes the seat");
                    return true;
                }
                Err(reason) => {
                    info!("refusing {from}: {reason:?}");
                    link.send(&Message::Bye(reason));
                }
            },
            Some(Err(error)) => info!("dropping {from}: {error:?}"),
            None | Some(Ok(_)) => info!("dropping {from}: no Hello"),
        }
        link.close(now);
        link.flush();
        false
    }
}
