//! A launcher whose matches run in memory, with the reactor's work done by hand.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::Context;

use crate::board::Board;
use crate::computer::{Level, Strength};
use crate::game::{Game, History, Opponent, Seat};
use crate::player::{Frontend, Player};
use crate::session::tests::{events, exchange, host_setup, profile};
use crate::session::{Event, HostSetup, Session};
use crate::ui::controller::tests::setup;
use crate::ui::controller::{Coach, Controller, IdleCoach, Intent, Setup, ThreadedCoach};
use crate::ui::window::bridge::Bridge;
use crate::ui::window::*;
use crate::ui::wording::Invitation;

pub const LINK: &str = "http://192.0.2.7:4000/";

/// What the launcher was asked for, and what it is to find.
pub struct Backstage {
    pub plans: Vec<Plan>,
    pub position: &'static str,
    pub opponent: Opponent,
    /// Why the next plan cannot start.
    pub obstacle: Option<String>,
    /// Whether a hint or a review never finishes.
    pub stalled: bool,
    /// Bob's password, when it is he who hosts.
    pub password: &'static str,
    pub nearby: Nearby,
    pub stage: Option<Stage>,
}

pub struct Stage {
    pub player: Bridge,
    pub mine: Session,
    pub bob: Option<Session>,
    pub bobs_events: Vec<Event>,
    /// While the link is down, nothing is carried.
    pub linked: bool,
    hosting: bool,
    remote: Remote,
    pub poll: mio::Poll,
}

fn host(name: &str, game: Game, stays: bool) -> Session {
    Session::host(
        profile(name),
        HostSetup { game, stays, next_x: Some(Seat::Host), ..host_setup(".../.../...") },
    )
}

pub fn guest(opponent: Opponent) -> Session {
    let opponent =
        if opponent == Opponent::Computer { Opponent::Computer } else { Opponent::Remote };
    Session::guest(profile("Bob"), opponent, Instant::now())
}

impl Launcher for Rc<RefCell<Backstage>> {
    fn start(
        &mut self,
        plan: &Plan,
        settings: &Settings,
        context: &Context,
    ) -> Result<Started, String> {
        let mut back = self.borrow_mut();
        back.plans.push(plan.clone());
        back.obstacle.take().map_or(Ok(()), Err)?;
        let board: Board = back.position.parse().unwrap();
        let history = match &plan.opening {
            Opening::Resumed(history) => history.clone(),
            _ => History::new(Seat::Host, board.clone()),
        };
        let game = |opponent| Game::restore(opponent, Seat::Host, history).unwrap();
        let name = settings.name.clone();
        let (mine, bob) = match (&plan.kind, back.opponent) {
            (Kind::Join(_), _) => (
                Session::guest(profile(&name), Opponent::Remote, Instant::now()),
                Some(host("Bob", game(Opponent::Remote), true)),
            ),
            (Kind::Host { .. }, _) => (host(&name, game(Opponent::Remote), true), None),
            (_, Opponent::Remote) => (host(&name, game(Opponent::Remote), false), None),
            (_, solo @ Opponent::Computer) => (host(&name, game(solo), false), Some(guest(solo))),
            (_, Opponent::Local) => (
                Session::one_keyboard(
                    [name, "Bo".into()],
                    crate::record::MatchId::random(),
                    game(Opponent::Local),
                ),
                None,
            ),
        };
        let (poll, waker) = crate::sys::new_poll().unwrap();
        let strength = Strength { level: Level::Hard, think: Duration::from_secs(60), seed: 0 };
        let setup = Setup {
            first_shape: board.shape(),
            host: "attic, port 4000".into(),
            kept_arguments: vec!["--gui".into()],
            ..setup(back.opponent)
        };
        let coach: Box<dyn Coach> = if back.stalled {
            Box::new(IdleCoach)
        } else {
            Box::new(ThreadedCoach::new(strength, &waker))
        };
        let controller = Controller::new(setup, coach);
        let (remote, player) = bridge(context, waker, controller);
        let hosting = !matches!(plan.kind, Kind::Join(_));
        let invitation = bob.is_none().then(|| Invitation {
            hosting: "Hosting on attic, port 4000".into(),
            join: "tttc -m attic 4000".into(),
            alternatives: Vec::new(),
            needs_password: false,
            link: matches!(plan.kind, Kind::Host { web: true, .. }).then(|| LINK.into()),
        });
        let started = Started { remote: remote.clone(), invitation };
        let bobs_events = Vec::new();
        back.stage =
            Some(Stage { player, mine, bob, bobs_events, linked: true, hosting, remote, poll });
        Ok(started)
    }

    fn dismiss(&mut self) {
        if let Some(stage) = &self.borrow().stage {
            stage.remote.send(Intent::Leave, 0);
        }
    }

    fn browse(&mut self, _: &Context) -> Nearby {
        Arc::clone(&self.borrow().nearby)
    }
}

impl Stage {
    /// The reactor's part, with no frame drawn.
    pub fn relay(&mut self) {
        while self.remote.snapshot().summary.is_none() {
            let [mine, bobs] = match self.bob.as_mut().filter(|_| self.linked) {
                Some(bob) if self.hosting => exchange(&mut self.mine, bob),
                Some(bob) => {
                    let [bobs, mine] = exchange(bob, &mut self.mine);
                    [mine, bobs]
                }
                None => [events(&mut self.mine), Vec::new()],
            };
            self.bobs_events.extend(bobs);
            for event in mine {
                self.player.handle_event(&event, self.mine.view(), Instant::now());
            }
            let Some(command) = self.player.poll_command() else { break };
            self.mine.handle_command(command, std::time::Instant::now());
        }
        self.player.draw(&mut Vec::new());
    }
}
