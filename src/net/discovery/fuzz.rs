//! What must hold of discovery whatever bytes the network sends.

use std::net::IpAddr;
use std::time::Instant;

use super::advert::Advert;
use super::directory::Directory;
use super::packet::{self, Answer};
use crate::board::Shape;
use crate::net::address::{Address, Medium, is_private};
use crate::session::is_printable;

const OWN: [u8; 4] = [192, 168, 1, 5];

fn game() -> Advert {
    Advert {
        instance: "ttt-1".into(),
        ..Advert::new("Ann", "attic", 4000, Some(Shape::CLASSIC), true)
    }
}

/// Gives `bytes` to a host and to a guest: as they are, and as edits to a real query and answer.
pub fn discovery(bytes: &[u8]) {
    receive(bytes);
    for mut packet in [packet::query(), game().announcement(&[OWN.into()])] {
        for &[place, byte] in bytes.as_chunks().0 {
            let place = usize::from(place) % packet.len();
            packet[place] = byte;
            receive(&packet);
        }
    }
}

fn receive(bytes: &[u8]) {
    let game = game();
    let ip = IpAddr::from(OWN);
    if let Some(query) = game.asked_by(bytes) {
        let reply = game.unicast_reply(&[ip], query);
        assert!(reply.len() <= 512 && game.asked_by(&reply).is_none());
        assert_eq!(packet::answers(&reply), [Answer::Game(game, vec![ip])]);
    }
    let own = Address { ip, prefix: 24, interface: "eth0".into(), index: 2, medium: Medium::Wired };
    let mut directory = Directory::default();
    directory.handle_packet(bytes, ip, &[own], Instant::now());
    for listing in directory.games() {
        let Advert { instance, name, machine, port, .. } = listing.advert;
        for text in [instance, name, machine] {
            assert!(text.chars().all(is_printable) && text.chars().count() <= 64, "{text:?}");
        }
        assert!(port != 0 && listing.addresses.iter().all(|address| is_private(address.ip())));
    }
}
