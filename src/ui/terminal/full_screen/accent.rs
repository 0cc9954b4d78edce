//! Which squares stand out, whatever the scale and the colours.

use crate::board::{Mark, Square};
use crate::ui::controller::{Hint, Position};

/// Why a square stands out. Where there are several reasons, the first of these counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Accent {
    Mistake,
    Winning(Mark),
    Chosen,
    /// A hint, or the better square in a review.
    Advised,
    Last(Mark),
    ChosenRow,
    ChosenColumn,
    None,
}

/// The accent of each square, in reading order.
pub fn accents(position: &Position, hint: Hint, chosen: Option<Square>) -> Vec<Accent> {
    let Position { board, last_move, mistake, .. } = position;
    let winning: Vec<Square> = board.winning_squares().collect();
    let accent = |square: Square| match (board.mark_at(square), chosen, mistake) {
        (.., Some(mistake)) if mistake.played == square => Accent::Mistake,
        (Some(mark), ..) if winning.contains(&square) => Accent::Winning(mark),
        _ if chosen == Some(square) => Accent::Chosen,
        (.., Some(mistake)) if mistake.better == square => Accent::Advised,
        _ if hint == Hint::Given(square) => Accent::Advised,
        (Some(mark), ..) if *last_move == Some(square) => Accent::Last(mark),
        (_, Some(chosen), _) if chosen.row == square.row => Accent::ChosenRow,
        (_, Some(chosen), _) if chosen.column == square.column => Accent::ChosenColumn,
        _ => Accent::None,
    };
    board.shape().squares().map(accent).collect()
}
