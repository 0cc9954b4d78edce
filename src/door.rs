//! Where the other player comes from.

use std::time::Instant;

use mio::Registry;

use crate::link::Link;
use crate::session::Failure;

/// A host's lobby, a guest's dialer, or a link that is there already.
///
/// A door registers its sockets under [`crate::readiness::DOOR`].
pub trait Door: Send {
    /// Does what can be done without blocking. It gives a link at most once.
    fn serve(&mut self, registry: &Registry, now: Instant) -> Result<Option<Link>, Failure>;

    /// When to serve it again even if nothing has happened.
    fn deadline(&self) -> Option<Instant>;
}

impl Door for Option<Link> {
    fn serve(&mut self, _: &Registry, _: Instant) -> Result<Option<Link>, Failure> {
        Ok(self.take())
    }

    fn deadline(&self) -> Option<Instant> {
        None
    }
}
