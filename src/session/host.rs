//! The guest's seat, as its host sees it: who gets it, and which match they find there.

use std::time::{Duration, Instant};

use log::info;

use super::state::{HOLD_TIME, OUTAGE_TIME, State, Timer};
use super::{CommandError, Ending, Event, Outage, Output, Profile, Role, Session, View};
use crate::board::{Board, Shape};
use crate::game::{Game, Opponent, Score, Seat};
use crate::proto::{Hello, Message, PublicKey, Ticket, Welcome};
use crate::record::{MatchId, Record};

/// How long a plain host waits for its guest after a reset.
const RESET_TIME: Duration = Duration::from_secs(3);
/// How long a bot's guest may do nothing before a caller can take over.
const IDLE_BETWEEN_GAMES: Duration = Duration::from_secs(60);
const IDLE_IN_A_GAME: Duration = Duration::from_secs(600);

pub struct HostSetup {
    /// The first match, not yet begun.
    pub id: MatchId,
    pub game: Game,
    /// For a resumed match, the other player's name and key. The seat is held for them without end.
    pub held_for: Option<(String, PublicKey)>,
    /// Whether to wait for another guest when one goes.
    pub stays: bool,
    /// Who is X in each later match, or `None` for a toss of `coin`.
    pub next_x: Option<Seat>,
    pub coin: fastrand::Rng,
}

/// The seat that was asked for, or else a toss of the coin.
pub fn choose_x(x: Option<Seat>, coin: &mut fastrand::Rng) -> Seat {
    x.unwrap_or_else(|| if coin.bool() { Seat::Host } else { Seat::Guest })
}

/// Whether a caller could have the guest's seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vacancy {
    Open,
    /// Only with the last guest's key.
    Held,
    Taken,
}

/// The seat is taken, or held for another key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatTaken;

#[derive(Clone)]
pub(super) struct Host {
    pub stays: bool,
    /// The match that the options describe, until a guest gets it.
    first_match: Option<(MatchId, Game)>,
    shape: Shape,
    next_x: Option<Seat>,
    coin: fastrand::Rng,
    /// The seated run of the guest, and how many Welcomes it has if the last one arrived.
    welcomed: Option<(Ticket, u32)>,
}

impl Host {
    fn next_match(&mut self) -> (MatchId, Game) {
        self.first_match.take().unwrap_or_else(|| {
            let x = choose_x(self.next_x, &mut self.coin);
            let board = Board::new(self.shape);
            (MatchId::random(), Game::new(Opponent::Remote, Seat::Host, x, board, Score::default()))
        })
    }
}

impl Session {
    pub fn host(profile: Profile, setup: HostSetup) -> Self {
        let HostSetup { id, game, held_for, stays, next_x, coin } = setup;
        let shape = game.board().shape();
        let first_match = held_for.is_none().then(|| (id, game.clone()));
        let host = Host { stays, first_match, shape, next_x, coin, welcomed: None };
        let mut session = Self::new(Role::Host(host), profile, State::Open);
        if let Some((name, key)) = held_for {
            session.set_match(id, game, &Profile { name, is_bot: false }, Some(key));
            session.state = State::Held;
        }
        session.flush_game();
        session
    }

    pub const fn vacancy(&self) -> Vacancy {
        match self.state {
            State::Open | State::Reclaimable | State::OpenWithMatch | State::Idle => Vacancy::Open,
            State::Held => Vacancy::Held,
            _ => Vacancy::Taken,
        }
    }

    /// For a host, the board of the game that the next caller to be seated would find.
    pub fn waiting_shape(&self) -> Option<Shape> {
        match (&self.state, &self.view, &self.role) {
            (State::Held | State::OpenWithMatch, Some(view), _) => Some(view.game.board().shape()),
            (_, _, Role::Host(host)) => Some(host.shape),
            _ => None,
        }
    }

    /// Whether the match on the board is this key's, and a call with it would get the match back.
    pub fn has_match_of(&self, key: &PublicKey) -> bool {
        matches!(self.state, State::Held | State::Reclaimable | State::OpenWithMatch | State::Idle)
            && self.is_guest(key)
    }

    fn is_guest(&self, key: &PublicKey) -> bool {
        self.view.as_ref().is_some_and(|view| view.their_key.as_ref() == Some(key))
    }

    /// Gives the seat to the caller that proved `key` and sent `hello`. Its connection replaces any
    /// other, and the outputs from here on are for it.
    pub fn admit(&mut self, hello: &Hello, key: PublicKey, now: Instant) -> Result<(), SeatTaken> {
        let Role::Host(Host { welcomed, .. }) = self.role else { return Err(SeatTaken) };
        let is_same_run =
            self.is_guest(&key) && welcomed.is_some_and(|(ticket, _)| ticket == hello.ticket);
        let gets_this_match = match self.state {
            // The guest knows that its old connection is dead, though this end may not yet.
            State::Playing if is_same_run => true,
            State::OpenWithMatch => true,
            _ if self.has_match_of(&key) => true,
            _ if self.vacancy() == Vacancy::Open => false,
            _ => return Err(SeatTaken),
        };

        if gets_this_match
            && is_same_run
            && welcomed == Some((hello.ticket, hello.welcomes))
            && let Some(missed) = self.replay.missed(hello.received)
        {
            self.send(Message::Resumed(self.replay.received()));
            self.resume(missed);
        } else {
            self.welcome(hello, key, gets_this_match);
        }
        self.restart_idle_timer(now);
        self.flush_game();
        Ok(())
    }

    /// Sends the caller a whole match: the one on the board if it is `returning`, or a fresh one.
    fn welcome(&mut self, hello: &Hello, key: PublicKey, returning: bool) {
        self.reset_replay();
        if self.state == State::Open {
            // Any match on the board was ended by its guest, so it is not being abandoned.
            self.view = None;
        }
        if !returning {
            self.abandon_match();
        }
        let mut them = hello.profile.clone();
        if let Some(view) = &self.view
            && hello.keeps_name
            && self.is_guest(&key)
        {
            them.name.clone_from(&view.their_name);
        }
        let Role::Host(host) = &mut self.role else { return };
        host.welcomed = Some((hello.ticket, hello.welcomes.wrapping_add(1)));
        let (id, mut game) = match self.view.take() {
            Some(View { id, game, .. }) => (id, game),
            None => host.next_match(),
        };
        game.resynchronise();

        let profile = self.profile.clone();
        let stays = host.stays;
        let record = Record::of(&game);
        self.send(Message::Welcome(Welcome { profile, stays, returning, id, record }));
        if !returning {
            game.begin();
        }
        self.set_match(id, game, &them, Some(key));
        self.start_playing(if returning { Event::Rejoined } else { Event::Met });
    }

    /// The guest's connection is over, and this host goes on.
    pub(super) fn lose_guest(&mut self, how: Ending, now: Instant) {
        let (Role::Host(host), Some(view)) = (&mut self.role, &self.view) else { return };
        info!("the guest has gone: {how:?}");
        let name = view.their_name.clone();
        let (state, timer) = match &how {
            _ if !host.stays && how == Outage::Reset.into() => {
                (State::Held, Some((Timer::Reset, RESET_TIME)))
            }
            _ if !host.stays => (State::Held, Some((Timer::Outage, OUTAGE_TIME))),
            Ending::PeerLeft if view.game.verdict().is_some() => (State::Open, None),
            Ending::PeerLeft => (State::Reclaimable, None),
            _ if self.state == State::Idle => (State::Reclaimable, None),
            _ => (State::Held, Some((Timer::Hold, HOLD_TIME))),
        };
        // A guest that quit will not call again in the same run, so nothing can be sent again.
        if how == Ending::PeerLeft {
            host.welcomed = None;
            self.reset_replay();
        }
        self.state = state;
        self.timers.stop(Timer::CounterOffer);
        if let Some((timer, length)) = timer {
            self.timers.set(timer, now + length);
        }
        self.outputs.push_back(Output::Close);
        self.emit(Event::Disconnected { name, how, held: timer.map(|(_, length)| length) });
    }

    /// A held seat's time is up.
    pub(super) fn release_seat(&mut self) {
        self.stop_holding(State::Reclaimable);
        self.emit(Event::SeatReleased);
    }

    /// Lets the next caller have the match that waits for its guest.
    pub(super) fn offer_seat(&mut self) -> Result<(), CommandError> {
        self.check_match_waits()?;
        self.stop_holding(State::OpenWithMatch);
        self.emit(Event::SeatOpened);
        Ok(())
    }

    /// Drops the match that waits for its guest.
    pub(super) fn offer_fresh_match(&mut self) -> Result<(), CommandError> {
        self.check_match_waits()?;
        self.stop_holding(State::Open);
        self.abandon_match();
        Ok(())
    }

    const fn check_match_waits(&self) -> Result<(), CommandError> {
        match self.state {
            State::Held | State::Reclaimable | State::OpenWithMatch => Ok(()),
            _ => Err(CommandError::NoSeatHeld),
        }
    }

    fn stop_holding(&mut self, state: State) {
        self.state = state;
        self.timers = Default::default();
        self.prompt = None;
    }

    /// Only a staying bot has an idle timer: a person can leave a guest who does nothing.
    pub(super) fn restart_idle_timer(&mut self, now: Instant) {
        if let (Role::Host(Host { stays: true, .. }), Some(view)) = (&self.role, &self.view)
            && self.profile.is_bot
        {
            let is_over = view.game.verdict().is_some();
            let patience = if is_over { IDLE_BETWEEN_GAMES } else { IDLE_IN_A_GAME };
            self.timers.set(Timer::Idle, now + patience);
            self.state = State::Playing;
        }
    }
}
