//! Drives the parts that meet untrusted bytes, and asserts what must hold whatever those are.
//!
//! `cargo fuzz` calls these with the inputs that it finds, and `cargo test` with seeded ones.

mod session;
mod terminal;
#[cfg(test)]
mod tests;
mod wire;

pub use session::session;
pub use terminal::keyboard;
pub use wire::{decoder, handshake};

pub use crate::net::discovery::fuzz::discovery;
pub use crate::record::fuzz::read as records;
pub use crate::ui::web::fuzz::web;
