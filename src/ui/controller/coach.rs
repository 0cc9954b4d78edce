//! The controller's way to the computer, which keeps the threads and the clock on the far side.

use crate::board::Board;
use crate::computer::{Advice, Thinker};

/// Asked again and again, it starts the work the first time, and gives the result once it is in.
pub trait Coach: Send {
    fn hint(&mut self, board: &Board) -> Option<Advice>;

    /// Abandons the work under way.
    fn stop(&mut self);
}

impl Coach for Thinker {
    fn hint(&mut self, board: &Board) -> Option<Advice> {
        self.poll(board)
    }

    fn stop(&mut self) {
        Self::stop(self);
    }
}
