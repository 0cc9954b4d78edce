//! Why a program stops with a message. Each part words its own errors; this adds the exit code.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use crate::computer::EngineError;
use crate::session::{ConnectError, Failure};
use crate::store::StoreError;
use crate::ui::wording;

type Cause = Box<dyn std::error::Error + Send + Sync>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The command line asks for something impossible.
    #[error(transparent)]
    Usage(Cause),
    /// The game could not start or go on.
    #[error(transparent)]
    Failed(Cause),
    /// The session failed. `host` is what a guest was joining.
    #[error("{}", wording::failure(failure, host))]
    Session { failure: Failure, host: String },
    #[error("give the game's port, as in: tttc MACHINE PORT")]
    NeedsPort,
    #[error("this match had a password, and needs one again: add --password WORD")]
    NeedsPassword,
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

    /// Why a guest was not seated, if that is what went wrong.
    pub const fn connect_error(&self) -> Option<&ConnectError> {
        match self {
            Self::Session { failure: Failure::Connect(error), .. } => Some(error),
            _ => None,
        }
    }

    /// Whether all that was lacking is a password, so that a front end can ask and try again.
    pub const fn needs_password(&self) -> bool {
        matches!(self, Self::NeedsPassword)
            || matches!(self.connect_error(), Some(ConnectError::PasswordNeeded))
    }

    pub const fn exit_code(&self) -> u8 {
        match self {
            Self::Usage(_) | Self::NeedsPort | Self::NeedsPassword => 2,
            Self::Failed(_) | Self::Session { .. } | Self::Stdout(_) | Self::Io(_) => 1,
        }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Io { .. } => Self::failed(error),
            _ => Self::usage(error),
        }
    }
}

impl From<EngineError> for Error {
    fn from(error: EngineError) -> Self {
        match error {
            EngineError::Board(_) => Self::usage(error),
            _ => Self::failed(error),
        }
    }
}

/// Writes a line to stderr. `eprintln!` would panic if that were closed.
pub fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Writes to stdout, outside a match. A reader that has gone, as `head` does, is no error.
pub fn print(text: &str) -> Result<(), Error> {
    let mut stdout = io::stdout();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::Stdout(error)),
        _ => Ok(()),
    }
}
