//! Turns the window's plans into matches, each with a reactor on a thread of its own.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use clap::ValueEnum;
use eframe::egui::Context;

use super::config::{Against, Config, Given, Guest, Host};
use super::error::Error;
use super::wiring::{Io, Role};
use crate::board::{Board, Shape};
use crate::console::Mode;
use crate::game::Score;
use crate::net::discovery::{self, Listing};
use crate::net::target::{Machine, Target};
use crate::proto::{MAX_NAME, Password, Seat};
use crate::session::printable;
use crate::ui::controller::Intent;
use crate::ui::window::{self, First, Kind, Nearby, OpenGame, Plan, Remote, Settings, Started};

pub struct Launcher {
    options: Config<Given>,
    /// The reactor's thread, and the way to ask it to stop.
    running: Option<(JoinHandle<Result<(), Error>>, Remote)>,
    /// Why the last plan could not start.
    failure: Option<Error>,
    dismissed: bool,
}

impl Launcher {
    pub const fn new(options: Config<Given>) -> Self {
        Self { options, running: None, failure: None, dismissed: false }
    }

    /// Waits for the reactor to say goodbye, and gives the fate of the match that was on show.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.leave();
        let played = self.running.take().and_then(|(reactor, _)| reactor.join().ok()?.err());
        self.failure.take().or(played).filter(|_| !self.dismissed).map_or(Ok(()), Err)
    }

    fn leave(&self) {
        if let Some((_, remote)) = &self.running {
            remote.send(Intent::Leave, 0);
        }
    }

    fn launch<R: Role>(&mut self, config: &Config<R>, context: &Context) -> Result<Started, Error> {
        let mut io = Io::open(Mode::Aside)?;
        let prepared = R::prepare(config, &mut io)?;
        let controller = prepared.controller(config.strength, &io);
        let (remote, bridge) = window::bridge(context, Arc::clone(&io.waker), controller);
        let invitation = prepared.invitation.clone();
        let reactor = thread::Builder::new().spawn(move || prepared.run(Box::new(bridge), io))?;
        self.running = Some((reactor, remote.clone()));
        Ok(Started { remote, invitation, with_password: !config.password.is_empty() })
    }
}

/// The options, with the plan and the settings laid over them.
fn configure(options: &Config<Given>, plan: &Plan, settings: &Settings) -> Config<Given> {
    let mut config = options.clone();
    let name = printable(settings.name.trim(), MAX_NAME);
    if let Some(word) = &plan.password {
        config.password = Password::new(word);
    }
    let (role, name, mut kept) = match plan.kind.clone() {
        Kind::Given { again } => {
            if let (Given::Host(host), true) = (&mut config.role, again) {
                (host.moves, host.score) = (Vec::new(), Score::default());
            }
            if !config.role.is_local() {
                config.name = name;
            }
            config.strength.level = settings.level;
            return config;
        }
        Kind::Computer { shape, first, level } => {
            config.strength.level = level;
            let level = level.to_possible_value().unwrap_or_default();
            let kept = vec!["--solo".into(), "--level".into(), level.get_name().into()];
            (host(Against::Computer, shape, first), name, kept)
        }
        Kind::Local { shape, first, names: [one, other] } => {
            let kept = vec!["--local".into(), format!("--names={one},{other}")];
            (host(Against::Local { name: other }, shape, first), one, kept)
        }
        Kind::Host { shape, first, port, web } => {
            // Whoever confined the first match to an address would not want the next one wider.
            let bind = match &options.role {
                Given::Host(Host { against: Against::Network { bind, .. }, .. }) => bind.clone(),
                _ => None,
            };
            let mut kept = vec![if web { "--web" } else { "--stay" }.into()];
            kept.extend(bind.iter().map(|address| format!("--bind={address}")));
            kept.extend((port != 0).then(|| format!("--port={port}")));
            (host(Against::Network { bind, port, stay: true, web }, shape, first), name, kept)
        }
        Kind::Join(target) => (Given::Guest(Guest { target }), name, Vec::new()),
    };
    kept.extend((!config.lan).then(|| "--no-lan".into()));
    kept.push("--gui".into());
    Config { role, name, kept_arguments: kept, ..config }
}

fn host(against: Against, shape: Shape, first: First) -> Given {
    let x = match first {
        First::Me => Some(Seat::Host),
        First::You => Some(Seat::Guest),
        First::Coin => None,
    };
    let (start, moves, score) = (Board::new(shape), Vec::new(), Score::default());
    Given::Host(Host { against, start, moves, score, x })
}

impl Given {
    /// At one keyboard the name in the options is a seat's, and not the user's own.
    pub const fn is_local(&self) -> bool {
        matches!(self, Self::Host(Host { against: Against::Local { .. }, .. }))
    }
}

impl window::Launcher for &mut Launcher {
    fn start(
        &mut self,
        plan: &Plan,
        settings: &Settings,
        context: &Context,
    ) -> Result<Started, String> {
        // The match before must let go of its port and of the signals first.
        drop(self.finish());
        self.dismissed = false;
        let config = configure(&self.options, plan, settings);
        // Each match gets its own toss and its own choices, and all follow from `--seed`.
        let seed = &mut self.options.strength.seed;
        *seed = fastrand::Rng::with_seed(*seed).u64(..);
        let started = match config.role.clone() {
            Given::Host(host) => self.launch(&config.with_role(host), context),
            Given::Guest(guest) => self.launch(&config.with_role(guest), context),
        };
        started.map_err(|error| {
            let (Error::Failed(why) | Error::Usage(why)) = self.failure.insert(error);
            why.clone()
        })
    }

    fn dismiss(&mut self) {
        self.leave();
        self.dismissed = true;
    }

    /// The thread ends at its first report after the window has let go of the list.
    fn browse(&mut self, context: &Context) -> Nearby {
        if !self.options.lan {
            let why = "Looking for games is turned off, by --no-lan or TTT_NO_LAN.";
            return Arc::new(Mutex::new(Err(why.into())));
        }
        let nearby: Nearby = Arc::new(Mutex::new(Ok(Vec::new())));
        let (list, context) = (Arc::downgrade(&nearby), context.clone());
        let report = move |games| {
            let Some(list) = list.upgrade() else { return ControlFlow::Break(()) };
            let mut list = list.lock().unwrap_or_else(PoisonError::into_inner);
            if *list != games {
                *list = games;
                context.request_repaint();
            }
            ControlFlow::Continue(())
        };
        let failed = |error| Err(format!("Cannot look for games: {error}."));
        let browser = thread::Builder::new().spawn(move || {
            let mut listed =
                |games: Vec<Listing>| report(Ok(games.iter().map(open_game).collect()));
            if let Err(error) = discovery::watch(None, &mut listed) {
                let _ = report(failed(error));
            }
        });
        browser.map_or_else(|error| Arc::new(Mutex::new(failed(error))), |_| nearby)
    }
}

fn open_game(Listing { advert, addresses }: &Listing) -> OpenGame {
    let machine = addresses.first().map(|&address| Machine::Address(address.into()));
    OpenGame {
        host: format!("{} on {}", advert.name, advert.machine),
        shape: advert.shape,
        needs_password: advert.needs_password,
        held: advert.held,
        target: Target { machine, port: Some(advert.port) },
    }
}
