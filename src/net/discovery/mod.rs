//! Finding a game on the local network: DNS-SD (RFC 6763) over multicast DNS (RFC 6762).
//!
//! A host's [`Responder`] answers while its seat can be had, and a guest's [`Browser`] asks and
//! lists. Neither blocks, and both treat every packet as hostile.

mod browser;
mod directory;
mod extras;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod multicast;
mod packet;
mod responder;

pub use browser::Browser;
pub use directory::{Listing, is_local_name};
pub use packet::Advert;
pub use responder::Responder;
