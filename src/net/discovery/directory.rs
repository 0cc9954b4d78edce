//! The games that have been heard of lately. Pure: packets and the time are handed in.

use std::net::{IpAddr, SocketAddr, SocketAddrV6};
use std::time::{Duration, Instant};

use super::packet::{self, Advert, News};
use crate::net::address::{self, Address};
use crate::net::target::{Machine, Target};

/// A host that was killed says no goodbye. It is forgotten once it has missed three queries.
const SILENCE: Duration = Duration::from_secs(7);
const MAX_SIGHTINGS: usize = 256;

/// A game on the local network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub advert: Advert,
    /// Where to call it, the best first. There is at least one.
    pub addresses: Vec<SocketAddr>,
}

impl Listing {
    /// Its best address.
    pub fn target(&self) -> Target {
        let machine = Machine::Address(self.addresses[0].into());
        Target { machine: Some(machine), port: Some(self.advert.port) }
    }

    /// Whether `name`, with or without `.local`, is what the host calls its machine.
    pub fn is_on(&self, name: &str) -> bool {
        let (name, machine) = (without_local(name), without_local(&self.advert.machine));
        let short = machine.split('.').next().unwrap_or_default();
        name.eq_ignore_ascii_case(machine) || name.eq_ignore_ascii_case(short)
    }
}

/// Whether `name` is one that only the local network can know.
pub fn is_local_name(name: &str) -> bool {
    !name.contains('.') || without_local(name).len() < name.trim_end_matches('.').len()
}

fn without_local(name: &str) -> &str {
    let name = name.trim_end_matches('.');
    match name.rsplit_once('.') {
        Some((machine, domain)) if domain.eq_ignore_ascii_case("local") => machine,
        _ => name,
    }
}

/// One game at one address. A host on this machine is heard once on each interface.
struct Sighting {
    advert: Advert,
    address: SocketAddr,
    sender: IpAddr,
    /// The place of the address's subnet among this machine's own: lower is better.
    rank: usize,
    expires: Instant,
}

#[derive(Default)]
pub struct Directory(Vec<Sighting>);

impl Directory {
    /// `own` is this machine's addresses, the best first. What is off their subnets is ignored, so
    /// that no packet can send a guest beyond the local network.
    pub fn hear(&mut self, packet: &[u8], sender: IpAddr, own: &[Address], now: Instant) {
        let Some(link) = own.iter().find(|own| own.is_neighbour(sender)) else { return };
        for news in packet::news(packet) {
            let (advert, mut ips) = match news {
                News::Open(advert, ips) => (advert, ips),
                News::Gone(instance) => {
                    self.0.retain(|old| old.advert.instance != instance || old.sender != sender);
                    continue;
                }
            };
            // Over IPv4 the sender is dialled, whatever address it claims.
            let is_ipv6_only = !ips.is_empty() && ips.iter().all(IpAddr::is_ipv6);
            ips.retain(IpAddr::is_ipv6);
            if !is_ipv6_only {
                ips.insert(0, sender);
            }
            for ip in ips {
                let leads_there = |own: &Address| own.index == link.index && own.is_neighbour(ip);
                let Some(rank) = own.iter().position(leads_there) else { continue };
                let address = match ip {
                    IpAddr::V6(v6) if address::is_link_local(ip) => {
                        SocketAddrV6::new(v6, advert.port, 0, link.index).into()
                    }
                    _ => SocketAddr::new(ip, advert.port),
                };
                let (advert, expires) = (advert.clone(), now + SILENCE);
                self.note(Sighting { advert, address, sender, rank, expires });
            }
        }
    }

    fn note(&mut self, new: Sighting) {
        let is_same = |old: &Sighting| {
            old.advert.instance == new.advert.instance && old.address == new.address
        };
        match self.0.iter().position(is_same) {
            Some(index) => self.0[index] = new,
            None if self.0.len() < MAX_SIGHTINGS => self.0.push(new),
            None => {}
        }
    }

    pub fn forget_silent(&mut self, now: Instant) {
        self.0.retain(|sighting| now < sighting.expires);
    }

    /// In the order in which they were first heard.
    pub fn games(&self) -> Vec<Listing> {
        let mut games: Vec<Listing> = Vec::new();
        for Sighting { advert, .. } in &self.0 {
            if games.iter().all(|game| game.advert.instance != advert.instance) {
                let mut same: Vec<&Sighting> = Vec::new();
                for one in self.0.iter().filter(|one| one.advert.instance == advert.instance) {
                    same.insert(same.partition_point(|other| other.rank <= one.rank), one);
                }
                let addresses = same.iter().map(|sighting| sighting.address).collect();
                games.push(Listing { advert: same[0].advert.clone(), addresses });
            }
        }
        games
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Shape;
    use crate::net::address::tests::address;

    fn game() -> Advert {
        Advert::new("Ann", "Attic.lan", 4000, Shape::CLASSIC, false)
    }

    fn hear(directory: &mut Directory, packet: &[u8], sender: &str, now: Instant) -> Vec<String> {
        let own = ["eth0 192.168.1.5/24", "eth0 10.0.0.5/8", "eth0 fe80::5/64"].map(address);
        directory.hear(packet, sender.parse().unwrap(), &own, now);
        directory.forget_silent(now);
        directory.games().iter().map(|game| format!("{:?}", game.addresses)).collect()
    }

    #[test]
    fn a_game_is_listed_once_until_it_says_goodbye_or_falls_silent() {
        let (mut directory, game, now) = (Directory::default(), game(), Instant::now());
        let (open, gone) = (game.announcement(&[]), game.goodbye(&[]));
        hear(&mut directory, &open, "10.0.0.9", now);
        let both = ["[192.168.1.9:4000, 10.0.0.9:4000]"];
        assert_eq!(hear(&mut directory, &open, "192.168.1.9", now), both);
        assert_eq!(hear(&mut directory, &gone, "192.168.1.66", now), both);
        assert_eq!(hear(&mut directory, &gone, "192.168.1.9", now), ["[10.0.0.9:4000]"]);
        assert!(hear(&mut directory, b"", "10.0.0.9", now + SILENCE).is_empty());
    }

    #[test]
    fn no_packet_sends_a_guest_off_the_link() {
        let heard = |claimed: &str, sender: &str| {
            let packet = game().announcement(&[claimed.parse().unwrap()]);
            hear(&mut Directory::default(), &packet, sender, Instant::now())
        };
        assert!(heard("192.168.1.9", "203.0.113.9").is_empty());
        assert!(heard("2001:db8::9", "192.168.1.9").is_empty());
        assert_eq!(heard("203.0.113.9", "192.168.1.9"), ["[192.168.1.9:4000]"]);
        assert_eq!(heard("fe80::9", "192.168.1.9"), ["[[fe80::9%7]:4000]"]);
    }

    #[test]
    fn a_flood_of_games_fills_the_list_only_so_far() {
        let (mut directory, now) = (Directory::default(), Instant::now());
        for _ in 0..2 * MAX_SIGHTINGS {
            let own = [address("eth0 10.0.0.5/8")];
            directory.hear(&game().announcement(&[]), own[0].ip, &own, now);
        }
        assert_eq!(directory.games().len(), MAX_SIGHTINGS);
    }

    #[test]
    fn a_machine_is_known_by_its_short_and_its_local_name() {
        let listing = Listing { advert: game(), addresses: Vec::new() };
        for name in ["attic", "ATTIC.Local", "attic.local."] {
            assert!(is_local_name(name) && listing.is_on(name), "{name}");
        }
        assert!(listing.is_on("attic.lan") && !is_local_name("attic.lan"));
        assert!(!listing.is_on("att") && !listing.is_on("attic.example"));
    }
}
