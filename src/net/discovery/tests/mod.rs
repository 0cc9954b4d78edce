mod directory;
mod packet;

use super::advert::{Advert, Listing, is_local_name};
use super::{fuzz, responder};
use crate::net::address::Address;
use crate::net::address::tests::address;

fn game() -> Advert {
    Advert::new("Åsa = 世界", "Attic.lan", 4000, Some("7x6:4".parse().unwrap()), true)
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

#[test]
fn a_bound_host_answers_only_where_it_listens() {
    let other = Address { index: 8, ..address("eth1 10.0.0.5/8") };
    let addresses = [address("eth0 192.168.1.5/24"), address("eth0 fd00::5/64"), other];
    let told = |bind: &str| -> Vec<String> {
        let subnets = responder::subnets(&addresses, bind.parse().ok());
        subnets.iter().map(|subnet| format!("{} {:?}", subnet.own.ip, subnet.ips)).collect()
    };
    assert_eq!(told(""), ["192.168.1.5 [192.168.1.5, fd00::5]", "10.0.0.5 [10.0.0.5]"]);
    assert_eq!(told("0.0.0.0"), ["192.168.1.5 [192.168.1.5]", "10.0.0.5 [10.0.0.5]"]);
    assert_eq!(told("10.0.0.5"), ["10.0.0.5 [10.0.0.5]"]);
    assert_eq!(told("::"), ["192.168.1.5 [fd00::5]"]);
}

#[test]
fn no_packet_upsets_a_host_or_a_guest() {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..1500 {
        // A length, a compression pointer or an escape gets further than any other byte.
        let edit = |_| [rng.u8(..), [rng.u8(..), rng.u8(..20), 0xc0, 0x1b][rng.usize(..4)]];
        fuzz::discovery((0..4).map(edit).collect::<Vec<_>>().as_flattened());
    }
}
