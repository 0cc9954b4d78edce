//! The search's scores, which are always for the side to move.
//!
//! From [`WIN`] up a score is a proven win, and from its negative down a proven loss. All between
//! are guesses.

use crate::computer::position::Position;

/// A win scores this, plus the squares then still free: quicker wins and slower losses score more.
pub const WIN: i32 = 30_000;
/// For a position in which every move that was tried loses, but some were not tried.
pub const SEEMS_LOST: i32 = 1 - WIN;
/// Beyond every score, and still within 16 bits.
pub const INFINITY: i32 = 32_000;

/// The score of a win that is completed so many plies from now.
pub const fn win_in(position: &Position, plies: usize) -> i32 {
    WIN + position.free_count().saturating_sub(plies) as i32
}

/// How many moves the mover needs for the win that `score` stands for.
pub const fn moves_to_win(position: &Position, score: i32) -> usize {
    (position.free_count() - (score - WIN) as usize).div_ceil(2)
}

/// Whether `score` comes from the evaluation, and proves nothing.
pub const fn is_guess(score: i32) -> bool {
    score.abs() < WIN
}
