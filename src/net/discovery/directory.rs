//! The cache of games that have answered lately. Pure: packets and the time are handed in.

use std::net::{IpAddr, SocketAddr, SocketAddrV6};
use std::time::{Duration, Instant};

use super::advert::{Advert, Listing};
use super::packet::{self, Answer};
use crate::net::address::{self, Address};

/// A host that was killed says no goodbye. It is forgotten once it has missed three queries.
pub const LIFETIME: Duration = Duration::from_secs(7);
pub const MAX_ENTRIES: usize = 256;

/// One game at one address.
struct Entry {
    advert: Advert,
    address: SocketAddr,
    /// Who sent the answer: the host, or a reflector. Only they can withdraw it.
    sender: IpAddr,
    /// Lower is better.
    rank: usize,
    expires: Instant,
}

#[derive(Default)]
pub struct Directory {
    entries: Vec<Entry>,
}

impl Directory {
    /// `own` is this machine's addresses, the best first. A sender off their subnets is ignored.
    pub fn handle_packet(&mut self, packet: &[u8], sender: IpAddr, own: &[Address], now: Instant) {
        let Some(interface) = own.iter().find(|own| own.is_neighbour(sender)) else { return };
        for answer in packet::answers(packet) {
            match answer {
                Answer::Game(advert, mut ips) => {
                    if is_reflected(&ips, sender) {
                        ips.retain(|&ip| !address::is_link_local(ip));
                    }
                    for ip in ips {
                        let Some(rank) = rank(ip, interface, own) else { continue };
                        let address = socket_address(ip, advert.port, interface);
                        let expires = now + LIFETIME;
                        self.insert(Entry {
                            advert: advert.clone(),
                            address,
                            sender,
                            rank,
                            expires,
                        });
                    }
                }
                Answer::Goodbye(instance) => {
                    self.entries.retain(|it| it.advert.instance != instance || it.sender != sender);
                }
            }
        }
    }

    fn insert(&mut self, new: Entry) {
        let is_same =
            |old: &Entry| old.advert.instance == new.advert.instance && old.address == new.address;
        match self.entries.iter().position(is_same) {
            Some(index) => self.entries[index] = new,
            None if self.entries.len() < MAX_ENTRIES => self.entries.push(new),
            None => {}
        }
    }

    pub fn remove_expired(&mut self, now: Instant) {
        self.entries.retain(|entry| now < entry.expires);
    }

    /// In the order in which they first answered.
    pub fn games(&self) -> Vec<Listing> {
        let mut games: Vec<Listing> = Vec::new();
        for entry in &self.entries {
            if games.iter().all(|game| game.advert.instance != entry.advert.instance) {
                games.push(self.listing(&entry.advert.instance));
            }
        }
        games
    }

    /// Gathers the entries of one game, which has at least one.
    fn listing(&self, instance: &str) -> Listing {
        let mut entries: Vec<&Entry> =
            self.entries.iter().filter(|entry| entry.advert.instance == instance).collect();
        entries.sort_by_key(|entry| entry.rank);
        let addresses = entries.iter().map(|entry| entry.address).collect();
        Listing { advert: entries[0].advert.clone(), addresses }
    }
}

/// Whether the answer is about some other machine than the one that sent it.
fn is_reflected(ips: &[IpAddr], sender: IpAddr) -> bool {
    ips.iter().any(IpAddr::is_ipv4) && !ips.contains(&sender)
}

/// Ranks an address from an answer that came in on `interface`, or refuses it.
///
/// An address on that interface's subnets takes the place of that subnet in `own`. Any other is
/// behind a router whose reflector passed the answer on, and comes last. It has to be private, so
/// that no packet can send a guest out to the Internet, or to the guest's own machine.
fn rank(ip: IpAddr, interface: &Address, own: &[Address]) -> Option<usize> {
    let subnet = own.iter().position(|own| own.index == interface.index && own.is_neighbour(ip));
    let is_routed = address::is_private(ip) && own.iter().all(|own| !own.is_neighbour(ip));
    subnet.or(is_routed.then_some(own.len()))
}

fn socket_address(ip: IpAddr, port: u16, interface: &Address) -> SocketAddr {
    match ip {
        IpAddr::V6(v6) if address::needs_zone(ip) => {
            SocketAddrV6::new(v6, port, 0, interface.index).into()
        }
        _ => SocketAddr::new(ip, port),
    }
}
