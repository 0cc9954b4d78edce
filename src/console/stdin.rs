//! Reads stdin without ever blocking, whatever it is.
//!
//! `O_NONBLOCK` would be the obvious way, but on a terminal that flag is shared with stdout and the
//! shell, and outlives this process. So the flags are left alone: the poll serves only as a
//! wake-up, and a read follows only when the descriptor says that it is ready. It is read directly,
//! because the buffer of `std::io::Stdin` would hide pasted lines from the poll.

use std::ops::Range;
use std::os::fd::{AsRawFd, OwnedFd};

use log::debug;
use mio::unix::SourceFd;
use mio::{Interest, Registry};
use rustix::event::PollFlags;
use rustix::io::Errno;
use rustix::termios::isatty;

use crate::player::Input;
use crate::sys::{STDIN, is_ready};

pub struct Stdin {
    fd: OwnedFd,
    buffer: Vec<u8>,
    unread: Range<usize>,
    /// Set by an event, and cleared when the descriptor has run dry.
    readable: bool,
    ended: bool,
    is_terminal: bool,
}

impl Stdin {
    pub fn new(fd: OwnedFd, registry: &Registry) -> Self {
        // Files and /dev/null cannot be registered, and need not be: they are always ready.
        if let Err(error) =
            registry.register(&mut SourceFd(&fd.as_raw_fd()), STDIN, Interest::READABLE)
        {
            debug!("stdin gives no events: {error}");
        }
        let is_terminal = isatty(&fd);
        Self { fd, is_terminal, buffer: vec![0; 4096], unread: 0..0, readable: true, ended: false }
    }

    pub const fn mark(&mut self) {
        self.readable = true;
    }

    /// Whether there may be more to read without another event. The end is always there to read.
    pub fn is_readable(&self) -> bool {
        self.readable || !self.unread.is_empty()
    }

    /// The next bytes, up to a line's end. The rest is kept until it is asked for.
    pub fn take(&mut self) -> Option<Input<'_>> {
        let unread = &self.buffer[self.unread.clone()];
        if unread.is_empty() {
            return self.ended.then_some(Input::End);
        }
        let line = unread.split_inclusive(|&byte| byte == b'\n' || byte == b'\r').next()?;
        self.unread.start += line.len();
        if self.is_terminal && self.unread.is_empty() {
            self.readable = is_ready(&self.fd, PollFlags::IN);
        }
        let in_burst = self.is_terminal && self.is_readable();
        Some(if in_burst { Input::Burst(line) } else { Input::Bytes(line) })
    }

    /// Whether the input has ended because the terminal has closed, and not by Ctrl-D.
    pub fn has_hung_up(&self) -> bool {
        self.ended && self.is_terminal && is_ready(&self.fd, PollFlags::HUP)
    }

    /// Reads what is ready, once all that was read before has been taken.
    pub fn fill(&mut self) {
        if self.ended || !self.unread.is_empty() {
            return;
        }
        self.readable = self.readable && is_ready(&self.fd, PollFlags::IN);
        if self.readable {
            match rustix::io::retry_on_intr(|| rustix::io::read(&self.fd, &mut self.buffer[..])) {
                Ok(count @ 1..) => self.unread = 0..count,
                // Someone else who shares the descriptor was quicker.
                Err(Errno::AGAIN) => self.readable = false,
                Ok(0) | Err(_) => self.ended = true,
            }
        }
    }
}
