//! From a terminal's bytes to a command: keys, the input row, lines and words. All of it is pure.

mod command;
mod decoder;
mod history;
mod keys;
mod lines;
mod row;

pub use command::{Typed, parse, square, squares};
pub use decoder::Decoder;
pub use keys::Key;
pub use lines::{Line, Lines, MAX_LINE};
pub use row::Row;
