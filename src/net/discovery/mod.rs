//! Finding a game on the local network: DNS-SD (RFC 6763) over multicast DNS (RFC 6762).
//!
//! A host's [`Responder`] answers while its seat is open or held, and a guest's [`Querier`] asks and
//! keeps the list. Neither blocks, and both treat every packet as untrusted.
//!
//! A general responder, such as the `mdns-sd` crate's, repeats no record within a second. A guest
//! who asks just after another would wait that long, which is more than `tttc --find` has.

mod advert;
mod directory;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod multicast;
mod packet;
mod querier;
mod responder;
#[cfg(test)]
mod tests;
mod tolerance;

pub use advert::{Advert, Listing, is_local_name};
pub use querier::Querier;
pub use responder::Responder;
