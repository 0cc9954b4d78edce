//! The ways in which a connection and a session end. A string is the system's own account.

use crate::game::IllegalAction;
use crate::proto::{ByeReason, FrameError};

/// Why a connection has no more messages to give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkError {
    /// The other end closed or reset it, or died.
    Closed,
    /// The network between the ends failed.
    Lost(String),
    Malformed(FrameError),
}

/// Why a guest did not get the seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConnectError {
    /// It cannot be called as it is written.
    BadAddress(String),
    /// `searched` is whether the local network was asked too.
    UnknownName {
        searched: bool,
    },
    /// Only the local network knows the name, and that machine's game has this port instead.
    OtherPort(u16),
    /// No name server answers.
    NoResolver {
        searched: bool,
    },
    /// This machine has no way to the host's network.
    NoRoute {
        ipv6: bool,
    },
    /// Nothing on that network has the address.
    NoMachine,
    /// A firewall answered that the host cannot be reached.
    Rejected,
    /// A rule on this machine, or an IPv6 firewall, prohibits the call.
    Forbidden,
    /// Nothing listens on the port.
    Refused,
    /// The same, and the address is this machine's own.
    RefusedHere,
    Unreachable(String),
    /// The call was never answered.
    TimedOut,
    /// The call was answered, but the Hello was not.
    Silent,
    HungUp,
    NotAServer,
    /// The host answered, and said no.
    Denied(ByeReason),
    /// The host wants a password, and none was given.
    NoPassword,
}

/// How the protocol was broken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Violation {
    Malformed(FrameError),
    Illegal(IllegalAction),
    /// A part of a handshake, or a message that this match has no use for.
    Unexpected,
    /// The other end holds that it was this one.
    Ours,
}

/// Why a match could not start or go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    Connect(ConnectError),
    Lost(String),
    Protocol(Violation),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Left,
    PeerLeft,
    /// The other end has gone without a goodbye.
    PeerVanished,
    Failed(Failure),
}

impl Ending {
    /// Whether the connection broke, as against being closed by someone's decision.
    pub const fn is_abrupt(&self) -> bool {
        matches!(self, Self::PeerVanished | Self::Failed(Failure::Lost(_)))
    }

    /// What to tell the other end, if it is still there to hear.
    pub(super) const fn goodbye(&self) -> Option<ByeReason> {
        match self {
            Self::Left => Some(ByeReason::Leaving),
            Self::Failed(Failure::Protocol(Violation::Ours)) => None,
            Self::Failed(Failure::Protocol(_)) => Some(ByeReason::Violation),
            Self::PeerLeft | Self::PeerVanished | Self::Failed(_) => None,
        }
    }
}

impl From<ConnectError> for Ending {
    fn from(error: ConnectError) -> Self {
        Self::Failed(Failure::Connect(error))
    }
}

impl From<Violation> for Ending {
    fn from(violation: Violation) -> Self {
        Self::Failed(Failure::Protocol(violation))
    }
}
