//! One value for each player.

use std::ops::{Index, IndexMut};

use crate::board::Mark;

/// A player, as seen from the position in hand.
#[derive(Clone, Copy)]
pub enum Side {
    /// The side to move.
    Mover,
    Opponent,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct ByMark<T> {
    pub x: T,
    pub o: T,
}

impl<T> Index<Mark> for ByMark<T> {
    type Output = T;

    fn index(&self, mark: Mark) -> &T {
        match mark {
            Mark::X => &self.x,
            Mark::O => &self.o,
        }
    }
}

impl<T> IndexMut<Mark> for ByMark<T> {
    fn index_mut(&mut self, mark: Mark) -> &mut T {
        match mark {
            Mark::X => &mut self.x,
            Mark::O => &mut self.o,
        }
    }
}

/// A player's value when it is the side to move, and when it is not.
#[derive(Clone, Copy, Default)]
pub struct ByTurn<T> {
    pub to_move: T,
    pub waiting: T,
}
