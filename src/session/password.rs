//! The host's password, and the limit on guessing it.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use crate::proto::{ByeReason, Password};

pub const GUESSES_PER_MINUTE: usize = 10;
const MINUTE: Duration = Duration::from_secs(60);
/// Bounds the memory that guessers from many addresses can take.
const GUESSES_REMEMBERED: usize = 4096;

#[derive(Clone)]
pub struct PasswordCheck {
    password: Password,
    /// The wrong guesses of the last minute, oldest first.
    guesses: VecDeque<(IpAddr, Instant)>,
}

impl PasswordCheck {
    pub const fn new(password: Password) -> Self {
        Self { password, guesses: VecDeque::new() }
    }

    /// Past the limit even the right word is refused, or a guesser could simply go on.
    pub fn check(&mut self, word: &Password, from: IpAddr, now: Instant) -> Result<(), ByeReason> {
        let from = from.to_canonical();
        self.guesses.retain(|&(_, at)| now < at + MINUTE);
        if self.guesses.iter().filter(|guess| guess.0 == from).count() >= GUESSES_PER_MINUTE {
            return Err(ByeReason::TooManyGuesses);
        }
        if self.password.is_empty() || *word == self.password {
            return Ok(());
        }
        if self.guesses.len() == GUESSES_REMEMBERED {
            self.guesses.pop_front();
        }
        self.guesses.push_back((from, now));
        Err(ByeReason::WrongPassword)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_wrong_guesses_shut_out_that_address_for_a_minute() {
        for (address, seconds, expected) in [
            ("127.0.0.1", 59, Err(ByeReason::TooManyGuesses)),
            ("::ffff:127.0.0.1", 0, Err(ByeReason::TooManyGuesses)),
            ("127.0.0.1", 60, Ok(())),
            ("127.0.0.2", 0, Ok(())),
        ] {
            let (word, start) = (Password::new("word"), Instant::now());
            let mut host = PasswordCheck::new(word.clone());
            for _ in 0..10 {
                let verdict = host.check(&Password::new("guess"), [127, 0, 0, 1].into(), start);
                assert_eq!(verdict, Err(ByeReason::WrongPassword));
            }
            let later = start + Duration::from_secs(seconds);
            assert_eq!(host.check(&word, address.parse().unwrap(), later), expected);
        }
    }
}
