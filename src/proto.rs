//! The messages of the wire protocol, and their frames. `docs/protocol.md` is the specification.
//!
//! Decoding checks only that a message is well formed. Whether it may be sent now is for the
//! session and the game to say.

mod codec;
#[cfg(test)]
mod tests;

use std::{fmt, hint};

pub use codec::{Decoder, FrameError, encode};

use crate::board::{Board, Shape, Square};

/// The one version of the protocol that this program speaks.
pub const VERSION: u8 = 1;

/// The most characters in a name.
pub const MAX_NAME: usize = 32;
/// The most characters in a password.
pub const MAX_PASSWORD: usize = 64;
/// The most characters in a chat message.
pub const MAX_CHAT: usize = 240;

/// One end of the connection. The wire never says "me", so a message means the same at both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    Host,
    Guest,
}

impl Seat {
    pub const fn other(self) -> Self {
        match self {
            Self::Host => Self::Guest,
            Self::Guest => Self::Host,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Hello(Hello),
    Welcome { name: String, x: Seat, board: Board },
    Action(Action),
    Bye(ByeReason),
    Chat(String),
}

/// The guest's first message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hello {
    pub lowest_version: u8,
    pub highest_version: u8,
    pub name: String,
    pub password: Password,
}

/// A message that can change the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Move(Square),
    Concede,
    Offer { step: u32, offer: Offer },
    Answer(bool),
}

/// Something that happens only if the other player agrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Offer {
    NewGame {
        shape: Shape,
        x: Seat,
    },
    Takeback,
    /// A kind from a later version. It is always declined.
    Unknown(u8),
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

/// A password that cannot be logged, and whose comparison does not betray it. Empty means none.
#[derive(Clone, Default, Eq)]
pub struct Password(Vec<u8>);

impl Password {
    pub fn new(word: &str) -> Self {
        Self(word.as_bytes().to_vec())
    }

    pub const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl PartialEq for Password {
    /// Takes the same steps wherever the two differ, and whatever their lengths.
    fn eq(&self, other: &Self) -> bool {
        let byte = |word: &Self, at: usize| word.0.get(at).copied().unwrap_or(0);
        let mut difference = self.0.len() ^ other.0.len();
        for at in 0..codec::MAX_FRAME {
            difference |= hint::black_box(usize::from(byte(self, at) ^ byte(other, at)));
        }
        difference == 0
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<hidden>")
    }
}
