//! A principal variation search, for any board.
//!
//! It leaves most moves out, yet a win or a loss that it reports is proven: a position counts as
//! lost only once every move that matters there has been refuted. If the budget runs out, the position
//! is left where the search then was.

mod order;
mod root;
mod score;
mod table;
mod vcf;

use crate::computer::budget::{Budget, OutOfBudget};
use crate::computer::position::Side::{Mover, Opponent};
use crate::computer::position::{Index, Position, Threat};
use order::Order;
pub use root::deepen;
use score::{INFINITY, SEEMS_LOST, WIN, is_guess, win_in};
use table::Table;
use vcf::win_by_fours;

/// The depth that a move costs. An answer to a fork's threat costs half, and a block nothing.
const PLY: i32 = 4;
/// Past the horizon, at depth 0, threats of a fork are still answered down to this depth.
const LOWEST_DEPTH: i32 = -2 * PLY;
/// Reverse futility pruning: how far the evaluation may fall, for each unit of depth.
const FUTILITY_MARGIN: i32 = 130;
/// Razoring: how far it may rise.
const RAZOR_MARGIN: i32 = 160;

/// Late move pruning: how many moves are tried in a position that is under no threat.
const fn width(depth: i32) -> i32 {
    7 + depth * 3 / 4
}

/// Late move reductions: how much less deeply a move is first searched, after `tried` others.
const fn reduction(depth: i32, tried: i32) -> i32 {
    if depth < PLY { 0 } else { (tried + 1).ilog2() as i32 * (11 + depth / 4) / 4 }
}

struct Search<'a, 'b> {
    position: Position,
    budget: &'a mut Budget<'b>,
    table: Table,
    order: Order,
}

impl<'a, 'b> Search<'a, 'b> {
    fn new(position: Position, budget: &'a mut Budget<'b>) -> Self {
        Self { order: Order::new(position.area()), table: Table::new(), position, budget }
    }

    /// The score of a move that comes after `tried` others. Outside `alpha..beta` it is only a bound.
    ///
    /// A later move is expected to fail, which a shallower search and a null window show cheaply.
    /// Only if it does not is it searched in full.
    fn try_move(
        &mut self,
        square: Index,
        depth: i32,
        tried: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, OutOfBudget> {
        self.position.play(square);
        let reduction = reduction(depth, tried);
        let mut score = alpha + 1;
        if reduction > 0 {
            score = -self.score(depth - reduction, -alpha - 1, -alpha)?;
        }
        if score > alpha && tried > 0 {
            score = -self.score(depth, -alpha - 1, -alpha)?;
        }
        if tried == 0 || (alpha < score && score < beta) {
            score = -self.score(depth, -beta, -alpha)?;
        }
        self.position.take_back();
        Ok(score)
    }

    /// Negamax with alpha-beta bounds: the score of the position, for the side to move.
    fn score(&mut self, depth: i32, alpha: i32, beta: i32) -> Result<i32, OutOfBudget> {
        self.budget.spend()?;
        let position = &self.position;
        if position.count(Mover, Threat::Win) > 0 {
            return Ok(win_in(position, 1));
        }
        if position.count(Opponent, Threat::Win) > 1 {
            return Ok(-win_in(position, 2));
        }
        if position.count(Opponent, Threat::Win) == 1
            && let Some(block) = position.find(Opponent, Threat::Win, 0)
        {
            return self.try_move(block, depth, 0, alpha, beta);
        }
        if position.count(Mover, Threat::Fork) > 0 {
            return Ok(win_in(position, 3));
        }
        // Mate distance pruning: no win can now come sooner than this.
        if win_in(position, 5) <= alpha {
            return Ok(win_in(position, 5));
        }
        if let Some(score) = self.score_unsearched(depth, alpha, beta)? {
            return Ok(score);
        }

        let key = self.position.key();
        let known = self.table.get(key);
        if let Some(score) = known.and_then(|entry| entry.score(depth, alpha, beta)) {
            return Ok(score);
        }
        let first = known.and_then(|entry| entry.best());
        let (score, best) = self.expand(depth, first, alpha, beta)?;
        self.table.put(key, depth, score, alpha, beta, best.or(first));
        Ok(score)
    }

    /// A score for a position at the horizon, or too far from `alpha..beta` to be worth a search.
    fn score_unsearched(
        &mut self,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<Option<i32>, OutOfBudget> {
        let is_threatened = self.position.count(Opponent, Threat::Fork) > 0;
        let evaluation = self.position.evaluate().clamp(-WIN / 2, WIN / 2);
        if !is_threatened && is_guess(beta) && evaluation - FUTILITY_MARGIN * depth.max(0) >= beta {
            return Ok(Some(evaluation));
        }
        let is_hopeless =
            !is_threatened && is_guess(alpha) && evaluation + RAZOR_MARGIN * depth <= alpha;
        if depth > 0 && !is_hopeless {
            return Ok(None);
        }
        let win = win_by_fours(&mut self.position, self.budget)?;
        let must_answer = is_threatened && depth >= LOWEST_DEPTH;
        Ok(if must_answer { win } else { win.or(Some(evaluation)) })
    }

    /// Tries `first`, then the other moves. Returns the best score, and its move if it beats `alpha`.
    fn expand(
        &mut self,
        depth: i32,
        first: Option<Index>,
        alpha: i32,
        beta: i32,
    ) -> Result<(i32, Option<Index>), OutOfBudget> {
        let is_threatened = self.position.count(Opponent, Threat::Fork) > 0;
        let next_depth = depth - if is_threatened { PLY / 2 } else { PLY };
        let list = self.order.open(&self.position, first);
        let mut best_score = -INFINITY;
        let mut best = None;
        let mut tried = 0;
        let mut last = order::Candidate::ALL;
        while best_score < beta
            && let Some(next) = self.order.next(list, last)
        {
            last = next;
            let square = next.square();
            // A move may be left out unless it is a loss that is to be proven. Past the horizon that
            // goes for fours which only put off the answer to a threat.
            let may_skip = alpha.max(best_score) > -WIN;
            if may_skip && !is_threatened && tried >= width(depth) {
                best_score = best_score.max(SEEMS_LOST);
                break;
            }
            if may_skip && depth <= 0 && self.position.threat(Opponent, square) < Threat::Four {
                best_score = best_score.max(SEEMS_LOST);
                continue;
            }
            let score = self.try_move(square, next_depth, tried, alpha.max(best_score), beta)?;
            if score > alpha.max(best_score) {
                best = Some(square);
            }
            best_score = best_score.max(score);
            if !is_threatened {
                self.order.learn(&self.position, square, depth, score >= beta);
            }
            // An answer that fails outright does not make the next one a late move.
            if !is_threatened || score > -WIN {
                tried += 1;
            }
        }
        self.order.close(list);
        // With no square left that matters, the game is a tie.
        Ok((if best_score == -INFINITY { 0 } else { best_score }, best))
    }
}
