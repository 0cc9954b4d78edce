//! The limit on how fast the other end may chat.

use std::mem;
use std::time::{Duration, Instant};

pub const CHAT_BURST: u32 = 100;
pub const CHAT_PER_SECOND: u32 = 10;

const COST: Duration = Duration::from_millis(1000 / CHAT_PER_SECOND as u64);
/// How long after a pause it may take to read what has piled up.
const CATCH_UP: Duration = Duration::from_secs(2);

#[derive(Debug, PartialEq, Eq)]
pub enum Admission {
    Pass,
    /// Dropped, and the first of its flood to be.
    FirstDrop,
    Drop,
}

/// Each message runs up a debt of time, which the clock pays off. It needs no timer.
#[derive(Clone, Default)]
pub struct ChatLimit {
    paid_off: Option<Instant>,
    flooding: bool,
    /// Time that this end spent paused, and until when it can pay for what piled up meanwhile.
    credit: Option<(Duration, Instant)>,
}

impl ChatLimit {
    /// A pause of this length has just ended.
    pub fn credit(&mut self, pause: Duration, now: Instant) {
        let unspent =
            self.credit.filter(|&(_, until)| now <= until + pause).map(|(credit, _)| credit);
        self.credit = Some((unspent.unwrap_or_default() + pause, now + CATCH_UP));
    }

    pub fn admit(&mut self, now: Instant) -> Admission {
        if let Some((credit, until)) = &mut self.credit
            && now <= *until
            && *credit >= COST
        {
            *credit -= COST;
            return Admission::Pass;
        }
        let debt = self.paid_off.map_or(Duration::ZERO, |at| at.saturating_duration_since(now));
        self.flooding &= !debt.is_zero();
        if debt + COST <= COST * CHAT_BURST {
            self.paid_off = Some(now + debt + COST);
            Admission::Pass
        } else if mem::replace(&mut self.flooding, true) {
            Admission::Drop
        } else {
            Admission::FirstDrop
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_pays_for_what_piled_up_during_it_and_for_nothing_later() {
        let passed = |pauses: &[u64], delay| {
            let (mut limit, mut now) = (ChatLimit::default(), Instant::now());
            for &seconds in pauses {
                now += Duration::from_secs(seconds);
                limit.credit(Duration::from_secs(seconds), now);
            }
            now += Duration::from_secs(delay);
            (0..500).filter(|_| limit.admit(now) == Admission::Pass).count()
        };
        assert_eq!([passed(&[16], 0), passed(&[5, 11], 1), passed(&[16], 3)], [260, 260, 100]);
    }

    #[test]
    fn a_hundred_at_once_then_ten_a_second_with_one_notice_for_each_flood() {
        let (mut limit, start) = (ChatLimit::default(), Instant::now());
        let mut flood = |seconds| {
            let now = start + Duration::from_secs(seconds);
            let fates: Vec<_> = (0..500).map(|_| limit.admit(now)).collect();
            [Admission::Pass, Admission::FirstDrop]
                .map(|fate| fates.iter().filter(|&f| *f == fate).count())
        };
        assert_eq!(
            [flood(0), flood(1), flood(3), flood(60)],
            [[100, 1], [10, 0], [20, 0], [100, 1]]
        );
    }
}
