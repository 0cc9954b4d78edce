//! A guest within the host's own process: a second session, at the far end of a socket pair.
//!
//! It speaks the real protocol, so playing it needs no rules of its own.

use std::io;
use std::net::{IpAddr, Ipv4Addr};
use std::time::Instant;

use mio::Registry;
use mio::event::Event;
use mio::net::UnixStream;

use super::endpoint::Endpoint;
use super::link::Link;
use crate::player::Player;
use crate::proto::Message;
use crate::session::{ConnectError, Output, Session};

pub struct LocalGuest<P> {
    pub player: P,
    pub session: Session,
    /// The address that the host's limit on guesses counts this guest under.
    pub address: IpAddr,
    link: Option<Link>,
}

impl<P: Player> LocalGuest<P> {
    /// `session` is a guest's. It connects whenever it wants to, and is next served.
    pub const fn new(player: P, session: Session) -> Self {
        Self { player, session, address: IpAddr::V4(Ipv4Addr::LOCALHOST), link: None }
    }

    /// Hands the Hello straight to the host, and gives the host's end of the link if it is admitted.
    fn connect(
        &mut self,
        host: &mut Session,
        registry: &Registry,
        now: Instant,
    ) -> io::Result<Option<Link>> {
        let (near, far) = UnixStream::pair()?;
        let (near, far) = (Link::new(near, registry)?, Link::new(far, registry)?);
        self.link = Some(far);
        self.session.handle_connect(now);
        if let Some(Output::Send(Message::Hello(hello))) = self.session.poll_output()
            && let Err(reason) = host.admit(&hello, self.address, now)
        {
            self.session.handle_message(Message::Bye(reason), now);
            return Ok(None);
        }
        Ok(Some(near))
    }

    fn dispatch(&mut self, now: Instant) {
        while let Some(output) = self.session.poll_output() {
            match (output, &mut self.link) {
                (Output::Event(event), _) => {
                    self.player.handle_event(&event, self.session.view(), now);
                }
                (Output::Send(message), Some(link)) => link.send(&message),
                (Output::Close, Some(link)) => link.close(now),
                (Output::FailFast, _) | (_, None) => {}
            }
        }
    }
}

impl<P: Player> Endpoint for LocalGuest<P> {
    fn mark(&mut self, event: &Event) {
        if let Some(link) = self.link.as_mut().filter(|link| link.token() == event.token()) {
            link.mark(event);
        }
    }

    /// The reactor's turn in small: peer, timers, connecting, player, flush.
    fn serve(&mut self, host: &mut Session, registry: &Registry, now: Instant) -> Option<Link> {
        if let Some(link) = &mut self.link {
            link.receive();
        }
        while let Some(received) = self.link.as_mut().and_then(Link::poll_message) {
            match received {
                Ok(message) => self.session.handle_message(message, now),
                Err(error) => self.session.handle_disconnect(error, now),
            }
            self.dispatch(now);
        }
        // A handshake within one process cannot stall, however long the process was stopped.
        if self.session.is_connected() {
            self.session.handle_timeout(now);
        }
        self.dispatch(now);

        let mut hosts_end = None;
        if self.session.wants_connection() {
            match self.connect(host, registry, now) {
                Ok(link) => hosts_end = link,
                Err(error) => {
                    host.handle_no_guest(error.to_string());
                    let error = ConnectError::Unreachable(error.to_string());
                    self.session.handle_connect_error(error, now);
                }
            }
            self.dispatch(now);
        }
        while let Some(command) = self.player.poll_command() {
            self.session.handle_command(command);
            self.dispatch(now);
        }

        if let Some(link) = &mut self.link {
            link.flush();
        }
        self.link.take_if(|link| link.is_closed(now));
        hosts_end
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        let link = self.link.as_ref();
        let left_over = link.is_some_and(Link::is_readable).then_some(now);
        let timer = self.session.deadline().filter(|_| self.session.is_connected());
        [left_over, link.and_then(Link::deadline), timer].into_iter().flatten().min()
    }
}
