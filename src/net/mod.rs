//! Sockets: the link to the other player, and the ways in which one comes about.

pub mod address;
mod announcer;
mod dialer;
pub mod discovery;
mod endpoint;
pub mod http;
mod invitation;
mod link;
mod listener;
mod local;
mod search;
mod stream;
pub mod target;
#[cfg(test)]
pub mod tests;

pub use announcer::Announcer;
pub use dialer::Dialer;
pub use endpoint::Endpoint;
pub use invitation::{Invitation, Page};
pub use link::Link;
pub use listener::{Bound, Listener};
pub use local::LocalGuest;
pub use search::Search;
pub use stream::Stream;
