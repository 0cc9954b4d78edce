//! The ways in which a connection and a session end.

use crate::game::IllegalAction;
use crate::proto::{ByeReason, FrameError, ProtocolError, Rejection};

/// Why a connection has no more messages to give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkError {
    /// The stream ended: the other program closed it, or died.
    Closed,
    Lost(Outage),
    Protocol(ProtocolError),
}

/// How a connection broke.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Outage {
    /// A reset that no silence came before.
    #[error("the connection was reset")]
    Reset,
    #[error("the other machine stopped answering")]
    Silence,
    #[error("this machine's address has changed")]
    NewAddress,
    #[error("the other end has stopped reading")]
    Unread,
    #[error("the page is closed or asleep")]
    PageAway,
    #[error("no answer in {} minutes", super::OUTAGE_TIME.as_secs() / 60)]
    TooLong,
    /// The system's own account.
    #[error("{0}")]
    Other(String),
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
    /// The address is private, and on none of this machine's networks.
    OtherNetwork,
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
    /// The handshake was altered on the way.
    Forged,
    Version,
    /// The host has a password, and none was given.
    PasswordNeeded,
    HostHasNoPassword,
    WrongPassword,
    TooManyGuesses,
    /// The seat is taken, or held for another key.
    Busy,
    /// What answers does not have the key of this match's host.
    OtherHost,
}

impl ConnectError {
    /// Whether the host's address answers, but the host is no longer there.
    pub(super) const fn is_refusal(&self) -> bool {
        matches!(
            self,
            Self::Refused
                | Self::RefusedHere
                | Self::HungUp
                | Self::NotAServer
                | Self::Forged
                | Self::Version
                | Self::PasswordNeeded
                | Self::HostHasNoPassword
                | Self::WrongPassword
                | Self::OtherHost
        )
    }
}

impl From<LinkError> for ConnectError {
    fn from(error: LinkError) -> Self {
        match error {
            LinkError::Closed | LinkError::Lost(Outage::Reset) => Self::HungUp,
            LinkError::Lost(why) => Self::Unreachable(why.to_string()),
            LinkError::Protocol(error) => match error {
                ProtocolError::Malformed(FrameError::Forged) => Self::Forged,
                ProtocolError::Malformed(_) => Self::NotAServer,
                ProtocolError::Refused(Rejection::WrongPassword) => Self::WrongPassword,
                ProtocolError::Refused(Rejection::TooManyGuesses) => Self::TooManyGuesses,
                ProtocolError::Refused(Rejection::Version) => Self::Version,
                ProtocolError::PasswordNeeded => Self::PasswordNeeded,
                ProtocolError::HostHasNoPassword => Self::HostHasNoPassword,
            },
        }
    }
}

/// How the protocol was broken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Violation {
    Malformed(FrameError),
    Illegal(IllegalAction),
    /// A message that belongs to the start of a connection.
    Unexpected,
    /// The other end holds that it was this one.
    Ours,
}

impl From<ProtocolError> for Violation {
    fn from(error: ProtocolError) -> Self {
        match error {
            ProtocolError::Malformed(error) => Self::Malformed(error),
            _ => Self::Unexpected,
        }
    }
}

/// Why a match could not start or go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    Connect(ConnectError),
    Lost(Outage),
    Protocol(Violation),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// This end's player chose to leave.
    Left,
    /// This end's program had to end.
    Interrupted,
    /// The other player chose to leave.
    PeerLeft,
    /// The other program has ended without its player choosing to leave.
    PeerVanished,
    Failed(Failure),
}

impl Ending {
    /// Whether the other end has gone without deciding to.
    pub const fn is_abrupt(&self) -> bool {
        matches!(self, Self::PeerVanished | Self::Failed(Failure::Lost(_)))
    }

    /// What to tell the other end, if it is still there to hear.
    pub(super) const fn goodbye(&self) -> Option<ByeReason> {
        match self {
            Self::Left => Some(ByeReason::Quit),
            Self::Interrupted => Some(ByeReason::Interrupted),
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

impl From<Outage> for Ending {
    fn from(outage: Outage) -> Self {
        Self::Failed(Failure::Lost(outage))
    }
}

impl From<Violation> for Ending {
    fn from(violation: Violation) -> Self {
        Self::Failed(Failure::Protocol(violation))
    }
}
