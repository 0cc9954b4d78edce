//! Looks back over a game for the moves that provably threw something away.
//!
//! A move is judged by the values of the positions before and after it, so the work is to prove as
//! many values as the time allows. It goes from the last position back, since late ones are easiest.

use std::time::Duration;

use super::advice::Proof;
use super::budget::{Budget, percentage};
use super::field::{Field, Who};
use super::levels::{Level, choose};
use super::rating::Threat;
use crate::board::{Board, Mark, Outcome, Square};

/// The most that the first pass spends on one position.
const FIRST_LOOK: Duration = Duration::from_millis(30);

/// A move proven to turn a win into less, or a tie into a loss.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Its index among the game's moves.
    pub ply: usize,
    pub mark: Mark,
    pub played: Square,
    /// A move proven to keep what `played` gave up.
    pub better: Square,
    /// The value for `mark` before the move, and after it.
    pub had: Value,
    pub kept: Value,
}

/// A proven win beside a move that could not be judged: the move before may have allowed it, or the
/// move made may have let it go. On a large board, that is usually how a game turns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ForcedWin {
    /// How many moves had been played when it was there.
    pub ply: usize,
    pub mark: Mark,
    /// The other side's move just before, if there was one.
    pub after: Option<Square>,
    /// A move proven to win.
    pub first: Square,
    /// The move that was made, unless that is proven to win too.
    pub instead: Option<Square>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review {
    /// In order of play.
    pub mistakes: Vec<Mistake>,
    /// In order of play. None is at a mistake, which names its win already.
    pub wins: Vec<ForcedWin>,
    /// The plies proven neither sound nor mistaken, ascending.
    pub unproven: Vec<usize>,
}

impl Review {
    /// How many moves in to start looking: just after the first mistake, or else at the first win.
    pub fn turning_point(&self) -> Option<usize> {
        let first_win = self.wins.first().map(|win| win.ply);
        self.mistakes.first().map(|mistake| mistake.ply + 1).or(first_win)
    }
}

/// Is told how far the work has got, from 0 to the number of moves, and gives the time that is left.
pub type Clock<'a> = &'a dyn Fn(usize) -> Duration;

/// How a position ends for one side, with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Loss,
    Tie,
    Win,
}

impl Value {
    const fn for_opponent(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Tie => Self::Tie,
            Self::Win => Self::Loss,
        }
    }
}

struct Position {
    board: Board,
    /// The move made from here; `None` in the last position.
    played: Option<Square>,
    /// For the side to move.
    value: Option<Value>,
    /// A move that keeps `value`.
    best: Option<Square>,
    /// Whether `played` blocked a line with no win in hand, and so was as good as any move.
    forced: bool,
}

enum Verdict {
    Sound,
    Mistake(Mistake),
    Unproven,
}

pub struct Analysis {
    /// The position before each move, and the one after the last.
    positions: Vec<Position>,
}

impl Analysis {
    /// The game ends before the first of `moves` that is illegal, if one is.
    pub fn new(start: &Board, moves: &[Square]) -> Self {
        let position =
            |board, played| Position { board, played, value: None, best: None, forced: false };
        let (mut board, mut positions) = (start.clone(), Vec::new());
        for &square in moves {
            let before = board.clone();
            if board.play(square).is_err() {
                break;
            }
            positions.push(position(before, Some(square)));
        }
        let value = board.outcome().map(|outcome| match outcome {
            Outcome::Win(_) => Value::Loss,
            Outcome::Tie => Value::Tie,
        });
        positions.push(Position { value, ..position(board, None) });
        Self { positions }
    }

    pub fn run(mut self, clock: Clock<'_>) -> Review {
        let plies = self.positions.len() - 1;
        // The first pass looks at every position, and takes under half of the time.
        let share = FIRST_LOOK.min(clock(0) / (2 * plies as u32 + 2));
        for ply in (0..=plies).rev() {
            self.prove(ply, share, &|| clock((plies - ply) / 2));
        }
        // A mistake takes two values in a row to show, so the second pass studies only the last
        // position and those next to a proven one.
        for ply in (0..=plies).rev() {
            let neighbours = &self.positions[ply.saturating_sub(1)..=plies.min(ply + 1)];
            if ply == plies || neighbours.iter().any(|position| position.value.is_some()) {
                let time_left = || clock((2 * plies - ply) / 2);
                self.prove(ply, time_left() / 3, &time_left);
            }
        }
        // A winning move that was played leaves a loss, even if there was no time to prove it anew.
        for ply in 0..plies {
            let Position { played, value, best, .. } = self.positions[ply];
            if value == Some(Value::Win) && played == best {
                self.positions[ply + 1].value = Some(Value::Loss);
            }
        }
        self.findings()
    }

    fn findings(&self) -> Review {
        let (plies, mut review) = (self.positions.len() - 1, Review::default());
        for ply in 0..plies {
            match self.verdict(ply) {
                Verdict::Sound => {}
                Verdict::Mistake(mistake) => review.mistakes.push(mistake),
                Verdict::Unproven => review.unproven.push(ply),
            }
        }
        review.wins.extend((0..=plies).filter_map(|ply| self.forced_win(ply)));
        review
    }

    fn forced_win(&self, ply: usize) -> Option<ForcedWin> {
        let Position { ref board, played, value, best, .. } = self.positions[ply];
        let first = best.filter(|_| value == Some(Value::Win))?;
        let is_new = ply > 0 && self.is_unproven(ply - 1);
        let instead = match self.verdict(ply) {
            Verdict::Mistake(_) => return None,
            Verdict::Unproven => played,
            Verdict::Sound => None,
        };
        let after = self.positions[..ply].last().and_then(|position| position.played);
        let win = ForcedWin { ply, mark: board.turn(), after, first, instead };
        (is_new || instead.is_some()).then_some(win)
    }

    /// Spends at most `share` on the value of the position before move `ply`.
    fn prove(&mut self, ply: usize, share: Duration, time_left: &dyn Fn() -> Duration) {
        let kept = self.value_kept(ply);
        let position = &mut self.positions[ply];
        if position.value.is_some() {
            return;
        }
        let field = Field::new(&position.board);
        let played = position.played.and_then(|square| position.board.shape().index_of(square));
        position.forced = field.count(Who::Mover, Threat::Win) == 0
            && played.is_some_and(|square| field.threat(Who::Opponent, square) == Threat::Win);
        if kept == Some(Value::Win) || (position.forced && kept.is_some()) {
            (position.value, position.best) = (kept, position.played);
            return;
        }
        let left = time_left();
        if left.is_zero() {
            return;
        }
        let meter = |_| percentage(left.saturating_sub(time_left()), share.min(left));
        let advice = choose(&position.board, Level::Hard, 0, Budget::for_proof(&meter));
        position.best = advice.map(|advice| advice.square);
        position.value = advice.and_then(|advice| advice.proof).map(|proof| match proof {
            Proof::WinsIn(_) | Proof::WinsWithin(_) => Value::Win,
            Proof::Ties => Value::Tie,
            Proof::Loses | Proof::Resists => Value::Loss,
        });
    }

    /// The value that move `ply` left to the side that made it.
    fn value_kept(&self, ply: usize) -> Option<Value> {
        self.positions.get(ply + 1)?.value.map(Value::for_opponent)
    }

    fn is_unproven(&self, ply: usize) -> bool {
        matches!(self.verdict(ply), Verdict::Unproven)
    }

    fn verdict(&self, ply: usize) -> Verdict {
        let Position { ref board, played, value, best, forced } = self.positions[ply];
        match (value, self.value_kept(ply), played.zip(best)) {
            (Some(had), Some(kept), Some((played, better))) if kept < had => {
                Verdict::Mistake(Mistake { ply, mark: board.turn(), played, better, had, kept })
            }
            (Some(_), Some(_), _) | (Some(Value::Loss), ..) => Verdict::Sound,
            _ if forced => Verdict::Sound,
            _ => Verdict::Unproven,
        }
    }
}
