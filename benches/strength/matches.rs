//! Five in a row between two programs: level against level, and this release against the first.

use std::thread;

use ttt::board::{Board, Square};

use crate::support::{Program, TTTC, first_release, report};

const GAMES: u64 = 100;
const VERDICTS: [&str; 3] = ["You win!", "You lose.", "It's a tie."];

pub fn ladder() {
    for (stronger, weaker) in [("medium", "easy"), ("hard", "medium")] {
        let options = [stronger, weaker].map(|level| format!("--level {level} --think 20"));
        let [won, lost, tied] = play_match(&options[0], TTTC, &options[1]);
        let figure = format!("{won} won, {lost} lost, {tied} tied");
        report(
            &format!("{stronger} against {weaker} (a majority)"),
            &figure,
            Some(won > GAMES / 2),
        );
    }
}

pub fn against_first_release() {
    let (old, options) = (first_release().join("tttc"), "--level hard --think 100");
    let [won, lost, tied] = play_match(options, &old.to_string_lossy(), options);
    let score = (won as f64 + tied as f64 / 2.0) * 100.0 / GAMES as f64;
    let figure = format!("{score:.1}%: {won} won, {lost} lost, {tied} tied");
    report("Hard against the first release's (75%)", &figure, Some(score >= 75.0));
}

/// Plays each opening with both colours, and gives the host's wins, losses and ties.
fn play_match(host_options: &str, guest_program: &str, guest_options: &str) -> [u64; 3] {
    let mut tally = [0; 3];
    for game in 0..GAMES {
        let (position, first) = (opening(game / 2), ["me", "you"][game as usize % 2]);
        let bot = format!("--bot --plain --games 1 --seed {game}");
        let (mut host, port) =
            Program::host(&format!("{bot} {host_options} --first {first} --position {position}"));
        let mut guest = Program::start(guest_program, &format!("{port} {bot} {guest_options}"));
        // A terminal that is not read would stall its program.
        thread::scope(|scope| {
            scope.spawn(|| follow(&mut guest));
            tally[follow(&mut host)] += 1;
        });
    }
    tally
}

/// Reads a game a move at a time, and gives its verdict.
fn follow(program: &mut Program) -> usize {
    let [win, loss, tie] = VERDICTS;
    loop {
        if let (verdict @ 0..3, _) = program.until_any(&[win, loss, tie, " plays "]) {
            return verdict;
        }
    }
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
