//! Turns the window's plans into matches, each with a reactor on a thread of its own.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use eframe::egui::Context;

use super::error::Error;
use super::planning::configure;
use super::wiring::{self, Io};
use crate::console::Mode;
use crate::net::Search;
use crate::net::target::Target;
use crate::ui::config::Config;
use crate::ui::controller::Intent;
use crate::ui::window::{self, Nearby, Plan, Remote, Settings, Started};

pub struct Launcher {
    options: Config,
    /// The reactor's thread, and the way to ask it to stop.
    running: Option<(JoinHandle<Result<(), Error>>, Remote)>,
    /// The port that the last match was hosted on.
    port: Option<u16>,
    /// Why the last plan could not start.
    failure: Option<Error>,
    dismissed: bool,
}

impl Launcher {
    pub const fn new(options: Config) -> Self {
        Self { options, running: None, port: None, failure: None, dismissed: false }
    }

    /// Waits for the reactor to say goodbye, and gives the fate of the match that was on show.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.leave();
        let played = self.running.take().and_then(|(reactor, _)| reactor.join().ok()?.err());
        match self.failure.take().or(played) {
            Some(error) if !self.dismissed => Err(error),
            _ => Ok(()),
        }
    }

    fn leave(&self) {
        if let Some((_, remote)) = &self.running {
            remote.send(Intent::Leave, 0);
        }
    }

    fn launch(&mut self, config: &Config, context: &Context) -> Result<Started, Error> {
        let mut io = Io::open(Mode::Aside)?;
        let (prepared, controller) = wiring::prepare(config, &mut io)?;
        let invitation: Option<crate::ui::wording::Invitation> =
            controller.snapshot().invitation.as_ref().map(Into::into);
        let (remote, bridge) = window::bridge(context, Arc::clone(&io.waker), controller);
        let reactor = thread::Builder::new().spawn(move || prepared.run(Box::new(bridge), io))?;
        self.running = Some((reactor, remote.clone()));
        self.port = invitation.as_ref().and_then(|sent| sent.join.parse::<Target>().ok()?.port);
        Ok(Started { remote, invitation })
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
        let config = configure(&self.options, plan, settings, self.port);
        // Each match gets its own toss and its own choices, and all follow from `--seed`.
        let seed = &mut self.options.seed;
        *seed = fastrand::Rng::with_seed(*seed).u64(..);
        self.launch(&config, context).map_err(|error| self.failure.insert(error).to_string())
    }

    fn dismiss(&mut self) {
        self.leave();
        self.dismissed = true;
    }

    fn browse(&mut self, context: &Context) -> Nearby {
        if !self.options.lan {
            let why = "Looking for games is turned off, by --no-lan or TTT_NO_LAN.";
            return Arc::new(Mutex::new(Err(why.into())));
        }
        keep_listed(context.clone())
            .unwrap_or_else(|error| Arc::new(Mutex::new(cannot_look(error))))
    }
}

/// A list that a thread keeps up to date. That ends within a turn of the list being dropped.
fn keep_listed(context: Context) -> io::Result<Nearby> {
    let mut search = Search::start(Target::default())?;
    let nearby: Nearby = Arc::new(Mutex::new(Ok(Vec::new())));
    let list = Arc::downgrade(&nearby);
    thread::Builder::new().spawn(move || {
        loop {
            let games = search.turn(None).map_or_else(cannot_look, |()| Ok(search.games()));
            let Some(list) = list.upgrade() else { return };
            let mut list = list.lock().unwrap_or_else(PoisonError::into_inner);
            if *list != games {
                *list = games;
                context.request_repaint();
            }
            if list.is_err() {
                return;
            }
        }
    })?;
    Ok(nearby)
}

fn cannot_look<T>(error: io::Error) -> Result<T, String> {
    Err(format!("Cannot look for games: {error}."))
}
