//! The two programs: their options become a [`config::Config`], and that a match.

mod browser;
mod config;
mod error;
mod finding;
mod hosting;
mod identity;
#[cfg(feature = "gui")]
mod launcher;
#[cfg(test)]
mod manual;
mod opening;
mod options;
mod palette;
#[cfg(feature = "gui")]
mod planning;
mod resolve;
mod textual;
mod usage;
#[cfg(feature = "gui")]
mod windowed;
mod wiring;

use std::io::{self, Write};
use std::process::ExitCode;

use crate::console::logger;
use config::Interface;
use error::Error;
use options::{GuestOptions, HostOptions};

/// Runs `ttts` with this process's arguments: hosts a game, or plays the computer.
///
/// It takes over the standard streams and the signals, so call it once, from `main`.
#[must_use]
pub fn host() -> ExitCode {
    run("ttts", run_host)
}

/// Runs `tttc` with this process's arguments: joins a game.
///
/// It takes over the standard streams and the signals, so call it once, from `main`.
#[must_use]
pub fn join() -> ExitCode {
    run("tttc", run_guest)
}

fn run(program: &str, body: fn() -> Result<(), Error>) -> ExitCode {
    logger::start();
    let result = body();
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

fn run_host() -> Result<(), Error> {
    let options: HostOptions = usage::parse().map_err(Error::Usage)?;
    let notes = options.notes();
    let config = options.config().map_err(Error::Usage)?;
    let _ = io::stdout().write_all(notes.as_bytes());
    match config.interface {
        Interface::Window => windowed::play(config),
        _ => textual::play(&config),
    }
}

fn run_guest() -> Result<(), Error> {
    let options: GuestOptions = usage::parse().map_err(Error::Usage)?;
    let (notes, find) = (options.notes(), options.find);
    let mut config = options.config().map_err(Error::Usage)?;
    if find {
        return finding::print_games(&config.role.target, config.lan);
    }
    // A window has its start screen to choose on.
    let must_choose = config.role.target.port.is_none() && config.interface != Interface::Window;
    if must_choose && !finding::choose_game(&mut config)? {
        return Ok(());
    }
    let _ = io::stdout().write_all(notes.as_bytes());
    match config.interface {
        Interface::Window => windowed::play(config),
        _ => textual::play(&config),
    }
}

#[cfg(not(feature = "gui"))]
mod windowed {
    use super::{Error, config::Config};

    pub fn play<R>(_: Config<R>) -> Result<(), Error> {
        let cure = "For --gui, build or install with: --features gui";
        Err(Error::Usage(format!("this build has no window. {cure}")))
    }
}
