//! What the computer's tests share, above all a solver that is too plain to be wrong.

mod levels;
mod position;
mod proofs;
mod review;

use std::collections::HashMap;

use super::budget::Budget;
use super::levels::choose;
use super::{Advice, Level};
use crate::board::{Board, Mark, Outcome, Shape, Square};

fn advise(board: &Board, level: Level, seed: u64) -> Advice {
    choose(board, level, seed, Budget::for_move(&|_| 0)).unwrap()
}

fn meter(nodes: u64) -> impl Fn(u64) -> u32 {
    move |so_far| (so_far * 100 / nodes) as u32
}

fn hard_within(nodes: u64, board: &Board) -> Advice {
    choose(board, Level::Hard, 0, Budget::for_move(&meter(nodes))).unwrap()
}

fn after(board: &Board, square: Square) -> Board {
    let mut next = board.clone();
    next.play(square).unwrap();
    next
}

/// Plain minimax, sharing nothing with the search. For the side to move, a win scores 100 less the
/// plies to it, and a loss the negative of that.
fn value(board: &Board, known: &mut HashMap<Board, i32>) -> i32 {
    if let Some(&value) = known.get(board) {
        return value;
    }
    let value = match board.outcome() {
        Some(Outcome::Win(_)) => -100,
        Some(Outcome::Tie) => 0,
        None => board.free_squares().map(|square| value_of(board, square, known)).max().unwrap(),
    };
    known.insert(board.clone(), value);
    value
}

fn value_of(board: &Board, square: Square, known: &mut HashMap<Board, i32>) -> i32 {
    let value = -value(&after(board, square), known);
    value - value.signum()
}

fn gomoku(x: &str, o: &str) -> Board {
    let shape: Shape = "15".parse().unwrap();
    let mut cells = vec![None; shape.area()];
    for (mark, names) in [(Mark::X, x), (Mark::O, o)] {
        for name in names.split(' ') {
            cells[shape.index_of(shape.parse_square(name).unwrap()).unwrap()] = Some(mark);
        }
    }
    Board::from_cells(shape, cells).unwrap()
}

/// Plays random moves that do not end the game, until only `free` squares or no such moves are left.
/// If `careful`, it stays clear of positions with a win in one.
fn random_position(shape: &str, free: usize, careful: bool, rng: &mut fastrand::Rng) -> Board {
    let mut board = Board::new(shape.parse().unwrap());
    let goes_on = |board: &Board, square: Square| after(board, square).outcome().is_none();
    while board.free_count() > free {
        let mut squares: Vec<Square> = board.free_squares().collect();
        rng.shuffle(&mut squares);
        let mut nexts = squares.iter().map(|&square| after(&board, square));
        let Some(next) = nexts.find(|next| {
            next.outcome().is_none()
                && (!careful || next.free_squares().all(|at| goes_on(next, at)))
        }) else {
            break;
        };
        board = next;
    }
    board
}
