//! Turns a machine's name into addresses: by the system's resolver, or else on the local network.
//!
//! Most home routers do not know their machines' names, and the join line has to work there too.

use std::io;
use std::net::{Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::time::{Duration, Instant};

use log::info;
use mio::{Registry, Waker};

use super::PATIENCE;
use crate::net::address;
use crate::net::discovery::{Querier, is_local_name};
use crate::session::ConnectError;
use crate::sys::Job;

/// How long the system's resolver has before the local network is asked as well.
const HEAD_START: Duration = Duration::from_secs(1);
/// How long the local network has once the resolver has failed: time for four queries.
const SEARCH: Duration = Duration::from_millis(1200);

pub type Lookup = Job<io::Result<Vec<SocketAddr>>>;

/// Asks the system's resolver, which blocks, on a thread.
pub fn look_up(name: &str, port: u16, waker: &Arc<Waker>) -> Lookup {
    info!("looking up {name:?}");
    let target = (name.to_owned(), port);
    Job::spawn(waker, move |_| Ok(target.to_socket_addrs()?.collect()))
}

pub struct Resolver {
    name: String,
    port: u16,
    lookup: Lookup,
    lookup_failed: bool,
    /// When to turn to the local network, if that is allowed and still to come.
    query_at: Option<Instant>,
    querier: Option<Querier>,
    give_up: Instant,
}

impl Resolver {
    /// `lan` allows discovery.
    pub fn new(name: &str, port: u16, lan: bool, waker: &Arc<Waker>, now: Instant) -> Self {
        Self {
            name: name.into(),
            port,
            lookup: look_up(name, port, waker),
            lookup_failed: false,
            query_at: (lan && is_local_name(name)).then(|| now + HEAD_START),
            querier: None,
            give_up: now + PATIENCE,
        }
    }

    /// Gives the addresses, the best first, once it has them.
    pub fn resolve(
        &mut self,
        registry: &Registry,
        now: Instant,
    ) -> Result<Option<Vec<SocketAddr>>, ConnectError> {
        match self.lookup.poll() {
            Some(Ok(mut addresses)) => {
                // `/etc/hosts` gives this machine's name an IPv4 address only, which `--bind ::` lacks.
                if self.name == address::machine_name() {
                    addresses.push((Ipv6Addr::LOCALHOST, self.port).into());
                }
                return Ok(Some(addresses));
            }
            Some(Err(error)) => {
                info!("{error}");
                self.lookup_failed = true;
                self.give_up = self.give_up.min(now + SEARCH);
            }
            None => {}
        }
        if self.query_at.take_if(|due| *due <= now || self.lookup_failed).is_some() {
            info!("asking the local network for {:?}", self.name);
            self.querier = Querier::open(registry, now).inspect_err(|error| info!("{error}")).ok();
        }
        let mut other_port = None;
        if let Some(querier) = &mut self.querier {
            querier.serve(now);
            for game in querier.games().into_iter().filter(|game| game.is_on(&self.name)) {
                if game.advert.port == self.port {
                    return Ok(Some(game.addresses));
                }
                other_port = Some(game.advert.port);
            }
        }
        let searched = self.querier.is_some();
        if self.give_up <= now || self.lookup_failed && !searched {
            return Err(match other_port {
                Some(port) => ConnectError::OtherPort(port),
                None if self.lookup_failed => ConnectError::UnknownName { searched },
                None => ConnectError::NoResolver { searched },
            });
        }
        Ok(None)
    }

    pub fn deadline(&self) -> Instant {
        let querying = self.querier.as_ref().map(Querier::deadline).or(self.query_at);
        querying.map_or(self.give_up, |due| due.min(self.give_up))
    }
}
