//! Whether each level behaves as it is meant to.

use std::collections::HashSet;
use std::time::Instant;

use ttt::board::{Board, Square};

use crate::opponents::{Game, most, one_ply, read_square, small_child, straight_row, wins};
use crate::support::{Program, TTTS, report};

pub fn easy() {
    let games: Vec<Game> =
        (0..2000).map(|number| Game::play("3", "--level easy", number, small_child)).collect();
    let won = games.iter().filter(|game| game.is_lost()).count();
    let lost = games.iter().filter(|game| game.is_won()).count();
    let ratio = won as f64 / lost as f64;
    report(
        "A child's wins over losses to easy (1.5)",
        &format!("{ratio:.2}: {won} won and {lost} lost, of {}", games.len()),
        Some((1.3..=1.7).contains(&ratio)),
    );

    // The row is made by X, and has ten moves to succeed.
    let games = (0..100).map(|number| Game::play("15", "--level easy", 2 * number, straight_row));
    let lost = games.filter(|game| game.is_lost() && game.milliseconds.len() < 10).count();
    report("Easy loses to a straight row on 15x15", &format!("{lost} of 100"), None);
}

pub fn medium() {
    let empty: Board = ".../.../...".parse().expect("it is a position");
    let openings: HashSet<Square> = (0..100).map(|seed| reply(&empty, "medium", seed).0).collect();
    let figure = format!("{} squares in 100 games", openings.len());
    report("Medium's openings on 3x3 (several)", &figure, Some(openings.len() > 1));

    let games = (0..400).map(|number| Game::play("3", "--level medium", number, thinks_ahead));
    let lost = games.filter(Game::is_lost).count();
    report("Medium loses to foresight on 3x3", &format!("{lost} of 400"), None);

    let threes = [
        ("g8 m2 h8 n12 i8", "f8 j8"),
        ("f6 m2 g7 n12 i9", "e5 h8 j10"),
        ("b2 h8 b3 h9 b4", "b1 b5 b6"),
        ("h7 i7 h8 i8 h9", "h6 h10"),
    ];
    let is_met = |seed: &u64| -> bool {
        let (moves, defences) = threes[*seed as usize % threes.len()];
        let board = five_in_a_row(moves);
        let square = Some(reply(&board, "medium", *seed).0);
        defences.split(' ').any(|defence| board.shape().parse_square(defence) == square)
    };
    let met = (0..100).filter(is_met).count();
    report("Medium meets an open three (always)", &format!("{met} of 100"), Some(met == 100));
}

/// Plays any of the best moves, by minimax.
fn thinks_ahead(board: &Board, rng: &mut fastrand::Rng) -> Square {
    fn value(board: &Board, square: Square) -> i32 {
        let mut after = board.clone();
        after.play(square).expect("it is free");
        match after.outcome() {
            Some(_) => wins(board, square).into(),
            None => -after.free_squares().map(|reply| value(&after, reply)).max().unwrap_or(0),
        }
    }
    let mut squares: Vec<Square> = board.free_squares().collect();
    rng.shuffle(&mut squares);
    // Every opening ties, and is slow to work out.
    let is_opening = squares.len() == 9;
    let best = squares.into_iter().max_by_key(|&at| if is_opening { 0 } else { value(board, at) });
    best.expect("a square is free")
}

pub fn hard() {
    for (name, moves) in [("first move", ""), ("plain block", "h8 g8 i8 h9 j8 i9 k8")] {
        let board = five_in_a_row(moves);
        let longest = most((0..10).map(|seed| reply(&board, "hard", seed).1));
        let figure = format!("{longest:.0} ms at most, of 10");
        report(&format!("Hard's {name} on 15x15 (100 ms)"), &figure, Some(longest <= 100.0));
    }

    let games: Vec<Game> = (0..100)
        .map(|number| Game::play("15", "--level hard --think 20", number, one_ply))
        .collect();
    let won = games.iter().filter(|game| game.is_won()).count();
    report("Hard at 20 ms beats one ply (90 of 100)", &format!("{won} of 100"), Some(won >= 90));
    let longest = most(games.iter().flat_map(|game| game.milliseconds.iter().copied()));
    report(
        "Longest move at --think 20 (40 ms)",
        &format!("{longest:.0} ms"),
        Some(longest <= 40.0),
    );
}

fn five_in_a_row(moves: &str) -> Board {
    let mut board = Board::new("15".parse().expect("it is a board"));
    for name in moves.split_whitespace() {
        let square = board.shape().parse_square(name).expect("it is a square");
        board.play(square).expect("the move is legal");
    }
    board
}

/// The computer's move in `board`, and its time in ms.
fn reply(board: &Board, level: &str, seed: u64) -> (Square, f64) {
    let first = ["you", "me"][board.turn() as usize];
    let options = format!("--level {level} --seed {seed} --first {first} --position {board}");
    let mut solo = Program::start(TTTS, &format!("--solo --plain {options}"));
    solo.until("Game 1");
    let start = Instant::now();
    solo.until(" plays ");
    let taken = start.elapsed().as_secs_f64() * 1e3;
    (read_square(&mut solo, board), taken)
}
