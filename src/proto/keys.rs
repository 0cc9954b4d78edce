//! Keys and secrets. A secret is never logged, and comparing two takes constant time.

use std::fmt;
use std::str::FromStr;

use hex::{FromHex, FromHexError};
use snow::params::DHChoice;
use snow::resolvers::{CryptoResolver, DefaultResolver};
use subtle::ConstantTimeEq;

/// An account's or a page's X25519 key pair. A seat belongs to its public half.
#[derive(Clone)]
pub struct Identity {
    secret: [u8; 32],
}

/// As text it is 64 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PublicKey(pub(super) [u8; 32]);

/// Empty means none. It is never sent or compared: the handshake derives a key from it.
#[derive(Clone, Default)]
#[cfg_attr(test, derive(PartialEq))]
pub struct Password(pub(super) Vec<u8>);

/// A secret of one run of a guest. It tells that run from another program with the same identity.
#[derive(Clone, Copy, Eq)]
pub struct Ticket(pub [u8; 16]);

/// Bytes from the system's random source, fit for a secret.
pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("Linux has a random source");
    bytes
}

impl Identity {
    pub fn random() -> Self {
        Self::from_secret(random())
    }

    pub const fn from_secret(secret: [u8; 32]) -> Self {
        Self { secret }
    }

    pub const fn secret(&self) -> &[u8; 32] {
        &self.secret
    }

    pub fn key(&self) -> PublicKey {
        let mut pair = DefaultResolver.resolve_dh(&DHChoice::Curve25519).expect("it is built in");
        pair.set(&self.secret);
        PublicKey(pair.pubkey().try_into().expect("an X25519 key is 32 bytes"))
    }
}

impl fmt::Display for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..", hex::encode(&self.0[..4]))
    }
}

impl FromStr for PublicKey {
    type Err = FromHexError;

    fn from_str(text: &str) -> Result<Self, FromHexError> {
        FromHex::from_hex(text).map(Self)
    }
}

impl Password {
    pub fn new(word: &str) -> Self {
        Self(word.as_bytes().to_vec())
    }

    pub const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<hidden>")
    }
}

impl PartialEq for Ticket {
    fn eq(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}

impl fmt::Debug for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<hidden>")
    }
}
