//! Which moves the search tries, and in what order.

use crate::computer::position::Side::{Mover, Opponent};
use crate::computer::position::{ByMark, Index, Position, Threat};

/// The most priority that a square can earn by refuting moves elsewhere in the search.
const HISTORY_LIMIT: i32 = 150;

/// The moves still to be tried, for every position from the root to the one in hand.
pub struct Order {
    stack: Vec<Candidate>,
    /// The history heuristic: how well each square has done lately.
    history: Vec<ByMark<i32>>,
}

/// A move's priority and its square, packed so that comparing two is one instruction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate(i32);

impl Candidate {
    const SQUARE_BITS: u32 = 9;
    const HIGHEST_PRIORITY: i32 = i32::MAX >> Self::SQUARE_BITS;

    const fn new(square: Index, priority: i32) -> Self {
        Self(priority << Self::SQUARE_BITS | square as i32)
    }

    const fn square(self) -> Index {
        self.0 as Index % (1 << Self::SQUARE_BITS)
    }
}

/// Where one position's moves begin on the stack.
#[derive(Clone, Copy)]
pub struct List(usize);

impl Order {
    pub fn new(area: usize) -> Self {
        Self { stack: Vec::new(), history: vec![ByMark::default(); area] }
    }

    /// Lists every move that matters, with `first` in front.
    ///
    /// If the opponent threatens a fork, that is only the squares on which either side would make a
    /// four: a move must force a reply, or be in one of the fork's windows. Any other loses.
    pub fn open(&mut self, position: &Position, first: Option<Index>) -> List {
        let list = List(self.stack.len());
        let mark = position.mark(Mover);
        let is_threatened = position.count(Opponent, Threat::Fork) > 0;
        for (square, history) in self.history.iter().enumerate() {
            let matters = !is_threatened
                || position.threat(Mover, square) >= Threat::Four
                || position.threat(Opponent, square) >= Threat::Four;
            if matters && position.priority(square) > 0 {
                let priority = if Some(square) == first {
                    Candidate::HIGHEST_PRIORITY
                } else {
                    position.priority(square) + history[mark]
                };
                self.stack.push(Candidate::new(square, priority));
            }
        }
        list
    }

    /// Takes the best move left. Most positions need only a few, so this is cheaper than sorting.
    pub fn next(&mut self, List(start): List) -> Option<Index> {
        let candidates = &self.stack[start..];
        let best = candidates.iter().copied().max()?;
        let place = candidates.iter().position(|&candidate| candidate == best)?;
        Some(self.stack.swap_remove(start + place).square())
    }

    pub fn close(&mut self, List(start): List) {
        self.stack.truncate(start);
    }

    /// Notes whether the mover's `square` refuted the last move. A deeper search counts for more.
    pub fn learn(&mut self, position: &Position, square: Index, depth: i32, refutes: bool) {
        let history = &mut self.history[square][position.mark(Mover)];
        let weight = depth.clamp(0, 32);
        if refutes {
            *history += (HISTORY_LIMIT - *history) * weight / 64;
        } else {
            *history -= *history * weight / 128;
        }
    }
}
