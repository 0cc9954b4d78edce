//! Keeps a waiting host reachable: its invitation up to date, and its game on the local network.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use mio::Registry;
use mio::event::Event;

use super::address::{self, AddressWatch};
use super::discovery::{Advert, Responder};
use super::endpoint::Endpoint;
use super::invitation::Invitation;
use super::peer::Peer;
use crate::session::{Session, Vacancy};

/// Wraps a host's listener. While the seat is taken it has no sockets of its own, so nothing else
/// that happens on the network wakes a game.
pub struct Announcer {
    listener: Box<dyn Endpoint>,
    invitation: Invitation,
    changes: Sender<Invitation>,
    advert: Advert,
    was_taken: bool,
    watch: Option<AddressWatch>,
    responder: Option<Responder>,
}

impl Announcer {
    /// The receiver gets the invitation anew whenever the machine's addresses change it.
    ///
    /// `public_name` is announced to the whole local network, so it must not be the login name.
    pub fn new(
        listener: Box<dyn Endpoint>,
        invitation: Invitation,
        public_name: Option<&str>,
    ) -> (Self, Receiver<Invitation>) {
        let (changes, receiver) = mpsc::channel();
        let Invitation { machine, port, needs_password, .. } = &invitation;
        let name = public_name.unwrap_or_default();
        // The board and the seat come from the session, on each turn.
        let advert = Advert::new(name, machine, *port, None, *needs_password);
        let announcer = Self {
            listener,
            invitation,
            changes,
            advert,
            was_taken: true,
            watch: None,
            responder: None,
        };
        (announcer, receiver)
    }

    fn open_sockets(&mut self, registry: &Registry) {
        self.watch = AddressWatch::open(registry);
        if self.invitation.is_findable {
            self.responder = Responder::open(self.advert.clone(), registry);
        }
        self.read_addresses();
    }

    fn read_addresses(&mut self) {
        let all = address::all();
        let bind = self.invitation.bind_ip();
        if let Some(responder) = &mut self.responder {
            responder.set_addresses(&all, bind);
        }
        let addresses = address::shortlist(&all, bind);
        if self.invitation.only_address().is_none() && addresses != self.invitation.addresses {
            self.invitation.addresses = addresses;
            // This fails only when the front end has gone.
            let _ = self.changes.send(self.invitation.clone());
        }
    }
}

impl Endpoint for Announcer {
    fn mark(&mut self, event: &Event) {
        self.listener.mark(event);
        if let Some(watch) = &mut self.watch {
            watch.mark(event);
        }
        if let Some(responder) = &mut self.responder {
            responder.mark(event);
        }
    }

    fn serve(
        &mut self,
        session: &mut Session,
        registry: &Registry,
        now: Instant,
    ) -> Option<Box<dyn Peer>> {
        let link = self.listener.serve(session, registry, now);
        let vacancy = session.vacancy();
        if vacancy == Vacancy::Taken {
            self.watch = None;
            self.responder = None;
        } else if self.was_taken {
            self.open_sockets(registry);
        } else if self.watch.as_mut().is_some_and(AddressWatch::poll_change) {
            self.read_addresses();
        }
        self.was_taken = vacancy == Vacancy::Taken;
        if let Some(responder) = &mut self.responder {
            responder.set_advert(Advert {
                held: vacancy == Vacancy::Held,
                shape: session.waiting_shape(),
                match_id: session.view().map(|view| view.id),
                ..self.advert.clone()
            });
            responder.serve(now);
        }
        link
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        let responding = self.responder.as_ref().and_then(Responder::deadline);
        responding.into_iter().chain(self.listener.deadline(now)).min()
    }

    fn is_lingering(&self) -> bool {
        self.listener.is_lingering()
    }
}
