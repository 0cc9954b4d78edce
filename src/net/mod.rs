//! Sockets: the link to the other player, and the ways in which one comes about.

mod dialer;
mod endpoint;
mod link;
mod listener;
mod local;
#[cfg(test)]
pub mod tests;

pub use dialer::Dialer;
pub use endpoint::Endpoint;
pub use link::Link;
pub use listener::{Bound, Listener};
pub use local::LocalGuest;
