//! What the computer has to say about a position.

use crate::board::Square;

/// What is certain of a move, whatever the other side does. Moves are counted for the side that
/// plays it, and include it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// It wins within so many moves, and nothing is sure to win sooner.
    WinsIn(usize),
    /// It wins within so many moves. There may be a quicker win.
    WinsWithin(usize),
    /// It holds the tie, and nothing wins.
    Ties,
    /// Every move loses, and none more slowly.
    Loses,
    /// Every move loses. This one defends, but another may last longer.
    Resists,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub square: Square,
    pub proof: Option<Proof>,
}
