//! The computer's choice of a move, its review of a game, and the player that it makes.
//!
//! `casual` is the easy and medium levels. `hard` asks `solver` for an exact answer where few
//! squares matter, and `search` for a good one elsewhere. Only `thinker` and `reviewer` have a
//! thread or a clock.

mod advice;
mod analysis;
mod bot;
mod budget;
mod casual;
mod deepening;
mod engine;
mod field;
mod fours;
mod handle;
mod hard;
mod hash;
mod lanes;
mod levels;
mod order;
mod pattern;
mod question;
mod rating;
mod review;
mod reviewer;
mod score;
mod search;
mod solver;
mod table;
#[cfg(test)]
mod tests;
mod thinker;

pub use advice::{Advice, Proof};
pub use bot::{Bot, Watched};
pub use engine::{EngineError, check_engine_board};
pub use handle::BotHandle;
pub use levels::{Level, UnknownLevel};
pub use review::{Evidence, MissedWin, Mistake, Review, Value};
pub use reviewer::Reviewer;
pub use thinker::{Strength, Thinker};
