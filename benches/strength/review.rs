//! Whether the review of a lost game names a move of the loser's, and how long it takes.

use std::time::Instant;

use ttt::board::{Board, Outcome, Shape, Square};

use crate::opponents::{Game, Opponent, most, one_ply, random, small_child};
use crate::support::{Program, TTTS, median, report};

pub fn measure() {
    let mut seconds = Vec::new();
    let losers: [(&str, Opponent); 5] = [
        ("3x3", small_child),
        ("4x4:4", small_child),
        ("5x5:4", small_child),
        ("8x8:5", small_child),
        ("15x15", one_ply),
    ];
    for (shape, loser) in losers {
        let games = (0..).map(|number| Game::play(shape, "--level hard --think 20", number, loser));
        let losses = games.filter(Game::is_won).take(10).map(|game| game.moves);
        seconds.extend(review_all(&format!("Losses to hard on {shape}"), shape, losses));
    }
    // These are long, and full of positions that are hard to prove.
    for shape in ["15x15", "20x20:7"] {
        let games = (0..).filter_map(|seed| random_game_with_a_winner(shape, seed)).take(3);
        seconds.extend(review_all(&format!("Random games on {shape}"), shape, games));
    }
    let longest = most(seconds);
    report("Longest review (5 s)", &format!("{longest:.1} s"), Some(longest <= 5.0));
}

/// Reports on some games that were lost on the board, and returns the seconds that each took.
fn review_all(title: &str, shape: &str, games: impl Iterator<Item = Vec<Square>>) -> Vec<f64> {
    let mut seconds = Vec::new();
    let mut proven = 0;
    let mut likely = 0;
    for moves in games {
        let (text, taken) = review(shape.parse().expect("it is a board"), &moves);
        let loser = if moves.len() % 2 == 0 { "X" } else { "O" };
        match text.lines().rfind(|line| line.contains(&format!("istake: {loser} played"))) {
            Some(line) if line.contains("Likely") => likely += 1,
            Some(_) => proven += 1,
            None => {}
        }
        seconds.push(taken);
    }
    let games = seconds.len();
    let figure =
        format!("{proven} proven, {likely} likely, of {games}; median {:.1} s", median(&seconds));
    report(&format!("{title} (all named)"), &figure, Some(proven + likely == games));
    seconds
}

/// The review of a finished game, and the seconds that it took.
fn review(shape: Shape, moves: &[Square]) -> (String, f64) {
    let names: Vec<String> = moves.iter().filter_map(|&square| shape.name_of(square)).collect();
    let options = format!("--local --plain --board {shape} --moves {}", names.join(","));
    let mut both = Program::start(TTTS, &options);
    both.until("Play again?");
    let start = Instant::now();
    both.send("review\n");
    both.until("Moves:");
    (both.until("Play again?"), start.elapsed().as_secs_f64())
}

fn random_game_with_a_winner(shape: &str, seed: u64) -> Option<Vec<Square>> {
    let mut board = Board::new(shape.parse().expect("it is a board"));
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut moves = Vec::new();
    while board.outcome().is_none() {
        let square = random(&board, &mut rng);
        board.play(square).expect("it is free");
        moves.push(square);
    }
    (board.outcome() != Some(Outcome::Tie)).then_some(moves)
}
