//! A principal variation search, for any board.
//!
//! It leaves most moves out, yet a win or a loss that it reports is proven: a position counts as
//! lost only once every move that matters there has been refuted. If the budget runs out, the field
//! is left where the search then was.

use super::budget::{Budget, Spent};
use super::field::Field;
use super::field::Who::{Mover, Opponent};
use super::fours::win_by_fours;
use super::lanes::Index;
use super::order::Order;
use super::rating::Threat;
use super::score::{INFINITY, SEEMS_LOST, WIN, is_guess, win_in};
use super::table::Table;

/// The depth that a move costs. An answer to a fork's threat costs half, and a block nothing.
pub const PLY: i32 = 4;
/// Past the horizon, threats of a fork are still answered down to this depth.
const FLOOR: i32 = -2 * PLY;
/// How far the estimate is taken to be able to fall, and to rise, for each unit of depth.
const FALL: i32 = 130;
const RISE: i32 = 160;

/// How many moves are tried in a position that is under no threat.
const fn width(depth: i32) -> i32 {
    7 + depth * 3 / 4
}

/// How much less deeply a move is first searched, after `tried` others.
const fn reduction(depth: i32, tried: i32) -> i32 {
    if depth < PLY { 0 } else { (tried + 1).ilog2() as i32 * (11 + depth / 4) / 4 }
}

pub struct Search<'a, 'b> {
    pub field: Field,
    pub budget: &'a mut Budget<'b>,
    table: Table,
    order: Order,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(field: Field, budget: &'a mut Budget<'b>) -> Self {
        Self { order: Order::new(field.area()), table: Table::new(), field, budget }
    }

    /// The score of a move that comes after `tried` others. Outside `alpha..beta` it is only a bound.
    ///
    /// A later move is expected to fail, which a shallower search and a null window show cheaply.
    /// Only if it does not is it searched in full.
    pub fn try_move(
        &mut self,
        square: Index,
        depth: i32,
        tried: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Spent> {
        self.field.play(square);
        let (reduction, mut score) = (reduction(depth, tried), alpha + 1);
        if reduction > 0 {
            score = -self.score(depth - reduction, -alpha - 1, -alpha)?;
        }
        if score > alpha && tried > 0 {
            score = -self.score(depth, -alpha - 1, -alpha)?;
        }
        if tried == 0 || (alpha < score && score < beta) {
            score = -self.score(depth, -beta, -alpha)?;
        }
        self.field.take_back();
        Ok(score)
    }

    fn score(&mut self, depth: i32, alpha: i32, beta: i32) -> Result<i32, Spent> {
        self.budget.spend()?;
        let field = &self.field;
        if field.count(Mover, Threat::Win) > 0 {
            return Ok(win_in(field, 1));
        }
        if field.count(Opponent, Threat::Win) > 1 {
            return Ok(-win_in(field, 2));
        }
        if field.count(Opponent, Threat::Win) == 1
            && let Some(block) = field.find(Opponent, Threat::Win, 0)
        {
            return self.try_move(block, depth, 0, alpha, beta);
        }
        if field.count(Mover, Threat::Fork) > 0 {
            return Ok(win_in(field, 3));
        }
        // No win can now come sooner than this.
        if win_in(field, 5) <= alpha {
            return Ok(win_in(field, 5));
        }
        if let Some(score) = self.score_unsearched(depth, alpha, beta)? {
            return Ok(score);
        }

        let key = self.field.key();
        let known = self.table.get(key);
        if let Some(score) = known.and_then(|entry| entry.score(depth, alpha, beta)) {
            return Ok(score);
        }
        let first = known.and_then(|entry| entry.best());
        let (score, best) = self.expand(depth, first, alpha, beta)?;
        self.table.put(key, depth, [alpha, score, beta], best.or(first));
        Ok(score)
    }

    /// A score for a position at the horizon, or too far from `alpha..beta` to be worth a search.
    fn score_unsearched(
        &mut self,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<Option<i32>, Spent> {
        let is_threatened = self.field.count(Opponent, Threat::Fork) > 0;
        let estimate = self.field.estimate().clamp(-WIN / 2, WIN / 2);
        if !is_threatened && is_guess(beta) && estimate - FALL * depth.max(0) >= beta {
            return Ok(Some(estimate));
        }
        let is_hopeless = !is_threatened && is_guess(alpha) && estimate + RISE * depth <= alpha;
        if depth > 0 && !is_hopeless {
            return Ok(None);
        }
        let win = win_by_fours(&mut self.field, self.budget)?;
        Ok(win.or((!is_threatened || depth < FLOOR).then_some(estimate)))
    }

    /// Tries `first`, then the other moves. Gives the best score, and its move if it beats `alpha`.
    fn expand(
        &mut self,
        depth: i32,
        first: Option<Index>,
        alpha: i32,
        beta: i32,
    ) -> Result<(i32, Option<Index>), Spent> {
        let is_threatened = self.field.count(Opponent, Threat::Fork) > 0;
        let next_depth = depth - if is_threatened { PLY / 2 } else { PLY };
        let list = self.order.open(&self.field, first);
        let (mut top, mut best, mut tried) = (-INFINITY, None, 0);
        while top < beta
            && let Some(square) = self.order.next(list)
        {
            // A move may be left out unless it is a loss that is to be proven. Past the horizon that
            // goes for fours which only put off the answer to a threat.
            let may_skip = alpha.max(top) > -WIN;
            if may_skip && !is_threatened && tried >= width(depth) {
                top = top.max(SEEMS_LOST);
                break;
            }
            if may_skip && depth <= 0 && self.field.threat(Opponent, square) == Threat::None {
                top = top.max(SEEMS_LOST);
                continue;
            }
            let score = self.try_move(square, next_depth, tried, alpha.max(top), beta)?;
            if score > alpha.max(top) {
                best = Some(square);
            }
            top = top.max(score);
            if !is_threatened {
                self.order.learn(&self.field, square, depth, score >= beta);
            }
            tried += i32::from(!is_threatened || score > -WIN);
        }
        self.order.close(list);
        // With no square left that matters, the game is a tie.
        Ok((if top == -INFINITY { 0 } else { top }, best))
    }
}
