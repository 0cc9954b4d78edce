//! Sockets: the link to the other player, and the ways in which one comes about.

#[allow(dead_code)]
pub mod address;
mod attempt;
mod dialer;
#[allow(dead_code, unused_imports)]
pub mod discovery;
mod endpoint;
mod link;
mod listener;
mod local;
mod redialer;
#[allow(dead_code)]
pub mod target;
#[cfg(test)]
pub mod tests;

pub use dialer::Dialer;
pub use endpoint::Endpoint;
pub use link::Link;
pub use listener::{Bound, Listener};
pub use local::LocalGuest;
