//! The host's side: answers queries for its game, and announces each change to it.

use std::mem;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use log::info;
use mio::Registry;
use mio::event::Event;

use super::advert::Advert;
use super::multicast::{self, Multicast};
use crate::net::address::{self, Address};
use crate::session::Bucket;

/// Answers are limited to a burst of this many, and then one for each [`ANSWER_INTERVAL`].
const ANSWER_BURST: u32 = 10;
const ANSWER_INTERVAL: Duration = Duration::from_millis(200);

/// Dropping it says goodbye.
pub struct Responder {
    socket: Multicast,
    readable: bool,
    advert: Advert,
    subnets: Vec<Subnet>,
    multicast_limit: Bucket,
    /// For plain DNS clients, which each get an answer of their own.
    unicast_limit: Bucket,
    deadline: Option<Instant>,
}

pub(super) struct Subnet {
    /// Answers are sent from here.
    pub own: Address,
    /// Where the host listens on this interface.
    pub ips: Vec<IpAddr>,
    /// Everyone hears a multicast answer, so one that is put off serves all who asked meanwhile.
    is_owed_answer: bool,
}

impl Responder {
    /// False if another program keeps the mDNS port to itself.
    pub fn is_possible(registry: &Registry) -> bool {
        Multicast::open(registry).is_ok()
    }

    /// Returns `None` if the socket cannot be opened: the game can still be joined by its address.
    pub fn open(advert: Advert, registry: &Registry) -> Option<Self> {
        let socket = Multicast::open(registry);
        Some(Self {
            socket: socket.inspect_err(|error| info!("cannot answer queries: {error}")).ok()?,
            readable: false,
            advert,
            subnets: Vec::new(),
            multicast_limit: Bucket::new(ANSWER_BURST, ANSWER_INTERVAL),
            unicast_limit: Bucket::new(ANSWER_BURST, ANSWER_INTERVAL),
            deadline: None,
        })
    }

    pub fn mark(&mut self, event: &Event) {
        self.readable |= event.token() == self.socket.token();
    }

    pub fn set_advert(&mut self, advert: Advert) {
        if self.advert != advert {
            self.advert = advert;
            for subnet in &mut self.subnets {
                subnet.is_owed_answer = true;
            }
        }
    }

    /// Answers from now on where a listener that was given `bind` can be reached. A subnet that is
    /// new gets an announcement without having asked.
    pub fn set_addresses(&mut self, addresses: &[Address], bind: Option<IpAddr>) {
        let known = mem::replace(&mut self.subnets, subnets(addresses, bind));
        for subnet in &mut self.subnets {
            self.socket.join(&subnet.own);
            if let Some(same) = known.iter().find(|known| known.ips == subnet.ips) {
                subnet.is_owed_answer = same.is_owed_answer;
            }
        }
    }

    pub fn serve(&mut self, now: Instant) {
        if self.readable {
            self.read_queries(now);
        }
        let mut is_throttled = false;
        if self.subnets.iter().any(|subnet| subnet.is_owed_answer) {
            is_throttled = !self.multicast_limit.take(now);
            if !is_throttled {
                self.send_answers();
            }
        }
        self.deadline =
            if self.readable { Some(now) } else { is_throttled.then(|| now + ANSWER_INTERVAL) };
    }

    pub const fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    fn read_queries(&mut self, now: Instant) {
        self.readable = self.socket.receive(|packet, from| {
            let Some(query) = self.advert.asked_by(packet) else { return };
            // A wire and Wi-Fi may both lead to the sender, who may know either address.
            let mut subnets = self.subnets.iter_mut().filter(|it| it.own.is_neighbour(from.ip()));
            if from.port() == multicast::PORT {
                subnets.for_each(|subnet| subnet.is_owed_answer = true);
            } else if let Some(subnet) = subnets.next()
                && self.unicast_limit.take(now)
            {
                self.socket.send_to(&self.advert.unicast_reply(&subnet.ips, query), from);
            }
        });
    }

    fn send_answers(&mut self) {
        for subnet in &mut self.subnets {
            if mem::take(&mut subnet.is_owed_answer) {
                self.socket.send(&self.advert.announcement(&subnet.ips), &subnet.own);
            }
        }
    }
}

impl Drop for Responder {
    fn drop(&mut self) {
        for subnet in &self.subnets {
            self.socket.send(&self.advert.goodbye(&subnet.ips), &subnet.own);
        }
    }
}

/// The IPv4 subnets from which the listener can be reached. One that listens on IPv6 alone still
/// answers over IPv4, with its IPv6 addresses.
pub(super) fn subnets(addresses: &[Address], bind: Option<IpAddr>) -> Vec<Subnet> {
    let mut subnets = Vec::new();
    for own in addresses.iter().filter(|own| own.ip.is_ipv4()) {
        let ipv6 = addresses.iter().filter(|it| it.ip.is_ipv6() && it.index == own.index);
        let mut ips = vec![own.ip];
        ips.extend(ipv6.map(|address| address.ip));
        ips.retain(|&ip| address::is_listening(bind, ip));
        if !ips.is_empty() {
            subnets.push(Subnet { own: own.clone(), ips, is_owed_answer: true });
        }
    }
    subnets
}
