//! The board as the computer sees it: every free square rated for both players.
//!
//! A move changes only the squares that could share a window with it. It rates those again and
//! updates the totals, so the evaluation and the counts of threats cost nothing to read.

mod lanes;
mod pattern;
mod rating;
mod sides;

use super::hash::hash;
use crate::board::{Board, Mark};
use lanes::Lanes;
use pattern::{OPEN_FOUR, Pattern, Patterns};
pub use rating::Threat;
use rating::{RATINGS, Rating, Ratings, Totals};
pub use sides::{ByMark, Side};

/// A square's place in reading order.
pub type Index = usize;

/// What one player could make of a square. On a taken square it is all zero.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Cell {
    patterns: Patterns,
    rating: Rating,
}

/// What it takes to undo a move.
struct Undo {
    square: Index,
    totals: ByMark<Totals>,
    journal_length: usize,
}

pub struct Position {
    lanes: Lanes,
    cells: Vec<ByMark<Cell>>,
    totals: ByMark<Totals>,
    turn: Mark,
    free_count: usize,
    /// A Zobrist hash of the marks.
    key: u64,
    moves: Vec<Undo>,
    /// The cells that those moves have overwritten.
    journal: Vec<(Index, ByMark<Cell>)>,
    ratings: &'static Ratings,
}

impl Position {
    pub fn new(board: &Board) -> Self {
        let shape = board.shape();
        let mut position = Self {
            lanes: Lanes::new(shape),
            cells: vec![ByMark::default(); shape.area()],
            totals: ByMark::default(),
            turn: board.turn(),
            free_count: board.free_count(),
            key: hash(u64::MAX),
            moves: Vec::new(),
            journal: Vec::new(),
            ratings: &RATINGS,
        };
        for (index, square) in shape.squares().enumerate() {
            if let Some(mark) = board.mark_at(square) {
                position.toggle(index, mark);
            }
        }
        for square in board.free_squares().filter_map(|square| shape.index_of(square)) {
            for direction in 0..4 {
                let patterns = position.lanes.patterns(square, direction);
                let cells = &mut position.cells[square];
                update(cells, direction, patterns, position.ratings, &mut position.totals);
            }
        }
        position
    }

    pub fn play(&mut self, square: Index) {
        self.moves.push(Undo { square, totals: self.totals, journal_length: self.journal.len() });
        self.toggle(square, self.turn);
        self.turn = self.turn.other();
        self.free_count -= 1;

        let Self { lanes, cells, totals, journal, ratings, .. } = self;
        let taken = std::mem::take(&mut cells[square]);
        journal.push((square, taken));
        totals.x.replace(taken.x.rating, Rating::default());
        totals.o.replace(taken.o.rating, Rating::default());
        for direction in 0..4 {
            lanes.visit_neighbours(square, direction, |neighbour, patterns| {
                let cells = &mut cells[neighbour];
                journal.push((neighbour, *cells));
                update(cells, direction, patterns, ratings, totals);
            });
        }
    }

    /// Undoes the latest [`Position::play`].
    pub fn take_back(&mut self) {
        let Some(undo) = self.moves.pop() else { return };
        for (square, cells) in self.journal.drain(undo.journal_length..) {
            self.cells[square] = cells;
        }
        self.totals = undo.totals;
        self.free_count += 1;
        self.turn = self.turn.other();
        self.toggle(undo.square, self.turn);
    }

    fn toggle(&mut self, square: Index, mark: Mark) {
        self.lanes.toggle(square, mark);
        self.key ^= hash(2 * square as u64 + mark as u64);
    }

    pub const fn key(&self) -> u64 {
        self.key
    }

    pub const fn area(&self) -> usize {
        self.cells.len()
    }

    pub const fn free_count(&self) -> usize {
        self.free_count
    }

    pub const fn mark(&self, side: Side) -> Mark {
        match side {
            Side::Mover => self.turn,
            Side::Opponent => self.turn.other(),
        }
    }

    /// Whether the squares are in one lane, and near enough to share a window.
    pub fn are_in_reach(&self, one: Index, other: Index) -> bool {
        self.lanes.are_in_reach(one, other)
    }

    /// On how many squares `side` could make exactly this threat.
    pub fn count(&self, side: Side, threat: Threat) -> i32 {
        self.totals[self.mark(side)].count(threat)
    }

    fn cell(&self, side: Side, square: Index) -> &Cell {
        &self.cells[square][self.mark(side)]
    }

    /// What a mark of `side` on `square` would threaten.
    pub fn threat(&self, side: Side, square: Index) -> Threat {
        self.cell(side, square).rating.threat
    }

    /// The first square from `start` on where `side` could make at least this threat.
    pub fn find(&self, side: Side, least: Threat, start: Index) -> Option<Index> {
        (start..self.area()).find(|&square| self.threat(side, square) >= least)
    }

    /// Whether a mark of `side` on `square` would fork along a single lane, which is easy to see.
    pub fn makes_open_four(&self, side: Side, square: Index) -> bool {
        self.cell(side, square).patterns.unpack().iter().any(|&pattern| pattern >= OPEN_FOUR)
    }

    /// How promising `square` looks to the mover, for attack and defence. At 0 it does not matter:
    /// it is taken, or in no window that either side can still fill.
    pub fn priority(&self, square: Index) -> i32 {
        i32::from(self.cell(Side::Mover, square).rating.priority.to_move) + self.danger(square)
    }

    /// The part of [`Position::priority`] that is for defence.
    pub fn danger(&self, square: Index) -> i32 {
        self.cell(Side::Opponent, square).rating.priority.waiting.into()
    }

    /// The static evaluation: a guess at how the mover stands.
    pub fn evaluate(&self) -> i32 {
        rating::evaluate(&self.totals[self.turn], &self.totals[self.turn.other()])
    }
}

/// Gives a square its new patterns along one direction, and rates it again.
#[inline]
fn update(
    cells: &mut ByMark<Cell>,
    direction: usize,
    patterns: ByMark<Pattern>,
    ratings: &Ratings,
    totals: &mut ByMark<Totals>,
) {
    for mark in [Mark::X, Mark::O] {
        let cell = &mut cells[mark];
        cell.patterns = cell.patterns.with(direction, patterns[mark]);
        let rating = ratings.get(cell.patterns);
        totals[mark].replace(cell.rating, rating);
        cell.rating = rating;
    }
}
