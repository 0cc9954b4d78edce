//! The computer's choice of a move, and the player that it makes.

mod bot;
mod field;
#[allow(dead_code)]
mod review;
mod search;
#[cfg(test)]
mod tests;
mod thinker;

pub use bot::{Bot, Watched};
#[allow(unused_imports)]
pub use review::{Mistake, Review, Reviewer};
pub use thinker::{Strength, Thinker};

use crate::board::{Board, Square};
use field::{Field, Index};
use search::Budget;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Level {
    // Takes a win in one, and otherwise wanders.
    Easy,
    // Also blocks, and sees its own forks but not the other side's.
    Medium,
    // Searches.
    Hard,
}

/// What is certain of a move, whatever the other side does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// It wins within so many moves of one's own, this one included.
    WinsIn(usize),
    Ties,
    Loses,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub square: Square,
    pub proof: Option<Proof>,
}

/// A move for the side to play, or `None` if the board is full. `seed` picks among equal moves.
fn choose(board: &Board, level: Level, seed: u64, budget: Budget<'_>) -> Option<Advice> {
    let mut field = Field::new(board);
    let mut rng = fastrand::Rng::with_seed(seed ^ field.key());
    let wins: Vec<Index> = field.wins().collect();
    let (moves, proof) = match level {
        _ if !wins.is_empty() => (wins, Some(Proof::WinsIn(1))),
        _ if field.is_dead() => (field.free_squares().collect(), Some(Proof::Ties)),
        Level::Easy => (field.free_squares().collect(), None),
        Level::Medium => (one_move_ahead(&mut field), None),
        Level::Hard => {
            let mut moves = sensible_moves(&field);
            rng.shuffle(&mut moves);
            search::best_moves(field, moves, budget)
        }
    };
    let square = board.shape().squares().nth(rng.choice(moves)?)?;
    Some(Advice { square, proof })
}

/// The blocks if there must be one, and otherwise every square that can still be part of a line.
fn sensible_moves(field: &Field) -> Vec<Index> {
    match field.blocks().collect::<Vec<Index>>() {
        blocks if !blocks.is_empty() => blocks,
        _ => field.free_squares().filter(|&square| field.heat(square) > 0).collect(),
    }
}

/// The moves that leave two ways to win or, failing that, the hottest.
fn one_move_ahead(field: &mut Field) -> Vec<Index> {
    let moves = sensible_moves(field);
    let mut rate = |square: Index| -> (bool, i32) {
        field.play(square);
        let forks = field.blocks().count() > 1;
        field.take_back(square);
        (forks, field.heat(square))
    };
    let rated: Vec<((bool, i32), Index)> =
        moves.into_iter().map(|square| (rate(square), square)).collect();
    let top = rated.iter().map(|&(rating, _)| rating).max();
    rated.into_iter().filter(|&(rating, _)| Some(rating) == top).map(|(_, square)| square).collect()
}
