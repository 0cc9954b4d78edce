//! The games on the local network, and what to try when there are none.

use super::board;
use crate::net::discovery::{Advert, Listing};
use crate::net::target::ZonedIp;

/// Why a game that is being hosted may not be listed.
pub const fn why_no_games(has_network: bool) -> &'static str {
    if has_network {
        "A game is not listed once its seat is taken. A firewall (UDP port 5353), a VPN\n\
         or a guest Wi-Fi can hide one too: then use the address that ttts shows."
    } else {
        "This machine is on no IPv4 network, so only its own games can be found."
    }
}

/// Such as `Ann on attic: 3x3, 3 in a line, password (192.168.1.5, port 4000)`.
pub fn listing(game: &Listing) -> String {
    let Advert { port, .. } = game.advert;
    let host = host_of(&game.advert);
    let terms = terms(&game.advert);
    let whom = if game.advert.held { " for its last guest" } else { "" };
    format!("{host}: {terms}{whom} ({}, port {port})", best(game))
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
fn host_of(Advert { name, machine, .. }: &Advert) -> String {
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
