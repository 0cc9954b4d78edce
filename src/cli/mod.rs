//! The two programs: their options become a [`Config`], and that a match.

mod browser;
mod choosing;
mod error;
mod finding;
mod hosting;
mod identity;
#[cfg(feature = "gui")]
mod launcher;
mod opening;
mod options;
mod palette;
mod password;
mod resolve;
mod resume;
mod saved;
#[cfg(test)]
mod tests;
mod textual;
mod usage;
mod values;
#[cfg(feature = "gui")]
mod windowed;
mod wiring;

use std::process::ExitCode;
use std::sync::Arc;

use signal_hook::consts::SIGXFSZ;

use crate::console::logger;
use crate::ui::config::{Config, Interface, Role};
use error::{Error, warn};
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
    // By default a write past `ulimit -f` kills the process. With a handler it fails, as on a full
    // disk, and play goes on. Only a signal that cannot be caught is refused here.
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
    let result = body();
    log::logger().flush();
    let Err(error) = result else { return ExitCode::SUCCESS };
    warn(format_args!("{program}: {error}"));
    ExitCode::from(error.exit_code())
}

fn run_host() -> Result<(), Error> {
    let options = usage::parse::<HostOptions, GuestOptions>()?;
    if options.saved {
        return saved::list();
    }
    if let Some(id) = options.forget {
        return saved::forget(id);
    }
    play(options.config()?)
}

fn run_guest() -> Result<(), Error> {
    let options = usage::parse::<GuestOptions, HostOptions>()?;
    let target = options.target()?;
    let config = options.seat.config(Role::Join(target.clone()))?;
    if options.find {
        return finding::print_games(&target, config.lan);
    }
    // A window has its start screen to choose on.
    match config.interface {
        Interface::Window => play(config),
        Interface::Terminal | Interface::Bot { .. } => choosing::join(&target, &config),
    }
}

fn play(config: Config) -> Result<(), Error> {
    match config.interface {
        Interface::Terminal | Interface::Bot { .. } => textual::play(&config),
        #[cfg(feature = "gui")]
        Interface::Window => windowed::play(config),
        #[cfg(not(feature = "gui"))]
        Interface::Window => Err(Error::usage(
            "this build has no window. For --gui, build or install with: --features gui",
        )),
    }
}
