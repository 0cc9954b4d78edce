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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Wait;

    #[test]
    fn a_dot_is_due_every_five_seconds_of_a_wait_and_never_otherwise() {
        let start = Instant::now();
        let at = |millis| start + Duration::from_millis(millis);
        let mut dots = Dots::default();
        dots.handle_event(&Event::Prompt(Prompt::Wait(Wait::Turn)), start);
        dots.handle_event(&Event::ChatFlood, at(3_000));
        for (now, dot, next) in [
            (4_999, false, 5_000),
            (5_000, true, 10_000),
            (10_700, true, 15_000),
            (61_000, true, 65_000),
            (61_000, false, 65_000),
        ] {
            assert_eq!((dots.poll_dot(at(now)), dots.deadline()), (dot, Some(at(next))));
        }
        dots.handle_event(&Event::Prompt(Prompt::Wait(Wait::Answer)), at(62_000));
        assert_eq!(dots.deadline(), Some(at(67_000)));
        dots.handle_event(&Event::Prompt(Prompt::Move), at(63_000));
        assert_eq!((dots.poll_dot(at(99_000)), dots.deadline()), (false, None));
    }
}
