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
/// Once a round has refuted so many moves and found none that holds, the game is taken for lost.
const LOSING_STREAK: usize = 12;

/// The best of `moves`, which must be all the squares that matter, or else just a forced block. The
/// mover must have no win in one, and no fork unless it is that block.
pub fn deepen(field: Field, moves: Vec<Index>, budget: &mut Budget<'_>) -> (Index, Option<Proof>) {
    let mut defences = ranked(moves.clone(), &|square| field.danger(square));
    defences.truncate(LAST_DEFENCES);
    let rounds = field.free_count().min(ROUNDS) as i32;
    let mut root = Root { search: Search::new(field, budget), moves, top: -WIN, win: None };
    for depth in (0..rounds).map(|round| round * PLY) {
        let (favourite, hopes) = (root.moves[0], root.moves.len());
        // If all is lost, a four would only put off the end, and leave the threat standing.
        let is_quiet = root.search.field.threat(Mover, favourite) == Threat::None;
        let defence = if is_quiet { favourite } else { defences[0] };
        if root.round(depth).is_err() {
            // The move next in line is untried, but after so many losses it is only a far square.
            if root.top == -WIN && hopes - root.moves.len() >= LOSING_STREAK {
                return (defence, None);
            }
            break;
        }
        if root.moves.is_empty() {
            defences.push(defence);
            return (root.most_stubborn(&defences, depth), Some(Proof::Resists));
        }
        match root.win {
            Some((_, ..=3)) => break,
            Some(_) => root.search.budget.limit(GLANCE),
            None if root.moves.len() == 1 => root.search.budget.note_plain_move(GLANCE),
            None => {}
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
    /// The best score of the latest round, or `-WIN` until a move holds.
    top: i32,
    /// The quickest win found, and how many moves it takes.
    win: Option<(Index, usize)>,
}

impl Root<'_, '_> {
    /// Searches the moves to `depth`. What it has found can be trusted even if it is cut short.
    fn round(&mut self, depth: i32) -> Result<(), Spent> {
        self.top = -WIN;
        let mut tried = 0;
        while let Some(&square) = self.moves.get(tried)
            && (tried < WIDTH || depth == 0)
        {
            let score = self.search.try_move(square, depth, tried as i32, self.top, INFINITY)?;
            if score <= -WIN {
                self.moves.remove(tried);
                continue;
            }
            if score > self.top {
                self.top = score;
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
        self.search.budget.limit(GLANCE);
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
