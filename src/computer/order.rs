//! Which moves the search tries, and in what order.

use super::field::Field;
use super::field::Who::{Mover, Opponent};
use super::lanes::Index;
use super::rating::Threat;

/// The most heat that a square can earn by refuting moves elsewhere in the search.
const MOST_CREDIT: i32 = 150;
/// A listed move is its heat, with its square in so many bits below.
const SQUARE_BITS: u32 = 9;

/// The moves still to be tried, for every position from the root to the one in hand.
pub struct Order {
    stack: Vec<u32>,
    /// For each square and side, how well it has done lately: the history heuristic.
    credit: Box<[[i32; 2]]>,
}

/// Where one position's moves begin on the stack.
#[derive(Clone, Copy)]
pub struct List(usize);

impl Order {
    pub fn new(area: usize) -> Self {
        Self { stack: Vec::new(), credit: vec![[0; 2]; area].into() }
    }

    /// Lists every move that matters, with `first` in front.
    ///
    /// If the opponent threatens a fork, that is only the squares on which either side would make a
    /// four: a move must force a reply, or be in one of the fork's windows. Any other loses.
    pub fn open(&mut self, field: &Field, first: Option<Index>) -> List {
        let (list, side) = (List(self.stack.len()), field.side(Mover));
        let is_free = field.count(Opponent, Threat::Fork) == 0;
        for (square, credit) in self.credit.iter().enumerate() {
            let matters = is_free
                || field.threat(Mover, square) != Threat::None
                || field.threat(Opponent, square) != Threat::None;
            if matters && field.heat(square) > 0 {
                let heat =
                    if Some(square) == first { 1 << 20 } else { field.heat(square) + credit[side] };
                self.stack.push(((heat as u32) << SQUARE_BITS) | square as u32);
            }
        }
        list
    }

    /// Takes the hottest move. Most positions need only a few, so this is cheaper than sorting.
    pub fn next(&mut self, List(start): List) -> Option<Index> {
        let (mut place, mut hottest) = (0, 0);
        for (at, &listed) in self.stack[start..].iter().enumerate() {
            if listed > hottest {
                (place, hottest) = (at, listed);
            }
        }
        (hottest > 0).then(|| self.stack.swap_remove(start + place) as usize % (1 << SQUARE_BITS))
    }

    pub fn close(&mut self, List(start): List) {
        self.stack.truncate(start);
    }

    /// Notes whether the mover's `square` refuted the last move. A deeper search counts for more.
    pub fn learn(&mut self, field: &Field, square: Index, depth: i32, refutes: bool) {
        let (credit, weight) = (&mut self.credit[square][field.side(Mover)], depth.clamp(0, 32));
        *credit +=
            if refutes { (MOST_CREDIT - *credit) * weight / 64 } else { -*credit * weight / 128 };
    }
}

/// `moves` from the highest rank down. Equals keep their order.
pub fn ranked(moves: Vec<Index>, rank: &dyn Fn(Index) -> i32) -> Vec<Index> {
    let mut ranked = Vec::new();
    for square in moves {
        ranked.insert(ranked.partition_point(|&other| rank(other) >= rank(square)), square);
    }
    ranked
}
