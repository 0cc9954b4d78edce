//! The board as the search sees it: every free square rated for both sides.
//!
//! A move changes only the squares that could share a window with it. It rates those again and
//! keeps the totals up to date, so reading them is free. The release build inlines little by
//! itself, not even the indexing of a `Vec`. So the innermost steps ask for it, and the tables are
//! boxed slices.

use std::sync::LazyLock;

use super::hash::hash;
use super::lanes::{Index, Lanes, Place};
use super::pattern::{LINE, OPEN_FOUR, Pattern};
use super::rating::{Rating, TEMPO, Threat, rate};
use crate::board::Board;

#[derive(Clone, Copy)]
pub enum Who {
    /// The side to move.
    Mover,
    Opponent,
}

/// One side's view of a square. On a taken square it is all zero.
#[derive(Clone, Copy, Default)]
struct Prospect {
    /// A [`Pattern`] in four bits for each direction.
    patterns: u16,
    rating: Rating,
}

fn unpack(patterns: u16) -> [Pattern; 4] {
    [0, 4, 8, 12].map(|shift| (patterns >> shift) as Pattern & 15)
}

/// By [`Prospect::patterns`]. No pattern is greater than [`LINE`], so some entries are never read.
static RATINGS: LazyLock<Box<[Rating]>> = LazyLock::new(|| {
    (0..=u16::MAX).map(|patterns| rate(unpack(patterns).map(|one| one.min(LINE)))).collect()
});

/// Sums over all the squares, for one side.
#[derive(Clone, Copy, Default)]
struct Totals {
    worth: [i32; 2],
    /// How many squares there are of each [`Threat`]. The count for none means nothing.
    threats: [i32; 5],
}

/// What it takes to undo a move.
struct Undo {
    square: Index,
    totals: [Totals; 2],
    /// The length that the journal had.
    journal: usize,
}

/// Arrays of two are for X, then O.
pub struct Field {
    lanes: Lanes,
    prospects: Box<[[Prospect; 2]]>,
    totals: [Totals; 2],
    turn: usize,
    free: usize,
    key: u64,
    moves: Vec<Undo>,
    /// The prospects that those moves have overwritten.
    journal: Vec<(Index, [Prospect; 2])>,
    ratings: &'static [Rating],
}

impl Field {
    pub fn new(board: &Board) -> Self {
        let shape = board.shape();
        let mut field = Self {
            lanes: Lanes::new(shape),
            prospects: vec![Default::default(); shape.area()].into(),
            totals: Default::default(),
            turn: board.turn() as usize,
            free: board.free_count(),
            key: hash(u64::MAX),
            moves: Vec::new(),
            journal: Vec::new(),
            ratings: &RATINGS,
        };
        for (index, square) in shape.squares().enumerate() {
            if let Some(mark) = board.mark_at(square) {
                field.toggle(index, mark as usize);
            }
        }
        for square in board.free_squares().filter_map(|square| shape.index_of(square)) {
            for direction in 0..4 {
                field.refresh(square, direction, field.lanes.place(square, direction));
            }
        }
        field
    }

    pub fn play(&mut self, square: Index) {
        self.moves.push(Undo { square, totals: self.totals, journal: self.journal.len() });
        self.toggle(square, self.turn);
        self.turn ^= 1;
        self.free -= 1;
        self.journal.push((square, self.prospects[square]));
        for side in 0..2 {
            self.replace(square, side, Prospect::default());
        }
        for direction in 0..4 {
            for (neighbour, place) in self.lanes.free_in_reach(square, direction) {
                self.journal.push((neighbour, self.prospects[neighbour]));
                self.refresh(neighbour, direction, place);
            }
        }
    }

    /// Undoes the latest [`Field::play`].
    pub fn take_back(&mut self) {
        let Some(Undo { square, totals, journal }) = self.moves.pop() else { return };
        for &(square, prospects) in &self.journal[journal..] {
            self.prospects[square] = prospects;
        }
        self.journal.truncate(journal);
        self.totals = totals;
        self.free += 1;
        self.turn ^= 1;
        self.toggle(square, self.turn);
    }

    fn toggle(&mut self, square: Index, side: usize) {
        self.lanes.toggle(square, side);
        self.key ^= hash((2 * square + side) as u64);
    }

    /// Rates a free square again, after a change along one direction.
    #[inline(always)]
    fn refresh(&mut self, square: Index, direction: usize, place: Place) {
        let [x, o] = self.lanes.patterns(place);
        self.set_pattern(square, 0, direction, x);
        self.set_pattern(square, 1, direction, o);
    }

    #[inline(always)]
    fn set_pattern(&mut self, square: Index, side: usize, direction: usize, pattern: Pattern) {
        let (old, shift) = (self.prospects[square][side].patterns, 4 * direction);
        let patterns = (old & !(15 << shift)) | (u16::from(pattern) << shift);
        if patterns != old {
            let rating = self.ratings[usize::from(patterns)];
            self.replace(square, side, Prospect { patterns, rating });
        }
    }

    #[inline(always)]
    fn replace(&mut self, square: Index, side: usize, prospect: Prospect) {
        let old = std::mem::replace(&mut self.prospects[square][side], prospect).rating;
        let (new, totals) = (prospect.rating, &mut self.totals[side]);
        totals.worth[0] += i32::from(new.worth[0] - old.worth[0]);
        totals.worth[1] += i32::from(new.worth[1] - old.worth[1]);
        totals.threats[old.threat as usize] -= 1;
        totals.threats[new.threat as usize] += 1;
    }

    pub const fn key(&self) -> u64 {
        self.key
    }

    pub const fn area(&self) -> usize {
        self.prospects.len()
    }

    pub const fn free_count(&self) -> usize {
        self.free
    }

    pub const fn lanes(&self) -> &Lanes {
        &self.lanes
    }

    /// 0 for X, and 1 for O.
    pub const fn side(&self, who: Who) -> usize {
        (self.turn ^ who as usize) & 1
    }

    /// On how many squares `who` could make exactly this threat.
    #[inline(always)]
    pub const fn count(&self, who: Who, threat: Threat) -> i32 {
        self.totals[self.side(who)].threats[threat as usize]
    }

    #[inline(always)]
    fn rating(&self, who: Who, square: Index) -> &Rating {
        &self.prospects[square][self.side(who)].rating
    }

    #[inline(always)]
    pub fn threat(&self, who: Who, square: Index) -> Threat {
        self.rating(who, square).threat
    }

    /// The first square from `start` on where `who` could make at least this threat.
    pub fn find(&self, who: Who, least: Threat, start: Index) -> Option<Index> {
        let side = self.side(who);
        let found = self.prospects[start..].iter().position(|at| at[side].rating.threat >= least);
        Some(start + found?)
    }

    /// Whether a mark of `who` on `square` would fork along a single lane, which is easy to see.
    pub fn makes_open_four(&self, who: Who, square: Index) -> bool {
        unpack(self.prospects[square][self.side(who)].patterns).iter().any(|&at| at >= OPEN_FOUR)
    }

    /// How promising `square` looks to the mover, for attack and defence. At 0 it does not matter:
    /// it is taken, or in no window that either side can still fill.
    #[inline(always)]
    pub fn heat(&self, square: Index) -> i32 {
        i32::from(self.rating(Who::Mover, square).heat[0]) + self.danger(square)
    }

    /// The part of [`Field::heat`] that is for defence.
    #[inline(always)]
    pub fn danger(&self, square: Index) -> i32 {
        self.rating(Who::Opponent, square).heat[1].into()
    }

    /// A guess at how the mover stands.
    pub const fn estimate(&self) -> i32 {
        let [mine, theirs] = [self.side(Who::Mover), self.side(Who::Opponent)];
        TEMPO + self.totals[mine].worth[0] - self.totals[theirs].worth[1]
    }
}
