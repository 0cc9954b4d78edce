//! The host's half of the handshake: who gets the seat, and which match they find there.

use std::mem;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use super::password::PasswordCheck;
use super::replay::Replay;
use super::{Ending, Failure, Role, Session, display_name};
use crate::board::Board;
use crate::game::{Game, History, Seat};
use crate::proto::{ByeReason, Hello, Message, Password, Record, SeatToken, VERSION};

/// How long the seat is kept for a guest who went without a goodbye.
pub const HOLD_TIME: Duration = Duration::from_secs(120);

/// How a host that outlives its guests starts each match after the first.
#[derive(Clone)]
pub struct Stay {
    /// Who is X, or `None` for a toss.
    pub x: Option<Seat>,
    pub coin: fastrand::Rng,
    /// The system's random source. A guest that gets no token can still come back by name.
    pub new_token: fn() -> Option<SeatToken>,
}

/// The seat that was asked for, or else a toss of the coin.
pub fn choose_x(x: Option<Seat>, coin: &mut fastrand::Rng) -> Seat {
    x.unwrap_or_else(|| if coin.bool() { Seat::Host } else { Seat::Guest })
}

/// Whether a caller could have the guest's seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vacancy {
    Open,
    /// Only by the last guest's name.
    Held,
    Taken,
}

#[derive(Clone)]
pub(super) struct Host {
    password: PasswordCheck,
    /// The game that the next new guest finds, not yet begun.
    next_match: Game,
    stay: Option<Stay>,
    held_until: Option<Instant>,
    /// The last guest said goodbye between games. That match can be looked at, but not resumed.
    match_over: bool,
}

impl Host {
    pub(super) const fn stays(&self) -> bool {
        self.stay.is_some()
    }

    fn take_next_match(&mut self) -> Game {
        let game = self.next_match.clone();
        if let Some(Stay { x, coin, .. }) = &mut self.stay {
            let fresh = History::new(choose_x(*x, coin), Board::new(game.board().shape()));
            self.next_match =
                Game::restore(game.opponent(), Seat::Host, fresh).unwrap_or(game.clone());
        }
        game
    }
}

impl Session {
    /// A host whose first guest finds `game`. With `stay`, it outlives its guests.
    pub fn host(name: String, password: Password, game: Game, stay: Option<Stay>) -> Self {
        let password = PasswordCheck::new(password);
        let host = Host { password, next_match: game, stay, held_until: None, match_over: false };
        Self::new(Role::Host(host), name)
    }

    pub fn vacancy(&self, now: Instant) -> Vacancy {
        match &self.role {
            Role::Host(host) if !self.connected && self.ending.is_none() => {
                let held = host.held_until.is_some_and(|until| now < until);
                if held { Vacancy::Held } else { Vacancy::Open }
            }
            _ => Vacancy::Taken,
        }
    }

    /// Gives the seat to the caller that sent this Hello, or says why not. If it does, the caller's
    /// connection replaces any other, and the outputs from here on are for it.
    pub fn admit(&mut self, hello: &Hello, from: IpAddr, now: Instant) -> Result<(), ByeReason> {
        let version = hello.highest_version.min(VERSION);
        if version < hello.lowest_version.max(1) {
            return Err(ByeReason::Version);
        }
        if self.resume(hello) {
            self.settle();
            return Ok(());
        }
        let (vacancy, name) = (self.vacancy(now), display_name(&hello.name, Seat::Guest));
        let Role::Host(host) = &mut self.role else { return Err(ByeReason::Busy) };
        let returning =
            !host.match_over && self.view.as_ref().is_some_and(|view| view.their_name == name);
        if vacancy == Vacancy::Taken || (vacancy == Vacancy::Held && !returning) {
            return Err(ByeReason::Busy);
        }
        host.password.check(&hello.password, from, now)?;
        if mem::take(&mut host.match_over) {
            self.view = None;
        }
        self.seat(name, version, returning);
        self.settle();
        Ok(())
    }

    /// A guest within this process could not connect. Only a staying host can hope for another.
    pub fn handle_no_guest(&mut self, why: String) {
        if matches!(&self.role, Role::Host(host) if !host.stays()) {
            self.end(Ending::Failed(Failure::Lost(why)));
        }
    }

    /// The token is all the proof needed, and is good even while the old connection looks alive.
    fn resume(&mut self, hello: &Hello) -> bool {
        let (Some(claim), Some(replay), None) = (hello.resume, &mut self.replay, &self.ending)
        else {
            return false;
        };
        let Some(missed) =
            (claim.token == replay.token).then(|| replay.rewind(claim.received)).flatten()
        else {
            return false;
        };
        let received = replay.received;
        self.send(Message::Resumed(received));
        self.rejoin(missed);
        true
    }

    /// Sends a guest that knows nothing the match as it stands, or a new one.
    fn seat(&mut self, their_name: String, version: u8, returning: bool) {
        self.drop_replay();
        let kept = self.view.take_if(|_| returning).map(|view| view.game);
        self.abandon();
        let Role::Host(host) = &mut self.role else { return };
        let mut game = kept.unwrap_or_else(|| host.take_next_match());
        let token = host.stay.as_ref().filter(|_| version >= 2).and_then(|stay| (stay.new_token)());
        game.resynchronise();
        if version < 2 {
            game.forget_moves();
        }

        let History { x, start, moves, conceded, score } = game.history();
        self.send(Message::Welcome { version, name: self.my_name.clone(), x, board: start });
        if version >= 2 {
            let score = [score.wins(Seat::Host), score.wins(Seat::Guest), score.ties];
            let score = score.map(|games| games.try_into().unwrap_or(u32::MAX));
            self.send(Message::Record(Record { token, returning, conceded, score, moves }));
        }
        self.replay = token.map(Replay::new);
        self.meet(their_name, game, returning);
    }

    /// The connection is over. After a goodbye the token is void. Without one, a host holds the seat.
    pub(super) fn vacate(&mut self, how: &Ending, now: Instant) {
        if let (Role::Host(host), Some(view)) = (&mut self.role, &self.view) {
            host.held_until = how.is_abrupt().then(|| now + HOLD_TIME);
            host.match_over = *how == Ending::PeerLeft && view.game.verdict().is_some();
        }
        if !how.is_abrupt() {
            self.drop_replay();
        }
    }
}
