//! What a square is worth, given its patterns in all four directions, and so what a position is.

use std::array;
use std::sync::LazyLock;

use super::pattern::{DEAD, FOUR, LINE, OPEN_FOUR, OPEN_THREE, Pattern, Patterns, THREE};
use super::sides::ByTurn;

/// What a move threatens. These are exact, and the proofs rest on them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    None,
    /// It makes a four, which must be blocked.
    Four,
    /// It makes a four and a closed three, from which another four can follow.
    FourAndClosedThree,
    /// It makes a four and an open three.
    FourThree,
    /// It leaves two squares to win on, and only one can be blocked.
    Fork,
    Win,
}

/// What one player could do with a square.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Rating {
    pub threat: Threat,
    /// How soon the square should be tried. It is 0 only if every window through it is dead.
    pub priority: ByTurn<i16>,
    /// What the square adds to the player's totals.
    share: Totals,
}

/// The rating of every combination of patterns. Its fixed size spares a bounds check.
pub struct Ratings(Box<[Rating; 1 << u16::BITS]>);

/// No pattern is greater than [`LINE`], so some entries are never read.
pub static RATINGS: LazyLock<Ratings> = LazyLock::new(|| {
    let valid = |packed| Patterns(packed).unpack().map(|pattern| pattern.min(LINE));
    let ratings: Vec<Rating> = (0..=u16::MAX).map(|packed| rate(valid(packed))).collect();
    Ratings(ratings.try_into().unwrap_or_else(|_| unreachable!("there is one for each u16")))
});

impl Ratings {
    pub fn get(&self, patterns: Patterns) -> &Rating {
        &self.0[usize::from(patterns.0)]
    }
}

/// The sum of one player's ratings, over all the squares.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    worth: ByTurn<i32>,
    /// How many squares there are of each [`Threat`]. Eight counts fill one vector register.
    threats: [i16; 8],
}

impl Totals {
    #[inline]
    pub fn replace(&mut self, old: &Rating, new: &Rating) {
        self.worth.to_move += new.share.worth.to_move - old.share.worth.to_move;
        self.worth.waiting += new.share.worth.waiting - old.share.worth.waiting;
        self.threats =
            array::from_fn(|at| self.threats[at] + new.share.threats[at] - old.share.threats[at]);
    }

    pub fn count(&self, threat: Threat) -> i32 {
        self.threats[threat as usize].into()
    }
}

pub fn evaluate(mover: &Totals, opponent: &Totals) -> i32 {
    TEMPO + mover.worth.to_move - opponent.worth.waiting
}

/// By [`Pattern`]: what it counts for alone, and its factor where it crosses another.
struct Weights {
    alone: [i16; 14],
    crossed: [i16; 14],
}

// Up to a closed four, the weights were fitted to positions from self-play on 15x15: worth to the
// search's score, and priority to its choice of move. The columns are: dead; three kinds of start;
// closed, open and wide twos, threes and fours; a line.
#[rustfmt::skip]
const WORTH: ByTurn<Weights> = ByTurn {
    to_move: Weights {
        alone:   [0, 0, 0, 0,  1,  6,  3,  9,  42,  32,  45,  40,  40,    0],
        crossed: [0, 0, 0, 0,  0,  7, 16,  8,  49,  89,  78,   0,   0,    0],
    },
    waiting: Weights {
        alone:   [0, 0, 0, 0,  2,  6,  2,  8,  29,  32,  45,  30,  30,    0],
        crossed: [0, 0, 0, 0,  1,  6, 13, 10,  18,  24,  46,   0,   0,    0],
    },
};
#[rustfmt::skip]
const PRIORITY: ByTurn<Weights> = ByTurn {
    to_move: Weights {
        alone:   [0, 2, 3, 4,  7, 40, 70, 65, 115, 133, 124, 900, 900, 4000],
        crossed: [0, 7, 0, 0,  2,  6,  7,  0,  19,  33,  43,   0,   0,    0],
    },
    waiting: Weights {
        alone:   [0, 0, 2, 3,  0, 13, 20, 28,  84, 134,  90, 400, 400, 2000],
        crossed: [0, 4, 0, 0,  1,  9, 12, 10,  18,  13,  54,   0,   0,    0],
    },
};
/// What it is worth to have the move.
const TEMPO: i32 = 190;

fn rate(patterns: [Pattern; 4]) -> Rating {
    let count = |least: Pattern| patterns.iter().filter(|&&pattern| pattern >= least).count();
    let threat = match count(FOUR) {
        0 => Threat::None,
        _ if count(LINE) > 0 => Threat::Win,
        1 if count(OPEN_FOUR) > 0 => Threat::Fork,
        1 if count(OPEN_THREE) > 1 => Threat::FourThree,
        1 if count(THREE) > 1 => Threat::FourAndClosedThree,
        1 => Threat::Four,
        _ => Threat::Fork,
    };
    let least_priority = i16::from(patterns != [DEAD; 4]);
    Rating {
        threat,
        share: Totals {
            worth: ByTurn {
                to_move: WORTH.to_move.weigh(patterns).into(),
                waiting: WORTH.waiting.weigh(patterns).into(),
            },
            threats: array::from_fn(|at| i16::from(at == threat as usize)),
        },
        priority: ByTurn {
            to_move: PRIORITY.to_move.weigh(patterns).max(least_priority),
            waiting: PRIORITY.waiting.weigh(patterns).max(least_priority),
        },
    }
}

impl Weights {
    /// The sum over the patterns alone, and over each two of them crossed.
    fn weigh(&self, patterns: [Pattern; 4]) -> i16 {
        let mut sum = 0;
        let mut crossings = 0;
        let mut earlier_factors = 0;
        for pattern in patterns {
            let factor = i32::from(self.crossed[usize::from(pattern)]);
            sum += self.alone[usize::from(pattern)];
            crossings += earlier_factors * factor;
            earlier_factors += factor;
        }
        sum + (crossings / 16) as i16
    }
}
