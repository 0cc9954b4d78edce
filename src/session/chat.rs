//! The limit on how fast the other end may chat.

use std::mem;
use std::time::{Duration, Instant};

use super::Bucket;

pub const CHAT_BURST: u32 = 100;
pub const CHAT_PER_SECOND: u32 = 10;

const INTERVAL: Duration = Duration::from_millis(1000 / CHAT_PER_SECOND as u64);
/// How long after a pause it may take to read what has piled up.
const CATCH_UP: Duration = Duration::from_secs(2);

#[derive(Debug, PartialEq, Eq)]
pub enum Admission {
    Pass,
    /// Dropped, and the first of its flood to be.
    FirstDrop,
    Drop,
}

/// Token bucket: 100 messages, refilled at 10 a second.
#[derive(Clone)]
pub struct ChatLimit {
    bucket: Bucket,
    flooding: bool,
    backlog: Option<Backlog>,
}

/// Chat sent while this end was paused arrives all at once, so the pause earns tokens of its own.
#[derive(Clone, Copy)]
struct Backlog {
    /// Each message takes one [`INTERVAL`] of it.
    allowance: Duration,
    expires: Instant,
}

impl Default for ChatLimit {
    fn default() -> Self {
        Self { bucket: Bucket::new(CHAT_BURST, INTERVAL), flooding: false, backlog: None }
    }
}

impl ChatLimit {
    /// A pause of this length has just ended. Pauses that follow each other add up.
    pub fn credit(&mut self, pause: Duration, now: Instant) {
        let unspent = match self.backlog {
            Some(Backlog { allowance, expires }) if now <= expires + pause => allowance,
            _ => Duration::ZERO,
        };
        self.backlog = Some(Backlog { allowance: unspent + pause, expires: now + CATCH_UP });
    }

    pub fn admit(&mut self, now: Instant) -> Admission {
        if let Some(Backlog { allowance, expires }) = &mut self.backlog
            && now <= *expires
            && *allowance >= INTERVAL
        {
            *allowance -= INTERVAL;
            return Admission::Pass;
        }
        if self.bucket.is_full(now) {
            self.flooding = false;
        }
        if self.bucket.take(now) {
            Admission::Pass
        } else if mem::replace(&mut self.flooding, true) {
            Admission::Drop
        } else {
            Admission::FirstDrop
        }
    }
}
