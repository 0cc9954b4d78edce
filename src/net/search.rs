//! Looks for games before there is a match, on a poll of its own.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Instant;

use mio::{Events, Poll, Registry, Waker};

use super::dialer::{Lookup, look_up};
use super::discovery::{Listing, Querier};
use super::target::{Machine, Target};
use crate::sys;

pub struct Search {
    poll: Poll,
    /// A lookup wakes the poll with it, and the wake-up is lost if it closes first.
    _waker: Arc<Waker>,
    querier: Querier,
    wanted: Target,
    lookup: Option<Lookup>,
    /// The wanted machine's addresses, as far as they are known.
    ips: Vec<IpAddr>,
}

impl Search {
    /// It is narrowed to the machine and the port that `wanted` names, if any.
    pub fn start(wanted: Target) -> io::Result<Self> {
        let (poll, waker) = sys::new_poll()?;
        let querier = Querier::open(poll.registry(), Instant::now())?;
        let (lookup, ips) = match &wanted.machine {
            Some(Machine::Name(name)) => (Some(look_up(name, 0, &waker)), Vec::new()),
            Some(Machine::Address(address)) => (None, vec![address.ip.to_canonical()]),
            None => (None, Vec::new()),
        };
        Ok(Self { poll, _waker: waker, querier, wanted, lookup, ips })
    }

    /// For another source that should end a [turn](Self::turn).
    pub fn registry(&self) -> &Registry {
        self.poll.registry()
    }

    /// Waits for an event, for `until` or for the next query, which is at most two seconds away.
    /// Then it takes in what has come.
    pub fn turn(&mut self, until: Option<Instant>) -> io::Result<()> {
        let query = self.querier.deadline();
        let due = until.map_or(query, |until| until.min(query));
        let timeout = due.saturating_duration_since(Instant::now());
        match self.poll.poll(&mut Events::with_capacity(4), Some(timeout)) {
            Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
            _ => self.querier.serve(Instant::now()),
        }
        if let Some(Ok(found)) = self.lookup.as_mut().and_then(Lookup::poll) {
            self.ips = found.iter().map(SocketAddr::ip).collect();
        }
        Ok(())
    }

    /// Those that anybody can join come first, then those with a password, then the held ones.
    pub fn games(&self) -> Vec<Listing> {
        let mut games = self.querier.games();
        games.retain(|game| self.is_wanted(game));
        games.sort_by_key(|game| (game.advert.held, game.advert.needs_password));
        games
    }

    fn is_wanted(&self, game: &Listing) -> bool {
        let is_there = match &self.wanted.machine {
            Some(Machine::Name(name)) if game.is_on(name) => true,
            Some(_) => game.addresses.iter().any(|address| self.ips.contains(&address.ip())),
            None => true,
        };
        is_there && self.wanted.port.is_none_or(|port| port == game.advert.port)
    }
}
