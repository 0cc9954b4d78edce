//! Why a program stops with a message. Each part words its own errors; this adds the exit code.

use std::io;

type Cause = Box<dyn std::error::Error + Send + Sync>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The command line asks for something impossible.
    #[error(transparent)]
    Usage(Cause),
    /// The game could not start or go on.
    #[error(transparent)]
    Failed(Cause),
    #[error("cannot write to stdout: {0}")]
    Stdout(io::Error),
    #[error("cannot go on: {0}")]
    Io(#[from] io::Error),
}

impl Error {
    pub fn usage(cause: impl Into<Cause>) -> Self {
        Self::Usage(cause.into())
    }

    pub fn failed(cause: impl Into<Cause>) -> Self {
        Self::Failed(cause.into())
    }

    pub const fn exit_code(&self) -> u8 {
        match self {
            Self::Usage(_) => 2,
            Self::Failed(_) | Self::Stdout(_) | Self::Io(_) => 1,
        }
    }
}
