//! Just enough HTTP/1.1 for one page, on the reactor's own poll.
//!
//! A connection carries one request. The [`Server`] reads it and hands it out as an [`Exchange`],
//! which can be answered at once or kept for later. Every buffer, wait and count has a limit.

mod request;
mod response;
mod server;
#[cfg(test)]
mod tests;

pub use request::{Form, Request};
pub use response::Response;
pub use server::{Exchange, Server};
