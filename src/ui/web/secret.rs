//! What a page shows with each request, to prove that a seat is its own.

use std::str::FromStr;

use hex::{FromHex, FromHexError};
use subtle::ConstantTimeEq;

use crate::proto::{Identity, PublicKey};

/// A page makes its own secret, and keeps it. The host has it only in memory, and saves only the
/// key. It cannot be printed, and comparing two takes constant time.
#[derive(Clone, Copy, Eq)]
pub struct Secret([u8; 32]);

impl Secret {
    pub fn key(self) -> PublicKey {
        Identity::from_secret(self.0).key()
    }
}

impl PartialEq for Secret {
    fn eq(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}

impl FromStr for Secret {
    type Err = FromHexError;

    fn from_str(text: &str) -> Result<Self, FromHexError> {
        FromHex::from_hex(text).map(Self)
    }
}
