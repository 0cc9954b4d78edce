//! Thinks off the poll loop.

use std::sync::Arc;
use std::time::{Duration, Instant};

use mio::Waker;

use super::advice::Advice;
use super::budget::{Budget, percentage};
use super::levels::{Level, choose};
use crate::board::Board;
use crate::sys::Job;

/// How the computer chooses its moves.
#[derive(Clone, Copy, Debug)]
pub struct Strength {
    pub level: Level,
    /// The time for one move.
    pub think: Duration,
    /// Decides the choices among equal moves.
    pub seed: u64,
}

/// Chooses a move within the time that `strength` allows, or sooner once it is no longer wanted.
pub fn think(board: &Board, strength: Strength, is_wanted: &dyn Fn() -> bool) -> Option<Advice> {
    let began = Instant::now();
    let meter = |_| if is_wanted() { percentage(began.elapsed(), strength.think) } else { 100 };
    choose(board, strength.level, strength.seed, Budget::for_move(&meter))
}

/// Thinks about one board at a time, on another thread.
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

    /// Starts thinking about `board` if it has not yet, and returns the move once there is one.
    pub fn poll(&mut self, board: &Board) -> Option<Advice> {
        if let Some((searched, job)) = &mut self.search
            && searched == board
        {
            let advice = job.poll()?;
            self.stop();
            return advice;
        }
        let strength = self.strength;
        let position = board.clone();
        let job = Job::spawn(&self.waker, move |is_wanted| think(&position, strength, is_wanted));
        self.search = Some((board.clone(), job));
        None
    }

    pub fn stop(&mut self) {
        self.search = None;
    }
}
