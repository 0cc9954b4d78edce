//! Works out a [`Review`].
//!
//! A move is judged by the values of the positions before and after it, so the work is to prove as
//! many values as the time allows. It goes from the last position back, since late ones are easiest.
//! In a lost game the proofs reach back to a move that loses from a position that cannot be proven
//! lost. That move is the likely mistake, and the search's choice there is the defence.

use std::time::Duration;

use super::advice::{Advice, Proof};
use super::budget::{Budget, percentage};
use super::field::{Field, Who};
use super::levels::{Level, choose_avoiding};
use super::rating::Threat;
use super::review::{Evidence, MissedWin, Mistake, Review, Value};
use crate::board::{Board, Outcome, Square};

/// The most that the first pass spends on one position.
const FIRST_LOOK: Duration = Duration::from_millis(30);

/// Takes the progress, from 0 to the number of moves, and returns the time that is left.
pub type Clock<'a> = &'a dyn Fn(usize) -> Duration;

pub struct Analysis {
    /// The position before each move, and the one after the last.
    positions: Vec<Position>,
}

struct Position {
    board: Board,
    /// The move made from here; `None` in the last position.
    played: Option<Square>,
    /// Whether `played` blocked a line with no win in hand, and so was as good as any move.
    is_forced: bool,
    /// The proven value, for the side to move.
    value: Option<Value>,
    /// A move that keeps `value`, or the search's choice if that is unknown.
    best: Option<Square>,
}

impl Position {
    fn new(board: Board, played: Option<Square>) -> Self {
        let field = Field::new(&board);
        let index = played.and_then(|square| board.shape().index_of(square));
        let is_forced = field.count(Who::Mover, Threat::Win) == 0
            && index.is_some_and(|index| field.threat(Who::Opponent, index) == Threat::Win);
        let value = board.outcome().map(|outcome| match outcome {
            Outcome::Win(_) => Value::Loss,
            Outcome::Tie => Value::Tie,
        });
        Self { board, played, is_forced, value, best: None }
    }
}

impl Analysis {
    /// The game ends before the first of `moves` that is illegal, if one is.
    pub fn new(start: &Board, moves: &[Square]) -> Self {
        let mut board = start.clone();
        let mut positions = Vec::new();
        for &square in moves {
            let before = board.clone();
            if board.play(square).is_err() {
                break;
            }
            positions.push(Position::new(before, Some(square)));
        }
        positions.push(Position::new(board, None));
        Self { positions }
    }

    pub fn run(mut self, clock: Clock<'_>) -> Review {
        let plies = self.positions.len() - 1;
        // The first pass looks at every position, and takes under half of the time.
        let share = FIRST_LOOK.min(clock(0) / (2 * plies as u32 + 2));
        for ply in (0..=plies).rev() {
            self.study(ply, share, &|| clock((plies - ply) / 2));
        }
        // A mistake takes two values in a row to show, so the second pass studies only the last
        // position and those next to a proven one.
        for ply in (0..=plies).rev() {
            let neighbours = &self.positions[ply.saturating_sub(1)..=plies.min(ply + 1)];
            if ply == plies || neighbours.iter().any(|position| position.value.is_some()) {
                let time_left = || clock((2 * plies - ply) / 2);
                self.study(ply, time_left() / 3, &time_left);
            }
        }
        self.review()
    }

    /// Spends about `share` on the value of the position before move `ply`, and on its best move.
    fn study(&mut self, ply: usize, share: Duration, time_left: &dyn Fn() -> Duration) {
        let kept = self.value_kept(ply);
        let position = &mut self.positions[ply];
        if position.value.is_some() {
            return;
        }
        if kept == Some(Value::Win) || (position.is_forced && kept.is_some()) {
            position.value = kept;
            position.best = position.played;
            return;
        }
        let losing = if kept == Some(Value::Loss) { position.played.as_slice() } else { &[] };
        // A losing move gets its defence even when the time is up, from the shortest of searches.
        let lacks_defence = !losing.is_empty() && position.best.is_none_or(|at| at == losing[0]);
        if time_left().is_zero() && !lacks_defence {
            return;
        }
        let Some(advice) = search(&position.board, losing, share, time_left) else { return };
        position.best = Some(advice.square);
        position.value = advice.proof.map(value_of);
        if position.value == Some(Value::Win) && position.best == position.played {
            self.positions[ply + 1].value = Some(Value::Loss);
        }
    }

    /// The value that move `ply` left to the side that made it.
    fn value_kept(&self, ply: usize) -> Option<Value> {
        self.positions.get(ply + 1)?.value.map(Value::for_opponent)
    }

    fn review(&self) -> Review {
        let start = &self.positions[0];
        let lost_from_start = match start.value {
            Some(Value::Loss) => Some(start.board.turn()),
            Some(Value::Win) => Some(start.board.turn().other()),
            Some(Value::Tie) | None => None,
        };
        let mut review = Review { lost_from_start, ..Review::default() };
        for (ply, position) in self.positions.iter().enumerate() {
            let Some(played) = position.played else { break };
            let mark = position.board.turn();
            let mistake = |better, evidence| Mistake { ply, mark, played, better, evidence };
            match (position.value, self.value_kept(ply), position.best) {
                (Some(had), Some(kept), Some(better)) if kept < had => {
                    review.mistakes.push(mistake(better, Evidence::Proven { had, kept }));
                }
                (Some(_), Some(_), _) | (Some(Value::Loss), ..) => {}
                _ if position.is_forced => {}
                (None, Some(Value::Loss), Some(better)) => {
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

const fn value_of(proof: Proof) -> Value {
    match proof {
        Proof::WinsIn(_) | Proof::WinsWithin(_) => Value::Win,
        Proof::Ties => Value::Tie,
        Proof::Loses | Proof::Resists => Value::Loss,
    }
}
