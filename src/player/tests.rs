use std::time::Duration;

use super::*;
use crate::game::{Prompt, Wait};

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
