//! Writes to descriptor 1 without blocking, panicking or losing anything, whatever it is.
//!
//! As with stdin the flags are left alone, and a write follows only when there is room for it.

use std::io::{self, IsTerminal};

use mio::unix::SourceFd;
use mio::{Interest, Registry};
use rustix::event::PollFlags;
use rustix::io::Errno;
use rustix::stdio::{raw_stdout, stdout};

use crate::readiness::{STDOUT, is_ready};

/// A pipe that has any room takes this much without blocking.
const PIPE_BUF: usize = 4096;

pub struct Stdout {
    /// What is yet to be written. Append to it, then call [`Stdout::flush`].
    pub unwritten: Vec<u8>,
    write_size: usize,
    /// Registered with the poll. That is only while it is full, or each read at the far end of a
    /// pipe would wake the loop.
    full: bool,
    failed: Option<Errno>,
    optional: bool,
}

impl Stdout {
    pub fn new() -> Self {
        // A terminal gets a whole update at once, so that it is never seen half drawn.
        let write_size = if io::stdout().is_terminal() { usize::MAX } else { PIPE_BUF };
        Self { unwritten: Vec::new(), write_size, full: false, failed: None, optional: false }
    }

    /// Whether the last flush left something behind.
    pub const fn is_full(&self) -> bool {
        self.full && !self.optional
    }

    /// Why nothing can be written any more, if that is so. All output is then thrown away.
    pub fn failure(&self) -> Option<Errno> {
        self.failed.filter(|_| !self.optional)
    }

    /// The game is shown elsewhere, so it can go on without stdout.
    #[cfg(feature = "gui")]
    pub const fn make_optional(&mut self) {
        self.optional = true;
    }

    pub fn print(&mut self, text: &str, registry: &Registry) -> io::Result<()> {
        self.unwritten.extend(text.as_bytes());
        self.flush(registry)
    }

    pub fn flush(&mut self, registry: &Registry) -> io::Result<()> {
        while !self.unwritten.is_empty()
            && self.failed.is_none()
            && is_ready(stdout(), PollFlags::OUT)
        {
            let size = self.unwritten.len().min(self.write_size);
            match rustix::io::write(stdout(), &self.unwritten[..size]) {
                Ok(written) if written == size => drop(self.unwritten.drain(..written)),
                // It is full, or a signal cut in and has to be served first.
                Ok(written) => {
                    self.unwritten.drain(..written);
                    break;
                }
                Err(Errno::AGAIN | Errno::INTR) => break,
                Err(errno) => self.failed = Some(errno),
            }
        }
        if self.failed.is_some() {
            self.unwritten.clear();
        }
        self.watch(registry)
    }

    /// Asks for an event when there is room again. Registering reports room that is there already.
    fn watch(&mut self, registry: &Registry) -> io::Result<()> {
        let mut source = SourceFd(&raw_stdout());
        if self.full {
            registry.deregister(&mut source)?;
        }
        self.full = !self.unwritten.is_empty();
        if self.full && registry.register(&mut source, STDOUT, Interest::WRITABLE).is_err() {
            // Only a file cannot be waited for, and it writes short only when the disk is full.
            (self.full, self.failed) = (false, Some(Errno::NOSPC));
        }
        Ok(())
    }
}
