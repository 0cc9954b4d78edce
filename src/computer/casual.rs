//! The easy and medium levels. They look no further than a person does at a glance.

use fastrand::Rng;

use super::position::Side::{Mover, Opponent};
use super::position::{Index, Position, Threat};
use crate::board::{Board, Square};

/// How often easy stops a line or an open three, in percent. On 3x3 a child who takes wins and
/// blocks half the time then wins three games for every two lost.
const EASY_BLOCKS: u8 = 40;
/// Medium scales each square's priority by a random percentage, from this up to 100.
const LEAST_SCALE: i32 = 30;

/// Plays at random beside a mark, and now and then stops a line or an open three.
pub fn easy(board: &Board, position: &Position, rng: &mut Rng) -> Option<Index> {
    if board.is_empty() {
        return opening(board, rng);
    }
    let mut urgent = free_where(board, |at, _| position.threat(Opponent, at) == Threat::Win);
    if urgent.is_empty() {
        urgent = free_where(board, |at, _| position.makes_open_four(Opponent, at));
    }
    let near = free_where(board, |at, square| !urgent.contains(&at) && is_by_a_mark(board, square));
    let blocks = !urgent.is_empty() && rng.u8(..100) < EASY_BLOCKS;
    rng.choice(if blocks || near.is_empty() { urgent } else { near })
}

/// Blocks, forks, or meets an open three, and otherwise plays one of the more promising squares.
/// It does not see a fork coming where two lines cross.
pub fn medium(board: &Board, position: &mut Position, rng: &mut Rng) -> Option<Index> {
    if board.is_empty() {
        return opening(board, rng);
    }
    if let Some(forced) =
        position.find(Opponent, Threat::Win, 0).or(position.find(Mover, Threat::Fork, 0))
    {
        return Some(forced);
    }
    let moves = free_where(board, |_, _| true);
    let faces_open_three = moves.iter().any(|&at| position.makes_open_four(Opponent, at));
    moves.into_iter().max_by_key(|&at| {
        let mut forks_left = 0;
        if faces_open_three {
            position.play(at);
            forks_left = position.count(Mover, Threat::Fork);
            position.take_back();
        }
        (-forks_left, position.priority(at) * rng.i32(LEAST_SCALE..=100))
    })
}

/// The centre or a square beside it.
fn opening(board: &Board, rng: &mut Rng) -> Option<Index> {
    let shape = board.shape();
    let is_central = |at: u8, side: u8| (2 * at + 1).abs_diff(side) <= 2;
    rng.choice(free_where(board, |_, square| {
        is_central(square.column, shape.columns()) && is_central(square.row, shape.rows())
    }))
}

fn free_where(board: &Board, is_wanted: impl Fn(Index, Square) -> bool) -> Vec<Index> {
    let mut wanted = Vec::new();
    for (index, square) in board.shape().squares().enumerate() {
        if board.mark_at(square).is_none() && is_wanted(index, square) {
            wanted.push(index);
        }
    }
    wanted
}

fn is_by_a_mark(board: &Board, Square { column, row }: Square) -> bool {
    let around = |at: u8| at.saturating_sub(1)..at + 2;
    around(row)
        .any(|row| around(column).any(|column| board.mark_at(Square { column, row }).is_some()))
}
