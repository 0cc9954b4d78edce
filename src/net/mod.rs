//! Sockets: the link to the other player, and the ways in which one comes about.

pub mod address;
mod announcer;
mod caller;
mod dialer;
pub mod discovery;
mod endpoint;
mod invitation;
mod link;
mod listener;
mod local;
mod peer;
mod pipe;
mod search;
mod stream;
pub mod target;
mod tcp;
#[cfg(test)]
pub mod tests;

pub use announcer::Announcer;
pub use dialer::Dialer;
pub use endpoint::Endpoint;
pub use invitation::{Invitation, Page};
pub use listener::{Arrivals, Bound, Listener};
pub use local::LocalGuest;
pub use peer::Peer;
pub use search::Search;
pub use stream::Stream;
