//! Runs the search deeper and deeper, and makes a move of what it finds.

use super::advice::Proof;
use super::budget::{Budget, GLANCE, Spent};
use super::field::Field;
use super::field::Who::Mover;
use super::lanes::Index;
use super::order::ranked;
use super::rating::Threat;
use super::score::{INFINITY, WIN, moves_to_win};
use super::search::{PLY, Search};

/// How many moves are searched after the first round, not counting those that turn out to lose.
const WIDTH: usize = 24;
/// The most rounds there are. Each is a move deeper.
const ROUNDS: usize = 60;
/// How many of the most dangerous squares are weighed once the game is lost.
const LAST_DEFENCES: usize = 4;

/// The best of `moves`, which must be all the squares that matter, or else just a forced block. The
/// mover must have no win in one, and no fork unless it is that block.
pub fn deepen(field: Field, moves: Vec<Index>, budget: &mut Budget<'_>) -> (Index, Option<Proof>) {
    let mut defences = ranked(moves.clone(), &|square| field.danger(square));
    defences.truncate(LAST_DEFENCES);
    let rounds = field.free_count().min(ROUNDS) as i32;
    let mut root = Root { search: Search::new(field, budget), moves, win: None };
    for depth in (0..rounds).map(|round| round * PLY) {
        let favourite = root.moves[0];
        if root.round(depth).is_err() {
            break;
        }
        if root.moves.is_empty() {
            // A four would only put off the end, and leave the threat standing.
            if root.search.field.threat(Mover, favourite) == Threat::None {
                defences.push(favourite);
            }
            return (root.most_stubborn(&defences, depth), Some(Proof::Resists));
        }
        if root.win.is_some_and(|(_, moves)| moves <= 3) {
            break;
        }
        if root.win.is_some() {
            root.search.budget.note_proof();
        }
        if root.win.is_some() || root.moves.len() == 1 {
            root.search.budget.hurry(GLANCE);
        }
    }
    match root.win {
        // A win in two is a fork, which is never missed. So a win in three is the quickest too.
        Some((square, moves @ ..=3)) => (square, Some(Proof::WinsIn(moves))),
        Some((square, moves)) => (square, Some(Proof::WinsWithin(moves))),
        None => (root.moves[0], None),
    }
}

struct Root<'a, 'b> {
    search: Search<'a, 'b>,
    /// Those not yet proven to lose, with the best so far in front.
    moves: Vec<Index>,
    /// The quickest win found, and how many moves it takes.
    win: Option<(Index, usize)>,
}

impl Root<'_, '_> {
    /// Searches the moves to `depth`. What it has found can be trusted even if it is cut short.
    fn round(&mut self, depth: i32) -> Result<(), Spent> {
        let (mut top, mut tried) = (-WIN, 0);
        while let Some(&square) = self.moves.get(tried)
            && (tried < WIDTH || depth == 0)
        {
            let score = self.search.try_move(square, depth, tried as i32, top, INFINITY)?;
            if score <= -WIN {
                self.moves.remove(tried);
                continue;
            }
            if score > top {
                top = score;
                self.moves.remove(tried);
                self.moves.insert(0, square);
                if score >= WIN {
                    let moves = moves_to_win(&self.search.field, score);
                    if self.win.is_none_or(|(_, fewest)| moves < fewest) {
                        self.win = Some((square, moves));
                    }
                }
            }
            tried += 1;
        }
        Ok(())
    }

    /// The defence that lasts longest. The opponent may not have seen the win, so it has to be shown.
    fn most_stubborn(&mut self, defences: &[Index], depth: i32) -> Index {
        self.search.budget.note_proof();
        self.search.budget.hurry(GLANCE);
        let (mut top, mut best) = (-INFINITY, defences[0]);
        for &square in defences {
            match self.search.try_move(square, depth, 0, top, INFINITY) {
                Ok(score) if score > top => (top, best) = (score, square),
                Ok(_) => {}
                Err(Spent) => break,
            }
        }
        best
    }
}
