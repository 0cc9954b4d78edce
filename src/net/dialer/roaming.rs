//! Keeps a guest's match going when either machine changes its address.

use std::net::{IpAddr, SocketAddr};
use std::time::Instant;

use log::info;
use mio::Registry;
use mio::event::Event;

use crate::net::address::{self, AddressWatch};
use crate::net::discovery::Querier;
use crate::record::MatchId;

/// It exists from the first link that leaves this machine.
pub struct Roaming {
    /// This end of the latest link.
    own_ip: IpAddr,
    watch: Option<AddressWatch>,
    lan: bool,
    /// Present during an outage.
    querier: Option<Querier>,
}

impl Roaming {
    /// `lan` allows discovery.
    pub fn new(own_ip: IpAddr, lan: bool, registry: &Registry) -> Self {
        Self { own_ip, watch: AddressWatch::open(registry), lan, querier: None }
    }

    pub fn mark(&mut self, event: &Event) {
        if let Some(watch) = &mut self.watch {
            watch.mark(event);
        }
    }

    /// Whether the link's own address has just gone. TCP would take seconds to notice.
    pub fn poll_address_lost(&mut self) -> bool {
        self.watch.as_mut().is_some_and(AddressWatch::poll_change) && !address::is_own(self.own_ip)
    }

    /// Where the local network says that the host of match `id` is. The handshake checks its key.
    pub fn find_host(&mut self, id: MatchId, registry: &Registry, now: Instant) -> Vec<SocketAddr> {
        if self.lan && self.querier.is_none() {
            self.querier = Querier::open(registry, now).inspect_err(|error| info!("{error}")).ok();
        }
        let Some(querier) = &mut self.querier else { return Vec::new() };
        querier.serve(now);
        let found = querier.games().into_iter().find(|game| game.advert.match_id == Some(id));
        found.map(|game| game.addresses).unwrap_or_default()
    }
}
