//! The transposition table: what the search has learnt of positions that it may meet again.

use super::score::{INFINITY, WIN};
use crate::computer::position::Index;

/// How many entries there are, of 16 bytes each. A power of two.
const SIZE: usize = 1 << 17;

#[derive(Clone, Copy, Default)]
pub struct Entry {
    key: u64,
    /// Bounds on the score, from a search to `depth`.
    lower: i16,
    upper: i16,
    depth: i16,
    /// The best move plus one, or 0 if none stood out.
    best: u16,
}

impl Entry {
    /// The score, if this entry decides it for a search to `depth`. A proof holds at any depth.
    pub fn score(self, depth: i32, alpha: i32, beta: i32) -> Option<i32> {
        let lower = i32::from(self.lower);
        let upper = i32::from(self.upper);
        let is_deep = i32::from(self.depth) >= depth;
        if (is_deep || lower >= WIN) && (lower >= beta || lower == upper) {
            Some(lower)
        } else if (is_deep || upper <= -WIN) && upper <= alpha {
            Some(upper)
        } else {
            None
        }
    }

    pub fn best(self) -> Option<Index> {
        Index::from(self.best).checked_sub(1)
    }
}

pub struct Table(Vec<Entry>);

impl Table {
    pub fn new() -> Self {
        Self(vec![Entry::default(); SIZE])
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        let entry = self.0[key as usize % SIZE];
        (entry.key == key).then_some(entry)
    }

    /// Records the `score` of a search between `alpha` and `beta`, over whatever was in its slot.
    pub fn put(
        &mut self,
        key: u64,
        depth: i32,
        score: i32,
        alpha: i32,
        beta: i32,
        best: Option<Index>,
    ) {
        self.0[key as usize % SIZE] = Entry {
            key,
            lower: if score > alpha { score } else { -INFINITY } as i16,
            upper: if score < beta { score } else { INFINITY } as i16,
            depth: depth as i16,
            best: best.map_or(0, |square| square as u16 + 1),
        };
    }
}
