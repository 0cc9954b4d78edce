//! The games on the local network, and what to try when there are none.

use super::board;
use crate::net::discovery::{Advert, Listing};
use crate::net::target::ZonedIp;

pub const HIDDEN_GAMES: &str = "A firewall (UDP port 5353), a VPN or a guest Wi-Fi can hide a game.\n\
    If ttts is running, use the address and port that it shows.";

/// Such as `Ann on attic: 3x3, 3 in a line, password (192.168.1.5, port 4000)`.
pub fn listing(game: &Listing) -> String {
    let Advert { port, .. } = game.advert;
    format!("{}: {} ({}, port {port})", host_of(&game.advert), terms(&game.advert), best(game))
}

/// A line of `tttc --find`. Tabs divide it, since no name can hold one.
pub fn found(game: &Listing) -> String {
    let Advert { port, .. } = game.advert;
    format!("{}\t{}\ttttc -m {} {port}", host_of(&game.advert), terms(&game.advert), best(game))
}

fn best(game: &Listing) -> ZonedIp {
    game.addresses[0].into()
}

/// Such as `Ann on attic`.
pub fn host_of(Advert { name, machine, .. }: &Advert) -> String {
    let name = if name.is_empty() { "Host" } else { name };
    if machine.is_empty() { name.into() } else { format!("{name} on {machine}") }
}

fn terms(advert: &Advert) -> String {
    let mut terms = advert.shape.map_or("an unknown board".into(), board);
    if advert.needs_password {
        terms += ", password";
    }
    if advert.held {
        terms += ", held";
    }
    terms
}
