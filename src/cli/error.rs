//! Why a program stops with a message.

use std::io;

pub enum Error {
    /// Exit code 2.
    Usage(String),
    /// Exit code 1.
    Failed(String),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Failed(format!("cannot go on: {error}"))
    }
}
