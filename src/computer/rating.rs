//! What a square is worth, given its patterns in all four directions.

use super::pattern::{DEAD, FOUR, LINE, OPEN_FOUR, Pattern, THREE};

/// How hard a move presses. These are exact, and the search's proofs rest on them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    None,
    /// It makes a four, which must be blocked.
    Four,
    /// It makes a four, and also a three from which another four can follow.
    Chain,
    /// It leaves two squares to win on, and only one can be blocked.
    Fork,
    Win,
}

/// What one side could do with a square. Each pair is for when it is that side's move, and when not.
#[derive(Clone, Copy, Default)]
pub struct Rating {
    pub threat: Threat,
    /// What the square adds to the side's position.
    pub worth: [i16; 2],
    /// How soon the square should be tried. It is 0 only if every window through it is dead.
    pub heat: [i16; 2],
}

/// By [`Pattern`]: what it counts for alone, and its factor where it crosses another.
struct Weights {
    alone: [i16; 14],
    crossed: [i16; 14],
}

// Up to a closed four, the weights were fitted to positions from self-play on 15x15: worth to the
// search's score, and heat to its choice of move. The columns are: dead; three kinds of start;
// closed, open and wide twos, threes and fours; a line.
#[rustfmt::skip]
const WORTH: [Weights; 2] = [
    Weights {
        alone:   [0, 0, 0, 0,  1,  6,  3,  9,  42,  32,  45,  40,  40,    0],
        crossed: [0, 0, 0, 0,  0,  7, 16,  8,  49,  89,  78,   0,   0,    0],
    },
    Weights {
        alone:   [0, 0, 0, 0,  2,  6,  2,  8,  29,  32,  45,  30,  30,    0],
        crossed: [0, 0, 0, 0,  1,  6, 13, 10,  18,  24,  46,   0,   0,    0],
    },
];
#[rustfmt::skip]
const HEAT: [Weights; 2] = [
    Weights {
        alone:   [0, 2, 3, 4,  7, 40, 70, 65, 115, 133, 124, 900, 900, 4000],
        crossed: [0, 7, 0, 0,  2,  6,  7,  0,  19,  33,  43,   0,   0,    0],
    },
    Weights {
        alone:   [0, 0, 2, 3,  0, 13, 20, 28,  84, 134,  90, 400, 400, 2000],
        crossed: [0, 4, 0, 0,  1,  9, 12, 10,  18,  13,  54,   0,   0,    0],
    },
];
/// What it is worth to have the move.
pub const TEMPO: i32 = 190;

pub fn rate(patterns: [Pattern; 4]) -> Rating {
    let count = |least: Pattern| patterns.iter().filter(|&&pattern| pattern >= least).count();
    let threat = match count(FOUR) {
        0 => Threat::None,
        _ if count(LINE) > 0 => Threat::Win,
        1 if count(OPEN_FOUR) > 0 => Threat::Fork,
        1 if count(THREE) > 1 => Threat::Chain,
        1 => Threat::Four,
        _ => Threat::Fork,
    };
    let least_heat = i16::from(patterns != [DEAD; 4]);
    Rating {
        threat,
        worth: [0, 1].map(|role| WORTH[role].weigh(patterns)),
        heat: [0, 1].map(|role| HEAT[role].weigh(patterns).max(least_heat)),
    }
}

impl Weights {
    /// The sum over the patterns alone, and over each two of them crossed.
    fn weigh(&self, patterns: [Pattern; 4]) -> i16 {
        let (mut sum, mut crossings, mut earlier) = (0, 0, 0);
        for pattern in patterns {
            let factor = i32::from(self.crossed[usize::from(pattern)]);
            sum += self.alone[usize::from(pattern)];
            crossings += earlier * factor;
            earlier += factor;
        }
        sum + (crossings / 16) as i16
    }
}
