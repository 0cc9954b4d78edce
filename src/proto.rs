//! The wire protocol. `docs/protocol.md` is the specification.
//!
//! ```text
//! bytes ⇄ frame (a length, then a body) ⇄ handshake, then the cipher ⇄ codec ⇄ Message
//! ```
//!
//! A [`Channel`] is that whole stack for one connection, with no I/O. It checks only that a message
//! is authentic and well formed. Whether it may be sent now is for the session and the game to say.

mod channel;
mod codec;
mod frame;
mod handshake;
mod keys;
#[cfg(test)]
pub mod tests;

pub use channel::{Channel, Received};
#[cfg(any(test, fuzzing))]
pub use codec::{decode, encode};
pub use handshake::Credentials;
pub use keys::{Identity, Password, PublicKey, Ticket, random};

use crate::game::Action;
use crate::record::{MatchId, Record};

pub const VERSION: u8 = 3;

/// The most characters in a name.
pub const MAX_NAME: usize = 32;
/// The most characters in a password.
pub const MAX_PASSWORD: usize = 64;
/// The most characters in a chat message.
pub const MAX_CHAT: usize = 240;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Hello(Hello),
    /// Seats a guest, and tells it the whole match.
    Welcome(Welcome),
    /// Seats a guest that still knows the match, and tells it how much the host has received.
    Resumed(Counts),
    Action(Action),
    Chat(String),
    /// How many chat messages have been received.
    Receipt(u32),
    Bye(ByeReason),
}

/// What a player tells the other end about itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub name: String,
    pub is_bot: bool,
}

/// The guest's first message on each connection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hello {
    pub profile: Profile,
    pub ticket: Ticket,
    /// How many Welcomes this run of the guest has received, which tells the host if one was lost.
    pub welcomes: u32,
    pub received: Counts,
    /// The player chose no name this time, so one that it had in the match stands.
    pub keeps_name: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Welcome {
    pub profile: Profile,
    /// The host waits for another guest when this one goes.
    pub stays: bool,
    /// The match was under way before this Welcome.
    pub returning: bool,
    pub id: MatchId,
    pub record: Record,
}

/// How many messages of each kind have gone one way since the last Welcome. They wrap around.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counts {
    pub actions: u32,
    pub chats: u32,
}

/// Why an end is closing the connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByeReason {
    /// The player chose to leave.
    Quit,
    /// A signal or a closed terminal ended the program.
    Interrupted,
    /// The host's answer to a Hello when the seat is taken, or held for another key.
    Busy,
    Violation,
}

/// Why a host ends a handshake. It is sent in clear, so anyone on the path can forge it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    WrongPassword,
    TooManyGuesses,
    Version,
}

/// Why a [`Channel`] can read no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProtocolError {
    Malformed(FrameError),
    /// At a guest, the host has refused it. At a host, the caller is being refused.
    Refused(Rejection),
    /// The host has a password, and this guest has none.
    PasswordNeeded,
    /// This guest has a password, and the host has none.
    HostHasNoPassword,
}

/// Why the bytes from the other end are not this protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FrameError {
    #[error("a frame of {0} bytes")]
    Length(usize),
    #[error("bytes that were altered on the way, or not sealed with this connection's key")]
    Forged,
    #[error("a message of unknown type {0:#04x}")]
    UnknownType(u8),
    #[error("a message with fields missing")]
    Truncated,
    #[error("a message with a bad {0}")]
    Field(&'static str),
}

impl From<FrameError> for ProtocolError {
    fn from(error: FrameError) -> Self {
        Self::Malformed(error)
    }
}
