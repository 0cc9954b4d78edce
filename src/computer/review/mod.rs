//! What a review says about a game. A `ply` is a move's index in the game, from 0.

mod analysis;
mod reviewer;

use crate::board::{Mark, Square};
#[cfg(test)]
pub use analysis::Analysis;
pub use reviewer::Reviewer;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review {
    /// In order of play.
    pub mistakes: Vec<Mistake>,
    /// In order of play.
    pub missed_wins: Vec<MissedWin>,
    /// The plies that are neither proven sound nor named as mistakes, ascending.
    pub unproven: Vec<usize>,
    /// The side that is proven to lose from the starting position, with best play.
    pub lost_from_start: Option<Mark>,
}

impl Review {
    /// How many moves in to start looking: just after the first mistake, or at the first missed win.
    pub fn turning_point(&self) -> Option<usize> {
        let first_missed_win = self.missed_wins.first().map(|win| win.ply);
        self.mistakes.first().map(|mistake| mistake.ply + 1).or(first_missed_win)
    }
}

/// A move that gave something away, and one that would have kept it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub ply: usize,
    pub mark: Mark,
    pub played: Square,
    pub better: Square,
    pub evidence: Evidence,
}

/// How sure it is that a move was a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// The position's value for the mover fell from `had` to `kept`. The better move keeps `had`.
    Proven { had: Value, kept: Value },
    /// The move loses against every defence that was tried. The search finds no loss after the
    /// better one, but there may be.
    Likely,
}

/// A proven win, where the move that was played instead could not be judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MissedWin {
    pub ply: usize,
    pub mark: Mark,
    pub played: Square,
    /// The first move of the win.
    pub winning: Square,
}

/// How a position ends for one side, with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Loss,
    Tie,
    Win,
}

impl Value {
    pub(super) const fn for_opponent(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Tie => Self::Tie,
            Self::Win => Self::Loss,
        }
    }
}
