//! Which moves the search tries, and in what order.

use crate::computer::position::Side::{Mover, Opponent};
use crate::computer::position::{ByMark, Index, Position, Threat};

/// The most priority that a square can earn by refuting moves elsewhere in the search.
const HISTORY_LIMIT: i32 = 150;

/// The moves still to be tried, for every position from the root to the one in hand.
pub struct Order {
    stack: Vec<Candidate>,
    /// The history heuristic: how well each square has done lately.
    history: ByMark<Vec<i32>>,
}

/// A move's priority and its square, packed so that comparing two is one instruction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate(i32);

impl Candidate {
    pub const ALL: Self = Self(i32::MAX);
    const NONE: Self = Self(0);
    const SQUARE_BITS: u32 = 9;
    const HIGHEST_PRIORITY: i32 = (i32::MAX >> Self::SQUARE_BITS) - 1;

    const fn new(square: Index, priority: i32) -> Self {
        Self(priority << Self::SQUARE_BITS | square as i32)
    }

    pub const fn square(self) -> Index {
        self.0 as Index % (1 << Self::SQUARE_BITS)
    }
}

/// Where one position's moves begin on the stack.
#[derive(Clone, Copy)]
pub struct List(usize);

impl Order {
    pub fn new(area: usize) -> Self {
        Self { stack: Vec::new(), history: ByMark { x: vec![0; area], o: vec![0; area] } }
    }

    /// Lists every move that matters, with `first` in front.
    ///
    /// If the opponent threatens a fork, that is only the squares on which either side would make a
    /// four: a move must force a reply, or be in one of the fork's windows. Any other loses.
    pub fn open(&mut self, position: &Position, first: Option<Index>) -> List {
        let list = List(self.stack.len());
        let history = &self.history[position.mark(Mover)];
        if position.count(Opponent, Threat::Fork) > 0 {
            self.stack.extend(
                position.fours().map(|square| {
                    Candidate::new(square, position.priority(square) + history[square])
                }),
            );
        } else {
            let squares = position.priorities().zip(history).enumerate();
            self.stack.extend(squares.map(|(square, (priority, history))| {
                if priority > 0 {
                    Candidate::new(square, priority + history)
                } else {
                    Candidate::NONE
                }
            }));
        }
        if let Some(first) = first
            && let Some(listed) = self.stack[list.0..]
                .iter_mut()
                .find(|at| at.square() == first && **at != Candidate::NONE)
        {
            *listed = Candidate::new(first, Candidate::HIGHEST_PRIORITY);
        }
        list
    }

    /// The best move after `last`. Most positions need only a few, so this is cheaper than sorting.
    pub fn next(&self, List(start): List, last: Candidate) -> Option<Candidate> {
        let untried = self.stack[start..].iter().map(|&at| if at < last { at.0 } else { 0 });
        let best = Candidate(untried.fold(0, i32::max));
        (best != Candidate::NONE).then_some(best)
    }

    pub fn close(&mut self, List(start): List) {
        self.stack.truncate(start);
    }

    /// Notes whether the mover's `square` refuted the last move. A deeper search counts for more.
    pub fn learn(&mut self, position: &Position, square: Index, depth: i32, refutes: bool) {
        let history = &mut self.history[position.mark(Mover)][square];
        let weight = depth.clamp(0, 32);
        if refutes {
            *history += (HISTORY_LIMIT - *history) * weight / 64;
        } else {
            *history -= *history * weight / 128;
        }
    }
}
