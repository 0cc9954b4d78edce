//! Puts the parts of a match together from a [`Config`], and runs it with any front end.

use std::sync::Arc;
use std::time::Instant;

use mio::{Poll, Waker};

use super::config::{Against, Config, Guest, Host};
use super::error::Error;
use super::{browser, hosting};
use crate::board::Shape;
use crate::computer::{Bot, Strength, Thinker};
use crate::console::{Console, Mode};
use crate::game::{Game, History, Opponent, Seat};
use crate::net::target::Target;
use crate::net::{Dialer, Endpoint, LocalGuest};
use crate::player::Frontend;
use crate::proto::SeatToken;
use crate::reactor::Reactor;
use crate::session::{Ending, Session, Stay, choose_x};
use crate::sys;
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
    pub invitation: Option<Invitation>,
}

/// Where hosting and joining differ.
pub trait Role: Clone {
    fn prepare(config: &Config<Self>, io: &mut Io) -> Result<Match, Error>;
}

impl Role for Host {
    fn prepare(config: &Config<Self>, io: &mut Io) -> Result<Match, Error> {
        let Self { against, start, moves, score, x } = config.role.clone();
        let (name, password) = (config.name.clone(), config.password.clone());
        let setup =
            |opponent: Opponent| Setup { opponent, first_shape: start.shape(), ..config.setup() };
        let mut coin = fastrand::Rng::with_seed(config.strength.seed);
        let history =
            History { moves, score, ..History::new(choose_x(x, &mut coin), start.clone()) };
        let game = |opponent: Opponent| {
            Game::restore(opponent, Seat::Host, history)
                .map_err(|why| Error::Usage(why.to_string()))
        };
        Ok(match against {
            Against::Network { bind, port, stay, web } => {
                let (listener, mut invitation) = hosting::open(
                    bind.as_ref(),
                    port,
                    config,
                    &mut io.console,
                    io.poll.registry(),
                )?;
                let port = listener.port()?;
                let endpoint: Box<dyn Endpoint> = if web {
                    invitation.link = Some(browser::link(bind.as_ref(), port));
                    let lines = browser::lines(&invitation, port, config.plain);
                    io.console.print(&lines, io.poll.registry())?;
                    Box::new(browser::open(listener, config, &io.waker))
                } else {
                    Box::new(listener)
                };
                let stay = stay.then_some(Stay {
                    x,
                    coin,
                    new_token: || sys::random().ok().map(SeatToken),
                });
                Match {
                    session: Session::host(name, password, game(Opponent::Remote)?, stay),
                    endpoint: Some(hosting::advertise(endpoint, bind, port, config)),
                    setup: setup(Opponent::Remote),
                    invitation: Some(invitation),
                }
            }
            Against::Computer => {
                let bot = Bot::new(Thinker::new(config.strength, Arc::clone(&io.waker)), None);
                let guest = Session::guest_at(
                    Opponent::Computer,
                    "Computer".into(),
                    password.clone(),
                    Instant::now(),
                );
                Match {
                    session: Session::host(name, password, game(Opponent::Computer)?, None),
                    endpoint: Some(Box::new(LocalGuest::new(bot, guest))),
                    setup: setup(Opponent::Computer),
                    invitation: None,
                }
            }
            Against::Local { name: second } => Match {
                session: Session::one_keyboard([name, second], game(Opponent::Local)?),
                endpoint: None,
                setup: setup(Opponent::Local),
                invitation: None,
            },
        })
    }
}

impl Role for Guest {
    fn prepare(config: &Config<Self>, io: &mut Io) -> Result<Match, Error> {
        let Target { machine, port: Some(port) } = &config.role.target else {
            return Err(Error::Usage("give the game's port, as in: tttc MACHINE PORT".into()));
        };
        let place = machine.as_ref().map_or("this machine".into(), ToString::to_string);
        let host = format!("{place}, port {port}");
        Ok(Match {
            session: Session::guest(config.name.clone(), config.password.clone(), Instant::now()),
            endpoint: Some(Box::new(Dialer::new(machine.as_ref(), *port, config.lan, &io.waker)?)),
            setup: Setup { host, ..config.setup() },
            invitation: None,
        })
    }
}

impl<R> Config<R> {
    fn setup(&self) -> Setup {
        Setup {
            my_name: self.name.clone(),
            opponent: Opponent::Remote,
            first_shape: Shape::CLASSIC,
            host: String::new(),
            kept_arguments: self.kept_arguments.clone(),
        }
    }
}

impl Match {
    pub fn controller(&self, strength: Strength, io: &Io) -> Controller {
        Controller::new(self.setup.clone(), Box::new(ThreadedCoach::new(strength, &io.waker)))
    }

    /// Plays it to the end, and hands the terminal back before any error is told.
    pub fn run(self, frontend: Box<dyn Frontend>, mut io: Io) -> Result<(), Error> {
        let ending =
            Reactor::new(io.poll, self.session, frontend, &mut io.console, self.endpoint).run()?;
        let closed = io.console.close();
        closed.map_err(|error| Error::Failed(format!("cannot write to stdout: {error}")))?;
        match ending {
            Ending::Left | Ending::PeerLeft | Ending::PeerVanished => Ok(()),
            Ending::Failed(failure) => {
                Err(Error::Failed(wording::failure(&failure, &self.setup.host)))
            }
        }
    }
}
