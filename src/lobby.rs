//! The host's listener, and the connections that have not finished their handshake.
//!
//! Whatever happens here stays here: only an admitted Hello ever reaches the session. The listener
//! stays open during the game, so that a third player is told that the seat is taken.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::mem;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::{Duration, Instant};

use log::info;
use mio::net::{TcpListener, TcpStream};
use mio::{Interest, Registry};
use rustix::event::PollFlags;
use socket2::{Domain, Socket, Type};

use crate::door::Door;
use crate::link::{self, Farewell, Link};
use crate::proto::Message;
use crate::readiness::{DOOR, is_ready};
use crate::session::{Failure, Gate, HANDSHAKE_TIME};

const MAX_CALLERS: usize = 64;
/// Fewer than [`MAX_CALLERS`], so that a caller is heard several times before a flood evicts it.
const ACCEPTS_PER_TURN: usize = 16;
const BACKLOG: i32 = 1024;
/// How soon to accept again when that failed and there was no caller to make room.
const RETRY: Duration = Duration::from_millis(250);

/// A socket that has its port but refuses connections still.
pub struct Bound(Socket);

impl Bound {
    /// Binds `address`, or without one every address there is, IPv4 and IPv6.
    pub fn new(address: Option<IpAddr>, port: u16) -> io::Result<Self> {
        let bind = |ip: IpAddr| -> io::Result<Self> {
            let local = SocketAddr::new(ip, port);
            let socket = Socket::new(Domain::for_address(local), Type::STREAM.nonblocking(), None)?;
            if ip.is_ipv6() {
                socket.set_only_v6(address.is_some())?;
            }
            // Without this the last game's connection would hold the port for a minute.
            socket.set_reuse_address(true)?;
            socket.bind(&local.into())?;
            Ok(Self(socket))
        };
        match address {
            Some(ip) => bind(ip),
            None => bind(Ipv6Addr::UNSPECIFIED.into()).or_else(|error| match error.kind() {
                ErrorKind::AddrInUse => Err(error),
                _ => bind(Ipv4Addr::UNSPECIFIED.into()),
            }),
        }
    }

    pub fn port(&self) -> io::Result<u16> {
        let local = self.0.local_addr()?.as_socket();
        local.map(|local| local.port()).ok_or_else(|| ErrorKind::AddrNotAvailable.into())
    }

    pub fn listen(self, gate: Gate, registry: &Registry) -> io::Result<Lobby> {
        self.0.listen(BACKLOG)?;
        let mut listener = TcpListener::from_std(self.0.into());
        registry.register(&mut listener, DOOR, Interest::READABLE)?;
        info!("listening on {}", listener.local_addr()?);
        Ok(Lobby { listener, gate, callers: VecDeque::new(), deadline: None })
    }
}

pub struct Lobby {
    listener: TcpListener,
    gate: Gate,
    /// Oldest first.
    callers: VecDeque<Caller>,
    deadline: Option<Instant>,
}

enum Caller {
    Unheard { link: Link, from: SocketAddr, deadline: Instant },
    Refused(Farewell),
}

impl Caller {
    const fn deadline(&self, now: Instant) -> Instant {
        match self {
            Self::Unheard { link, .. } if link.is_readable() => now,
            Self::Unheard { deadline, .. } => *deadline,
            Self::Refused(farewell) => farewell.deadline(now),
        }
    }
}

impl Door for Lobby {
    fn serve(&mut self, registry: &Registry, now: Instant) -> Result<Option<Link>, Failure> {
        let accept_again = self.accept(registry, now);
        let mut guest = None;
        for caller in mem::take(&mut self.callers) {
            guest = self.hear(caller, now).or(guest);
        }
        let deadlines = self.callers.iter().map(|caller| caller.deadline(now));
        self.deadline = deadlines.chain(accept_again).min();
        Ok(guest)
    }

    fn deadline(&self) -> Option<Instant> {
        self.deadline
    }
}

impl Lobby {
    /// Takes in new callers. If some may be left waiting, no new event will say so, and this tells
    /// when to come back for them.
    fn accept(&mut self, registry: &Registry, now: Instant) -> Option<Instant> {
        for _ in 0..ACCEPTS_PER_TURN {
            match self.listener.accept() {
                Ok((stream, from)) => {
                    if let Err(error) = self.greet(stream, from, registry, now) {
                        info!("dropping {from}: {error}");
                    }
                }
                // Out of descriptors, `accept` fails even when nobody is waiting.
                Err(_) if !is_ready(&self.listener, PollFlags::IN) => return None,
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(error) => {
                    info!("cannot accept ({error}); dropping the oldest caller");
                    return Some(if self.callers.pop_front().is_some() {
                        now
                    } else {
                        now + RETRY
                    });
                }
            }
        }
        Some(now)
    }

    fn greet(
        &mut self,
        stream: TcpStream,
        from: SocketAddr,
        registry: &Registry,
        now: Instant,
    ) -> io::Result<()> {
        info!("connection from {from}");
        link::tune(&stream)?;
        let link = Link::new(stream, registry, DOOR)?;
        if self.callers.len() == MAX_CALLERS {
            info!("{MAX_CALLERS} unfinished connections; dropping the oldest");
            self.callers.pop_front();
        }
        self.callers.push_back(Caller::Unheard { link, from, deadline: now + HANDSHAKE_TIME });
        Ok(())
    }

    /// Gives the caller's link if it has won the seat. Otherwise it is kept waiting, or dropped.
    fn hear(&mut self, caller: Caller, now: Instant) -> Option<Link> {
        let (mut link, from, deadline) = match caller {
            Caller::Unheard { link, from, deadline } => (link, from, deadline),
            Caller::Refused(mut farewell) => {
                self.callers.extend(farewell.serve(now).then_some(Caller::Refused(farewell)));
                return None;
            }
        };
        link.mark_ready();
        link.receive();
        match link.poll_message() {
            // It may have waited out its ten seconds while this process was stopped.
            Ok(Some(_)) if link.has_hung_up() => info!("dropping {from}: it has given up"),
            Ok(Some(Message::Hello(hello))) => match self.gate.admit(&hello, from.ip(), now) {
                Ok(()) => {
                    info!("{from} takes the seat");
                    link.put_back(Message::Hello(hello));
                    return Some(link);
                }
                Err(reason) => {
                    info!("refusing {from}: {reason:?}");
                    link.send(&Message::Bye(reason));
                    self.callers.extend(link.close(now).map(Caller::Refused));
                }
            },
            Ok(None) if now < deadline => {
                self.callers.push_back(Caller::Unheard { link, from, deadline });
            }
            Ok(_) => info!("dropping {from}: no Hello"),
            Err(fault) => info!("dropping {from}: {fault:?}"),
        }
        None
    }
}
