//! The messages of the wire protocol, and their frames. `docs/protocol.md` is the specification.
//!
//! Decoding checks only that a message is well formed. Whether it may be sent now is for the
//! session and the game to say.

mod codec;
mod keys;
mod secret;
#[cfg(test)]
mod tests;

pub use codec::{Decoder, FrameError, MAX_FRAME, encode};
pub use keys::{Identity, PublicKey, random};
pub use secret::{Password, SeatToken};

use crate::board::{Board, Square};
use crate::game::{Action, Seat};

/// This program speaks every version of the protocol from 1 to this.
pub const VERSION: u8 = 2;

/// The most characters in a name.
pub const MAX_NAME: usize = 32;
/// The most characters in a password.
pub const MAX_PASSWORD: usize = 64;
/// The most characters in a chat message.
pub const MAX_CHAT: usize = 240;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Hello(Hello),
    /// From version 2 on, a Record follows.
    Welcome {
        version: u8,
        name: String,
        x: Seat,
        board: Board,
    },
    Record(Record),
    /// The host's answer to a [`Resume`]: how much it has received.
    Resumed(Counts),
    Action(Action),
    Bye(ByeReason),
    Chat(String),
    /// How many chat messages have been received. Sent only in a match that can be resumed.
    Heard(u32),
}

/// The guest's first message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hello {
    pub lowest_version: u8,
    pub highest_version: u8,
    pub name: String,
    pub password: Password,
    pub resume: Option<Resume>,
}

/// A guest's claim to the seat that it had, and how much it has received.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resume {
    pub token: SeatToken,
    pub received: Counts,
}

/// How many messages of each kind have gone one way since the Record. They wrap around.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counts {
    pub actions: u32,
    pub chats: u32,
}

/// What a new guest must know of the match, beyond Welcome's starting position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// There if the host stays.
    pub token: Option<SeatToken>,
    /// The guest is getting back a match that it had left.
    pub returning: bool,
    /// The side to move after `moves` has conceded.
    pub conceded: bool,
    /// The host's wins, the guest's, and the ties.
    pub score: [u32; 3],
    pub moves: Vec<Square>,
}

/// Why an end is closing the connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByeReason {
    Leaving,
    Busy,
    WrongPassword,
    TooManyGuesses,
    Version,
    Violation,
    /// A reason from a later version.
    Unknown(u8),
}
