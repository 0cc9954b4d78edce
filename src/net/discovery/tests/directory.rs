use std::time::Instant;

use super::game;
use crate::net::address::Address;
use crate::net::address::tests::address;
use crate::net::discovery::Advert;
use crate::net::discovery::directory::{Directory, LIFETIME, MAX_ENTRIES};

fn announcement(game: &Advert, ips: &str) -> Vec<u8> {
    game.announcement(&ips.split(' ').map(|ip| ip.parse().unwrap()).collect::<Vec<_>>())
}

/// Returns the addresses of each game that is listed once the packet has been handled.
fn receive(directory: &mut Directory, packet: &[u8], sender: &str, now: Instant) -> Vec<String> {
    let own = [
        address("eth0 192.168.1.5/24"),
        address("eth0 10.0.0.5/8"),
        address("eth0 fe80::5/64"),
        Address { index: 8, ..address("docker0 172.17.0.1/16") },
        Address { index: 1, ..address("lo 127.0.0.1/8") },
    ];
    directory.handle_packet(packet, sender.parse().unwrap(), &own, now);
    directory.remove_expired(now);
    directory.games().iter().map(|game| format!("{:?}", game.addresses)).collect()
}

fn listed(ips: &str, sender: &str) -> Vec<String> {
    receive(&mut Directory::default(), &announcement(&game(), ips), sender, Instant::now())
}

#[test]
fn a_game_is_listed_once_until_it_says_goodbye_or_falls_silent() {
    let directory = &mut Directory::default();
    let game = game();
    let now = Instant::now();
    receive(directory, &announcement(&game, "10.0.0.9"), "10.0.0.9", now);
    let both = ["[192.168.1.9:4000, 10.0.0.9:4000]"];
    assert_eq!(receive(directory, &announcement(&game, "192.168.1.9"), "192.168.1.9", now), both);
    assert_eq!(receive(directory, &game.goodbye(&[]), "192.168.1.66", now), both);
    assert_eq!(receive(directory, &game.goodbye(&[]), "192.168.1.9", now), ["[10.0.0.9:4000]"]);
    assert!(receive(directory, b"", "10.0.0.9", now + LIFETIME).is_empty());
}

#[test]
fn a_game_behind_a_reflector_is_listed_at_its_own_address() {
    assert_eq!(listed("192.168.2.9", "192.168.1.1"), ["[192.168.2.9:4000]"]);
    assert_eq!(
        listed("192.168.2.9 10.0.0.9", "192.168.1.1"),
        ["[10.0.0.9:4000, 192.168.2.9:4000]"]
    );
    // A link-local address means nothing on this side of the router.
    assert_eq!(listed("192.168.2.9 fe80::9", "192.168.1.1"), ["[192.168.2.9:4000]"]);
}

#[test]
fn a_link_local_address_gets_the_zone_that_it_was_heard_in() {
    assert_eq!(listed("fe80::9", "192.168.1.9"), ["[[fe80::9%7]:4000]"]);
}

#[test]
fn no_packet_sends_a_guest_to_the_internet_or_to_its_own_machine() {
    for ip in ["203.0.113.9", "2001:db8::9", "127.0.0.1", "0.0.0.0", "172.17.0.1", "169.254.1.1"] {
        assert!(listed(ip, "192.168.1.9").is_empty(), "{ip}");
    }
    assert!(listed("192.168.1.9", "203.0.113.9").is_empty());
}

#[test]
fn a_flood_of_games_fills_the_list_only_so_far() {
    let mut directory = Directory::default();
    let own = [address("eth0 10.0.0.5/8")];
    for _ in 0..2 * MAX_ENTRIES {
        let packet = announcement(&game(), "10.0.0.9");
        directory.handle_packet(&packet, own[0].ip, &own, Instant::now());
    }
    assert_eq!(directory.games().len(), MAX_ENTRIES);
}
