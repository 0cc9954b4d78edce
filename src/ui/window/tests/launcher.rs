//! A launcher whose matches run in memory, with no reactor, socket or state folder.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use eframe::egui::Context;

use crate::computer::{BotHandle, Level, Strength};
use crate::game::{Opponent, Seat};
use crate::net::{Invitation, Page};
use crate::player::{Frontend, Player};
use crate::record::{LoadedGame, MatchId, Record};
use crate::session::tests::{events, exchange};
use crate::session::{Event, HostSetup, Profile, Session};
use crate::store::Saved;
use crate::ui::config::{Config, Role};
use crate::ui::controller::tests::setup;
use crate::ui::controller::{Coach, Controller, IdleCoach, Intent, Setup, ThreadedCoach};
use crate::ui::window::bridge::Bridge;
use crate::ui::window::{Launcher, Nearby, Remote, StartError, bridge};

pub const MATCH_ID: MatchId = MatchId([7; 5]);

pub struct FakeLauncher {
    /// Every match that the window has asked for.
    pub configs: Vec<Config>,
    /// Why the next one cannot start.
    pub next_error: Option<StartError>,
    /// Whether hints and reviews never finish.
    pub is_coach_idle: bool,
    pub saved: Vec<Saved>,
    pub nearby: Nearby,
    pub current: Option<Match>,
}

impl Default for FakeLauncher {
    fn default() -> Self {
        Self {
            configs: Vec::new(),
            next_error: None,
            is_coach_idle: false,
            saved: Vec::new(),
            nearby: Arc::new(Mutex::new(Ok(Vec::new()))),
            current: None,
        }
    }
}

pub struct Match {
    pub bridge: Bridge,
    pub mine: Session,
    pub bob: Option<Session>,
    pub bobs_events: Vec<Event>,
    /// While it is false, no message is carried.
    pub is_linked: bool,
    /// Tells the window that the machine's addresses have changed.
    pub invitations: Sender<Invitation>,
    /// The coach's threads wake this.
    pub poll: mio::Poll,
    is_hosting: bool,
    remote: Remote,
}

fn profile(name: &str) -> Profile {
    Profile { name: name.into(), is_bot: false }
}

pub fn guest(name: &str, opponent: Opponent) -> Session {
    Session::guest(profile(name), opponent, Instant::now())
}

/// This end's session, and Bob's if he is there from the start.
fn sessions(config: &Config) -> (Session, Option<Session>) {
    let LoadedGame { start, moves, conceded, .. } = config.opening.game.clone();
    let x = config.opening.x.unwrap_or(Seat::Host);
    let record = Record { moves, conceded, ..Record::new(x, start) };
    let mut game = record.to_game(config.opponent(), Seat::Host).unwrap();
    game.leave_result_unscored();
    let host = |name: &str, stays| {
        let coin = fastrand::Rng::with_seed(0);
        let game = game.clone();
        let setup = HostSetup { id: MATCH_ID, game, held_for: None, stays, next_x: Some(x), coin };
        Session::host(profile(name), setup)
    };
    let me = config.my_name();
    match &config.role {
        Role::Host(hosting) => (host(&me, hosting.stay), None),
        Role::Join(_) => (guest(&me, Opponent::Remote), Some(host("Bob", true))),
        Role::Solo => (host(&me, false), Some(guest("Bob", Opponent::Computer))),
        Role::Local { .. } => (Session::one_keyboard([me, "Bo".into()], MATCH_ID, game), None),
    }
}

impl Launcher for Rc<RefCell<FakeLauncher>> {
    fn start(&mut self, config: &Config, context: &Context) -> Result<Remote, StartError> {
        let mut launcher = self.borrow_mut();
        launcher.configs.push(config.clone());
        if let Some(error) = launcher.next_error.take() {
            return Err(error);
        }
        let (poll, waker) = crate::sys::new_poll().unwrap();
        let strength = Strength { level: Level::Hard, think: Duration::from_secs(60), seed: 0 };
        let coach: Box<dyn Coach> = if launcher.is_coach_idle {
            Box::new(IdleCoach)
        } else {
            Box::new(ThreadedCoach::new(strength, &waker))
        };
        let setup = Setup { first_shape: config.opening.shape(), ..setup(config.opponent()) };
        let mut controller = Controller::new(setup, coach);
        controller.allow_export();
        let (invitations, changes) = mpsc::channel();
        match &config.role {
            Role::Host(hosting) => {
                let page = hosting.web.then(Page::default);
                controller.invite(Invitation { page, ..Invitation::example() }, changes);
            }
            Role::Solo => controller.control_bot(BotHandle::new(config.strength(), None)),
            Role::Join(_) | Role::Local { .. } => {}
        }
        let (remote, bridge) = bridge(context, waker, controller);
        let (mine, bob) = sessions(config);
        launcher.current = Some(Match {
            bridge,
            mine,
            bob,
            bobs_events: Vec::new(),
            is_linked: true,
            invitations,
            poll,
            is_hosting: !matches!(config.role, Role::Join(_)),
            remote: remote.clone(),
        });
        Ok(remote)
    }

    fn leave(&mut self) {
        if let Some(current) = &self.borrow().current {
            current.remote.send(Intent::Leave, 0);
        }
    }

    fn recent_matches(&mut self) -> Vec<Saved> {
        self.borrow().saved.clone()
    }

    fn search(&mut self, _: &Context) -> Nearby {
        Arc::clone(&self.borrow().nearby)
    }
}

impl Match {
    /// Does the reactor's work until all is quiet.
    pub fn turn(&mut self) {
        while self.remote.snapshot().summary.is_none() {
            let [mine, bobs] = match &mut self.bob {
                Some(bob) if self.is_linked && self.is_hosting => exchange(&mut self.mine, bob),
                Some(bob) if self.is_linked => {
                    let [bobs, mine] = exchange(bob, &mut self.mine);
                    [mine, bobs]
                }
                _ => [events(&mut self.mine), Vec::new()],
            };
            self.bobs_events.extend(bobs);
            for event in mine {
                self.bridge.handle_event(&event, self.mine.view(), Instant::now());
            }
            let Some(command) = self.bridge.poll_command() else { break };
            self.mine.handle_command(command, Instant::now());
        }
        self.bridge.draw(&mut Vec::new());
    }
}
