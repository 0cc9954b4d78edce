//! A host's endpoint, made known to the local network for as long as its seat can be had.

use std::net::IpAddr;
use std::time::Instant;

use mio::Registry;
use mio::event::Event;

use super::multicast::Multicast;
use super::packet::Advert;
use super::responder::Responder;
use crate::net::endpoint::Endpoint;
use crate::net::link::Link;
use crate::session::{Session, Vacancy};

pub struct Advertised {
    listener: Box<dyn Endpoint>,
    advert: Advert,
    bind: Option<IpAddr>,
    vacancy: Vacancy,
    /// None while the seat is taken, so that the network's mDNS traffic never wakes a game.
    responder: Option<Responder>,
}

impl Advertised {
    /// Not if another program keeps the mDNS port to itself.
    pub fn is_possible(registry: &Registry) -> bool {
        Multicast::open(registry).is_ok()
    }

    /// `bind` is the address that the listener was given.
    pub fn new(listener: Box<dyn Endpoint>, advert: Advert, bind: Option<IpAddr>) -> Self {
        Self { listener, advert, bind, vacancy: Vacancy::Taken, responder: None }
    }
}

impl Endpoint for Advertised {
    fn mark(&mut self, event: &Event) {
        self.listener.mark(event);
        if let Some(responder) = &mut self.responder {
            responder.mark(event);
        }
    }

    fn serve(&mut self, session: &mut Session, registry: &Registry, now: Instant) -> Option<Link> {
        let link = self.listener.serve(session, registry, now);
        let vacancy = session.vacancy(now);
        if vacancy == Vacancy::Taken {
            self.responder = None;
        } else if self.vacancy == Vacancy::Taken {
            self.responder = Responder::open(self.advert.clone(), self.bind, registry, now);
        }
        self.vacancy = vacancy;
        if let Some(responder) = &mut self.responder {
            responder.set_held(vacancy == Vacancy::Held);
            responder.serve(now);
        }
        link
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        let responding = self.responder.as_ref().map(Responder::deadline);
        responding.into_iter().chain(self.listener.deadline(now)).min()
    }

    fn is_lingering(&self) -> bool {
        self.listener.is_lingering()
    }
}
