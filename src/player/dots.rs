//! When the next dot of a wait is due.

use std::time::{Duration, Instant};

use crate::game::Prompt;
use crate::session::Event;

const INTERVAL: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Dots {
    due: Option<Instant>,
}

impl Dots {
    /// Each wait starts the rhythm afresh. Nothing else, such as chat, disturbs it.
    pub fn handle_event(&mut self, event: &Event, now: Instant) {
        match event {
            Event::Prompt(Prompt::Wait(_)) => self.due = Some(now + INTERVAL),
            Event::Prompt(_) | Event::Ended(_) => self.due = None,
            _ => {}
        }
    }

    pub const fn deadline(&self) -> Option<Instant> {
        self.due
    }

    /// Whether a dot is due. A late wake-up does not shift the rhythm, and the dots that a stopped
    /// process has missed come as one.
    pub fn poll_dot(&mut self, now: Instant) -> bool {
        let Some(due) = self.due.as_mut().filter(|due| **due <= now) else { return false };
        while *due <= now {
            *due += INTERVAL;
        }
        true
    }
}
