//! The connection to the other player, as the reactor sees it.

use std::time::Instant;

use mio::event::Event;

use crate::proto::{Message, Received};
use crate::session::LinkError;

/// A [`Link`](super::link::Link) across the network, or a [`Pipe`](super::pipe::Pipe) within this
/// process. None of its methods blocks.
pub trait Peer: Send {
    /// Takes note of an event. One that is for another socket is ignored.
    fn mark(&mut self, event: &Event);

    /// Whether there may be more to read without another event.
    fn is_readable(&self) -> bool;

    /// Whether the other end can add nothing to what is left to read.
    fn has_hung_up(&self) -> bool;

    /// Reads this turn's share. Drain [`Peer::poll_received`] before reading again.
    fn receive(&mut self);

    /// The next thing that has come, and after the last one the reason for the end. Answer that
    /// with [`Peer::close`], after which there is nothing more.
    fn poll_received(&mut self) -> Option<Result<Received, LinkError>>;

    /// Queues a message for the next [`Peer::flush`].
    fn send(&mut self, message: &Message);

    /// Writes what is queued, and keeps what the kernel does not take.
    fn flush(&mut self);

    /// Whether so much is queued that the player's input should wait.
    fn is_congested(&self) -> bool;

    /// Starts to close. Go on calling `receive` and `flush` until [`Peer::is_closed`].
    fn close(&mut self, now: Instant);

    /// Whether it is time to drop it.
    fn is_closed(&self, now: Instant) -> bool;

    /// When it will be closed even if no event comes.
    fn deadline(&self) -> Option<Instant>;
}
