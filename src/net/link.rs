//! One non-blocking connection that carries messages, and its orderly end.

use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsRawFd, OwnedFd};
use std::time::{Duration, Instant};

use log::{debug, info};
use mio::event::Event;
use mio::net::TcpStream;
use mio::unix::SourceFd;
use mio::{Interest, Registry, Token};
use rustix::io::Errno;
use rustix::net::{RecvFlags, recv};
use socket2::{SockRef, Socket, TcpKeepalive};

use crate::proto::{self, Decoder, Message};
use crate::session::LinkError;
use crate::sys::token_of;

/// The most that is read in one turn of the loop, so that a flood cannot starve anything else.
const READ_SIZE: usize = 4096;
/// With this much unsent, the player's input waits.
const CONGESTED: usize = 4096;
/// The most that is kept for a peer that does not read, beyond what the kernel holds.
const MAX_UNSENT: usize = 64 * 1024;
/// How long a goodbye is given to arrive.
const LINGER: Duration = Duration::from_secs(1);

pub struct Link {
    socket: Socket,
    /// An edge is reported once, so each is remembered here until a call says `WouldBlock`.
    readable: bool,
    writable: bool,
    hung_up: bool,
    decoder: Decoder,
    unsent: Vec<u8>,
    said_goodbye: bool,
    /// Set by [`Link::close`]: when to give up on the other end closing too.
    linger_until: Option<Instant>,
    /// Why writing failed. It is held back while there is more to read: their goodbye may be there.
    write_error: Option<LinkError>,
    /// Why nothing more will be read.
    read_error: Option<LinkError>,
}

impl Link {
    /// `stream` is a connected, non-blocking socket that is not registered yet.
    pub fn new(stream: impl Into<OwnedFd>, registry: &Registry) -> io::Result<Self> {
        let socket = Socket::from(stream.into());
        let interests = Interest::READABLE | Interest::WRITABLE;
        registry.register(&mut SourceFd(&socket.as_raw_fd()), token_of(&socket), interests)?;
        Ok(Self {
            socket,
            readable: true,
            writable: true,
            hung_up: false,
            decoder: Decoder::default(),
            unsent: Vec::new(),
            said_goodbye: false,
            linger_until: None,
            write_error: None,
            read_error: None,
        })
    }

    pub fn token(&self) -> Token {
        token_of(&self.socket)
    }

    /// An error or a hang-up marks both directions: the next call tells what happened.
    pub fn mark(&mut self, event: &Event) {
        let failed = event.is_error() || event.is_read_closed();
        self.hung_up |= failed;
        self.readable |= failed || event.is_readable();
        self.writable |= failed || event.is_writable();
    }

    /// Whether all that is left to read is what the kernel holds already.
    pub const fn has_hung_up(&self) -> bool {
        self.hung_up
    }

    /// Whether there may be more to read without another event.
    pub const fn is_readable(&self) -> bool {
        self.readable
    }

    pub const fn is_congested(&self) -> bool {
        self.unsent.len() >= CONGESTED
    }

    /// Queues a message for the next [`Link::flush`].
    pub fn send(&mut self, message: &Message) {
        debug!("send {message:?}");
        self.said_goodbye |= matches!(message, Message::Bye(_));
        proto::encode(message, &mut self.unsent);
    }

    /// Writes what is queued, and keeps what the kernel does not take.
    pub fn flush(&mut self) {
        while self.writable && !self.unsent.is_empty() && self.write_error.is_none() {
            match self.socket.write(&self.unsent) {
                Ok(written) => drop(self.unsent.drain(..written)),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.writable = false,
                Err(error) => self.write_error = Some(link_error(&error)),
            }
        }
        if self.unsent.len() > MAX_UNSENT && self.write_error.is_none() {
            self.write_error = Some(LinkError::Lost("the other end has stopped reading".into()));
            self.read_error = self.write_error.clone();
        }
        if self.write_error.is_some() {
            self.unsent.clear();
            self.readable = true;
        }
        if self.linger_until.is_some() && self.unsent.is_empty() {
            // This fails only if the connection is gone already, which the next read will tell.
            let _ = self.socket.shutdown(Shutdown::Write);
        }
    }

    /// The next byte to be read, if it has come. It is left there.
    pub fn peek(&mut self) -> Option<u8> {
        let mut byte = [0];
        if !self.readable {
            return None;
        }
        match recv(&self.socket, &mut byte, RecvFlags::PEEK) {
            Ok((1, _)) => return Some(byte[0]),
            Err(Errno::AGAIN) => self.readable = false,
            // The next read will tell what is wrong.
            _ => {}
        }
        None
    }

    /// The socket, still registered, for a connection that turns out to carry something else.
    pub fn into_socket(self) -> Socket {
        self.socket
    }

    /// Reads until the socket is dry or this turn's share is used. Take what came with
    /// [`Link::poll_message`] before reading again.
    pub fn receive(&mut self) {
        let (mut buffer, mut filled) = ([0; READ_SIZE], 0);
        while self.readable && filled < READ_SIZE {
            match self.socket.read(&mut buffer[filled..]) {
                Ok(0) => self.stop_reading(Some(LinkError::Closed)),
                Ok(count) => filled += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.stop_reading(None),
                Err(error) => self.stop_reading(Some(link_error(&error))),
            }
        }
        if self.linger_until.is_none() {
            self.decoder.handle_bytes(&buffer[..filled]);
        }
    }

    /// A socket reports its error only once, so a write that failed knows the cause best.
    fn stop_reading(&mut self, error: Option<LinkError>) {
        self.readable = false;
        self.read_error = self.read_error.take().or_else(|| self.write_error.clone()).or(error);
    }

    /// The next message that has been received, or after the last one the reason for the end.
    /// That reason is given again and again, until the link is closed.
    pub fn poll_message(&mut self) -> Option<Result<Message, LinkError>> {
        if self.linger_until.is_some() {
            return None;
        }
        match self.decoder.poll_message() {
            Ok(Some(message)) => {
                debug!("received {message:?}");
                Some(Ok(message))
            }
            Ok(None) => self.read_error.clone().map(Err),
            Err(error) => Some(Err(LinkError::Malformed(error))),
        }
    }

    /// Gives up on a silent network sooner than [`tune`] does. TCP retransmits at doubling intervals,
    /// so after a few seconds a new connection gets through before the old one would.
    pub fn fail_fast(&self) {
        let _ = self.socket.set_tcp_user_timeout(Some(Duration::from_secs(5)));
    }

    /// Whether the stream has ended, and its last message has been taken.
    pub fn is_exhausted(&self) -> bool {
        self.read_error.is_some() && self.decoder.is_empty()
    }

    /// Starts to close. Go on calling `receive` and `flush` until [`Link::is_closed`].
    ///
    /// Closing a socket that has unread data resets the connection, and a reset can overtake a
    /// goodbye. So after one, this shuts down the writing half and reads until the other end closes.
    pub fn close(&mut self, now: Instant) {
        self.linger_until.get_or_insert(if self.said_goodbye { now + LINGER } else { now });
    }

    pub const fn deadline(&self) -> Option<Instant> {
        self.linger_until
    }

    /// Whether it is time to drop the link.
    pub fn is_closed(&self, now: Instant) -> bool {
        self.linger_until.is_some_and(|until| until <= now || self.read_error.is_some())
    }
}

/// Sets a new connection up for small messages, and for noticing a dead network.
///
/// The probes are answered by the other kernel, so a stopped process is waited for. They are not
/// sent while a message is unacknowledged; the user timeout covers that case. It also ends a link
/// whose other kernel refuses data for that long, which takes a flood to a stopped process.
///
/// A move just before the 14 seconds are up starts them again, so a dead link takes about 28 at
/// worst. A move in flight is retransmitted at doubling intervals, and the last try within the 14
/// seconds can come before half of them are up. So an outage of 6 seconds is ridden out, and no more
/// can be promised.
pub fn tune(stream: &TcpStream) -> io::Result<()> {
    let probes = TcpKeepalive::new()
        .with_time(Duration::from_secs(2))
        .with_interval(Duration::from_secs(1))
        .with_retries(12);
    let socket = SockRef::from(stream);
    socket.set_tcp_keepalive(&probes)?;
    socket.set_tcp_user_timeout(Some(Duration::from_secs(14)))?;
    stream.set_nodelay(true)
}

fn link_error(error: &io::Error) -> LinkError {
    info!("the connection ended: {error}");
    match error.kind() {
        ErrorKind::ConnectionReset | ErrorKind::BrokenPipe => LinkError::Closed,
        ErrorKind::TimedOut | ErrorKind::HostUnreachable => {
            LinkError::Lost("the other machine stopped answering".into())
        }
        _ => LinkError::Lost(error.to_string()),
    }
}
