//! The multicast DNS socket, on every IPv4 subnet that this machine is part of.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use log::{debug, info};
use mio::net::UdpSocket;
use mio::{Interest, Registry, Token};
use socket2::{Domain, SockRef, Socket, Type};

use crate::net::address::Address;
use crate::sys::token_of;

const GROUP: Ipv4Addr = Ipv4Addr::new(224, 0, 0, 251);
pub const PORT: u16 = 5353;
/// What fits an Ethernet frame. A longer packet is cut, and then fails to parse.
const MAX_PACKET: usize = 1500;
/// So that a flood cannot keep the loop from its other work.
const PACKETS_PER_TURN: usize = 16;

pub struct Multicast(UdpSocket);

impl Multicast {
    /// The port is shared with Avahi and with other games, and each gets a copy of every packet.
    /// Binding the group's address keeps out unicast, which could come from anywhere.
    pub fn open(registry: &Registry) -> io::Result<Self> {
        let socket = Socket::new(Domain::IPV4, Type::DGRAM.nonblocking(), None)?;
        socket.set_reuse_address(true)?;
        socket.set_reuse_port(true)?;
        socket.set_multicast_ttl_v4(255)?;
        // Otherwise it would also hear the interfaces that other programs have joined.
        socket.set_multicast_all_v4(false)?;
        socket.bind(&SocketAddr::from((GROUP, PORT)).into())?;
        let mut socket = UdpSocket::from_std(socket.into());
        let token = token_of(&socket);
        registry.register(&mut socket, token, Interest::READABLE)?;
        Ok(Self(socket))
    }

    pub fn token(&self) -> Token {
        token_of(&self.0)
    }

    /// Listens on the interface that has the address `own`, if it is not doing so already.
    pub fn join(&self, own: &Address) {
        if let IpAddr::V4(ip) = own.ip
            && let Err(error) = self.0.join_multicast_v4(&GROUP, &ip)
            && error.kind() != ErrorKind::AddrInUse
        {
            debug!("cannot listen for multicast on {}: {error}", own.interface);
        }
    }

    /// Sends to the group from the address `own`. A lost packet is made up for by the next query.
    pub fn send(&self, packet: &[u8], own: &Address) {
        if let IpAddr::V4(ip) = own.ip {
            match SockRef::from(&self.0).set_multicast_if_v4(&ip) {
                Ok(()) => self.send_to(packet, (GROUP, PORT).into()),
                Err(error) => debug!("cannot multicast on {}: {error}", own.interface),
            }
        }
    }

    pub fn send_to(&self, packet: &[u8], to: SocketAddr) {
        if let Err(error) = self.0.send_to(packet, to) {
            debug!("cannot send to {to}: {error}");
        }
    }

    /// Reads up to [`PACKETS_PER_TURN`]. Returns whether more may be waiting, since the poll will
    /// not report those again.
    pub fn receive(&self, mut handle: impl FnMut(&[u8], SocketAddr)) -> bool {
        let mut buffer = [0; MAX_PACKET];
        for _ in 0..PACKETS_PER_TURN {
            match self.0.recv_from(&mut buffer) {
                Ok((length, from)) => handle(&buffer[..length], from),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return false,
                Err(error) => {
                    info!("cannot read multicast: {error}");
                    return false;
                }
            }
        }
        true
    }
}
