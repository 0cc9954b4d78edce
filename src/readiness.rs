//! The tokens that name the reactor's sources, and a way to ask one descriptor directly.

use std::os::fd::AsFd;

use mio::Token;
use rustix::event::{PollFd, PollFlags, Timespec, poll};

pub const SIGNALS: Token = Token(0);
pub const STDIN: Token = Token(1);
pub const STDOUT: Token = Token(2);
/// The listener and every unfinished connection. They are few, so an event has them all tried.
pub const DOOR: Token = Token(3);
pub const PEER: Token = Token(4);
/// Another thread has something: an address, a move or a click.
pub const WAKER: Token = Token(5);

/// Whether a read (`IN`) or a write (`OUT`) would return at once, if only with an error.
pub fn is_ready(fd: impl AsFd, direction: PollFlags) -> bool {
    let mut fds = [PollFd::new(&fd, direction)];
    rustix::io::retry_on_intr(|| poll(&mut fds, Some(&Timespec::default()))) != Ok(0)
}
