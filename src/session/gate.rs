//! Decides which Hello gets the one seat.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use crate::proto::{Hello, Password, Reason, VERSION};

pub const GUESSES_PER_MINUTE: usize = 10;
const MINUTE: Duration = Duration::from_secs(60);
/// Bounds the memory that guessers from many addresses can take.
const GUESSES_REMEMBERED: usize = 4096;

pub struct Gate {
    password: Password,
    seat_taken: bool,
    /// The wrong guesses of the last minute, oldest first.
    guesses: VecDeque<(IpAddr, Instant)>,
}

impl Gate {
    pub const fn new(password: Password) -> Self {
        Self { password, seat_taken: false, guesses: VecDeque::new() }
    }

    /// Gives the seat to this Hello, or says why not.
    pub fn admit(&mut self, hello: &Hello, from: IpAddr, now: Instant) -> Result<(), Reason> {
        if !(hello.lowest_version..=hello.highest_version).contains(&VERSION) {
            return Err(Reason::Version);
        }
        if self.seat_taken {
            return Err(Reason::Busy);
        }
        if !self.password.is_empty() {
            self.check_password(&hello.password, from.to_canonical(), now)?;
        }
        self.seat_taken = true;
        Ok(())
    }

    /// Past the limit even the right word is refused, or a guesser could simply go on.
    fn check_password(
        &mut self,
        word: &Password,
        from: IpAddr,
        now: Instant,
    ) -> Result<(), Reason> {
        self.guesses.retain(|&(_, at)| now < at + MINUTE);
        if self.guesses.iter().filter(|guess| guess.0 == from).count() >= GUESSES_PER_MINUTE {
            return Err(Reason::TooManyGuesses);
        }
        if *word == self.password {
            return Ok(());
        }
        if self.guesses.len() == GUESSES_REMEMBERED {
            self.guesses.pop_front();
        }
        self.guesses.push_back((from, now));
        Err(Reason::WrongPassword)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hello(password: &str, lowest_version: u8, highest_version: u8) -> Hello {
        let password = Password::new(password);
        Hello { lowest_version, highest_version, name: String::new(), password }
    }

    #[test]
    fn ten_wrong_guesses_shut_out_that_address_for_a_minute() {
        for (address, seconds, expected) in [
            ("127.0.0.1", 59, Err(Reason::TooManyGuesses)),
            ("::ffff:127.0.0.1", 0, Err(Reason::TooManyGuesses)),
            ("127.0.0.1", 60, Ok(())),
            ("127.0.0.2", 0, Ok(())),
        ] {
            let (mut gate, start) = (Gate::new(Password::new("word")), Instant::now());
            for _ in 0..10 {
                let verdict = gate.admit(&hello("guess", 1, 1), [127, 0, 0, 1].into(), start);
                assert_eq!(verdict, Err(Reason::WrongPassword));
            }
            let later = start + Duration::from_secs(seconds);
            assert_eq!(gate.admit(&hello("word", 1, 1), address.parse().unwrap(), later), expected);
        }
    }

    #[test]
    fn the_seat_goes_once_and_only_to_a_version_in_common() {
        let mut gate = Gate::new(Password::default());
        let mut admit = |hello| gate.admit(&hello, [127, 0, 0, 1].into(), Instant::now());
        assert_eq!(admit(hello("", 2, 3)), Err(Reason::Version));
        assert_eq!(admit(hello("not needed", 1, 3)), Ok(()));
        assert_eq!(admit(hello("", 1, 1)), Err(Reason::Busy));
    }
}
