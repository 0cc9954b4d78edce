//! Thinks off the poll loop.

use std::sync::Arc;
use std::time::{Duration, Instant};

use mio::Waker;

use super::advice::Advice;
use super::budget::{Budget, percentage};
use super::levels::{Level, choose};
use crate::board::Board;
use crate::sys::Job;

#[derive(Clone, Copy, Debug)]
pub struct Strength {
    pub level: Level,
    /// The time for one move.
    pub think: Duration,
    pub seed: u64,
}

pub struct Thinker {
    strength: Strength,
    waker: Arc<Waker>,
    /// The search under way, and the board that it is about.
    search: Option<(Board, Job<Option<Advice>>)>,
}

impl Thinker {
    pub const fn new(strength: Strength, waker: Arc<Waker>) -> Self {
        Self { strength, waker, search: None }
    }

    /// Starts thinking about `board` if it has not yet, and gives the move once there is one.
    pub fn poll(&mut self, board: &Board) -> Option<Advice> {
        if let Some((_, job)) = self.search.as_mut().filter(|(about, _)| about == board) {
            let advice = job.poll()?;
            self.stop();
            return advice;
        }
        let Strength { level, think, seed } = self.strength;
        let (position, began) = (board.clone(), Instant::now());
        let job = Job::spawn(&self.waker, move |is_wanted| {
            let meter = |_| if is_wanted() { percentage(began.elapsed(), think) } else { 100 };
            choose(&position, level, seed, Budget::for_move(&meter))
        });
        self.search = job.ok().map(|job| (board.clone(), job));
        if self.search.is_some() {
            return None;
        }
        // With no thread to be had, a hasty move is better than none.
        choose(board, level, seed, Budget::for_move(&|_| 100))
    }

    pub fn stop(&mut self) {
        self.search = None;
    }

    /// Changes the choices among equal moves, in a way that the first seed decides.
    pub fn reseed(&mut self) {
        self.strength.seed = fastrand::Rng::with_seed(self.strength.seed).u64(..);
    }
}
