//! The hard level: the obvious move if there is one, else the solver's, else the search's.

use std::cmp::Reverse;

use super::advice::Proof;
use super::budget::{Budget, QUICK_LOOK};
use super::position::Side::{Mover, Opponent};
use super::position::{Index, Position, Threat};
use super::search::deepen;
use super::solver;
use crate::board::{Board, Shape, Square};

/// With no more squares than this that matter, the solver is likely to finish.
const SMALL: usize = 36;
/// The solver's share of the budget on such a board, and on a larger one, in percent.
const SOLVER_SHARE: u32 = 80;
const SOLVER_SHARE_IF_LARGER: u32 = 30;
/// The nodes for a first move on a larger board, where only a line of three or four gives any hope
/// of a proof.
const OPENING: u64 = 10 * QUICK_LOOK;

/// A move for a side that has no win in one, and what is proven of it. The `losing` squares are
/// already proven to lose.
pub fn best_move(
    board: &Board,
    losing: &[Square],
    position: Position,
    rng: &mut fastrand::Rng,
    mut budget: Budget<'_>,
) -> Option<(Index, Option<Proof>)> {
    let mut moves = candidates(board, &position, rng);
    let likeliest = *moves.first()?;
    if solver::is_sure_tie(board) {
        return Some((likeliest, Some(Proof::Ties)));
    }
    moves.retain(|&square| position.priority(square) > 0);
    let is_small = moves.len() <= SMALL;
    let must_block = position.threat(Opponent, likeliest) == Threat::Win;
    if must_block {
        budget.note_obvious_move(QUICK_LOOK);
    } else if position.threat(Mover, likeliest) == Threat::Fork {
        return Some((likeliest, Some(Proof::WinsIn(2))));
    } else if board.is_empty() && board.shape().line() > 4 && moves.len() >= SMALL {
        return Some((likeliest, None));
    } else if board.is_empty() && !is_small {
        budget.note_obvious_move(OPENING);
    }

    // On a larger board the solver would use up the few nodes of an obvious move, and prove nothing.
    if is_small || !(must_block || board.is_empty()) {
        budget.stop_at = if is_small { SOLVER_SHARE } else { SOLVER_SHARE_IF_LARGER };
        if let Some((square, proof)) = solver::solve(board, &moves, &mut budget) {
            return Some((square, Some(proof)));
        }
    }
    budget.stop_at = 100;
    if must_block {
        moves.truncate(1);
    }
    moves.retain(|&index| !losing.iter().any(|&at| board.shape().index_of(at) == Some(index)));
    if moves.is_empty() {
        return Some((likeliest, Some(Proof::Resists)));
    }
    match deepen(position, moves, &mut budget) {
        // No guess about an empty board is better than its centre.
        (_, None) if board.is_empty() && losing.is_empty() => Some((likeliest, None)),
        searched => Some(searched),
    }
}

/// The free squares, the likeliest first: a block, a fork, then by priority and by nearness to the
/// centre. Equals come in random order.
fn candidates(board: &Board, position: &Position, rng: &mut fastrand::Rng) -> Vec<Index> {
    let shape = board.shape();
    let mut moves: Vec<Index> = board.free_squares().filter_map(|at| shape.index_of(at)).collect();
    rng.shuffle(&mut moves);
    // Every classic opening ties, and the centre each time would be dull.
    if board.is_empty() && shape == Shape::CLASSIC {
        return moves;
    }
    let columns = usize::from(shape.columns());
    let rows = usize::from(shape.rows());
    moves.sort_by_key(|&square| {
        let blocks = position.threat(Opponent, square) == Threat::Win;
        let forks = position.threat(Mover, square) == Threat::Fork;
        let priority = position.priority(square);
        // On an empty board, all that a priority tells is whether the square is in any window.
        let priority = if board.is_empty() { priority.min(1) } else { priority };
        let off_centre = (2 * (square % columns) + 1).abs_diff(columns)
            + (2 * (square / columns) + 1).abs_diff(rows);
        (Reverse((blocks, forks, priority)), off_centre)
    });
    moves
}
