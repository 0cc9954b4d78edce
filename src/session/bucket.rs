//! A token bucket: a limit on a rate, which allows a burst.

use std::time::{Duration, Instant};

/// It stores when it will be full again, in place of a count, and so needs no timer.
#[derive(Clone, Debug)]
pub struct Bucket {
    capacity: u32,
    /// How long one token takes to come back.
    interval: Duration,
    full_at: Option<Instant>,
}

impl Bucket {
    /// A full bucket, which gains a token every `interval`.
    pub const fn new(capacity: u32, interval: Duration) -> Self {
        Self { capacity, interval, full_at: None }
    }

    /// Takes a token, and tells whether there was one.
    pub fn take(&mut self, now: Instant) -> bool {
        let full_at = self.full_at.map_or(now, |at| at.max(now)) + self.interval;
        let has_token = full_at <= now + self.interval * self.capacity;
        if has_token {
            self.full_at = Some(full_at);
        }
        has_token
    }

    pub fn is_full(&self, now: Instant) -> bool {
        self.full_at.is_none_or(|at| at <= now)
    }
}
