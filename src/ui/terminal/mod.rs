//! The front end on the standard streams, for a person at a terminal or for a script.
//!
//! [`TerminalFrontend`] reads the `input`, and shows the match either as a `transcript` that scrolls
//! or on the `full_screen`.

mod display;
mod frontend;
mod full_screen;
pub mod game_list;
mod help;
mod input;
mod late_answer;
mod modes;
mod password;
mod style;
#[cfg(test)]
mod tests;
mod transcript;
mod width;

pub use display::{Appearance, Display};
pub use frontend::TerminalFrontend;
pub use input::Keyboard;
pub use password::PasswordPrompt;
pub use style::Palette;
