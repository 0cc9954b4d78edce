//! The board as the search sees it: a set of *windows*, each a place where a line could be made.
//!
//! A window is alive for a side while the other has no mark in it, and is worth more the fewer
//! marks it lacks. All the sums below are kept up to date by each move, so reading them is free.

use crate::board::{Board, DIRECTIONS, Square};

/// A square's place in reading order.
pub type Index = usize;

/// A square's heat from a window that the square would complete. No sum of lesser heats reaches it.
const COMPLETES: i32 = 1 << 22;
/// A square's heat from a window that would then lack one mark, and so force a reply.
const THREATENS: i32 = 1 << 12;

/// By the number of marks that a window lacks: the heat that it gives to each of its squares...
const HEAT: [i32; 6] = [0, COMPLETES, THREATENS, 96, 12, 1];
/// ...and what it is worth to the position.
const WORTH: [i32; 6] = [0, 200, 120, 24, 4, 1];

/// What is known of one side.
#[derive(Clone)]
struct Side {
    /// For each window, how many of its squares this side holds.
    marks: Vec<u8>,
    /// For each square, how much a mark there would do for this side.
    heat: Vec<i32>,
    worth: i32,
    /// How many live windows lack just one mark.
    threats: i32,
    /// For each square, what a mark there does to the key of the position.
    keys: Vec<u64>,
}

pub struct Field {
    line: usize,
    /// The squares of each window.
    windows: Vec<Vec<Index>>,
    /// The windows through each square.
    through: Vec<Vec<usize>>,
    taken: Vec<bool>,
    free: i32,
    /// X, then O.
    sides: [Side; 2],
    turn: usize,
    key: u64,
}

impl Field {
    pub fn new(board: &Board) -> Self {
        let shape = board.shape();
        let (area, line) = (shape.area(), usize::from(shape.line()));
        let window = |start: Square, direction: (i8, i8)| -> Vec<Index> {
            shape.ray(start, direction).take(line).filter_map(|at| shape.index_of(at)).collect()
        };
        let windows: Vec<Vec<Index>> = (shape.squares())
            .flat_map(|start| DIRECTIONS.map(|direction| window(start, direction)))
            .filter(|squares| squares.len() == line)
            .collect();
        let mut through = vec![Vec::new(); area];
        for (window, squares) in windows.iter().enumerate() {
            squares.iter().for_each(|&square| through[square].push(window));
        }
        let sides = [1, 2].map(|seed| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let keys = (0..area).map(|_| rng.u64(..)).collect();
            Side { marks: vec![0; windows.len()], heat: vec![0; area], worth: 0, threats: 0, keys }
        });

        let (taken, free) = (vec![false; area], area as i32);
        let mut field = Self { line, windows, through, taken, free, sides, turn: 0, key: 0 };
        for window in 0..field.windows.len() {
            (0..2).for_each(|side| field.revalue(side, window, 0, line));
        }
        for (index, square) in shape.squares().enumerate() {
            if let Some(mark) = board.mark_at(square) {
                field.turn = mark as usize;
                field.play(index);
            }
        }
        field.turn = board.turn() as usize;
        field
    }

    pub fn play(&mut self, square: Index) {
        self.shift(square, true);
        self.turn ^= 1;
    }

    pub fn take_back(&mut self, square: Index) {
        self.turn ^= 1;
        self.shift(square, false);
    }

    /// Puts down or takes up a mark of the side to move.
    fn shift(&mut self, square: Index, put: bool) {
        let (me, them) = (self.turn, self.turn ^ 1);
        self.taken[square] = put;
        self.free += if put { -1 } else { 1 };
        self.key ^= self.sides[me].keys[square];
        for place in 0..self.through[square].len() {
            let window = self.through[square][place];
            let before = [self.lacks(me, window), self.lacks(them, window)];
            let marks = &mut self.sides[me].marks[window];
            *marks = if put { *marks + 1 } else { *marks - 1 };
            self.revalue(me, window, before[0], self.lacks(me, window));
            self.revalue(them, window, before[1], self.lacks(them, window));
        }
    }

    /// How many marks `side` still needs in `window`, or 0 if it is of no more use to that side.
    fn lacks(&self, side: usize, window: usize) -> usize {
        match self.sides[side ^ 1].marks[window] {
            0 => self.line - usize::from(self.sides[side].marks[window]),
            _ => 0,
        }
    }

    fn revalue(&mut self, side: usize, window: usize, lacked: usize, lacks: usize) {
        if lacked == lacks {
            return;
        }
        // The tables end at five, so on a longer line all the early marks count the same.
        let (old, new) = (lacked.min(HEAT.len() - 1), lacks.min(HEAT.len() - 1));
        let side = &mut self.sides[side];
        side.worth += WORTH[new] - WORTH[old];
        side.threats += i32::from(new == 1) - i32::from(old == 1);
        for &square in &self.windows[window] {
            side.heat[square] += HEAT[new] - HEAT[old];
        }
    }

    pub const fn key(&self) -> u64 {
        self.key
    }

    pub const fn free_count(&self) -> i32 {
        self.free
    }

    pub fn free_squares(&self) -> impl Iterator<Item = Index> {
        (0..self.taken.len()).filter(|&square| !self.taken[square])
    }

    /// Whether no line can be made any more, by either side.
    pub const fn is_dead(&self) -> bool {
        self.sides[0].worth == 0 && self.sides[1].worth == 0
    }

    /// Whether the side to move has a live window, and whether the other has.
    pub const fn can_still_win(&self) -> [bool; 2] {
        [self.sides[self.turn].worth > 0, self.sides[self.turn ^ 1].worth > 0]
    }

    /// The squares on which the side to move wins at once.
    pub fn wins(&self) -> impl Iterator<Item = Index> {
        self.completing(&self.sides[self.turn])
    }

    /// The squares on which the other side would win at once.
    pub fn blocks(&self) -> impl Iterator<Item = Index> {
        self.completing(&self.sides[self.turn ^ 1])
    }

    fn completing(&self, side: &Side) -> impl Iterator<Item = Index> {
        let searched = if side.threats > 0 { self.taken.len() } else { 0 };
        (0..searched).filter(move |&square| side.heat[square] >= COMPLETES && !self.taken[square])
    }

    /// Whether a move on `square` would force a reply.
    pub fn threatens(&self, square: Index) -> bool {
        self.sides[self.turn].heat[square] >= THREATENS
    }

    /// How promising `square` looks, for attack and defence. At 0 it is in no live window.
    pub fn heat(&self, square: Index) -> i32 {
        let (mine, theirs) = (&self.sides[self.turn], &self.sides[self.turn ^ 1]);
        mine.heat[square] + mine.heat[square] / 4 + theirs.heat[square]
    }

    /// A guess at how the side to move stands. Its windows count for more, as it uses them first.
    pub const fn estimate(&self) -> i32 {
        let mine = self.sides[self.turn].worth;
        mine + mine / 4 - self.sides[self.turn ^ 1].worth
    }
}
