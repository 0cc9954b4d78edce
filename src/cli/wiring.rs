//! Puts the parts of a match together from a [`Config`], and runs it with any front end.

use std::sync::Arc;
use std::time::Instant;

use mio::{Poll, Waker};

use super::error::Error;
use super::{browser, hosting};
use crate::computer::{Bot, BotHandle, EngineError, Strength, Watched, check_engine_board};
use crate::console::{Console, Mode};
use crate::game::{Game, History, Opponent, Seat};
use crate::net::target::Target;
use crate::net::{Announcer, Dialer, Endpoint, LocalGuest, Page};
use crate::player::Frontend;
use crate::proto::SeatToken;
use crate::reactor::Reactor;
use crate::session::{Ending, Failure, Session, Stay, choose_x};
use crate::sys;
use crate::ui::config::{Config, Hosting, Interface, Opening, Role};
use crate::ui::controller::{Controller, Setup, ThreadedCoach};
use crate::ui::wording::{self, Invitation};

/// The poll, and the sources that are on it before there is a match.
pub struct Io {
    pub poll: Poll,
    pub waker: Arc<Waker>,
    pub console: Console,
}

impl Io {
    pub fn open(mode: Mode) -> Result<Self, Error> {
        let (poll, waker) = sys::new_poll()?;
        let console = Console::open(mode, poll.registry())?;
        Ok(Self { poll, waker, console })
    }
}

/// A match that lacks only its front end.
pub struct Match {
    session: Session,
    endpoint: Option<Box<dyn Endpoint>>,
    setup: Setup,
    computer: Computer,
    pub invitation: Option<Invitation>,
}

/// The computer's part in a match, which may be none.
struct Computer {
    handle: BotHandle,
    /// With `--bot`, the player of this end's seat.
    own_seat: Option<Bot>,
}

impl Computer {
    fn start(config: &Config, io: &Io) -> Result<Self, EngineError> {
        // A guest learns the board only from its host.
        if config.engine.is_some() && !matches!(config.role, Role::Join(_)) {
            check_engine_board(config.opening.start.shape())?;
        }
        let handle = BotHandle::new(config.strength(), config.engine.clone());
        let own_seat = match config.interface {
            Interface::Bot { games } => Some(Bot::start(&handle, games, &io.waker)?),
            _ => None,
        };
        Ok(Self { handle, own_seat })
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

/// Opens the port, places the call or seats the computer.
pub fn prepare(config: &Config, io: &mut Io) -> Result<Match, Error> {
    let computer = Computer::start(config, io)?;
    match &config.role {
        Role::Host(options) => host(config, options, computer, io),
        Role::Join(target) => join(config, target, computer, io),
        Role::Solo => solo(config, computer, io),
        Role::Local { names } => {
            let second = names.as_ref().map_or("Player 2", |[_, second]| second);
            one_keyboard(config, second, computer)
        }
    }
}

fn host(
    config: &Config,
    options: &Hosting,
    computer: Computer,
    io: &mut Io,
) -> Result<Match, Error> {
    let mut coin = coin(config);
    let game = first_game(&config.opening, Opponent::Remote, &mut coin)?;
    let page = options.web.then(|| Page { url: options.url.clone(), code: None });
    let (listener, invitation) =
        hosting::open(config, options, page, &mut io.console, io.poll.registry())?;
    let endpoint: Box<dyn Endpoint> = if options.web {
        let lines = browser::below_link(&invitation);
        io.console.print(&lines, io.poll.registry())?;
        Box::new(browser::open(listener, config, &io.waker))
    } else {
        Box::new(listener)
    };
    let shape = config.opening.start.shape();
    let (endpoint, _changes) =
        Announcer::new(endpoint, invitation.clone(), config.name.as_deref(), shape);
    let new_token = || sys::random().ok().map(SeatToken);
    let stay = options.stay.then_some(Stay { x: config.opening.x, coin, new_token });
    Ok(Match {
        session: Session::host(config.my_name(), config.password.clone(), game, stay),
        endpoint: Some(Box::new(endpoint)),
        setup: setup(config, Opponent::Remote),
        computer,
        invitation: Some((&invitation).into()),
    })
}

fn join(config: &Config, target: &Target, computer: Computer, io: &Io) -> Result<Match, Error> {
    let Target { machine, port: Some(port) } = target else {
        return Err(Error::usage("give the game's port, as in: tttc MACHINE PORT"));
    };
    let place = machine.as_ref().map_or("this machine".into(), ToString::to_string);
    Ok(Match {
        session: Session::guest(config.my_name(), config.password.clone(), Instant::now()),
        endpoint: Some(Box::new(Dialer::new(machine.as_ref(), *port, config.lan, &io.waker)?)),
        setup: Setup { host: format!("{place}, port {port}"), ..setup(config, Opponent::Remote) },
        computer,
        invitation: None,
    })
}

fn solo(config: &Config, computer: Computer, io: &Io) -> Result<Match, Error> {
    let game = first_game(&config.opening, Opponent::Computer, &mut coin(config))?;
    let bot = Bot::start(&computer.handle, None, &io.waker)?;
    let password = config.password.clone();
    let guest =
        Session::guest_at(Opponent::Computer, "Computer".into(), password.clone(), Instant::now());
    Ok(Match {
        session: Session::host(config.my_name(), password, game, None),
        endpoint: Some(Box::new(LocalGuest::new(bot, guest))),
        setup: setup(config, Opponent::Computer),
        computer,
        invitation: None,
    })
}

fn one_keyboard(config: &Config, second_name: &str, computer: Computer) -> Result<Match, Error> {
    let game = first_game(&config.opening, Opponent::Local, &mut coin(config))?;
    Ok(Match {
        session: Session::one_keyboard([config.my_name(), second_name.into()], game),
        endpoint: None,
        setup: setup(config, Opponent::Local),
        computer,
        invitation: None,
    })
}

fn coin(config: &Config) -> fastrand::Rng {
    fastrand::Rng::with_seed(config.seed)
}

fn first_game(
    opening: &Opening,
    opponent: Opponent,
    coin: &mut fastrand::Rng,
) -> Result<Game, Error> {
    let Opening { start, moves, score, x } = opening.clone();
    let history = History { moves, score, ..History::new(choose_x(x, coin), start) };
    Game::restore(opponent, Seat::Host, history).map_err(|why| Error::usage(why.to_string()))
}

fn setup(config: &Config, opponent: Opponent) -> Setup {
    Setup {
        my_name: config.my_name(),
        opponent,
        first_shape: config.opening.start.shape(),
        host: String::new(),
        kept_arguments: Vec::new(),
    }
}

impl Match {
    pub fn controller(&self, strength: Strength, io: &Io) -> Controller {
        Controller::new(self.setup.clone(), Box::new(ThreadedCoach::new(strength, &io.waker)))
    }

    /// Plays it to the end, and hands the terminal back before any error is told.
    pub fn run(self, frontend: Box<dyn Frontend>, mut io: Io) -> Result<(), Error> {
        let frontend = match self.computer.own_seat {
            Some(bot) => Box::new(Watched { bot, frontend }),
            None => frontend,
        };
        let ending =
            Reactor::new(io.poll, self.session, frontend, &mut io.console, self.endpoint).run()?;
        let closed = io.console.close();
        closed.map_err(Error::Stdout)?;
        if let Some(failure) = self.computer.handle.take_failure() {
            return Err(failure.into());
        }
        match ending {
            Ending::Left | Ending::PeerLeft | Ending::PeerVanished => Ok(()),
            Ending::Failed(failure) => {
                let words = wording::failure(&failure, &self.setup.host);
                Err(match failure {
                    Failure::Connect(cause) => Error::Connect { cause, words },
                    _ => Error::failed(words),
                })
            }
        }
    }
}
