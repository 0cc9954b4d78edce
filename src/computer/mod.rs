//! The computer's choice of a move, its review of a game, and the player that it makes.
//!
//! `casual` is the easy and medium levels. `hard` asks `solver` for an exact answer where few
//! squares matter, and `search` for a good one elsewhere. `review` asks `hard` about each position
//! of a game. These read no clock: they are given a `budget`. `bot` plays a seat, with our own
//! moves or those of an outside `engine`.
//!
//! The terms are those of five in a row, and hold for a line of any length:
//!
//! | Term | Meaning |
//! |---|---|
//! | window | A run of squares just long enough to win in |
//! | four, three, two | A window that lacks one mark, two or three, and has none of the other side's |
//! | fork | A move that leaves two squares to win on: an open four, or two fours |
//! | lane | A row, column or diagonal |
//! | ply | One move by one side |

mod advice;
mod bot;
mod budget;
mod casual;
mod engine;
mod handle;
mod hard;
mod hash;
mod levels;
mod position;
mod review;
mod search;
mod solver;
#[cfg(test)]
mod tests;
mod thinker;

pub use advice::{Advice, Proof};
pub use bot::{Bot, Watched};
pub use engine::{EngineError, check_engine_board};
pub use handle::BotHandle;
pub use levels::Level;
pub use review::{Evidence, MissedWin, Mistake, Review, Reviewer, Value};
pub use thinker::{Strength, Thinker};
