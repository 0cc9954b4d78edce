//! How long a search may go on. A *node* is one position that it visits.

use std::time::Duration;

/// The meter is read once in so many nodes.
const NODES_PER_READING: u64 = 256;

/// The nodes to spend once the move is decided, in the hope of a proof or of a quicker win.
pub const QUICK_LOOK: u64 = 25_000;

/// Takes the number of nodes so far, and returns the percentage of the budget that is used. The
/// programs go by the clock, and tests by the nodes.
pub type Meter<'a> = &'a dyn Fn(u64) -> u32;

/// A reading for a [`Meter`] that goes by the clock.
pub fn percentage(used: Duration, allowed: Duration) -> u32 {
    if used >= allowed { 100 } else { (used.as_nanos() * 100 / allowed.as_nanos()) as u32 }
}

pub struct OutOfBudget;

pub struct Budget<'a> {
    meter: Meter<'a>,
    /// The percentage at which the work in hand must stop.
    pub stop_at: u32,
    nodes: u64,
    node_limit: u64,
    wants_proof: bool,
}

impl<'a> Budget<'a> {
    /// For choosing a move, where an early answer is welcome.
    pub const fn for_move(meter: Meter<'a>) -> Self {
        Self { meter, stop_at: 100, nodes: 0, node_limit: u64::MAX, wants_proof: false }
    }

    /// For proving a position's value, however obvious its move is.
    pub const fn for_proof(meter: Meter<'a>) -> Self {
        Self { wants_proof: true, ..Self::for_move(meter) }
    }

    pub const fn wants_proof(&self) -> bool {
        self.wants_proof
    }

    /// Allows only `nodes` more.
    pub fn limit(&mut self, nodes: u64) {
        self.node_limit = self.node_limit.min(self.nodes + nodes);
    }

    /// The move is obvious. If a move is all that is wanted, only `nodes` more are allowed.
    pub fn note_obvious_move(&mut self, nodes: u64) {
        if !self.wants_proof {
            self.limit(nodes);
        }
    }

    /// The value is proven. If that is all that is wanted, little is spent on a quicker win.
    pub fn note_proof(&mut self) {
        if self.wants_proof {
            self.limit(QUICK_LOOK);
        }
    }

    /// Counts one node.
    pub fn spend(&mut self) -> Result<(), OutOfBudget> {
        self.nodes += 1;
        let is_spent = self.nodes.is_multiple_of(NODES_PER_READING)
            && (self.nodes >= self.node_limit || (self.meter)(self.nodes) >= self.stop_at);
        if is_spent { Err(OutOfBudget) } else { Ok(()) }
    }
}
