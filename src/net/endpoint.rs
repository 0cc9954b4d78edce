//! Where the other player comes from.

use std::time::Instant;

use mio::Registry;
use mio::event::Event;

use super::peer::Peer;
use crate::session::Session;

/// A host's listener, a guest's dialer, or a guest within this process.
///
/// It registers each of its sockets under [`crate::sys::token_of`], and none of its methods blocks.
pub trait Endpoint: Send {
    /// Takes note of an event. One whose token it does not know is ignored.
    fn mark(&mut self, event: &Event);

    /// Does what its marks, its deadline and the session call for. It runs on every turn, so with
    /// nothing to do it makes no system call. A peer that it gives is one the session has agreed to.
    fn serve(
        &mut self,
        session: &mut Session,
        registry: &Registry,
        now: Instant,
    ) -> Option<Box<dyn Peer>>;

    /// When to serve it again even if no event comes.
    fn deadline(&self, now: Instant) -> Option<Instant>;

    /// Whether it still has something to deliver, now that the session has ended.
    fn is_lingering(&self) -> bool {
        false
    }
}
