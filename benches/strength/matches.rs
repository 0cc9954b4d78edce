//! Five in a row between two programs: level against level, and hard against an outside engine.

use std::fmt;
use std::path::Path;
use std::thread;

use ttt::board::{Board, Square};

use crate::support::{Program, TTTC, report};

const LADDER_GAMES: u64 = 100;

#[derive(Default)]
struct Tally {
    won: u64,
    lost: u64,
    tied: u64,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} won, {} lost, {} tied", self.won, self.lost, self.tied)
    }
}

pub fn ladder() {
    for (stronger, weaker) in [("medium", "easy"), ("hard", "medium")] {
        let [host, guest] = [stronger, weaker].map(|level| format!("--level {level} --think 20"));
        let tally = play_match(LADDER_GAMES, &host, &guest);
        let measure = format!("{stronger} against {weaker} (a majority)");
        report(&measure, &tally.to_string(), Some(tally.won > LADDER_GAMES / 2));
    }
}

pub fn against_engine(engine: &Path, think: u32, reserve: u32, games: u64) {
    let engine = engine.to_str().filter(|path| !path.contains(char::is_whitespace));
    let engine = engine.expect("the engine's path is text, with no space in it");
    let tally = play_match(
        games,
        &format!("--level hard --think {think}"),
        &format!("--engine {engine} --think {}", think + reserve),
    );
    let points = tally.won as f64 + tally.tied as f64 / 2.0;
    report(
        &format!("Hard against the engine at {think} ms (half)"),
        &format!("{points} of {games}: {tally}"),
        Some(2.0 * points >= games as f64),
    );
}

/// Plays each opening with both marks, and returns the host's results.
fn play_match(games: u64, host_options: &str, guest_options: &str) -> Tally {
    let mut tally = Tally::default();
    for game in 0..games {
        let position = opening(game / 2);
        let first = if game % 2 == 0 { "me" } else { "you" };
        let bot = format!("--bot --plain --games 1 --seed {game}");
        let (mut host, port) =
            Program::host(&format!("{bot} {host_options} --first {first} --position {position}"));
        let mut guest = Program::start(TTTC, &format!("{port} {bot} {guest_options}"));
        // A terminal that is not read would stall its program.
        thread::scope(|scope| {
            scope.spawn(|| follow(&mut guest, &mut Tally::default()));
            follow(&mut host, &mut tally);
        });
    }
    tally
}

/// Reads a game a move at a time, and counts its result.
fn follow(program: &mut Program, tally: &mut Tally) {
    let count = loop {
        match program.until_any(&["You win!", "You lose.", "It's a tie.", " plays "]).0 {
            0 => break &mut tally.won,
            1 => break &mut tally.lost,
            2 => break &mut tally.tied,
            _ => {}
        }
    };
    *count += 1;
}

/// Three or four marks, at random in the middle seven by seven. Some openings are lost for one side.
fn opening(seed: u64) -> Board {
    let mut board = Board::new("15".parse().expect("it is a board"));
    let is_central = |at: &Square| (4..=10).contains(&at.column) && (4..=10).contains(&at.row);
    let mut squares: Vec<Square> = board.free_squares().filter(is_central).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut squares);
    for &square in &squares[..3 + seed as usize % 2] {
        board.play(square).expect("it is free");
    }
    board
}
