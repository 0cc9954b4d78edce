//! The ways in which a session ends.

use crate::game::Foul;
use crate::proto::{FrameError, Reason};

/// Why a connection has no more messages to give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The other end closed or reset it, or died.
    Closed,
    /// The network between the ends failed, in this way.
    Lost(String),
    Garbled(FrameError),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Left,
    PeerLeft,
    Failed(Failure),
}

/// Why a game could not start or go on. A string is the system's own account.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    UnknownName(String),
    NobodyListens,
    Unreachable(String),
    NoAnswer,
    HungUp,
    NotAServer,
    /// The host did not give this end the seat.
    Denied(Reason),
    Lost(String),
    Garbled(FrameError),
    Foul(Foul),
    SecondHandshake,
    /// The other end holds that this one broke the protocol.
    Accused,
    Output(String),
}

impl Ending {
    /// What to tell the other end, if it is still there to hear.
    pub(super) const fn goodbye(&self) -> Option<Reason> {
        match self {
            Self::Left | Self::Failed(Failure::Output(_)) => Some(Reason::Leaving),
            Self::Failed(Failure::Garbled(_) | Failure::Foul(_) | Failure::SecondHandshake) => {
                Some(Reason::Violation)
            }
            Self::PeerLeft | Self::Failed(_) => None,
        }
    }
}
