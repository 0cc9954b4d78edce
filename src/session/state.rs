//! A session's states, and its timers.
//!
//! ```text
//! guest   Dialing ─▶ Securing ─▶ Greeting ─▶ Playing ─▶ Leaving ─▶ Ended
//!            ▲──────────── an outage ───────────┘
//!
//! host    Open ─▶ Playing ─▶ Held ─▶ Reclaimable or OpenWithMatch ─▶ Playing again
//! ```

use std::time::{Duration, Instant};

use super::Ending;
use crate::proto::PublicKey;

/// How long looking up a name, connecting and the handshake may take together.
pub const HANDSHAKE_TIME: Duration = Duration::from_secs(10);
/// How long a guest, and a host that does not stay, wait for each other.
pub const OUTAGE_TIME: Duration = Duration::from_secs(600);
/// How long a staying host turns others away from a seat whose guest has gone.
pub const HOLD_TIME: Duration = Duration::from_secs(120);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum State {
    /// A guest needs a connection.
    Dialing,
    /// A guest has one, and its handshake is under way.
    Securing,
    /// A guest has sent its Hello to the host with this key. One in the same process has none.
    Greeting(Option<PublicKey>),

    /// A host's next caller gets a fresh match.
    Open,
    /// Only the last guest's key gets the seat.
    Held,
    /// The last guest's key gets its match back, and any other a fresh one.
    Reclaimable,
    /// The next caller gets the last guest's match.
    OpenWithMatch,

    Playing,
    /// As `Playing`, but a bot's guest has done nothing for so long that a caller may take over.
    Idle,
    /// The goodbye is sent, and this end waits to learn whether its last chat arrived.
    Leaving(Ending),
    Ended(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timer {
    /// Ends a plain host whose guest has not called again after a reset.
    Reset,
    /// Ends a match whose ends have not found each other again.
    Outage,
    /// Gives up a guest's call.
    Handshake,
    /// Lets others have a held seat.
    Hold,
    /// Lets others have the seat of a bot's guest.
    Idle,
    /// After a no to our rematch, waits for the other offer that may be right behind it.
    CounterOffer,
    /// Stops waiting for the receipt of the last chat.
    Receipt,
}

/// The timers that are running, and when each expires.
#[derive(Clone, Default)]
pub struct Timers(Vec<(Timer, Instant)>);

impl Timers {
    /// Starts `timer`, or starts it over.
    pub fn set(&mut self, timer: Timer, expiry: Instant) {
        self.stop(timer);
        self.0.push((timer, expiry));
        self.0.sort_by_key(|&(_, expiry)| expiry);
    }

    pub fn stop(&mut self, timer: Timer) {
        self.0.retain(|&(running, _)| running != timer);
    }

    pub fn is_running(&self, timer: Timer) -> bool {
        self.0.iter().any(|&(running, _)| running == timer)
    }

    pub fn next(&self) -> Option<Instant> {
        self.0.first().map(|&(_, expiry)| expiry)
    }

    /// Stops and returns the timer that expired first, if any has.
    pub fn take_expired(&mut self, now: Instant) -> Option<Timer> {
        (self.next()? <= now).then(|| self.0.remove(0).0)
    }
}
