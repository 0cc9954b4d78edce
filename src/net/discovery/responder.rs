//! The host's side: tells the network of its game while the seat can be had.

use std::mem;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use log::info;
use mio::Registry;
use mio::event::Event;

use super::multicast::{self, Multicast};
use super::packet::Advert;
use crate::net::address::{self, Address};

/// A subnet gets so many answers at once, and then one for each [`ANSWER_GAP`].
const ANSWER_BURST: u32 = 10;
const ANSWER_GAP: Duration = Duration::from_millis(200);

/// Dropping it says goodbye and closes the socket, which wakes on all of the network's mDNS traffic.
pub struct Responder {
    socket: Multicast,
    advert: Advert,
    subnets: Vec<Subnet>,
    /// For plain DNS clients, which get an answer of their own.
    unicast: RateLimit,
    deadline: Option<Instant>,
    /// A packet has come, or the advert has changed.
    marked: bool,
}

struct Subnet {
    /// Answers are sent from here, so this is the address that a guest dials.
    own: Address,
    /// Where the host listens on this interface.
    ips: Vec<IpAddr>,
    /// Every asker hears a multicast answer, so one that is put off serves all who asked meanwhile.
    is_owed_answer: bool,
    limit: RateLimit,
}

/// A token bucket, kept as the time at which it will be full again.
#[derive(Clone, Copy)]
struct RateLimit(Instant);

impl RateLimit {
    fn next_turn(self, now: Instant) -> Instant {
        now + self.0.saturating_duration_since(now + ANSWER_GAP * (ANSWER_BURST - 1))
    }

    fn allows(&mut self, now: Instant) -> bool {
        let allowed = self.next_turn(now) == now;
        if allowed {
            self.0 = self.0.max(now) + ANSWER_GAP;
        }
        allowed
    }
}

impl Responder {
    /// False if another program keeps the mDNS port to itself.
    pub fn is_possible(registry: &Registry) -> bool {
        Multicast::open(registry).is_ok()
    }

    /// Gives none if the socket cannot be opened: the game can still be joined by its address.
    pub fn open(advert: Advert, registry: &Registry, now: Instant) -> Option<Self> {
        let socket = Multicast::open(registry);
        let socket = socket.inspect_err(|error| info!("cannot answer queries: {error}")).ok()?;
        let (subnets, unicast) = (Vec::new(), RateLimit(now));
        Some(Self { socket, advert, subnets, unicast, deadline: None, marked: false })
    }

    pub fn mark(&mut self, event: &Event) {
        self.marked |= event.token() == self.socket.token();
    }

    pub fn set_held(&mut self, held: bool) {
        if self.advert.held != held {
            (self.advert.held, self.marked) = (held, true);
            for subnet in &mut self.subnets {
                subnet.is_owed_answer = true;
            }
        }
    }

    pub fn serve(&mut self, now: Instant) {
        if !mem::take(&mut self.marked) && self.deadline.is_none_or(|due| now < due) {
            return;
        }
        let Self { socket, advert, subnets, unicast, .. } = self;
        let has_more = socket.receive(|packet, from| {
            let is_senders = |subnet: &Subnet| subnet.own.is_neighbour(from.ip());
            let Some(first) = subnets.iter().position(is_senders) else { return };
            let Some(query) = advert.asked_by(packet) else { return };
            if from.port() == multicast::PORT {
                // A wire and Wi-Fi may both lead there, and the asker may know either address.
                for subnet in subnets.iter_mut() {
                    subnet.is_owed_answer |= is_senders(subnet);
                }
            } else if unicast.allows(now) {
                socket.send_to(&advert.unicast_reply(&subnets[first].ips, query), from);
            }
        });
        self.deadline = has_more.then_some(now);
        for subnet in self.subnets.iter_mut().filter(|subnet| subnet.is_owed_answer) {
            if subnet.limit.allows(now) {
                self.socket.send(&self.advert.announcement(&subnet.ips), &subnet.own);
                subnet.is_owed_answer = false;
            } else {
                self.deadline =
                    self.deadline.into_iter().chain([subnet.limit.next_turn(now)]).min();
            }
        }
    }

    pub const fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// A subnet that is new gets an announcement without having asked.
    pub fn set_addresses(&mut self, addresses: &[Address], bind: Option<IpAddr>, now: Instant) {
        let mut subnets = subnets(addresses, bind, now);
        for subnet in &mut subnets {
            self.socket.join(&subnet.own);
            if let Some(known) = self.subnets.iter().find(|known| known.own == subnet.own) {
                (subnet.is_owed_answer, subnet.limit) = (known.is_owed_answer, known.limit);
            }
        }
        self.subnets = subnets;
        self.marked = true;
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
fn subnets(addresses: &[Address], bind: Option<IpAddr>, now: Instant) -> Vec<Subnet> {
    let mut subnets = Vec::new();
    for own in addresses.iter().filter(|own| own.ip.is_ipv4()) {
        let beside = addresses.iter().filter(|it| it.ip.is_ipv6() && it.index == own.index);
        let mut ips = vec![own.ip];
        ips.extend(beside.map(|address| address.ip));
        ips.retain(|&ip| address::is_listening(bind, ip));
        if !ips.is_empty() {
            let limit = RateLimit(now);
            subnets.push(Subnet { own: own.clone(), ips, is_owed_answer: true, limit });
        }
    }
    subnets
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::address::tests::address;

    #[test]
    fn a_flood_gets_a_burst_of_answers_and_then_five_a_second() {
        let start = Instant::now();
        let mut limit = RateLimit(start);
        let mut answered = |from: u64, to: u64| {
            (from..to).filter(|&ms| limit.allows(start + Duration::from_millis(ms))).count()
        };
        assert_eq!(answered(0, 200), 10);
        assert_eq!(answered(200, 10_200), 50);
        assert_eq!(answered(60_000, 60_200), 10);
    }

    #[test]
    fn a_bound_host_answers_only_where_it_listens() {
        let other = Address { index: 8, ..address("eth1 10.0.0.5/8") };
        let addresses = [address("eth0 192.168.1.5/24"), address("eth0 fd00::5/64"), other];
        let told = |bind: &str| -> Vec<String> {
            let subnets = subnets(&addresses, bind.parse().ok(), Instant::now());
            subnets.iter().map(|subnet| format!("{} {:?}", subnet.own.ip, subnet.ips)).collect()
        };
        assert_eq!(told(""), ["192.168.1.5 [192.168.1.5, fd00::5]", "10.0.0.5 [10.0.0.5]"]);
        assert_eq!(told("0.0.0.0"), ["192.168.1.5 [192.168.1.5]", "10.0.0.5 [10.0.0.5]"]);
        assert_eq!(told("10.0.0.5"), ["10.0.0.5 [10.0.0.5]"]);
        assert_eq!(told("::"), ["192.168.1.5 [fd00::5]"]);
    }
}
