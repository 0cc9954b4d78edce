//! A non-blocking socket, with what the poll has said of it and what it has yet to send.

use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsRawFd, OwnedFd};
use std::time::Duration;

use mio::event::Event;
use mio::unix::SourceFd;
use mio::{Interest, Registry};
use rustix::io::Errno;
use rustix::net::{RecvFlags, recv};
use socket2::Socket;

use crate::sys::token_of;

/// The most that is read in one turn of the loop, so that a flood cannot starve anything else.
const READ_SIZE: usize = 4096;

pub struct Stream {
    socket: Socket,
    /// An edge is reported once, so each is remembered here until a call says `WouldBlock`.
    readable: bool,
    writable: bool,
    hung_up: bool,
    unsent: Vec<u8>,
    /// Whether to shut down the writing half once `unsent` is written.
    finishing: bool,
}

impl Stream {
    /// `socket` is connected, non-blocking and not registered yet.
    pub fn new(socket: impl Into<OwnedFd>, registry: &Registry) -> io::Result<Self> {
        let socket = Socket::from(socket.into());
        let interests = Interest::READABLE | Interest::WRITABLE;
        registry.register(&mut SourceFd(&socket.as_raw_fd()), token_of(&socket), interests)?;
        Ok(Self {
            socket,
            readable: true,
            writable: true,
            hung_up: false,
            unsent: Vec::new(),
            finishing: false,
        })
    }

    /// Takes note of an event, if it is this socket's. An error or a hang-up marks both
    /// directions: the next call tells what happened.
    pub fn mark(&mut self, event: &Event) {
        if event.token() == token_of(&self.socket) {
            let failed = event.is_error() || event.is_read_closed();
            self.hung_up |= failed;
            self.readable |= failed || event.is_readable();
            self.writable |= failed || event.is_writable();
        }
    }

    /// Whether there may be more to read without another event.
    pub const fn is_readable(&self) -> bool {
        self.readable
    }

    /// Whether all that is left to read is what the kernel holds already.
    pub const fn has_hung_up(&self) -> bool {
        self.hung_up
    }

    /// The next byte to be read, if it has come. It is left there.
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        let mut byte = [0];
        if self.readable {
            match recv(&self.socket, &mut byte, RecvFlags::PEEK) {
                Ok((0, _)) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(_) => return Ok(Some(byte[0])),
                Err(Errno::AGAIN) => self.readable = false,
                Err(error) => return Err(error.into()),
            }
        }
        Ok(None)
    }

    /// Appends to `received` until the socket is dry or this turn's share is used. The end of the
    /// stream is the error `UnexpectedEof`. Bytes that came before an error are still appended.
    pub fn receive(&mut self, received: &mut Vec<u8>) -> io::Result<()> {
        let mut buffer = [0; READ_SIZE];
        let mut share = READ_SIZE;
        while self.readable && share > 0 {
            let error = match self.socket.read(&mut buffer[..share]) {
                Ok(0) => ErrorKind::UnexpectedEof.into(),
                Ok(count) => {
                    received.extend(&buffer[..count]);
                    share -= count;
                    continue;
                }
                Err(error) => error,
            };
            self.readable = false;
            if error.kind() != ErrorKind::WouldBlock {
                return Err(error);
            }
        }
        Ok(())
    }

    /// Reads only to learn whether the other end has closed, which is an error.
    pub fn discard(&mut self) -> io::Result<()> {
        self.receive(&mut Vec::new())
    }

    /// Keeps `bytes` for the next [`Stream::flush`].
    pub fn queue(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
    }

    /// How many queued bytes the kernel has not taken yet.
    pub const fn unsent(&self) -> usize {
        self.unsent.len()
    }

    /// Writes what is queued, and keeps what the kernel does not take.
    pub fn flush(&mut self) -> io::Result<()> {
        while self.writable && !self.unsent.is_empty() {
            match self.socket.write(&self.unsent) {
                Ok(written) => drop(self.unsent.drain(..written)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.writable = false,
                Err(error) => {
                    self.unsent.clear();
                    // What the other end sent before the failure can still be read.
                    self.readable = true;
                    return Err(error);
                }
            }
        }
        if self.finishing && self.unsent.is_empty() {
            self.finishing = false;
            self.socket.shutdown(Shutdown::Write)?;
        }
        Ok(())
    }

    /// Ends the stream after what is queued. Go on to `flush`, and `discard` until that fails.
    ///
    /// Dropping a socket that has unread data resets the connection, and a reset can overtake what
    /// was sent last. So only the writing half is shut down, and the other end closes first.
    pub const fn finish(&mut self) {
        self.finishing = true;
    }

    pub const fn socket(&self) -> &Socket {
        &self.socket
    }

    /// Makes dropping the stream a reset, so that the other end does not take it for an ending.
    pub fn abort(&self) {
        // This fails only if the connection is gone already.
        let _ = self.socket.set_linger(Some(Duration::ZERO));
    }
}
