//! Networked tic-tac-toe for Linux, on a hand-rolled `mio` reactor.
//!
//! The library is the two programs, [`host`] and [`join`], and the rules, [`board`]. To learn how
//! it works, start at `src/reactor.rs`; `docs/architecture.md` is the map.

// Rules and state: no I/O and no clock.
pub mod board;
mod game;
mod player;
mod proto;
mod record;
mod session;

// Descriptors and threads.
mod console;
mod net;
mod store;
mod sys;

// The loop.
mod reactor;

// The players.
mod computer;
mod ui;

// Options and wiring.
mod cli;

#[cfg(any(test, fuzzing))]
pub mod fuzz;

pub use cli::{host, join};
