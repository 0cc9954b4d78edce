//! What all levels have in common, and where they part.

use std::fmt;
use std::str::FromStr;

use super::advice::{Advice, Proof};
use super::budget::Budget;
use super::position::{Position, Side, Threat};
use super::{casual, hard};
use crate::board::{Board, Square};

/// How well the computer plays.
// Doc comments on the variants would become part of `--help`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Level {
    // For a small child: plays beside the marks, and overlooks most threats.
    Easy,
    // Blocks and forks, but does not see a fork coming where two lines cross.
    Medium,
    // Searches.
    Hard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the levels are easy, medium and hard")]
pub struct UnknownLevel;

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        })
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Self, UnknownLevel> {
        let is_named = |level: &Self| level.to_string().eq_ignore_ascii_case(text);
        Self::ALL.into_iter().find(is_named).ok_or(UnknownLevel)
    }
}

/// A move for the side to play, or `None` if the game is over. `seed` makes the random choices.
pub fn choose(board: &Board, level: Level, seed: u64, budget: Budget<'_>) -> Option<Advice> {
    choose_avoiding(board, &[], level, seed, budget)
}

/// Like [`choose`], given squares that are proven to lose. The search leaves those out.
pub fn choose_avoiding(
    board: &Board,
    losing: &[Square],
    level: Level,
    seed: u64,
    budget: Budget<'_>,
) -> Option<Advice> {
    if board.outcome().is_some() {
        return None;
    }
    let mut position = Position::new(board);
    let rng = &mut fastrand::Rng::with_seed(seed ^ position.key());
    let (index, proof) = match (position.find(Side::Mover, Threat::Win, 0), level) {
        (Some(win), _) => (win, Some(Proof::WinsIn(1))),
        (None, Level::Easy) => (casual::easy(board, &position, rng)?, None),
        (None, Level::Medium) => (casual::medium(board, &mut position, rng)?, None),
        (None, Level::Hard) => hard::best_move(board, losing, position, rng, budget)?,
    };
    Some(Advice { square: board.shape().squares().nth(index)?, proof })
}
