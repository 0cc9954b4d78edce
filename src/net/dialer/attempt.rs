//! One non-blocking `connect`.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::Instant;

use log::info;
use mio::net::TcpStream;
use mio::{Interest, Registry};

use crate::net::Stream;
use crate::net::link::Link;
use crate::proto::{Channel, Credentials};
use crate::sys::token_of;

pub struct Attempt {
    pub address: SocketAddr,
    pub began: Instant,
    stream: TcpStream,
}

impl Attempt {
    /// A writable event will tell when it has succeeded or failed.
    pub fn start(address: SocketAddr, registry: &Registry, now: Instant) -> io::Result<Self> {
        info!("connecting to {address}");
        let mut stream = TcpStream::connect(address)?;
        let token = token_of(&stream);
        registry.register(&mut stream, token, Interest::WRITABLE)?;
        Ok(Self { address, began: now, stream })
    }

    /// A refused connection is reported as writable too, so the event alone proves nothing.
    pub fn is_connected(&self) -> io::Result<bool> {
        match self.stream.take_error()? {
            Some(error) => Err(error),
            None => Ok(self.stream.peer_addr().is_ok()),
        }
    }

    pub fn own_ip(&self) -> io::Result<IpAddr> {
        Ok(self.stream.local_addr()?.ip().to_canonical())
    }

    pub fn into_link(mut self, credentials: &Credentials, registry: &Registry) -> io::Result<Link> {
        info!("connected to {}", self.address);
        registry.deregister(&mut self.stream)?;
        Link::new(Stream::new(self.stream, registry)?, Channel::guest(credentials.clone()))
    }
}
