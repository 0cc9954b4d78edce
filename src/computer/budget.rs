//! How long a search may go on.

use std::time::Duration;

/// The meter is read once in so many nodes.
const NODES_PER_READING: u64 = 256;

/// The nodes to spend on a move that is already plain, in the hope of a proof.
pub const GLANCE: u64 = 25_000;

/// Is told the number of nodes so far, and gives the percentage of the allowance that is gone.
pub type Meter<'a> = &'a dyn Fn(u64) -> u32;

/// A reading for a [`Meter`] that goes by time.
pub fn percentage(gone: Duration, allowed: Duration) -> u32 {
    (gone.as_micros() * 100).checked_div(allowed.as_micros()).map_or(100, |all| all.min(100) as u32)
}

/// The budget ran out.
pub struct Spent;

pub struct Budget<'a> {
    meter: Meter<'a>,
    /// The reading at which the work in hand must stop.
    pub stop_at: u32,
    nodes: u64,
    most_nodes: u64,
    wants_proof: bool,
}

impl<'a> Budget<'a> {
    /// For choosing a move, where an early answer is welcome.
    pub const fn for_move(meter: Meter<'a>) -> Self {
        Self { meter, stop_at: 100, nodes: 0, most_nodes: u64::MAX, wants_proof: false }
    }

    /// For proving a position's value, however plain its move is.
    pub const fn for_proof(meter: Meter<'a>) -> Self {
        Self { wants_proof: true, ..Self::for_move(meter) }
    }

    /// Allows only `nodes` more.
    pub fn limit(&mut self, nodes: u64) {
        self.most_nodes = self.most_nodes.min(self.nodes + nodes);
    }

    /// The move is plain. If a move is all that is wanted, only `nodes` more are allowed.
    pub fn note_plain_move(&mut self, nodes: u64) {
        if !self.wants_proof {
            self.limit(nodes);
        }
    }

    /// The value is proven. If that is all that is wanted, the quickest win gets only a glance.
    pub fn note_proof(&mut self) {
        if self.wants_proof {
            self.limit(GLANCE);
        }
    }

    /// Counts one node.
    #[inline(always)]
    pub fn spend(&mut self) -> Result<(), Spent> {
        self.nodes += 1;
        let is_spent = self.nodes.is_multiple_of(NODES_PER_READING)
            && (self.nodes >= self.most_nodes || (self.meter)(self.nodes) >= self.stop_at);
        if is_spent { Err(Spent) } else { Ok(()) }
    }
}
