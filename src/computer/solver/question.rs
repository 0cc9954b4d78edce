//! A position as the solver sees it, and what can be told of one without searching.
//!
//! It is reduced to each side's *needs*: for each window that the side could yet fill, the set of
//! free squares there. An extra mark never harms its owner, so a square in no need is no move.

use crate::computer::hash::hash;

/// A set of squares, a bit for each.
pub type Squares = u64;

/// Fixed-point 1.
const ONE: u32 = 1 << 20;

/// A need of n squares weighs 2^-n.
pub const fn weight(squares: u32) -> u32 {
    ONE >> squares
}

/// Erdős and Selfridge showed that a side can always be stopped, even if it moves first, while the
/// weights of its needs sum to less than this.
pub const STOPPABLE: u32 = ONE / 2;

/// Can the attacker meet one of its needs within so many moves, before the defender meets one?
pub struct Question {
    pub attacker: Vec<Squares>,
    pub defender: Vec<Squares>,
    pub within: u32,
    pub attacker_moves: bool,
}

impl Question {
    /// The question after a move that meets no need, without the needs that no longer bear on it.
    pub fn after(&self, square: Squares) -> Self {
        let attacker_moves = !self.attacker_moves;
        let within = self.within - u32::from(self.attacker_moves);
        // The squares that are in some need, and those that are in more than one.
        let mut needed = 0;
        let mut shared = 0;
        let mut keep = |needs: &[Squares], has_moved: bool, moves_left: u32| -> Vec<Squares> {
            let mut kept = Vec::with_capacity(needs.len());
            for &need in needs {
                let rest = need & !square;
                if (has_moved || rest == need) && rest.count_ones() <= moves_left {
                    kept.push(rest);
                    shared |= needed & rest;
                    needed |= rest;
                }
            }
            kept
        };
        let mut attacker = keep(&self.attacker, self.attacker_moves, within);
        let replies = within.saturating_sub(attacker_moves.into());
        let defender = keep(&self.defender, !self.attacker_moves, replies);
        // Pairing: if two squares of a need are in no other, the defender answers one with the other.
        attacker.retain(|need| (need & !shared).count_ones() < 2);
        let within = within.min((needed.count_ones() + u32::from(attacker_moves)) / 2);
        Self { attacker, defender, within, attacker_moves }
    }

    /// The answer, if it takes no search.
    pub fn immediate_answer(&self) -> Option<bool> {
        let movers_needs = if self.attacker_moves { &self.attacker } else { &self.defender };
        if last_square(movers_needs).is_some() {
            return Some(self.attacker_moves);
        }
        let weights: u32 = self.attacker.iter().map(|need| weight(need.count_ones())).sum();
        (self.within == 0 || weights < STOPPABLE).then_some(false)
    }

    /// A square that the side to move must take, or lose.
    pub fn block(&self) -> Option<Squares> {
        last_square(if self.attacker_moves { &self.defender } else { &self.attacker })
    }

    /// The same for all orders of play that leave the same needs.
    pub fn key(&self) -> u64 {
        let sum =
            |needs: &[Squares]| needs.iter().map(|&need| hash(need)).fold(0, u64::wrapping_add);
        let terms = u64::from(2 * self.within + u32::from(self.attacker_moves));
        hash(sum(&self.attacker) ^ hash(sum(&self.defender) ^ terms))
    }

    pub fn moves(&self) -> Moves {
        let mut moves =
            Moves { priority: [0; 64], dominators: [Squares::MAX; 64], left: 0, tried: 0 };
        for (needs, urgency) in [(&self.attacker, 2), (&self.defender, 1)] {
            for &need in needs {
                let priority = weight(need.count_ones()) * urgency;
                moves.left |= need;
                for bit in Bits(need) {
                    moves.priority[bit] += priority;
                    moves.dominators[bit] &= need;
                }
            }
        }
        moves
    }
}

/// Finds a need of just one square, which is a win in one.
fn last_square(needs: &[Squares]) -> Option<Squares> {
    needs.iter().copied().find(|need| need.is_power_of_two())
}

/// The moves worth trying, from the highest priority down.
pub struct Moves {
    priority: [u32; 64],
    /// For each square, those that are in every need that it is in. Each is at least as good a
    /// move, so once one has been tried the square is skipped.
    dominators: [Squares; 64],
    left: Squares,
    tried: Squares,
}

impl Iterator for Moves {
    type Item = Squares;

    fn next(&mut self) -> Option<Squares> {
        loop {
            let best = Bits(self.left).max_by_key(|&bit| self.priority[bit])?;
            self.left ^= 1 << best;
            if self.dominators[best] & self.tried == 0 {
                self.tried |= 1 << best;
                return Some(1 << best);
            }
        }
    }
}

/// The numbers of the bits that are set, from the lowest up.
struct Bits(Squares);

impl Iterator for Bits {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
