//! What a host says about its game, and how a guest lists it.

use std::net::SocketAddr;

use crate::board::Shape;
use crate::net::target::{Machine, Target};
use crate::record::MatchId;

/// All that a host tells the network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advert {
    /// A random label, which tells games apart whatever addresses they are heard from.
    pub instance: String,
    /// The player's name. It is empty unless they chose one.
    pub name: String,
    pub machine: String,
    pub port: u16,
    /// `None` if another program's advert leaves it out.
    pub shape: Option<Shape>,
    pub needs_password: bool,
    /// Whether the seat is kept for a guest who has dropped out.
    pub held: bool,
    /// The match that was interrupted, by which its guest recognises the host at a new address.
    pub match_id: Option<MatchId>,
}

impl Advert {
    /// A new game, with its seat open.
    pub fn new(
        name: &str,
        machine: &str,
        port: u16,
        shape: Option<Shape>,
        needs_password: bool,
    ) -> Self {
        Self {
            instance: format!("ttt-{:012x}", fastrand::u64(..1 << 48)),
            name: name.into(),
            machine: machine.into(),
            port,
            shape,
            needs_password,
            held: false,
            match_id: None,
        }
    }
}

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
        let name = without_local(name);
        let machine = without_local(&self.advert.machine);
        let first_label = machine.split('.').next().unwrap_or_default();
        name.eq_ignore_ascii_case(machine) || name.eq_ignore_ascii_case(first_label)
    }
}

/// Whether `name` has no dot or ends in `.local`, so that public DNS cannot know it.
pub fn is_local_name(name: &str) -> bool {
    !name.contains('.') || without_local(name) != name.trim_end_matches('.')
}

fn without_local(name: &str) -> &str {
    let name = name.trim_end_matches('.');
    match name.rsplit_once('.') {
        Some((machine, domain)) if domain.eq_ignore_ascii_case("local") => machine,
        _ => name,
    }
}
