//! The easy and medium levels. They look no further than a person does at a glance.

use fastrand::Rng;

use super::field::Field;
use super::field::Who::{Mover, Opponent};
use super::lanes::Index;
use super::rating::Threat;
use crate::board::{Board, Square};

/// How many squares easy looks at before it settles for the hottest of them.
const SAMPLES: usize = 2;
/// Medium sees each square at between this percentage of its heat and all of it.
const DIMMEST: i32 = 30;

/// Stops a line or an open three three times in four, and otherwise plays beside a mark.
pub fn easy(board: &Board, field: &Field, rng: &mut Rng) -> Option<Index> {
    if board.is_empty() {
        return opening(board, rng);
    }
    let mut urgent = free_where(board, &|at, _| field.threat(Opponent, at) == Threat::Win);
    if urgent.is_empty() {
        urgent = free_where(board, &|at, _| field.makes_open_four(Opponent, at));
    }
    let near =
        free_where(board, &|at, square| !urgent.contains(&at) && is_by_a_mark(board, square));
    if near.is_empty() || (!urgent.is_empty() && rng.u8(..4) < 3) {
        return rng.choice(urgent);
    }
    (0..SAMPLES).map(|_| near[rng.usize(..near.len())]).max_by_key(|&at| field.heat(at))
}

/// Blocks, forks, or meets an open three, and otherwise plays one of the hotter squares. It does not
/// see a fork coming where two lines cross.
pub fn medium(board: &Board, field: &mut Field, rng: &mut Rng) -> Option<Index> {
    if board.is_empty() {
        return opening(board, rng);
    }
    if let Some(forced) =
        field.find(Opponent, Threat::Win, 0).or(field.find(Mover, Threat::Fork, 0))
    {
        return Some(forced);
    }
    let moves = free_where(board, &|_, _| true);
    let faces_open_three = moves.iter().any(|&at| field.makes_open_four(Opponent, at));
    moves.into_iter().max_by_key(|&at| {
        let mut forks_left = 0;
        if faces_open_three {
            field.play(at);
            forks_left = field.count(Mover, Threat::Fork);
            field.take_back();
        }
        (-forks_left, field.heat(at) * rng.i32(DIMMEST..=100))
    })
}

/// The centre or a square beside it.
fn opening(board: &Board, rng: &mut Rng) -> Option<Index> {
    let shape = board.shape();
    let is_central = |at: u8, side: u8| (2 * at + 1).abs_diff(side) <= 2;
    rng.choice(free_where(board, &|_, square| {
        is_central(square.column, shape.columns()) && is_central(square.row, shape.rows())
    }))
}

fn free_where(board: &Board, is_wanted: &dyn Fn(Index, Square) -> bool) -> Vec<Index> {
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
