//! The limit on wrong passwords, and wrong link codes, from one address.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::{Duration, Instant};

pub const GUESSES_PER_MINUTE: usize = 10;
const MINUTE: Duration = Duration::from_secs(60);
/// Bounds the memory that guessers from many addresses can take.
const GUESSES_REMEMBERED: usize = 4096;

/// The latest wrong guesses, oldest first.
#[derive(Default)]
pub struct Guesses(VecDeque<(IpAddr, Instant)>);

impl Guesses {
    /// Ask before judging a guess. Past the limit even a right one must be refused, or a guesser
    /// could simply go on.
    pub fn allows(&self, from: IpAddr, now: Instant) -> bool {
        let recent = self.0.iter().rev().take_while(|&&(_, at)| now < at + MINUTE);
        recent.filter(|&&(address, _)| address == from.to_canonical()).count() < GUESSES_PER_MINUTE
    }

    pub fn count_wrong(&mut self, from: IpAddr, now: Instant) {
        if self.0.len() == GUESSES_REMEMBERED {
            self.0.pop_front();
        }
        self.0.push_back((from.to_canonical(), now));
    }
}
