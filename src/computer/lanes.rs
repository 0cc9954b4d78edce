//! The marks along every row, column and diagonal, kept as bits so that a pattern is a look-up.

use super::pattern::{Pattern, classify};
use crate::board::{DIRECTIONS, Shape};

/// A square's place in reading order.
pub type Index = usize;

/// Patterns are remembered for lines up to this long. The table grows sixteenfold with each more.
const LONGEST_REMEMBERED: usize = 6;

/// Where a square lies along one direction.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// Which row, column or diagonal.
    lane: usize,
    /// How many squares come before it there.
    offset: usize,
}

pub struct Lanes {
    /// How far a window reaches from one of its ends: the line's length less one.
    reach: usize,
    /// How far apart in reading order the neighbours in each direction are.
    strides: [isize; 4],
    places: Box<[[Place; 4]]>,
    /// X's and O's marks in each lane, after a margin of `reach`. Off the board, both have marks.
    marks: Box<[[u64; 2]]>,
    /// Both sides' patterns plus one, by the marks around a square; 0 until first needed.
    known: Box<[[Pattern; 2]]>,
}

impl Lanes {
    pub fn new(shape: Shape) -> Self {
        let reach = usize::from(shape.line()) - 1;
        let (mut places, mut marks) = (vec![[Place::default(); 4]; shape.area()], Vec::new());
        for (direction, (across, down)) in DIRECTIONS.into_iter().enumerate() {
            for start in shape.squares().filter(|&at| shape.ray(at, (-across, -down)).count() == 1)
            {
                let mut off_board = u64::MAX;
                let squares = shape.ray(start, (across, down)).filter_map(|at| shape.index_of(at));
                for (offset, square) in squares.enumerate() {
                    places[square][direction] = Place { lane: marks.len(), offset };
                    off_board ^= 1 << (offset + reach);
                }
                marks.push([off_board; 2]);
            }
        }
        let columns = isize::from(shape.columns());
        let strides = DIRECTIONS.map(|(across, down)| across as isize + down as isize * columns);
        let known = vec![[0; 2]; if reach < LONGEST_REMEMBERED { 1 << (4 * reach) } else { 0 }];
        Self { reach, strides, places: places.into(), marks: marks.into(), known: known.into() }
    }

    /// Puts down or takes up a mark: X's if `side` is 0, and O's if 1.
    pub fn toggle(&mut self, square: Index, side: usize) {
        for &Place { lane, offset } in &self.places[square] {
            self.marks[lane][side] ^= 1 << (offset + self.reach);
        }
    }

    pub fn place(&self, square: Index, direction: usize) -> Place {
        self.places[square][direction]
    }

    /// The free squares that could share a window with `square`, along one direction.
    #[inline(always)]
    pub fn free_in_reach(&self, square: Index, direction: usize) -> FreeInReach {
        let place = self.places[square][direction];
        let [x, o] = self.marks[place.lane];
        let free = (!(x | o) >> place.offset) & ((2 << (2 * self.reach)) - 1);
        FreeInReach { free, reach: self.reach, square, place, stride: self.strides[direction] }
    }

    /// Whether the squares are in one lane, and near enough to share a window.
    pub fn are_in_reach(&self, one: Index, other: Index) -> bool {
        let mut places = self.places[one].iter().zip(&self.places[other]);
        places.any(|(a, b)| a.lane == b.lane && a.offset.abs_diff(b.offset) <= self.reach)
    }

    /// X's and O's patterns at a free place.
    #[inline(always)]
    pub fn patterns(&mut self, Place { lane, offset }: Place) -> [Pattern; 2] {
        let reach = self.reach;
        let (x, o) = (self.marks[lane][0] >> offset, self.marks[lane][1] >> offset);
        if self.known.is_empty() {
            return [classify(reach + 1, x, o), classify(reach + 1, o, x)];
        }
        let half = (1 << reach) - 1;
        let around = |marks: u64| ((marks & half) | ((marks >> 1) & (half << reach))) as usize;
        let known = &mut self.known[(around(x) << (2 * reach)) | around(o)];
        if known[0] == 0 {
            *known = [classify(reach + 1, x, o) + 1, classify(reach + 1, o, x) + 1];
        }
        [known[0] - 1, known[1] - 1]
    }
}

pub struct FreeInReach {
    /// A bit for each square still to come. Bit `reach` stands for `square`.
    free: u64,
    reach: usize,
    square: Index,
    place: Place,
    stride: isize,
}

impl Iterator for FreeInReach {
    type Item = (Index, Place);

    #[inline(always)]
    fn next(&mut self) -> Option<(Index, Place)> {
        if self.free == 0 {
            return None;
        }
        let steps = self.free.trailing_zeros() as isize - self.reach as isize;
        self.free &= self.free - 1;
        let place = Place { offset: self.place.offset.wrapping_add_signed(steps), ..self.place };
        Some((self.square.wrapping_add_signed(steps * self.stride), place))
    }
}
