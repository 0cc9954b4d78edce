//! A non-blocking socket, with what the poll has said of it and what it has yet to send.

use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;

use mio::event::Event;

use crate::sys;

/// The most that is read in one turn of the loop, so that a flood cannot starve anything else.
const READ_SIZE: usize = 4096;

pub struct Socket {
    stream: socket2::Socket,
    /// An edge is reported once, so it is remembered here until a read says `WouldBlock`.
    pub readable: bool,
    /// The same, for writes.
    writable: bool,
    pub unsent: Vec<u8>,
}

impl Socket {
    /// `stream` is registered already, for reading and writing.
    pub const fn new(stream: socket2::Socket) -> Self {
        Self { stream, readable: true, writable: true, unsent: Vec::new() }
    }

    /// Any event marks both directions. At worst that costs one `WouldBlock`.
    pub fn mark(&mut self, event: &Event) {
        if event.token() == sys::token_of(&self.stream) {
            (self.readable, self.writable) = (true, true);
        }
    }

    /// Reads once, onto the end of `received`. The end of the stream is an error too.
    pub fn receive(&mut self, received: &mut Vec<u8>) -> io::Result<()> {
        if !self.readable {
            return Ok(());
        }
        let mut buffer = [0; READ_SIZE];
        match self.stream.read(&mut buffer) {
            Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
            Ok(count) => received.extend(&buffer[..count]),
            Err(error) if error.kind() == ErrorKind::WouldBlock => self.readable = false,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Reads only to learn whether the other end has closed.
    pub fn discard(&mut self) -> io::Result<()> {
        self.receive(&mut Vec::new())
    }

    /// Writes as much of `unsent` as the kernel takes.
    pub fn flush(&mut self) -> io::Result<()> {
        while self.writable && !self.unsent.is_empty() {
            match self.stream.write(&self.unsent) {
                Ok(written) => drop(self.unsent.drain(..written)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.writable = false,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub fn shut_down_writing(&self) -> io::Result<()> {
        self.stream.shutdown(Shutdown::Write)
    }
}
