//! How well and how fast the computer plays: `cargo bench --bench strength`.

mod support;

use std::time::Instant;

use support::{Program, TTTC, TTTS, median, report};
use ttt::board::{Board, Mark, Square};

const GAMES: u32 = 100;
const VERDICTS: [&str; 3] = ["You win!", "You lose.", "It's a tie."];

fn main() {
    let solve = |seed: u32| -> f64 {
        let mut solo =
            Program::start(TTTS, &format!("--solo --board 4x4:4 --think 60000 --seed {seed}"));
        solo.until("Your move");
        let start = Instant::now();
        solo.send("hint\n");
        solo.until("holds the tie");
        start.elapsed().as_secs_f64() * 1e3
    };
    let times: Vec<f64> = (0..9).map(solve).collect();
    let slowest = times.iter().copied().fold(0.0, f64::max);
    let figure = format!("median {:.0} ms, slowest of 9 {slowest:.0} ms", median(&times));
    report("Solving 4x4:4 (within 1 s)", &figure, Some(slowest < 1e3));

    let games: Vec<Played> = (0..GAMES).map(against_one_ply).collect();
    let count = |verdict: usize| games.iter().filter(|game| game.verdict == verdict).count();
    let figure = format!("{} won, {} lost, {} tied", count(0), count(1), count(2));
    report("Hard against one ply (90 of 100)", &figure, Some(count(0) >= 90));
    let longest = games.iter().map(|game| game.longest_move).fold(0.0, f64::max);
    report(
        "Longest move at --think 200 (220 ms)",
        &format!("{longest:.0} ms"),
        Some(longest <= 220.0),
    );
    let peak = games.iter().map(|game| game.peak_kilobytes).fold(0.0, f64::max) / 1024.0;
    report("Peak memory (64 MB)", &format!("{peak:.1} MB"), Some(peak <= 64.0));

    for (stronger, weaker) in [("medium", "easy"), ("hard", "medium")] {
        let mut tally = [0; 3];
        (0..GAMES).for_each(|game| tally[between_levels(stronger, weaker, game)] += 1);
        let figure = format!("{} won, {} lost, {} tied", tally[0], tally[1], tally[2]);
        report(
            &format!("{stronger} against {weaker} (a majority)"),
            &figure,
            Some(tally[0] > GAMES / 2),
        );
    }
}

/// Hosts one game of five in a row, with the colours alternating by its number.
fn host(level: &str, game: u32) -> (Program, String) {
    let first = ["me", "you"][game as usize % 2];
    Program::host(&format!(
        "--bot --board 15 --think 200 --level {level} --seed {game} --first {first}"
    ))
}

/// Gives the verdict for the stronger level.
fn between_levels(stronger: &str, weaker: &str, game: u32) -> usize {
    let (mut host, port) = host(stronger, game);
    let mut guest =
        Program::start(TTTC, &format!("{port} --bot --think 200 --level {weaker} --seed {game}"));
    // A terminal that is not read would stall its program.
    let guest = std::thread::spawn(move || (guest.until_any(&VERDICTS), guest));
    let verdict = host.until_any(&VERDICTS).0;
    drop(guest.join());
    verdict
}

struct Played {
    /// For hard, as an index into [`VERDICTS`].
    verdict: usize,
    longest_move: f64,
    peak_kilobytes: f64,
}

fn against_one_ply(game: u32) -> Played {
    let (mut hard, port) = host("hard", game);
    let mut guest = Program::start(TTTC, &format!("{port} --plain"));
    let mut board = Board::new("15".parse().expect("15 is a board"));
    let mut rng = fastrand::Rng::with_seed(game.into());
    let (mut longest_move, mut since) = (0.0_f64, None);
    while board.outcome().is_none() {
        if guest.until_any(&[" plays ", "Your move"]).0 == 0 {
            let square = board.shape().parse_square(&guest.until("\r\n"));
            board.play(square.expect("a square is named")).expect("the move is legal");
            hard.until(" plays ");
        } else {
            let taken = since.map_or(0.0, |since: Instant| since.elapsed().as_secs_f64() * 1e3);
            longest_move = longest_move.max(taken);
            let name =
                board.shape().name_of(one_ply(&board, &mut rng)).expect("it is on the board");
            since = Some(Instant::now());
            guest.send(&format!("{name}\n"));
        }
    }
    Played {
        verdict: hard.until_any(&VERDICTS).0,
        longest_move,
        peak_kilobytes: hard.status("VmHWM"),
    }
}

/// Scores each free square by every window of five through it, for attack and for defence, and
/// picks at random among the best.
fn one_ply(board: &Board, rng: &mut fastrand::Rng) -> Square {
    const ATTACK: [u32; 5] = [7, 35, 800, 15_000, 800_000];
    const DEFENCE: [u32; 5] = [0, 15, 400, 1_800, 100_000];
    let score = |square: Square| -> u32 {
        let mut total = 0;
        for (across, down) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            for start in -4..=0 {
                let on_board = |at: u8, by: i8| at.checked_add_signed(by).filter(|&at| at < 15);
                let window = (start..start + 5).map(|step| {
                    let (column, row) = (
                        on_board(square.column, across * step)?,
                        on_board(square.row, down * step)?,
                    );
                    Some(board.mark_at(Square { column, row }))
                });
                let Some(marks) = window.collect::<Option<Vec<Option<Mark>>>>() else { continue };
                let count = |mark: Mark| marks.iter().filter(|&&there| there == Some(mark)).count();
                total += match (count(board.turn()), count(board.turn().other())) {
                    (mine, 0) => ATTACK[mine],
                    (0, theirs) => DEFENCE[theirs],
                    _ => 0,
                };
            }
        }
        total
    };
    let mut squares: Vec<Square> = board.free_squares().collect();
    rng.shuffle(&mut squares);
    squares.into_iter().max_by_key(|&square| score(square)).expect("a square is free")
}
