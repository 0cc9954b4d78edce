//! How well and how fast the computer plays: `cargo bench --bench strength -- --help`.

mod levels;
mod matches;
mod opponents;
mod review;
#[path = "../support/mod.rs"]
mod support;

use std::path::PathBuf;
use std::time::Instant;

use clap::{Parser, ValueEnum};
use opponents::most;
use support::{Program, TTTS, median, report};

#[derive(Parser)]
struct Options {
    /// The parts to run. The default is all of them, or with --engine none
    parts: Vec<Part>,
    /// Play hard against this Gomocup engine, on 15x15
    #[arg(long, value_name = "PROGRAM")]
    engine: Option<PathBuf>,
    /// Each side's time for a move in that match
    #[arg(long, value_name = "MS", default_value_t = 100)]
    think: u32,
    /// Time to add for an engine that keeps some in reserve
    #[arg(long, value_name = "MS", default_value_t = 0)]
    reserve: u32,
    /// The games in that match. Each opening is played twice
    #[arg(long, value_name = "N", default_value_t = 40)]
    games: u64,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Proofs,
    Limits,
    Review,
    Easy,
    Medium,
    Hard,
    Ladder,
}

fn main() {
    let mut options = Options::parse();
    if options.parts.is_empty() && options.engine.is_none() {
        options.parts = Part::value_variants().to_vec();
    }
    for part in &options.parts {
        match part {
            Part::Proofs => proofs(),
            Part::Limits => limits(),
            Part::Review => review::measure(),
            Part::Easy => levels::easy(),
            Part::Medium => levels::medium(),
            Part::Hard => levels::hard(),
            Part::Ladder => matches::ladder(),
        }
    }
    if let Some(engine) = &options.engine {
        matches::against_engine(engine, options.think, options.reserve, options.games);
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
    for (side, line) in [(6, 5), (8, 5), (15, 5), (20, 5), (20, 6), (20, 7), (20, 9)] {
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
