//! The two programs: their options are read, the parts wired together, and the end reported.

mod hosting;
mod identity;
#[cfg(test)]
mod manual;
mod options;
mod seat;
#[cfg(feature = "gui")]
mod windowed;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;
use std::{fmt, thread};

use clap::ValueEnum;
use mio::Registry;
use mio::net::UnixStream;

use crate::board::Shape;
use crate::computer::{Bot, Level, Strength, Thinker};
use crate::dialer::Dialer;
use crate::door::Door;
use crate::link::Link;
use crate::proto::{Password, Seat};
use crate::reactor::{self, Reactor};
use crate::readiness::DOOR;
use crate::session::Session;
use crate::wording::Occasion;
use options::{First, GuestOptions, HostOptions, USUAL_THINK};
use seat::Start;

/// Runs `ttts` with this process's arguments: hosts a game, or plays the computer.
///
/// It takes over the standard streams and the signals, so call it once, from `main`.
#[must_use]
pub fn host() -> ExitCode {
    run("ttts", || run_host(&options::parse()))
}

/// Runs `tttc` with this process's arguments: joins a game.
///
/// It takes over the standard streams and the signals, so call it once, from `main`.
#[must_use]
pub fn join() -> ExitCode {
    run("tttc", || run_guest(&options::parse()))
}

/// Why a program stops with a message.
enum Error {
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

fn run(program: &str, body: impl FnOnce() -> Result<(), Error>) -> ExitCode {
    start_logging();
    let (message, code) = match body() {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Error::Failed(message)) => (message, 1),
        Err(Error::Usage(message)) => (message, 2),
    };
    // `eprintln!` would panic if stderr were closed.
    let _ = writeln!(io::stderr(), "{program}: {message}");
    ExitCode::from(code)
}

/// Without `RUST_LOG` nothing is logged, not even the errors of other crates.
fn start_logging() {
    let start = Instant::now();
    let mut logger = env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("off"));
    logger.format(move |out, record| {
        let millis = start.elapsed().as_millis();
        let (level, target) = (record.level(), record.target());
        writeln!(out, "[{}.{:03} {level} {target}] {}", millis / 1000, millis % 1000, record.args())
    });
    // This fails only if the caller has a logger of its own, which serves as well.
    let _ = logger.try_init();
}

fn run_host(options: &HostOptions) -> Result<(), Error> {
    let board = options.first_board().map_err(Error::Usage)?;
    seat::play(&options.seat, |seating| {
        let x = match options.first {
            First::Me => Seat::Host,
            First::Coin if fastrand::Rng::with_seed(seating.strength.seed).bool() => Seat::Host,
            First::Coin | First::You => Seat::Guest,
        };
        let (door, invitation): (Box<dyn Door>, _) = if options.solo {
            (Box::new(Some(seat_the_computer(seating.strength, seating.poll.registry())?)), None)
        } else {
            let (lobby, invitation) =
                hosting::open(options.bind, options.port.unwrap_or(0), seating)?;
            (Box::new(lobby), Some(invitation))
        };
        let occasion = Occasion {
            first_shape: board.shape(),
            solo: options.solo,
            kept_options: kept_options(options),
            host: String::new(),
            invitation,
        };
        Ok(Start { session: Session::host(seating.name.clone(), x, board), door, occasion })
    })
}

fn run_guest(options: &GuestOptions) -> Result<(), Error> {
    let (machine, port) = match (&options.target.machine, &options.machine) {
        (Some(one), Some(other)) if one != other => {
            return Err(Error::Usage(format!("two machines are named: {one} and {other}")));
        }
        (one, other) => (one.as_deref().or(other.as_deref()), options.target.port),
    };
    seat::play(&options.seat, |seating| {
        let occasion = Occasion {
            first_shape: Shape::CLASSIC,
            solo: false,
            kept_options: flag(options.seat.gui, "--gui"),
            host: format!("{}, port {port}", machine.unwrap_or("this machine")),
            invitation: None,
        };
        let door = Box::new(Dialer::new(machine, port, &seating.waker)?);
        let session =
            Session::guest(seating.name.clone(), seating.password.clone(), Instant::now());
        Ok(Start { session, door, occasion })
    })
}

/// Starts a second reactor, with the computer as its guest, and gives the link to it.
/// Solo play is therefore the real protocol, and has no rules of its own.
fn seat_the_computer(strength: Strength, registry: &Registry) -> io::Result<Link> {
    let (near, far) = UnixStream::pair()?;
    let (poll, waker) = reactor::new_poll()?;
    let door = Box::new(Some(Link::new(far, poll.registry(), DOOR)?));
    let session = Session::guest("Computer".into(), Password::default(), Instant::now());
    let bot = Box::new(Bot { thinker: Thinker::new(strength, waker), games: None });
    let reactor = Reactor::new(poll, session, bot, door, None);
    thread::Builder::new().spawn(move || reactor.run().map(drop))?;
    Link::new(near, registry, DOOR)
}

/// The options that a game is continued with. The password is never among them.
fn kept_options(HostOptions { bind, solo, seat, .. }: &HostOptions) -> String {
    let level = seat.level.to_possible_value().unwrap_or_default();
    [
        bind.map(|address| format!(" --bind {address}")).unwrap_or_default(),
        flag(*solo, "--solo"),
        flag(*solo && seat.level != Level::Medium, format_args!("--level {}", level.get_name())),
        flag(*solo && seat.think != USUAL_THINK, format_args!("--think {}", seat.think)),
        flag(seat.gui, "--gui"),
    ]
    .concat()
}

fn flag(wanted: bool, option: impl fmt::Display) -> String {
    if wanted { format!(" {option}") } else { String::new() }
}
