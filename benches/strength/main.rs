//! How well and how fast the computer plays: `cargo bench --bench strength`.

mod levels;
mod matches;
mod opponents;
#[path = "../support/mod.rs"]
mod support;

use std::env;
use std::time::Instant;

use opponents::{most, random};
use support::{Program, TTTS, median, report};
use ttt::board::Board;

/// Runs the parts that are named after `--`, or all of them.
fn main() {
    let named: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(&str, fn()); 8] = [
        ("proofs", proofs),
        ("limits", limits),
        ("review", review),
        ("easy", levels::easy),
        ("medium", levels::medium),
        ("hard", levels::hard),
        ("ladder", matches::ladder),
        ("release", matches::against_first_release),
    ];
    let names = parts.map(|(name, _)| name);
    if let Some(unknown) = named.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("There is no part {unknown:?}. The parts are: {}", names.join(", "));
        std::process::exit(2);
    }
    for (name, part) in parts {
        if named.is_empty() || named.iter().any(|one| one == name) {
            part();
        }
    }
}

/// Asks for a hint in a new solo game. Gives its text, its time in ms, and the peak memory in MB.
fn hint(options: &str) -> (String, f64, f64) {
    let mut solo = Program::start(TTTS, &format!("--solo --plain {options}"));
    solo.until("Your move");
    let start = Instant::now();
    solo.send("hint\n");
    solo.until("Hint: ");
    let taken = start.elapsed().as_secs_f64() * 1e3;
    (solo.until("\r\n"), taken, solo.status("VmHWM") / 1024.0)
}

/// The published values of empty boards. 5x5:4 has no target, so it gets all the time that it needs.
fn proofs() {
    for (shape, claim, has_target) in [
        ("4x4:4", "holds the tie", true),
        ("5x4:4", "holds the tie", true),
        ("5x5:5", "holds the tie", true),
        ("6x5:4", "wins in 6", true),
        ("5x5:4", "holds the tie", false),
    ] {
        let think = if has_target { "" } else { "--think 50000" };
        let hints =
            [0, 1, 2, 3, 4].map(|seed| hint(&format!("--board {shape} --seed {seed} {think}")));
        let proven = hints.iter().filter(|(text, ..)| text.contains(claim)).count();
        let times = hints.map(|(_, taken, _)| taken);
        let figure = format!(
            "{proven} of 5; median {:.0} ms, slowest {:.0} ms",
            median(&times),
            most(times)
        );
        report(&format!("Empty {shape}: {claim}"), &figure, has_target.then_some(proven == 5));
    }
}

/// Positions that use all of the default second: for the search, for the solver, and for long lines.
fn limits() {
    let mut hints = Vec::new();
    for (side, line) in [(6, 5), (8, 5), (15, 5), (19, 5), (19, 6), (19, 7), (19, 9)] {
        let mut rows = vec![".".repeat(side); side];
        rows[0].replace_range(..1, "X");
        rows[side / 2].replace_range(side / 2..=side / 2, "O");
        hints.push(hint(&format!("--board {side}x{side}:{line} --position {}", rows.join("/"))));
    }
    let longest = most(hints.iter().map(|&(_, taken, _)| taken));
    report(
        "Longest move at --think 1000 (1020 ms)",
        &format!("{longest:.0} ms"),
        Some(longest <= 1020.0),
    );
    let peak = most(hints.iter().map(|&(.., peak)| peak));
    report("Peak memory (64 MB)", &format!("{peak:.1} MB"), Some(peak <= 64.0));
}

/// Games of random moves, which are long, and full of positions that are hard to prove.
fn review() {
    let longest = most(["5x5:4", "8x8:5", "15", "19x19:7", "19x19:10"].map(|shape| {
        let mut board = Board::new(shape.parse().expect("it is a board"));
        let (mut rng, mut names) = (fastrand::Rng::with_seed(1), Vec::new());
        while board.outcome().is_none() && board.free_squares().count() > 1 {
            let square = random(&board, &mut rng);
            names.extend(board.shape().name_of(square));
            board.play(square).expect("it is free");
        }
        let last = names.pop().expect("a game has moves");
        let options = format!("--local --plain --board {shape} --moves {}", names.join(","));
        let mut both = Program::start(TTTS, &options);
        both.until("'s move");
        both.send(&format!("{last}\n"));
        both.until("Play again?");
        let start = Instant::now();
        both.send("review\n");
        both.until_any(&["Mistake:", "No mistakes"]);
        start.elapsed().as_secs_f64()
    }));
    report("Longest review (5 s)", &format!("{longest:.1} s"), Some(longest <= 5.0));
}
