//! Runs the window's matches, each with a reactor on a thread of its own.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use eframe::egui::Context;

use super::error::Error;
use super::saved;
use super::wiring::{self, Io};
use crate::console::Mode;
use crate::net::Search;
use crate::net::target::Target;
use crate::store::Saved;
use crate::ui::config::Config;
use crate::ui::controller::Intent;
use crate::ui::window::{self, Nearby, Remote, SearchError, StartError};

/// How many saved matches the start screen lists.
const RECENT_MATCHES: usize = 10;

pub struct Launcher {
    lan: bool,
    /// The next match's. Each match gets its own toss, and all follow from `--seed`.
    seed: u64,
    current: Option<Current>,
}

enum Current {
    Started { reactor: JoinHandle<Result<(), Error>>, remote: Remote },
    Failed(Error),
}

impl Launcher {
    pub const fn new(options: &Config) -> Self {
        Self { lan: options.lan, seed: options.seed, current: None }
    }

    /// For when the window has closed. Returns the result of the match that was on show.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.stop(Intent::Interrupt)
    }

    /// Waits for the reactor to say goodbye, and to let go of its port and of the signals.
    fn stop(&mut self, how: Intent) -> Result<(), Error> {
        match self.current.take() {
            Some(Current::Started { reactor, remote }) => {
                remote.send(how, 0);
                reactor.join().unwrap_or(Ok(()))
            }
            Some(Current::Failed(error)) => Err(error),
            None => Ok(()),
        }
    }

    fn launch(&mut self, config: &Config, context: &Context) -> Result<Remote, Error> {
        let config = Config { seed: self.seed, ..config.clone() };
        self.seed = fastrand::Rng::with_seed(self.seed).u64(..);
        let mut io = Io::open(Mode::Aside)?;
        let (prepared, controller) = wiring::prepare(&config, &mut io)?;
        let (remote, bridge) = window::bridge(context, Arc::clone(&io.waker), controller);
        let reactor = thread::Builder::new().spawn(move || prepared.run(Box::new(bridge), io))?;
        self.current = Some(Current::Started { reactor, remote: remote.clone() });
        Ok(remote)
    }
}

impl window::Launcher for &mut Launcher {
    fn start(&mut self, config: &Config, context: &Context) -> Result<Remote, StartError> {
        self.leave();
        self.launch(config, context).map_err(|error| {
            let shown = if error.needs_password() {
                StartError::NeedsPassword
            } else {
                StartError::Other(error.to_string())
            };
            self.current = Some(Current::Failed(error));
            shown
        })
    }

    fn leave(&mut self) {
        // The window has shown the error, if there was one.
        let _ = self.stop(Intent::Leave);
    }

    fn recent_matches(&mut self) -> Vec<Saved> {
        saved::recent(RECENT_MATCHES)
    }

    fn search(&mut self, context: &Context) -> Nearby {
        let started =
            if self.lan { start_search(context.clone()) } else { Err(SearchError::TurnedOff) };
        started.unwrap_or_else(|error| Arc::new(Mutex::new(Err(error))))
    }
}

/// Returns a list that a thread keeps up to date. The thread ends soon after the list is dropped.
fn start_search(context: Context) -> Result<Nearby, SearchError> {
    let mut search = Search::start(Target::default())?;
    let nearby: Nearby = Arc::new(Mutex::new(Ok(Vec::new())));
    let shared = Arc::downgrade(&nearby);
    thread::Builder::new().spawn(move || {
        loop {
            let latest: io::Result<_> = search.turn(None).map(|()| search.games());
            let Some(list) = shared.upgrade() else { return };
            let mut list = list.lock().unwrap_or_else(PoisonError::into_inner);
            if list.as_ref().ok() != latest.as_ref().ok() {
                *list = latest.map_err(SearchError::Io);
                context.request_repaint();
            }
            if list.is_err() {
                return;
            }
        }
    })?;
    Ok(nearby)
}
