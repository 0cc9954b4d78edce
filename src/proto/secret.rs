//! Secrets, which cannot be logged, and whose comparison does not betray them.

use std::{fmt, hint};

/// No secret that fits in a frame is longer.
const LONGEST: usize = 1024;

/// Empty means none.
#[derive(Clone, Default, Eq)]
pub struct Password(pub(super) Vec<u8>);

/// Random bytes that a staying host gives to its guest, which prove its right to the seat.
#[derive(Clone, Copy, Eq)]
pub struct SeatToken(pub [u8; 16]);

impl Password {
    pub fn new(word: &str) -> Self {
        Self(word.as_bytes().to_vec())
    }

    pub const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Takes the same steps wherever the two differ, and whatever their lengths.
fn same(a: &[u8], b: &[u8]) -> bool {
    let byte = |secret: &[u8], at: usize| secret.get(at).copied().unwrap_or(0);
    let mut difference = a.len() ^ b.len();
    for at in 0..LONGEST {
        difference |= hint::black_box(usize::from(byte(a, at) ^ byte(b, at)));
    }
    difference == 0
}

impl PartialEq for Password {
    fn eq(&self, other: &Self) -> bool {
        same(&self.0, &other.0)
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<hidden>")
    }
}

impl PartialEq for SeatToken {
    fn eq(&self, other: &Self) -> bool {
        same(&self.0, &other.0)
    }
}

impl fmt::Debug for SeatToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<hidden>")
    }
}
