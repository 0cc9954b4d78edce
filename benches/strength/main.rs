//! How well and how fast the computer plays: `cargo bench --bench strength`.

mod levels;
mod matches;
mod opponents;
#[path = "../support/mod.rs"]
mod support;

use std::env;
use std::time::Instant;

use opponents::most;
use support::{Program, TTTS, median, report};

/// Runs the parts that are named after `--`, or all of them.
fn main() {
    let named: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(&str, fn()); 7] = [
        ("proofs", proofs),
        ("limits", limits),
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
