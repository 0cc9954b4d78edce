//! A guest within the host's own process: the computer, or the server's side of a page.
//!
//! It has a session of its own at the far end of a [`Pipe`], so playing it needs no special rules.

use std::time::Instant;

use mio::Registry;
use mio::event::Event;

use super::endpoint::Endpoint;
use super::peer::Peer;
use super::pipe::Pipe;
use crate::player::Player;
use crate::proto::{Message, PublicKey};
use crate::session::{ConnectError, Output, SeatTaken, Session};

pub struct LocalGuest<P> {
    pub player: P,
    pub session: Session,
    key: PublicKey,
    pipe: Option<Pipe>,
    /// Whether a receipt waits for [`LocalGuest::acknowledge_chat`].
    holds_receipts: bool,
    receipt: Option<Message>,
    /// The pipe of a session that has ended, which stays open for the receipt that it still owes.
    closing: Option<Pipe>,
}

impl<P: Player> LocalGuest<P> {
    /// `session` is a guest's. It asks for the seat, with `key`, when it is first served.
    pub const fn new(player: P, session: Session, key: PublicKey) -> Self {
        Self {
            player,
            session,
            key,
            pipe: None,
            holds_receipts: false,
            receipt: None,
            closing: None,
        }
    }

    /// For a player that stands in for a person, who may not be there to see the chat.
    pub const fn holding_receipts(mut self) -> Self {
        self.holds_receipts = true;
        self
    }

    /// Tells the host that all chat so far has been seen. If this never comes, the host tells its
    /// player that the chat may not have arrived.
    pub fn acknowledge_chat(&mut self) {
        let mut closing = self.closing.take();
        if let Some(receipt) = self.receipt.take()
            && let Some(pipe) = self.pipe.as_mut().or(closing.as_mut())
        {
            pipe.send(&receipt);
        }
    }

    /// Hands the Hello straight to the host, and returns the host's end if it is admitted.
    fn connect(&mut self, host: &mut Session, now: Instant) -> Option<Box<dyn Peer>> {
        let hello = self.session.greet(None)?;
        if let Err(SeatTaken) = host.admit(&hello, self.key, now) {
            self.session.handle_connect_error(ConnectError::Busy, now);
            return None;
        }
        let (guests_end, hosts_end) = Pipe::pair();
        self.pipe = Some(guests_end);
        self.receipt = None;
        Some(Box::new(hosts_end))
    }

    fn dispatch(&mut self, now: Instant) {
        while let Some(output) = self.session.poll_output() {
            match (output, &mut self.pipe) {
                (Output::Event(event), _) => {
                    self.player.handle_event(&event, self.session.view(), now);
                }
                (Output::Send(receipt @ Message::Receipt(_)), _) if self.holds_receipts => {
                    self.receipt = Some(receipt);
                }
                (Output::Send(message), Some(pipe)) => pipe.send(&message),
                (Output::Send(_), None) => {}
                (Output::Close, _) if self.receipt.is_some() && self.session.ending().is_some() => {
                    self.closing = self.pipe.take();
                }
                (Output::Close, _) => self.pipe = None,
            }
        }
    }
}

impl<P: Player> Endpoint for LocalGuest<P> {
    fn mark(&mut self, _: &Event) {}

    fn serve(&mut self, host: &mut Session, _: &Registry, now: Instant) -> Option<Box<dyn Peer>> {
        while let Some(received) = self.pipe.as_mut().and_then(Pipe::poll_received) {
            match received {
                Ok(received) => self.session.handle_received(received, now),
                Err(error) => self.session.handle_disconnect(error, now),
            }
            self.dispatch(now);
        }
        // A call within one process cannot time out, however long the process was stopped.
        if self.session.is_connected() {
            self.session.handle_timeout(now);
        }
        self.dispatch(now);

        let peer = if self.session.wants_connection() { self.connect(host, now) } else { None };
        self.dispatch(now);
        while let Some(command) = self.player.poll_command() {
            self.session.handle_command(command, now);
            self.dispatch(now);
        }
        peer
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        if self.pipe.as_ref().is_some_and(Pipe::is_readable) {
            Some(now)
        } else if self.session.is_connected() {
            self.session.deadline()
        } else {
            None
        }
    }
}
