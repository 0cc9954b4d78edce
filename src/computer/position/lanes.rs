//! A bitboard for every row, column and diagonal, so that finding a pattern is a table look-up.

use super::pattern::{Pattern, classify};
use super::{ByMark, Index};
use crate::board::{DIRECTIONS, Mark, Shape};

/// Patterns are cached for lines up to this long. The cache grows sixteenfold with each more.
const LONGEST_CACHED: usize = 6;

/// Where a square lies along one direction.
#[derive(Clone, Copy, Default)]
struct Place {
    lane: usize,
    /// How many squares come before it in that lane.
    offset: usize,
}

pub struct Lanes {
    /// How far a window reaches from one of its ends: the line's length less one.
    reach: usize,
    /// How far apart in reading order the neighbours in each direction are.
    strides: [isize; 4],
    /// By square, then by direction.
    places: Vec<[Place; 4]>,
    /// The marks in each lane, after a margin of `reach` bits. Off the board, both have marks.
    marks: Vec<ByMark<u64>>,
    /// The patterns of a square, by the marks around it. Each is worked out when first needed.
    cache: Vec<Option<ByMark<Pattern>>>,
}

impl Lanes {
    pub fn new(shape: Shape) -> Self {
        let reach = usize::from(shape.line()) - 1;
        let mut places = vec![[Place::default(); 4]; shape.area()];
        let mut marks = Vec::new();
        for (direction, (across, down)) in DIRECTIONS.into_iter().enumerate() {
            let starts_a_lane = |&at: &_| shape.ray(at, (-across, -down)).nth(1).is_none();
            for start in shape.squares().filter(starts_a_lane) {
                let mut off_board = u64::MAX;
                let squares = shape.ray(start, (across, down)).filter_map(|at| shape.index_of(at));
                for (offset, square) in squares.enumerate() {
                    places[square][direction] = Place { lane: marks.len(), offset };
                    off_board ^= 1 << (offset + reach);
                }
                marks.push(ByMark { x: off_board, o: off_board });
            }
        }
        let columns = isize::from(shape.columns());
        let strides = DIRECTIONS.map(|(across, down)| across as isize + down as isize * columns);
        let cache = vec![None; if reach < LONGEST_CACHED { 1 << (4 * reach) } else { 0 }];
        Self { reach, strides, places, marks, cache }
    }

    /// Puts a mark down, or takes it up again.
    pub fn toggle(&mut self, square: Index, mark: Mark) {
        for &Place { lane, offset } in &self.places[square] {
            self.marks[lane][mark] ^= 1 << (offset + self.reach);
        }
    }

    /// Whether the squares are in one lane, and near enough to share a window.
    pub fn are_in_reach(&self, one: Index, other: Index) -> bool {
        let mut places = self.places[one].iter().zip(&self.places[other]);
        places.any(|(a, b)| a.lane == b.lane && a.offset.abs_diff(b.offset) <= self.reach)
    }

    /// The patterns of a free square along one direction.
    pub fn patterns(&mut self, square: Index, direction: usize) -> ByMark<Pattern> {
        let Place { lane, offset } = self.places[square][direction];
        self.patterns_at(self.marks[lane], offset)
    }

    /// Calls `visit` with each free square that could share a window with `square` along one
    /// direction, and with its patterns in that direction.
    pub fn visit_neighbours(
        &mut self,
        square: Index,
        direction: usize,
        mut visit: impl FnMut(Index, ByMark<Pattern>),
    ) {
        let Place { lane, offset } = self.places[square][direction];
        let marks = self.marks[lane];
        let stride = self.strides[direction];
        // A bit for each square in reach. Bit number `reach` is `square` itself.
        let mut free = (!(marks.x | marks.o) >> offset) & ((2 << (2 * self.reach)) - 1);
        while free != 0 {
            let steps = free.trailing_zeros() as isize - self.reach as isize;
            free &= free - 1;
            let patterns = self.patterns_at(marks, offset.wrapping_add_signed(steps));
            visit(square.wrapping_add_signed(steps * stride), patterns);
        }
    }

    #[inline]
    fn patterns_at(&mut self, marks: ByMark<u64>, offset: usize) -> ByMark<Pattern> {
        let x = marks.x >> offset;
        let o = marks.o >> offset;
        // The cache's key is the `reach` bits on either side of the square, for X and then for O.
        let half = (1 << self.reach) - 1;
        let around = |bits: u64| (bits & half | (bits >> 1) & (half << self.reach)) as usize;
        let key = around(x).wrapping_shl(2 * self.reach as u32) | around(o);
        match self.cache.get(key) {
            Some(&Some(patterns)) => patterns,
            _ => self.classify(key, x, o),
        }
    }

    #[cold]
    fn classify(&mut self, key: usize, x: u64, o: u64) -> ByMark<Pattern> {
        let line = self.reach + 1;
        let patterns = ByMark { x: classify(line, x, o), o: classify(line, o, x) };
        if let Some(cached) = self.cache.get_mut(key) {
            *cached = Some(patterns);
        }
        patterns
    }
}
