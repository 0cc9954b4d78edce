//! The two programs: their options become a [`config::Config`], and that a match.

mod config;
mod error;
mod hosting;
mod identity;
#[cfg(test)]
mod manual;
mod opening;
mod options;
mod resolve;
mod textual;
#[cfg(feature = "gui")]
mod windowed;
mod wiring;

use std::io::{self, Write};
use std::process::ExitCode;

use crate::console::logger;
use config::{Config, Interface};
use error::Error;
use options::{GuestOptions, HostOptions};

/// Runs `ttts` with this process's arguments: hosts a game, or plays the computer.
///
/// It takes over the standard streams and the signals, so call it once, from `main`.
#[must_use]
pub fn host() -> ExitCode {
    run("ttts", options::parse::<HostOptions>().config())
}

/// Runs `tttc` with this process's arguments: joins a game.
///
/// It takes over the standard streams and the signals, so call it once, from `main`.
#[must_use]
pub fn join() -> ExitCode {
    run("tttc", options::parse::<GuestOptions>().config())
}

fn run<R: wiring::Role>(program: &str, config: Result<Config<R>, String>) -> ExitCode {
    logger::start();
    let result = config.map_err(Error::Usage).and_then(|config| play(&config));
    log::logger().flush();
    let (message, code) = match result {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Error::Failed(message)) => (message, 1),
        Err(Error::Usage(message)) => (message, 2),
    };
    // `eprintln!` would panic if stderr were closed.
    let _ = writeln!(io::stderr(), "{program}: {message}");
    ExitCode::from(code)
}

fn play<R: wiring::Role>(config: &Config<R>) -> Result<(), Error> {
    match config.interface {
        Interface::Transcript | Interface::Bot { .. } => textual::play(config),
        #[cfg(feature = "gui")]
        Interface::Window => windowed::play(config),
        #[cfg(not(feature = "gui"))]
        Interface::Window => Err(Error::Usage(
            "this build has no window. For --gui, build or install with: --features gui".into(),
        )),
    }
}
