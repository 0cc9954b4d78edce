//! What all levels have in common, and where they part.

use super::advice::{Advice, Proof};
use super::budget::Budget;
use super::field::{Field, Who};
use super::rating::Threat;
use super::{casual, hard};
use crate::board::Board;

// Doc comments on the variants would become part of `--help`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Level {
    // Plays near the marks, and overlooks one threat in four.
    Easy,
    // Blocks and forks, but does not see a fork coming where two lines cross.
    Medium,
    // Searches.
    Hard,
}

/// A move for the side to play, or `None` if the game is over. `seed` makes the random choices.
pub fn choose(board: &Board, level: Level, seed: u64, budget: Budget<'_>) -> Option<Advice> {
    if board.outcome().is_some() {
        return None;
    }
    let mut field = Field::new(board);
    let rng = &mut fastrand::Rng::with_seed(seed ^ field.key());
    let (index, proof) = match (field.find(Who::Mover, Threat::Win, 0), level) {
        (Some(win), _) => (win, Some(Proof::WinsIn(1))),
        (None, Level::Easy) => (casual::easy(board, &field, rng)?, None),
        (None, Level::Medium) => (casual::medium(board, &mut field, rng)?, None),
        (None, Level::Hard) => hard::best_move(board, field, rng, budget)?,
    };
    Some(Advice { square: board.shape().squares().nth(index)?, proof })
}
