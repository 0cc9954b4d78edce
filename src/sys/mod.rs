//! The poll, the tokens that name its sources, and the threads that wake it.

mod job;

use std::io;
use std::os::fd::{AsFd, AsRawFd};
use std::sync::Arc;
use std::thread;

use mio::{Poll, Token, Waker};
use nix::sys::signal::{SigSet, SigmaskHow};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

pub use job::Job;

pub const SIGNALS: Token = Token(0);
pub const STDIN: Token = Token(1);
pub const STDOUT: Token = Token(2);
/// Another thread has something: an address, a move or a click.
pub const WAKER: Token = Token(3);
const FIRST_SOCKET: usize = 4;

/// A socket is named after its descriptor, which the kernel keeps unique. If a closed socket's last
/// event reaches the next owner of the number, that costs one `WouldBlock` and nothing else.
pub fn token_of(socket: impl AsFd) -> Token {
    Token(FIRST_SOCKET + socket.as_fd().as_raw_fd() as usize)
}

/// A poll, and the handle with which other threads wake it.
pub fn new_poll() -> io::Result<(Poll, Arc<Waker>)> {
    let poll = Poll::new()?;
    let waker = Waker::new(poll.registry(), WAKER)?;
    Ok((poll, Arc::new(waker)))
}

/// Starts a thread that gets no signals. They then reach the loop's own thread before its poll
/// returns, so it learns that it was stopped before it reads what has piled up meanwhile.
pub fn spawn(work: impl FnOnce() + Send + 'static) {
    // A new thread inherits its parent's mask. Setting a valid mask cannot fail.
    let mask = SigSet::all().thread_swap_mask(SigmaskHow::SIG_SETMASK);
    thread::spawn(work);
    let _ = mask.and_then(|mask| mask.thread_set_mask());
}

/// Whether a read (`IN`) or a write (`OUT`) would return at once, if only with an error.
pub fn is_ready(fd: impl AsFd, direction: PollFlags) -> bool {
    let mut fds = [PollFd::new(&fd, direction)];
    rustix::io::retry_on_intr(|| poll(&mut fds, Some(&Timespec::default()))) != Ok(0)
}
