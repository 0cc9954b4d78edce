//! The guest's side: asks the network for games, again and again, and keeps their list.

use std::io;
use std::time::{Duration, Instant};

use mio::Registry;

use super::advert::Listing;
use super::directory::Directory;
use super::multicast::{self, Multicast};
use super::packet;
use crate::net::address::{self, Address};

/// Wi-Fi loses multicast, so the query is repeated: soon at first, then at doubling intervals.
const FIRST_INTERVAL: Duration = Duration::from_millis(125);
const LAST_INTERVAL: Duration = Duration::from_secs(2);

pub struct Querier {
    socket: Multicast,
    own: Vec<Address>,
    directory: Directory,
    interval: Duration,
    next_query: Instant,
    deadline: Instant,
}

impl Querier {
    pub fn open(registry: &Registry, now: Instant) -> io::Result<Self> {
        Ok(Self {
            socket: Multicast::open(registry)?,
            own: Vec::new(),
            directory: Directory::default(),
            interval: FIRST_INTERVAL,
            next_query: now,
            deadline: now,
        })
    }

    /// Call it after every event, and at the [deadline](Self::deadline).
    pub fn serve(&mut self, now: Instant) {
        if self.next_query <= now {
            self.ask();
            self.next_query = now + self.interval;
            self.interval = LAST_INTERVAL.min(self.interval * 2);
        }
        let has_more = self.socket.receive(|packet, from| {
            if from.port() == multicast::PORT {
                self.directory.handle_packet(packet, from.ip(), &self.own, now);
            }
        });
        self.directory.remove_expired(now);
        self.deadline = if has_more { now } else { self.next_query };
    }

    pub const fn deadline(&self) -> Instant {
        self.deadline
    }

    /// The open and held games, in the order in which they first answered.
    pub fn games(&self) -> Vec<Listing> {
        self.directory.games()
    }

    /// The interfaces are read afresh each time, since the Wi-Fi may only now have come up.
    fn ask(&mut self) {
        self.own = address::all();
        let query = packet::query();
        for own in &self.own {
            self.socket.join(own);
            self.socket.send(&query, own);
        }
    }
}
