//! Works out a [`Review`].
//!
//! A move is judged by the values of the positions before and after it, so the work is to prove as
//! many values as the time allows. It goes from the last position back, since late ones are easiest.
//! In a lost game the proofs reach back to a move that loses from a position that cannot be proven
//! lost. That move is the likely mistake, and the defence is a square there after which the
//! winner's own search finds no win. If the likeliest squares all fail, the blame moves further back.

use std::time::Duration;

use super::{Evidence, MissedWin, Mistake, Review, Value};
use crate::board::{Board, Outcome, Square};
use crate::computer::advice::{Advice, Proof};
use crate::computer::budget::{Budget, percentage};
use crate::computer::levels::{Level, choose_avoiding};
use crate::computer::position::{Position, Side, Threat};

/// The most that the first pass spends on one position.
const FIRST_LOOK: Duration = Duration::from_millis(30);
/// Once so many defences are refuted, a position seems lost. To prove it would take hundreds.
const DEFENCES: usize = 8;

/// Takes the progress, from 0 to the number of moves, and returns the time that is left.
pub type Clock<'a> = &'a dyn Fn(usize) -> Duration;

pub struct Analysis {
    /// The position before each move, and the one after the last.
    steps: Vec<Step>,
}

/// A position of the game, and what is known of it.
struct Step {
    board: Board,
    /// The move made from here; `None` in the last position.
    played: Option<Square>,
    /// Whether `played` blocked a line with no win in hand, and so was as good as any move.
    is_forced: bool,
    /// The proven value, for the side to move.
    value: Option<Value>,
    /// A move that keeps `value`, or the search's choice if that is unknown.
    best: Option<Square>,
    /// Whether every defence that was tried here loses. No proof is built on this.
    seems_lost: bool,
}

impl Step {
    fn new(board: Board, played: Option<Square>) -> Self {
        let position = Position::new(&board);
        let index = played.and_then(|square| board.shape().index_of(square));
        let is_forced = position.count(Side::Mover, Threat::Win) == 0
            && index.is_some_and(|index| position.threat(Side::Opponent, index) == Threat::Win);
        let value = board.outcome().map(|outcome| match outcome {
            Outcome::Win(_) => Value::Loss,
            Outcome::Tie => Value::Tie,
        });
        Self { board, played, is_forced, value, best: None, seems_lost: false }
    }
}

impl Analysis {
    /// The game ends before the first of `moves` that is illegal, if one is.
    pub fn new(start: &Board, moves: &[Square]) -> Self {
        let mut board = start.clone();
        let mut steps = Vec::new();
        for &square in moves {
            let before = board.clone();
            if board.play(square).is_err() {
                break;
            }
            steps.push(Step::new(before, Some(square)));
        }
        steps.push(Step::new(board, None));
        Self { steps }
    }

    pub fn run(mut self, clock: Clock<'_>) -> Review {
        let plies = self.steps.len() - 1;
        // The first pass looks at every position, and takes under half of the time.
        let share = FIRST_LOOK.min(clock(0) / (2 * plies as u32 + 2));
        for ply in (0..=plies).rev() {
            self.study(ply, share, &|| clock((plies - ply) / 2));
        }
        // A mistake takes two values in a row to show, so the second pass studies only the last
        // position and those next to a proven one.
        for ply in (0..=plies).rev() {
            let time_left = || clock((2 * plies - ply) / 2);
            let neighbours = &self.steps[ply.saturating_sub(1)..=plies.min(ply + 1)];
            if ply == plies || neighbours.iter().any(|step| step.value.is_some()) {
                self.study(ply, time_left() / 6, &time_left);
            }
            self.find_defence(ply, &time_left);
        }
        self.review()
    }

    /// Spends about `share` on the value of the position before move `ply`, and on its best move.
    fn study(&mut self, ply: usize, share: Duration, time_left: &dyn Fn() -> Duration) {
        let kept = self.value_kept(ply);
        let step = &mut self.steps[ply];
        if step.value.is_some() {
            return;
        }
        if kept == Some(Value::Win) || (step.is_forced && kept.is_some()) {
            step.value = kept;
            step.best = step.played;
            return;
        }
        let losing = if kept == Some(Value::Loss) { step.played.as_slice() } else { &[] };
        // A losing move gets its defence even when the time is up, from the shortest of searches.
        let lacks_defence = !losing.is_empty() && step.best.is_none_or(|at| at == losing[0]);
        if time_left().is_zero() && !lacks_defence {
            return;
        }
        let Some(advice) = search(&step.board, losing, share, time_left) else { return };
        step.best = Some(advice.square);
        step.value = advice.proof.map(value_of);
        if step.value == Some(Value::Win) && step.best == step.played {
            self.steps[ply + 1].value = Some(Value::Loss);
        }
    }

    /// If move `ply` seems to lose, tries other squares until the opponent has no win after one.
    fn find_defence(&mut self, ply: usize, time_left: &dyn Fn() -> Duration) {
        if !self.seems_to_lose(ply) || self.steps[ply].value.is_some() {
            return;
        }
        let earlier = &self.steps[..ply];
        let may_blame_earlier = earlier.iter().all(|step| step.value.is_none())
            && earlier.iter().rev().skip(1).step_by(2).any(|step| !step.is_forced);
        let step = &mut self.steps[ply];
        let mut losing = Vec::from_iter(step.played);
        while !step.is_forced && losing.len() <= DEFENCES {
            if step.best.is_none_or(|best| losing.contains(&best)) {
                let advice = search(&step.board, &losing, FIRST_LOOK, time_left);
                step.best = advice.map(|advice| advice.square);
                step.value = advice.and_then(|advice| advice.proof).map(value_of);
            }
            match step.best {
                Some(best) if step.value.is_none() && is_refuted(&step.board, best, time_left) => {
                    losing.push(best);
                }
                _ => return,
            }
        }
        step.seems_lost = may_blame_earlier;
    }

    /// Whether move `ply` is proven to lose, or leads to a position that seems lost.
    fn seems_to_lose(&self, ply: usize) -> bool {
        self.value_kept(ply) == Some(Value::Loss)
            || self.steps.get(ply + 2).is_some_and(|step| step.seems_lost)
    }

    /// The value that move `ply` left to the side that made it.
    fn value_kept(&self, ply: usize) -> Option<Value> {
        self.steps.get(ply + 1)?.value.map(Value::for_opponent)
    }

    fn review(&self) -> Review {
        let start = &self.steps[0];
        let lost_from_start = match start.value {
            Some(Value::Loss) => Some(start.board.turn()),
            Some(Value::Win) => Some(start.board.turn().other()),
            Some(Value::Tie) | None => None,
        };
        let mut review = Review { lost_from_start, ..Review::default() };
        for (ply, step) in self.steps.iter().enumerate() {
            let Some(played) = step.played else { break };
            let mark = step.board.turn();
            let mistake = |better, evidence| Mistake { ply, mark, played, better, evidence };
            match (step.value, self.value_kept(ply), step.best) {
                (Some(had), Some(kept), Some(better)) if kept < had => {
                    review.mistakes.push(mistake(better, Evidence::Proven { had, kept }));
                }
                (Some(_), Some(_), _) | (Some(Value::Loss), ..) => {}
                _ if step.is_forced => {}
                (.., Some(better)) if self.seems_to_lose(ply) && !step.seems_lost => {
                    review.mistakes.push(mistake(better, Evidence::Likely));
                }
                (Some(Value::Win), None, Some(winning)) => {
                    review.missed_wins.push(MissedWin { ply, mark, played, winning });
                    review.unproven.push(ply);
                }
                _ => review.unproven.push(ply),
            }
        }
        review
    }
}

/// Searches for at most `share` of the time that is left, leaving out the `losing` squares.
fn search(
    board: &Board,
    losing: &[Square],
    share: Duration,
    time_left: &dyn Fn() -> Duration,
) -> Option<Advice> {
    let at_start = time_left();
    let meter = |_| percentage(at_start.saturating_sub(time_left()), share.min(at_start));
    choose_avoiding(board, losing, Level::Hard, 0, Budget::for_proof(&meter))
}

/// Whether a search proves that the opponent wins after `square`.
fn is_refuted(board: &Board, square: Square, time_left: &dyn Fn() -> Duration) -> bool {
    let mut after = board.clone();
    let reply =
        after.play(square).ok().and_then(|_| search(&after, &[], time_left() / 3, time_left));
    reply.and_then(|advice| advice.proof).map(value_of) == Some(Value::Win)
}

const fn value_of(proof: Proof) -> Value {
    match proof {
        Proof::WinsIn(_) | Proof::WinsWithin(_) => Value::Win,
        Proof::Ties => Value::Tie,
        Proof::Loses | Proof::Resists => Value::Loss,
    }
}
