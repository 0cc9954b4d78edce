//! Puts the parts of a match together from a [`Config`], and runs it with any front end.

use std::sync::Arc;
use std::time::Instant;

use mio::{Poll, Waker};

use super::error::Error;
use super::opening::OpeningError;
use super::resume::{self, Resumed};
use super::{browser, hosting, identity, saved};
use crate::computer::{Bot, BotHandle, Watched, check_engine_board};
use crate::console::{Console, Mode};
use crate::game::{Game, Opponent, Seat};
use crate::net::target::Target;
use crate::net::{Announcer, Dialer, Endpoint, LocalGuest, Page};
use crate::player::Frontend;
use crate::proto::Identity;
use crate::reactor::Reactor;
use crate::record::{LoadedGame, MatchId, Record};
use crate::session::{Ending, HostSetup, Profile, Session, choose_x};
use crate::store::{Saver, Store};
use crate::sys;
use crate::ui::config::{Config, Hosting, Interface, Role};
use crate::ui::controller::{Controller, Saving, Setup, ThreadedCoach};
use crate::ui::{web, wording};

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
    /// With `--bot`, the player of this end's seat.
    bot: Option<Bot>,
    computer: BotHandle,
    /// For a guest, what it is joining, such as `attic, port 4000`.
    host: String,
}

/// A session, and where the other player's link will come from.
type Connection = (Session, Option<Box<dyn Endpoint>>);

/// Takes up any saved match, and then opens the port, places the call or seats the computer. The
/// controller is for the front end that [`Match::run`] is given.
pub fn prepare(config: &Config, io: &mut Io) -> Result<(Match, Controller), Error> {
    let mut config = config.clone();
    let resumed = resume::take_up(&mut config)?;
    let computer = BotHandle::new(config.strength(), config.engine.clone());
    let mut controller = controller(&config, resumed.as_ref(), io);
    let bot = match config.interface {
        Interface::Bot { games } => Some(start_bot(&config, &computer, games, io)?),
        Interface::Terminal | Interface::Window => None,
    };

    let mut coin = fastrand::Rng::with_seed(config.seed);
    let game = first_game(&config, resumed.as_ref(), &mut coin)?;
    // Against another kind of opponent it goes on as a copy, so that the seat stays its owner's.
    let id = match &resumed {
        Some(Resumed { saved, .. }) if saved.opponent == config.opponent() => saved.id,
        _ => MatchId::random(),
    };
    let setup =
        HostSetup { id, game, held_for: None, stays: false, next_x: config.opening.x, coin };
    let (session, endpoint) = match &config.role {
        Role::Host(options) => {
            let held_for = resumed.as_ref().and_then(|Resumed { saved, .. }| {
                Some((saved.their_name.clone(), saved.their_key?))
            });
            let setup = HostSetup { held_for, stays: options.stay, ..setup };
            host(&config, options, setup, &mut controller, io)?
        }
        Role::Join(target) => join(&config, target, io)?,
        Role::Solo => {
            controller.control_bot(computer.clone());
            solo(&config, setup, start_bot(&config, &computer, None, io)?)
        }
        Role::Local { names } => {
            let second = names.as_ref().map_or("Player 2", |[_, second]| second);
            (Session::one_keyboard([config.my_name(), second.into()], id, setup.game), None)
        }
    };
    if bot.is_none() {
        let saving = start_saving(&config, resumed, &controller, io);
        controller.save_with(saving);
    }
    let host = controller.snapshot().setup.host.clone();
    Ok((Match { session, endpoint, bot, computer, host }, controller))
}

fn start_saving(
    config: &Config,
    resumed: Option<Resumed>,
    controller: &Controller,
    io: &Io,
) -> Saving {
    let seat = if matches!(config.role, Role::Join(_)) { Seat::Guest } else { Seat::Host };
    let options = resume::saved_options(config, controller.snapshot().invitation.as_ref());
    let own_key = (config.opponent() == Opponent::Remote).then(|| identity::key().key());
    let (id, lock) = resumed.map(|resumed| (resumed.saved.id, resumed.lock)).unzip();
    let saver = Saver::start(Store::locate().ok(), seat, lock, &io.waker);
    Saving::new(saver, options, own_key, id)
}

fn controller(config: &Config, resumed: Option<&Resumed>, io: &Io) -> Controller {
    let host = match &config.role {
        Role::Join(Target { machine, port: Some(port) }) => {
            let machine = machine.as_ref().map_or("this machine".into(), ToString::to_string);
            format!("{machine}, port {port}")
        }
        _ => String::new(),
    };
    let setup = Setup { opponent: config.opponent(), first_shape: config.opening.shape(), host };
    let coach = ThreadedCoach::new(config.strength(), &io.waker);
    let mut controller = Controller::new(setup, Box::new(coach));
    controller.allow_export();

    if let Some(reminder) = saved::reminder(config) {
        controller.mention(reminder);
    }
    if config.opening.game.has_more_moves {
        controller.mention_more_moves();
    }
    if let Some(engine) = resumed.and_then(|resumed| resumed.saved.options.engine.as_ref())
        && config.role == Role::Solo
        && config.engine.is_none()
    {
        controller.mention(wording::saved::engine_not_kept(engine));
    }
    controller
}

fn start_bot(
    config: &Config,
    computer: &BotHandle,
    games: Option<u64>,
    io: &Io,
) -> Result<Bot, Error> {
    // A guest learns the board only from its host.
    if config.engine.is_some() && !matches!(config.role, Role::Join(_)) {
        check_engine_board(config.opening.shape())?;
    }
    Ok(Bot::start(computer, games, &io.waker)?)
}

fn first_game(
    config: &Config,
    resumed: Option<&Resumed>,
    coin: &mut fastrand::Rng,
) -> Result<Game, Error> {
    let opening = &config.opening;
    if matches!(config.role, Role::Host(_)) {
        opening.game.check_unfinished().map_err(OpeningError::HostingFinished)?;
    }
    let LoadedGame { start, moves, conceded, .. } = opening.game.clone();
    let record = match resumed {
        Some(resumed) => resumed.saved.record_to_resume(),
        None => {
            Record { x: choose_x(opening.x, coin), start, moves, conceded, score: opening.score }
        }
    };
    let mut game = record.to_game(config.opponent(), Seat::Host).map_err(Error::usage)?;
    game.leave_result_unscored();
    Ok(game)
}

fn host(
    config: &Config,
    options: &Hosting,
    setup: HostSetup,
    controller: &mut Controller,
    io: &mut Io,
) -> Result<Connection, Error> {
    let page = options.web.then(|| page(config, options));
    let (listener, invitation) =
        hosting::open(config, options, page, &mut io.console, io.poll.registry())?;
    let endpoint: Box<dyn Endpoint> = if options.web {
        let lines = browser::below_link(&invitation);
        io.console.print(&lines, io.poll.registry())?;
        Box::new(browser::open(listener, config, &invitation, &io.waker))
    } else {
        Box::new(listener)
    };
    let (endpoint, changes) = Announcer::new(endpoint, invitation.clone(), config.name.as_deref());
    controller.invite(invitation, changes);
    Ok((Session::host(profile(config), setup), Some(Box::new(endpoint))))
}

fn profile(config: &Config) -> Profile {
    Profile { name: config.my_name(), is_bot: matches!(config.interface, Interface::Bot { .. }) }
}

/// A link needs a code if a password guards the game, or if it is open to the internet.
fn page(config: &Config, options: &Hosting) -> Page {
    let needs_code = !config.password.is_empty() || options.url.is_some();
    let code = needs_code.then(|| options.last_code.clone().unwrap_or_else(web::new_code));
    Page { url: options.url.clone(), code }
}

fn join(config: &Config, target: &Target, io: &Io) -> Result<Connection, Error> {
    let port = target.port.ok_or(Error::NeedsPort)?;
    let dialer = Dialer::new(
        target.machine.as_ref(),
        port,
        config.lan,
        identity::credentials(config),
        &io.waker,
    );
    let mut session = Session::guest(profile(config), Opponent::Remote, Instant::now());
    if config.name.is_none() {
        session.keep_former_name();
    }
    Ok((session, Some(Box::new(dialer))))
}

fn solo(config: &Config, setup: HostSetup, bot: Bot) -> Connection {
    let computer = Profile { name: "Computer".into(), is_bot: true };
    let guest = Session::guest(computer, Opponent::Computer, Instant::now());
    let guest = LocalGuest::new(bot, guest, Identity::random().key());
    (Session::host(profile(config), setup), Some(Box::new(guest)))
}

impl Match {
    /// Plays it to the end, and hands the terminal back before any error is told.
    pub fn run(self, frontend: Box<dyn Frontend>, mut io: Io) -> Result<(), Error> {
        let frontend = match self.bot {
            Some(bot) => Box::new(Watched { bot, frontend }),
            None => frontend,
        };
        let ending =
            Reactor::new(io.poll, self.session, frontend, &mut io.console, self.endpoint).run()?;
        io.console.close().map_err(Error::Stdout)?;
        if let Some(failure) = self.computer.take_failure() {
            return Err(failure.into());
        }
        match ending {
            Ending::Failed(failure) => Err(Error::Session { failure, host: self.host }),
            _ => Ok(()),
        }
    }
}
