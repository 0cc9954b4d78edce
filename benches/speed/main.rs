//! Latency, memory and recovery, measured through the programs: `cargo bench --bench speed`.
//!
//! Names after `--` choose parts, as in `cargo bench --bench speed -- move outages`.

mod browser;
mod discovery;
mod full_screen;
mod latency;
mod machine;
mod outages;
mod pair;
mod resources;
mod saving;
#[path = "../support/mod.rs"]
mod support;

use std::env;
use std::process::ExitCode;

const PARTS: &[(&str, fn())] = &[
    ("move", latency::moves),
    ("start", latency::start),
    ("flood", latency::flood),
    ("memory", resources::memory),
    ("guests", resources::guests),
    ("wake-ups", resources::wake_ups),
    ("saving", saving::measure),
    ("tui", full_screen::measure),
    ("browser", browser::measure),
    ("discovery", discovery::measure),
    ("new-address", outages::new_address),
    ("outages", outages::silence),
];

fn main() -> ExitCode {
    machine::enter_private_network();
    // Cargo adds `--bench`.
    let chosen: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names: Vec<&str> = PARTS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("There is no part {unknown}. The parts are: {}", names.join(", "));
        return ExitCode::FAILURE;
    }
    for (name, measure) in PARTS {
        if chosen.is_empty() || chosen.iter().any(|one| one == name) {
            measure();
        }
    }
    ExitCode::SUCCESS
}
