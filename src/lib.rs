//! Networked tic-tac-toe for Linux, on a hand-rolled `mio` reactor.
//!
//! The library is the two programs, [`host`] and [`join`], and the rules, [`board`]. To learn how
//! it works, start at `src/reactor.rs`; `docs/architecture.md` is the map.

// Each module uses only those in its own group and the groups above.

// Rules and state: no I/O and no clock.
pub mod board;
mod dots;
mod game;
mod marks;
mod player;
mod printable;
mod proto;
mod session;

// Descriptors and threads.
mod console;
mod dialer;
mod door;
mod link;
mod lobby;
mod readiness;
mod stdin;
mod stdout;
mod terminal;
mod worker;

// The loop.
mod reactor;

// The players.
mod computer;
mod text;
#[cfg(feature = "gui")]
mod window;
mod wording;

// Options and wiring.
mod cli;

#[cfg(any(test, fuzzing))]
pub mod fuzz;

pub use cli::{host, join};
