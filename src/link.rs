//! One non-blocking connection that carries messages, and its orderly end.

use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use log::{debug, info};
use mio::event::Source;
use mio::net::TcpStream;
use mio::{Interest, Registry, Token};
use socket2::{SockRef, TcpKeepalive};

use crate::proto::{self, Decoder, Message};
use crate::session::Fault;

/// The most that is read in one turn of the loop, so that a flood cannot starve anything else.
const READ_SIZE: usize = 4096;
/// The most that is kept for a peer that does not read, beyond what the kernel holds.
const MAX_UNSENT: usize = 64 * 1024;
/// How long a goodbye is given to arrive.
const LINGER: Duration = Duration::from_secs(1);

/// A TCP stream, or one end of the socket pair of a solo game.
pub trait Stream: Read + Write + AsFd + Source + Send {}

impl<T: Read + Write + AsFd + Source + Send> Stream for T {}

pub struct Link {
    stream: Box<dyn Stream>,
    /// An edge is reported once, so it is remembered here until a read says `WouldBlock`.
    readable: bool,
    decoder: Decoder,
    put_back: Option<Message>,
    unsent: Vec<u8>,
    said_goodbye: bool,
    /// Why writing failed. It is held back while there is more to read: their goodbye may be there.
    write_fault: Option<Fault>,
    /// Why nothing more will be read.
    read_fault: Option<Fault>,
}

impl Link {
    pub fn new(
        mut stream: impl Stream + 'static,
        registry: &Registry,
        token: Token,
    ) -> io::Result<Self> {
        registry.register(&mut stream, token, Interest::READABLE | Interest::WRITABLE)?;
        Ok(Self {
            stream: Box::new(stream),
            readable: true,
            decoder: Decoder::default(),
            put_back: None,
            unsent: Vec::new(),
            said_goodbye: false,
            write_fault: None,
            read_fault: None,
        })
    }

    /// Has the link's events come under another token from now on.
    pub fn reregister(&mut self, registry: &Registry, token: Token) -> io::Result<()> {
        self.stream.reregister(registry, token, Interest::READABLE | Interest::WRITABLE)
    }

    /// The poll has reported an event. Its flags are only hints; the next read tells the truth.
    pub const fn mark_ready(&mut self) {
        self.readable = true;
    }

    /// Whether there may be more to read without another event.
    pub const fn is_readable(&self) -> bool {
        self.readable
    }

    /// Whether the kernel has refused some of what was sent.
    pub const fn is_congested(&self) -> bool {
        !self.unsent.is_empty()
    }

    /// Queues a message for the next [`Link::flush`].
    pub fn send(&mut self, message: &Message) {
        debug!("send {message:?}");
        self.said_goodbye |= matches!(message, Message::Bye(_));
        proto::encode(message, &mut self.unsent);
    }

    /// Writes all that is queued in one go, and remembers what the kernel did not take.
    pub fn flush(&mut self) {
        while !self.unsent.is_empty() && self.write_fault.is_none() {
            match self.stream.write(&self.unsent) {
                Ok(written) => drop(self.unsent.drain(..written)),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() != ErrorKind::WouldBlock => {
                    self.write_fault = Some(fault_of(&error));
                }
                Err(_) if self.unsent.len() <= MAX_UNSENT => return,
                Err(_) => {
                    let fault = Fault::Lost("the other end has stopped reading".into());
                    (self.write_fault, self.read_fault) = (Some(fault.clone()), Some(fault));
                }
            }
        }
        if self.write_fault.is_some() {
            self.unsent.clear();
            self.readable = true;
        }
    }

    /// Reads once. Take what came with [`Link::poll_message`] before reading again.
    pub fn receive(&mut self) {
        let mut buffer = [0; READ_SIZE];
        let count = self.read(&mut buffer);
        self.decoder.handle_bytes(&buffer[..count]);
    }

    /// The next message that has been received, or after the last one the reason for the end.
    pub fn poll_message(&mut self) -> Result<Option<Message>, Fault> {
        if self.put_back.is_some() {
            return Ok(self.put_back.take());
        }
        match self.decoder.poll_message().map_err(Fault::Garbled)? {
            Some(message) => {
                debug!("received {message:?}");
                Ok(Some(message))
            }
            None => self.read_fault.clone().map_or(Ok(None), Err),
        }
    }

    /// Whether the other end has gone, with nothing more to say.
    pub fn has_hung_up(&mut self) -> bool {
        self.receive();
        self.read_fault.is_some() && self.decoder.is_empty()
    }

    /// Leaves a message that was looked at for the link's next owner.
    pub fn put_back(&mut self, message: Message) {
        self.put_back = Some(message);
    }

    /// Closes the link: at once, unless there is a goodbye to see delivered.
    pub fn close(self, now: Instant) -> Option<Farewell> {
        let mut farewell = Farewell { link: self, deadline: now + LINGER, shut: false };
        (farewell.link.said_goodbye && farewell.serve(now)).then_some(farewell)
    }

    fn read(&mut self, buffer: &mut [u8]) -> usize {
        if !self.readable {
            return 0;
        }
        let fault = match self.stream.read(buffer) {
            Ok(0) => Some(Fault::Closed),
            Ok(count) => return count,
            Err(error) if error.kind() == ErrorKind::Interrupted => return 0,
            Err(error) if error.kind() == ErrorKind::WouldBlock => None,
            Err(error) => Some(fault_of(&error)),
        };
        self.readable = false;
        // A socket reports its error only once, so a write that failed knows the cause best.
        self.read_fault = self.read_fault.take().or_else(|| self.write_fault.clone()).or(fault);
        0
    }
}

/// A link that has said goodbye.
///
/// Closing a socket that has unread data resets the connection, and a reset can overtake the
/// goodbye. So this sends it, shuts down the writing half, and reads until the other end closes.
pub struct Farewell {
    link: Link,
    deadline: Instant,
    shut: bool,
}

impl Farewell {
    /// Does what can be done now, and tells whether to keep the socket open any longer.
    pub fn serve(&mut self, now: Instant) -> bool {
        self.link.flush();
        if !self.shut && !self.link.is_congested() {
            self.shut = true;
            // This fails only if the connection is gone already, which the read will tell.
            let _ = SockRef::from(&self.link.stream.as_fd()).shutdown(Shutdown::Write);
        }
        self.link.mark_ready();
        self.link.read(&mut [0; READ_SIZE]);
        self.link.read_fault.is_none() && now < self.deadline
    }

    pub const fn deadline(&self, now: Instant) -> Instant {
        if self.link.readable { now } else { self.deadline }
    }
}

/// Sets a new connection up for small messages, and for noticing a dead network.
///
/// The probes are answered by the other kernel, so a stopped process is waited for. They are not
/// sent while a message is unacknowledged; the user timeout covers that case. It also ends a link
/// whose other kernel refuses data for that long, which takes a flood to a stopped process.
///
/// A move just before the 14 seconds are up starts them again, so a dead link takes about 28 at
/// worst. An outage can begin 2 seconds into them and must end a probe early, so 10 are ridden out.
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

fn fault_of(error: &io::Error) -> Fault {
    info!("the connection ended: {error}");
    match error.kind() {
        ErrorKind::ConnectionReset | ErrorKind::BrokenPipe => Fault::Closed,
        _ => Fault::Lost(error.to_string()),
    }
}
