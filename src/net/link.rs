//! The peer across a network: an encrypted channel over a TCP stream.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use log::info;
use mio::event::Event;

use super::peer::Peer;
use super::stream::Stream;
use super::tcp;
use crate::proto::{Channel, Message, Received, Rejection};
use crate::session::{LinkError, Outage};

/// With this much unsent, the player's input waits.
const CONGESTED: usize = 4096;
/// The most that is kept for a peer that does not read, beyond what the kernel holds.
const MAX_UNSENT: usize = 64 * 1024;
/// How long a goodbye is given to arrive.
pub const LINGER: Duration = Duration::from_secs(1);

pub struct Link {
    stream: Stream,
    channel: Channel,
    /// Whether either end has said goodbye.
    is_parting: bool,
    /// Set by [`Peer::close`]: when to give up on the other end closing too.
    linger_until: Option<Instant>,
    /// Why writing failed. It is held back while there is more to read: their goodbye may be there.
    write_error: Option<LinkError>,
    /// Why nothing more will be read.
    read_error: Option<LinkError>,
}

impl Link {
    pub fn new(stream: Stream, channel: Channel) -> io::Result<Self> {
        tcp::tune(stream.socket())?;
        Ok(Self {
            stream,
            channel,
            is_parting: false,
            linger_until: None,
            write_error: None,
            read_error: None,
        })
    }

    /// Whether the stream has ended, and its last message has been taken.
    pub const fn is_exhausted(&self) -> bool {
        self.read_error.is_some() && self.channel.is_drained()
    }

    /// Ends a host's handshake, and tells the caller why.
    pub fn refuse(&mut self, refusal: Rejection) {
        self.channel.refuse(refusal);
    }

    /// The stream, with all that was sent queued on it.
    pub fn into_stream(mut self) -> Stream {
        self.stream.queue(&self.channel.take_outgoing());
        self.stream
    }

    fn explain(&self, error: &io::Error) -> LinkError {
        info!("the connection ended: {error}");
        LinkError::Lost(match error.kind() {
            ErrorKind::UnexpectedEof => return LinkError::Closed,
            // A write fails in this way after the other end has closed in good order.
            ErrorKind::BrokenPipe => return LinkError::Closed,
            // An end that timed out first resets the other. That is part of the outage.
            ErrorKind::ConnectionReset if tcp::was_silent(self.stream.socket()) => Outage::Silence,
            ErrorKind::ConnectionReset => Outage::Reset,
            ErrorKind::TimedOut | ErrorKind::HostUnreachable | ErrorKind::NetworkUnreachable => {
                Outage::Silence
            }
            _ => Outage::Other(error.to_string()),
        })
    }
}

impl Peer for Link {
    fn mark(&mut self, event: &Event) {
        self.stream.mark(event);
    }

    fn is_readable(&self) -> bool {
        self.stream.is_readable()
    }

    fn has_hung_up(&self) -> bool {
        self.stream.has_hung_up()
    }

    fn receive(&mut self) {
        let mut bytes = Vec::new();
        let result = self.stream.receive(&mut bytes);
        if self.linger_until.is_none() {
            self.channel.handle_bytes(&bytes);
        }
        if self.read_error.is_none() && !self.stream.is_readable() {
            // A socket reports its error only once, so a write that failed knows the cause best.
            let error = result.err().map(|error| self.explain(&error));
            self.read_error = self.write_error.clone().or(error);
        }
    }

    fn poll_received(&mut self) -> Option<Result<Received, LinkError>> {
        if self.linger_until.is_some() {
            return None;
        }
        match self.channel.poll_received() {
            Ok(Some(received)) => {
                self.is_parting |= matches!(received, Received::Message(Message::Bye(_)));
                Some(Ok(received))
            }
            Ok(None) => self.read_error.clone().map(Err),
            Err(error) => Some(Err(LinkError::Protocol(error))),
        }
    }

    fn send(&mut self, message: &Message) {
        self.is_parting |= matches!(message, Message::Bye(_));
        self.channel.send(message);
    }

    fn flush(&mut self) {
        let outgoing = self.channel.take_outgoing();
        if self.write_error.is_some() {
            return;
        }
        self.stream.queue(&outgoing);
        if let Err(error) = self.stream.flush() {
            self.write_error = Some(self.explain(&error));
        } else if self.stream.unsent() > MAX_UNSENT {
            self.write_error = Some(LinkError::Lost(Outage::Unread));
            self.read_error = self.write_error.clone();
        }
    }

    fn is_congested(&self) -> bool {
        self.stream.unsent() >= CONGESTED
    }

    /// With no goodbye the connection is reset, since its plain end would mean that this player left.
    fn close(&mut self, now: Instant) {
        if self.is_parting {
            self.stream.finish();
            self.linger_until.get_or_insert(now + LINGER);
        } else {
            self.stream.abort();
            self.linger_until = Some(now);
        }
    }

    fn is_closed(&self, now: Instant) -> bool {
        self.linger_until.is_some_and(|until| until <= now || self.read_error.is_some())
    }

    fn deadline(&self) -> Option<Instant> {
        self.linger_until
    }
}
