//! Just enough HTTP/1.1 for one page, on the reactor's own poll.
//!
//! A connection carries one request. The [`Server`] reads it and hands it out as an [`Exchange`],
//! which is then answered and closed, or becomes one of the [`EventStreams`]. Every buffer, wait
//! and count has a limit.

mod events;
mod origin;
mod request;
mod response;
mod server;
mod socket;
#[cfg(test)]
mod tests;

pub use events::{EventStreams, event};
pub use origin::OwnNames;
pub use request::{Form, Method, Request};
pub use response::{Response, Status};
pub use server::{Exchange, Server};
