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

/// What it takes to undo a move.
struct Undo {
    square: Index,
    totals: ByMark<Totals>,
    journal_length: usize,
}

pub struct Position {
    lanes: Lanes,
    /// By square. On a taken one they are all dead.
    patterns: Vec<ByMark<Patterns>>,
    totals: ByMark<Totals>,
    turn: Mark,
    free_count: usize,
    /// A Zobrist hash of the marks.
    key: u64,
    moves: Vec<Undo>,
    /// The patterns that those moves have overwritten.
    journal: Vec<(Index, ByMark<Patterns>)>,
    ratings: &'static Ratings,
}

impl Position {
    pub fn new(board: &Board) -> Self {
        let shape = board.shape();
        let mut position = Self {
            lanes: Lanes::new(shape),
            patterns: vec![ByMark::default(); shape.area()],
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
            let mut patterns = ByMark::default();
            for direction in 0..4 {
                patterns = with(patterns, direction, position.lanes.patterns(square, direction));
            }
            position.patterns[square] = patterns;
            rate_again(&mut position.totals, position.ratings, ByMark::default(), patterns);
        }
        position
    }

    pub fn play(&mut self, square: Index) {
        self.moves.push(Undo { square, totals: self.totals, journal_length: self.journal.len() });
        self.toggle(square, self.turn);
        self.turn = self.turn.other();
        self.free_count -= 1;

        // Working on a copy lets the totals stay in registers.
        let mut totals = self.totals;
        let ratings = self.ratings;
        let patterns = &mut self.patterns[..];
        let taken = std::mem::take(&mut patterns[square]);
        self.journal.push((square, taken));
        rate_again(&mut totals, ratings, taken, ByMark::default());
        for direction in 0..4 {
            self.lanes.visit_neighbours(square, direction, |neighbour, along_lane| {
                let old = patterns[neighbour];
                let new = with(old, direction, along_lane);
                patterns[neighbour] = new;
                self.journal.push((neighbour, old));
                rate_again(&mut totals, ratings, old, new);
            });
        }
        self.totals = totals;
    }

    /// Undoes the latest [`Position::play`].
    pub fn take_back(&mut self) {
        let Some(undo) = self.moves.pop() else { return };
        for (square, patterns) in self.journal.drain(undo.journal_length..) {
            self.patterns[square] = patterns;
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
        self.patterns.len()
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

    fn rating(&self, side: Side, square: Index) -> &Rating {
        self.ratings.get(self.patterns[square][self.mark(side)])
    }

    /// What a mark of `side` on `square` would threaten.
    pub fn threat(&self, side: Side, square: Index) -> Threat {
        self.rating(side, square).threat
    }

    /// The first square from `start` on where `side` could make at least this threat.
    pub fn find(&self, side: Side, least: Threat, start: Index) -> Option<Index> {
        let mark = self.mark(side);
        let mut rest = self.patterns[start..].iter();
        Some(start + rest.position(|at| self.ratings.get(at[mark]).threat >= least)?)
    }

    /// Whether a mark of `side` on `square` would fork along a single lane, which is easy to see.
    pub fn makes_open_four(&self, side: Side, square: Index) -> bool {
        self.patterns[square][self.mark(side)].unpack().iter().any(|&pattern| pattern >= OPEN_FOUR)
    }

    /// How promising `square` looks to the mover, for attack and defence. At 0 it does not matter:
    /// it is taken, or in no window that either side can still fill.
    pub fn priority(&self, square: Index) -> i32 {
        i32::from(self.rating(Side::Mover, square).priority.to_move) + self.danger(square)
    }

    /// The [`Position::priority`] of every square, in order.
    pub fn priorities(&self) -> impl Iterator<Item = i32> {
        self.all_ratings().map(|(mover, opponent)| {
            i32::from(mover.priority.to_move) + i32::from(opponent.priority.waiting)
        })
    }

    /// The squares on which either side would make a four, or more.
    pub fn fours(&self) -> impl Iterator<Item = Index> {
        self.all_ratings().enumerate().filter_map(|(square, (mover, opponent))| {
            (mover.threat.max(opponent.threat) >= Threat::Four).then_some(square)
        })
    }

    /// Every square's rating for the mover and for the opponent.
    fn all_ratings(&self) -> impl Iterator<Item = (&Rating, &Rating)> {
        let mover = self.turn;
        let ratings = self.ratings;
        self.patterns.iter().map(move |at| (ratings.get(at[mover]), ratings.get(at[mover.other()])))
    }

    /// The part of [`Position::priority`] that is for defence.
    pub fn danger(&self, square: Index) -> i32 {
        self.rating(Side::Opponent, square).priority.waiting.into()
    }

    /// The static evaluation: a guess at how the mover stands.
    pub fn evaluate(&self) -> i32 {
        rating::evaluate(&self.totals[self.turn], &self.totals[self.turn.other()])
    }
}

/// A square's patterns, with those along one direction replaced.
#[inline]
fn with(old: ByMark<Patterns>, direction: usize, new: ByMark<Pattern>) -> ByMark<Patterns> {
    ByMark { x: old.x.with(direction, new.x), o: old.o.with(direction, new.o) }
}

/// Updates the totals for a square whose patterns change from `old` to `new`.
#[inline]
fn rate_again(
    totals: &mut ByMark<Totals>,
    ratings: &Ratings,
    old: ByMark<Patterns>,
    new: ByMark<Patterns>,
) {
    totals.x.replace(ratings.get(old.x), ratings.get(new.x));
    totals.o.replace(ratings.get(old.o), ratings.get(new.o));
}
