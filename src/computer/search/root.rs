//! Iterative deepening: searches a ply deeper each round, and chooses the move.

use std::cmp::Reverse;

use super::score::{INFINITY, WIN, moves_to_win};
use super::{PLY, Search};
use crate::computer::advice::Proof;
use crate::computer::budget::{Budget, OutOfBudget, QUICK_LOOK};
use crate::computer::position::Side::Mover;
use crate::computer::position::{Index, Position, Threat};

/// How many moves are searched after the first round, not counting those that turn out to lose.
const WIDTH: usize = 24;
/// The most rounds there are. Each is a ply deeper.
const ROUNDS: usize = 60;
/// How many of the most dangerous squares are weighed once the game is lost.
const LAST_DEFENCES: usize = 4;
/// Once a round has refuted so many moves and found none that holds, the game is taken for lost.
const LOSING_STREAK: usize = 12;

/// The best of `moves`, which must be all the squares that matter, or else just a forced block. The
/// mover must have no win in one, and no fork unless it is that block.
pub fn deepen(
    position: Position,
    moves: Vec<Index>,
    budget: &mut Budget<'_>,
) -> (Index, Option<Proof>) {
    let mut defences = moves.clone();
    defences.sort_by_key(|&square| Reverse(position.danger(square)));
    defences.truncate(LAST_DEFENCES);
    let rounds = position.free_count().min(ROUNDS) as i32;
    let mut root =
        Root { search: Search::new(position, budget), moves, best_score: -WIN, win: None };
    for depth in (0..rounds).map(|round| round * PLY) {
        let favourite = root.moves[0];
        let moves_before = root.moves.len();
        // If all is lost, a four would only put off the end, and leave the threat standing.
        let is_quiet = root.search.position.threat(Mover, favourite) < Threat::Four;
        let defence = if is_quiet { favourite } else { defences[0] };
        if root.round(depth).is_err() {
            // The move next in line is untried, but after so many losses it is only a far square.
            // A known defence resists better, though a review must not be offered one that loses.
            let seems_lost =
                root.best_score == -WIN && moves_before - root.moves.len() >= LOSING_STREAK;
            if seems_lost && !root.search.budget.wants_proof() {
                return (defence, None);
            }
            break;
        }
        if root.moves.is_empty() {
            defences.push(defence);
            return (root.most_stubborn(&defences, depth), Some(Proof::Resists));
        }
        match root.win {
            Some(Win { moves: ..=3, .. }) => break,
            Some(_) => root.search.budget.limit(QUICK_LOOK),
            None if root.moves.len() == 1 => root.search.budget.note_obvious_move(QUICK_LOOK),
            None => {}
        }
    }
    match root.win {
        // A win in two is a fork, which is never missed. So a win in three is the quickest too.
        Some(Win { square, moves: moves @ ..=3 }) => (square, Some(Proof::WinsIn(moves))),
        Some(Win { square, moves }) => (square, Some(Proof::WinsWithin(moves))),
        None => (root.moves[0], None),
    }
}

#[derive(Clone, Copy)]
struct Win {
    square: Index,
    /// How many of its own moves the winner needs.
    moves: usize,
}

struct Root<'a, 'b> {
    search: Search<'a, 'b>,
    /// Those not yet proven to lose, with the best so far in front.
    moves: Vec<Index>,
    /// The best score of the latest round, or `-WIN` until a move holds.
    best_score: i32,
    /// The quickest win found.
    win: Option<Win>,
}

impl Root<'_, '_> {
    /// Searches the moves to `depth`. What it has found can be trusted even if it is cut short.
    fn round(&mut self, depth: i32) -> Result<(), OutOfBudget> {
        self.best_score = -WIN;
        let mut tried = 0;
        while let Some(&square) = self.moves.get(tried)
            && (tried < WIDTH || depth == 0)
        {
            let score =
                self.search.try_move(square, depth, tried as i32, self.best_score, INFINITY)?;
            if score <= -WIN {
                self.moves.remove(tried);
                continue;
            }
            if score > self.best_score {
                self.best_score = score;
                self.moves.remove(tried);
                self.moves.insert(0, square);
                if score >= WIN {
                    let moves = moves_to_win(&self.search.position, score);
                    if self.win.is_none_or(|win| moves < win.moves) {
                        self.win = Some(Win { square, moves });
                    }
                }
            }
            tried += 1;
        }
        Ok(())
    }

    /// The defence that lasts longest. The opponent may not have seen the win, so it has to be shown.
    fn most_stubborn(&mut self, defences: &[Index], depth: i32) -> Index {
        self.search.budget.limit(QUICK_LOOK);
        let mut best_score = -INFINITY;
        let mut best = defences[0];
        for &square in defences {
            match self.search.try_move(square, depth, 0, best_score, INFINITY) {
                Ok(score) if score > best_score => {
                    best_score = score;
                    best = square;
                }
                Ok(_) => {}
                Err(OutOfBudget) => break,
            }
        }
        best
    }
}
