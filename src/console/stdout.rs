//! Writes to stdout without blocking or panicking, whatever it is. What does not fit is kept.
//!
//! As with stdin, its flags are shared with other processes, and are left alone. A pipe or a socket
//! is written only when it says that it has room. A terminal that says so may have room for just one
//! byte, so it is opened again, which gives flags of our own.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

use mio::unix::SourceFd;
use mio::{Interest, Registry};
use rustix::event::PollFlags;
use rustix::fs::{Mode, OFlags, fcntl_getfl, fcntl_setfl, open};
use rustix::io::{Errno, write};
use rustix::termios::isatty;

use crate::sys::{STDOUT, is_ready};

/// A pipe that has any room takes this much without blocking.
const PIPE_BUF: usize = 4096;
/// While stdout is full, only guests who join and leave still add to it. Output past this much is
/// dropped.
const MAX_UNWRITTEN: usize = 4 << 20;

enum Destination {
    OwnTerminal,
    /// One that could not be opened again, such as another user's.
    SharedTerminal,
    Other,
}

pub struct Stdout {
    /// What is yet to be written. Append to it, then call [`Stdout::flush`].
    pub unwritten: Vec<u8>,
    fd: OwnedFd,
    destination: Destination,
    writable: bool,
    /// Only while it is full, or each read at the far end of a pipe would wake the loop.
    registered: bool,
    error: Option<Errno>,
}

impl Stdout {
    pub fn new(fd: OwnedFd) -> Self {
        let flags = OFlags::WRONLY | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
        let reopen = || open(format!("/proc/self/fd/{}", fd.as_raw_fd()), flags, Mode::empty());
        let (fd, destination) = match isatty(&fd).then(reopen) {
            Some(Ok(own)) => (own, Destination::OwnTerminal),
            Some(Err(_)) => (fd, Destination::SharedTerminal),
            None => (fd, Destination::Other),
        };
        Self {
            unwritten: Vec::new(),
            fd,
            destination,
            writable: true,
            registered: false,
            error: None,
        }
    }

    pub const fn mark(&mut self) {
        self.writable = true;
    }

    /// Whether the last flush left something behind.
    pub const fn is_full(&self) -> bool {
        self.registered
    }

    /// Why nothing can be written any more, if that is so. All output is then thrown away.
    pub const fn error(&self) -> Option<Errno> {
        self.error
    }

    pub fn flush(&mut self, registry: &Registry) -> io::Result<()> {
        while self.writable && !self.unwritten.is_empty() && self.error.is_none() {
            match self.write_some(&self.unwritten) {
                Ok(written) => {
                    self.unwritten.drain(..written);
                }
                Err(Errno::INTR) => {}
                Err(Errno::AGAIN) => self.writable = false,
                Err(errno) => self.error = Some(errno),
            }
        }
        self.unwritten.truncate(if self.error.is_some() { 0 } else { MAX_UNWRITTEN });

        // Registering reports room that has come up since the write, so none is missed.
        let mut source = SourceFd(&self.fd.as_raw_fd());
        match (self.registered, self.unwritten.is_empty()) {
            (false, false) => registry.register(&mut source, STDOUT, Interest::WRITABLE)?,
            (true, true) => registry.deregister(&mut source)?,
            _ => {}
        }
        self.registered = !self.unwritten.is_empty();
        Ok(())
    }

    /// Writes what there is room for now, ahead of anything unwritten.
    pub fn write_some(&self, bytes: &[u8]) -> Result<usize, Errno> {
        let fd = &self.fd;
        match self.destination {
            Destination::OwnTerminal => write(fd, bytes),
            // The last resort: the shared flag is set for the length of one call.
            Destination::SharedTerminal => {
                let flags = fcntl_getfl(fd)?;
                fcntl_setfl(fd, flags | OFlags::NONBLOCK)?;
                let written = write(fd, bytes);
                fcntl_setfl(fd, flags).and(written)
            }
            Destination::Other if is_ready(fd, PollFlags::OUT) => {
                write(fd, &bytes[..bytes.len().min(PIPE_BUF)])
            }
            Destination::Other => Err(Errno::AGAIN),
        }
    }
}
