//! Reads descriptor 0 without ever blocking, whatever it is.
//!
//! `O_NONBLOCK` would be the obvious way, but on a terminal that flag is shared with stdout and the
//! shell, and outlives this process. So the flags are left alone: the poll serves only as a
//! wake-up, and a read follows only when the descriptor says that it is ready. It is read directly,
//! because the buffer of `std::io::Stdin` would hide pasted lines from the poll.

use std::ops::Range;

use log::debug;
use mio::unix::SourceFd;
use mio::{Interest, Registry};
use rustix::event::PollFlags;
use rustix::io::Errno;
use rustix::stdio::{raw_stdin, stdin};

use crate::player::Input;
use crate::readiness::{STDIN, is_ready};

pub struct Stdin {
    buffer: Vec<u8>,
    unread: Range<usize>,
    /// Set by an event, and cleared when the descriptor has run dry.
    maybe_ready: bool,
    ended: bool,
}

impl Stdin {
    pub fn new(registry: &Registry) -> Self {
        // Files and /dev/null cannot be registered, and need not be: they are always ready.
        if let Err(error) =
            registry.register(&mut SourceFd(&raw_stdin()), STDIN, Interest::READABLE)
        {
            debug!("stdin gives no events: {error}");
        }
        Self { buffer: vec![0; 4096], unread: 0..0, maybe_ready: true, ended: false }
    }

    pub const fn mark_ready(&mut self) {
        self.maybe_ready = true;
    }

    /// The next bytes, up to a line's end. The rest is kept until it is asked for.
    pub fn read(&mut self) -> Option<Input<'_>> {
        if self.unread.is_empty() && !self.ended {
            self.fill();
        }
        let unread = &self.buffer[self.unread.clone()];
        if unread.is_empty() {
            return self.ended.then_some(Input::End);
        }
        let line = unread.split_inclusive(|&byte| byte == b'\n' || byte == b'\r').next()?;
        self.unread.start += line.len();
        Some(Input::Bytes(line))
    }

    fn fill(&mut self) {
        self.maybe_ready = self.maybe_ready && is_ready(stdin(), PollFlags::IN);
        if self.maybe_ready {
            match rustix::io::retry_on_intr(|| rustix::io::read(stdin(), &mut self.buffer[..])) {
                Ok(count @ 1..) => self.unread = 0..count,
                // Someone else who shares the descriptor was quicker.
                Err(Errno::AGAIN) => self.maybe_ready = false,
                Ok(0) | Err(_) => self.ended = true,
            }
        }
    }
}
