//! The controller's way to the computer, which keeps the threads and the clock on the far side.

use std::sync::Arc;

use mio::Waker;

use crate::board::{Board, Square};
use crate::computer::{Advice, Level, Review, Reviewer, Strength, Thinker};

/// Asked again and again, it starts the work the first time, and gives the result once it is in.
pub trait Coach: Send {
    fn hint(&mut self, board: &Board) -> Option<Advice>;

    fn abandon_hint(&mut self);

    fn review(&mut self, start: &Board, moves: &[Square]) -> Progress;

    fn abandon_review(&mut self);
}

pub enum Progress {
    /// How far it has got, from 0 to the number of moves.
    Working(usize),
    Done(Review),
}

/// The real one, which works on other threads.
pub struct ThreadedCoach {
    thinker: Thinker,
    reviewer: Option<Reviewer>,
    waker: Arc<Waker>,
}

impl ThreadedCoach {
    /// Whatever level the computer plays at, its advice is its best.
    pub fn new(strength: Strength, waker: &Arc<Waker>) -> Self {
        let thinker = Thinker::new(Strength { level: Level::Hard, ..strength }, Arc::clone(waker));
        Self { thinker, reviewer: None, waker: Arc::clone(waker) }
    }
}

impl Coach for ThreadedCoach {
    fn hint(&mut self, board: &Board) -> Option<Advice> {
        self.thinker.poll(board)
    }

    fn abandon_hint(&mut self) {
        self.thinker.stop();
    }

    fn review(&mut self, start: &Board, moves: &[Square]) -> Progress {
        let reviewer =
            self.reviewer.get_or_insert_with(|| Reviewer::spawn(start, moves, &self.waker));
        reviewer.poll().map_or(Progress::Working(reviewer.progress()), Progress::Done)
    }

    fn abandon_review(&mut self) {
        self.reviewer = None;
    }
}

/// Its work never ends, and takes no thread.
#[cfg(any(test, fuzzing))]
pub struct IdleCoach;

#[cfg(any(test, fuzzing))]
impl Coach for IdleCoach {
    fn hint(&mut self, _: &Board) -> Option<Advice> {
        None
    }

    fn abandon_hint(&mut self) {}

    fn review(&mut self, _: &Board, _: &[Square]) -> Progress {
        Progress::Working(0)
    }

    fn abandon_review(&mut self) {}
}
