//! Keys and secrets. A secret is never logged, and comparing two takes constant time.

use std::fmt;
use std::str::FromStr;

use hex::{FromHex, FromHexError};
use snow::params::DHChoice;
use snow::resolvers::{CryptoResolver, DefaultResolver};

/// An account's or a page's X25519 key pair. A seat belongs to its public half.
#[derive(Clone)]
pub struct Identity {
    secret: [u8; 32],
}

/// As text it is 64 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PublicKey(pub(super) [u8; 32]);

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
