//! The hard level: one alpha-beta search for every board, deepened step by step.
//!
//! - A forced block costs no depth, and past the horizon the search goes on through threats alone.
//!   That is how it sees wins by a long run of fours.
//! - On a large board only the hottest squares are tried, *unless they all lose*. So a win or a
//!   loss that it reports is proven, on any board.
//! - On a small board every square is tried, and once the depth covers them all a tie is proven too.

use std::cmp::Reverse;

use super::Proof;
use super::field::{Field, Index};

/// A win scores this, plus the squares then still free: quicker wins and slower losses score more.
const WIN: i32 = 1 << 24;
/// Scores beyond this are proven wins, and those below its negative proven losses.
const PROVEN: i32 = WIN / 2;
const INFINITY: i32 = WIN * 2;

/// On a board where no more squares than this can still matter, every one is tried.
const SMALL: usize = 25;
/// With no more than this, it is solved outright.
const TINY: usize = 16;
/// How many squares are tried on a large board, at the root and below it.
const ROOT_WIDTH: usize = 20;
const WIDTH: usize = 10;
/// How deep to look for a quicker win on a large board, once one is in hand.
const POLISH_DEPTH: i32 = 5;
/// The table has at most 2 to this power entries, of 16 bytes each.
const TABLE_BITS: usize = 18;
/// The budget is asked once in so many nodes.
const NODES_PER_CHECK: u64 = 128;

/// Is told the number of nodes so far, and says whether the search may go on.
pub type Budget<'a> = &'a dyn Fn(u64) -> bool;

/// The budget ran out. The field is left as it was then, and is of no more use.
struct Spent;

/// What an earlier search found out about a position.
#[derive(Clone, Copy, Default)]
struct Entry {
    check: u32,
    lower: i32,
    upper: i32,
    depth: i16,
    best: u16,
}

struct Search<'a> {
    field: Field,
    table: Vec<Entry>,
    small: bool,
    /// The depth, below zero, at which even threats are followed no further.
    floor: i32,
    nodes: u64,
    budget: Budget<'a>,
}

/// The equally good best moves among `moves`, which is not empty, and what is proven of them.
pub fn best_moves(
    field: Field,
    mut moves: Vec<Index>,
    budget: Budget<'_>,
) -> (Vec<Index>, Option<Proof>) {
    let free = field.free_count();
    let live = field.free_squares().filter(|&square| field.heat(square) > 0).count();
    let table = vec![Entry::default(); 1 << (live + 3).min(TABLE_BITS)];
    let small = live <= SMALL;
    moves.sort_by_key(|&square| Reverse(field.heat(square)));
    let mut search = Search { field, table, small, floor: 0, nodes: 0, budget };

    let (mut best, mut proof) = (vec![moves[0]], None);
    // Guessing at depth after depth would cost a tiny board more than solving it outright.
    let depths = (1..=live).filter(|&depth| live > TINY || depth <= 3 || depth == live);
    for depth in depths.map(|depth| depth as i32) {
        search.floor = -4 - 2 * depth;
        let Ok(score) = search.root(&mut moves, &mut best, depth) else { break };
        let plies = free - (score.abs() - WIN);
        proof = match score {
            PROVEN.. => Some(Proof::WinsIn(((plies + 1) / 2) as usize)),
            _ if score <= -PROVEN => Some(Proof::Loses),
            _ => (small && depth == live as i32).then_some(Proof::Ties),
        };
        // An end two plies sooner would have shown by now.
        let enough = if small { plies - 2 } else { (plies - 2).min(POLISH_DEPTH) };
        let no_choice = !small && moves.len() == 1;
        if no_choice || (proof.is_some() && depth >= enough) {
            break;
        }
    }
    (best, proof)
}

impl Search<'_> {
    /// Scores the moves, and leaves those that tie for first in `best`. One of them goes to the
    /// front of `moves`, so `best` can be trusted even if the next round is cut short.
    fn root(
        &mut self,
        moves: &mut [Index],
        best: &mut Vec<Index>,
        depth: i32,
    ) -> Result<i32, Spent> {
        let mut top = -INFINITY;
        for tried in 0..moves.len() {
            if self.has_tried_enough(tried, ROOT_WIDTH, top) {
                break;
            }
            // Starting just below the best so far tells an equal move from a worse one.
            let score = self.try_move(moves[tried], depth - 1, top - 1, INFINITY)?;
            if score == top {
                best.push(moves[tried]);
            } else if score > top {
                (top, *best) = (score, vec![moves[tried]]);
                moves[..=tried].rotate_right(1);
            }
        }
        Ok(top)
    }

    const fn has_tried_enough(&self, tried: usize, width: usize, best: i32) -> bool {
        !self.small && tried >= width && best > -PROVEN
    }

    fn try_move(&mut self, square: Index, depth: i32, alpha: i32, beta: i32) -> Result<i32, Spent> {
        self.field.play(square);
        let score = -self.score(depth, -beta, -alpha)?;
        self.field.take_back(square);
        Ok(score)
    }

    /// The position's score for the side to move. Outside `alpha..beta` it is only a bound.
    fn score(&mut self, depth: i32, alpha: i32, beta: i32) -> Result<i32, Spent> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_CHECK) && !(self.budget)(self.nodes) {
            return Err(Spent);
        }
        let win_now = WIN + self.field.free_count() - 1;
        if self.field.wins().next().is_some() {
            return Ok(win_now);
        }
        if self.field.is_dead() {
            return Ok(0);
        }
        // No score is worth looking for beyond the best and the worst that can still happen.
        let [mine, theirs] = self.field.can_still_win();
        let at_best = if mine { win_now - 2 } else { 0 };
        if at_best <= alpha {
            return Ok(at_best);
        }
        if !theirs && beta <= 0 {
            return Ok(0);
        }
        let block = self.field.blocks().next();
        if let Some(block) = block {
            return self.try_move(block, depth, alpha, beta);
        }

        // Past the horizon a side need not threaten, and may settle for how it stands.
        let standing = if depth <= 0 { self.field.estimate() } else { -INFINITY };
        if standing >= beta || depth <= self.floor {
            return Ok(standing);
        }
        let (slot, check) =
            (self.field.key() as usize % self.table.len(), (self.field.key() >> 32) as u32);
        let known = Some(self.table[slot]).filter(|entry| entry.check == check && check != 0);
        match known.filter(|entry| i32::from(entry.depth) >= depth) {
            Some(entry) if entry.lower >= beta || entry.lower == entry.upper => {
                return Ok(entry.lower);
            }
            Some(entry) if entry.upper <= alpha => return Ok(entry.upper),
            _ => {}
        }

        let first = known.map(|entry| Index::from(entry.best));
        let (score, best) = self.expand(depth, first, standing, alpha, beta)?;
        let lower = if score > alpha { score } else { -INFINITY };
        let upper = if score < beta { score } else { INFINITY };
        self.table[slot] = Entry { check, lower, upper, depth: depth as i16, best: best as u16 };
        Ok(score)
    }

    /// Tries `first`, then the other moves from the hottest down. Gives the best score and move.
    fn expand(
        &mut self,
        depth: i32,
        first: Option<Index>,
        standing: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<(i32, Index), Spent> {
        let field = &self.field;
        let mut moves: Vec<(i32, Index)> = (field.free_squares())
            .filter(
                |&square| if depth > 0 { field.heat(square) > 0 } else { field.threatens(square) },
            )
            .map(|square| {
                (if Some(square) == first { i32::MAX } else { field.heat(square) }, square)
            })
            .collect();
        let mut best = (standing, Index::MAX);
        for tried in 0.. {
            // Most nodes end after a move or two, so picking each is cheaper than sorting them all.
            let Some(hottest) = (0..moves.len()).max_by_key(|&at| moves[at].0) else { break };
            let (_, square) = moves.swap_remove(hottest);
            let score = self.try_move(square, depth - 1, alpha.max(best.0), beta)?;
            if score > best.0 {
                best = (score, square);
            }
            if best.0 >= beta || self.has_tried_enough(tried + 1, WIDTH, best.0) {
                break;
            }
        }
        Ok(best)
    }
}
