//! The guest's way into its seat: the first call, and each call after an outage.

use std::time::{Duration, Instant};

use log::info;

use super::state::{HANDSHAKE_TIME, OUTAGE_TIME, State, Timer, Timers};
use super::{ConnectError, Ending, Event, Outage, Output, Profile, Role, Session};
use crate::game::{Opponent, Seat};
use crate::proto::{ByeReason, Hello, Message, PublicKey, Ticket, Welcome, random};

/// A host that refuses every call for this long has gone.
const REFUSAL_TIME: Duration = Duration::from_secs(3);
/// Refusals further apart than this had something else between them, and do not add up.
const REFUSAL_GAP: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(super) struct Guest {
    opponent: Opponent,
    ticket: Ticket,
    welcomes: u32,
    keeps_name: bool,
    pub host_stays: bool,
    refusals: Option<Refusals>,
}

/// An unbroken run of refused calls.
#[derive(Clone, Copy)]
struct Refusals {
    first: Instant,
    latest: Instant,
}

impl Guest {
    /// Returns whether calls have now been refused for [`REFUSAL_TIME`] on end.
    fn count_refusal(&mut self, now: Instant) -> bool {
        let first = match self.refusals {
            Some(Refusals { first, latest }) if now <= latest + REFUSAL_GAP => first,
            _ => now,
        };
        self.refusals = Some(Refusals { first, latest: now });
        now >= first + REFUSAL_TIME
    }
}

impl Session {
    /// `opponent` is `Remote`, except for the computer's own session in a solo match.
    pub fn guest(profile: Profile, opponent: Opponent, now: Instant) -> Self {
        let ticket = Ticket(random());
        let guest = Guest {
            opponent,
            ticket,
            welcomes: 0,
            keeps_name: false,
            host_stays: false,
            refusals: None,
        };
        let mut session = Self::new(Role::Guest(guest), profile, State::Dialing);
        session.timers.set(Timer::Handshake, now + HANDSHAKE_TIME);
        session.flush_game();
        session
    }

    /// For a guest whose name is only a default: in a match that it returns to, its old one stands.
    pub const fn keep_former_name(&mut self) {
        if let Role::Guest(guest) = &mut self.role {
            guest.keeps_name = true;
        }
    }

    /// Whether this is a guest that needs a connection to its host.
    pub fn wants_connection(&self) -> bool {
        self.state == State::Dialing
    }

    /// A guest has the connection that it wanted, and the handshake begins.
    pub fn handle_connect(&mut self, now: Instant) {
        self.state = State::Securing;
        if !self.timers.is_running(Timer::Handshake) {
            self.timers.set(Timer::Handshake, now + HANDSHAKE_TIME);
        }
    }

    /// A guest that knows its host talks to no other key.
    pub(super) fn handle_host_key(&mut self, key: PublicKey, now: Instant) {
        if self.view.as_ref().is_some_and(|view| view.their_key != Some(key)) {
            self.handle_connect_error(ConnectError::OtherHost, now);
        } else if let Some(hello) = self.greet(Some(key)) {
            self.send(Message::Hello(hello));
        }
    }

    /// Returns a guest's Hello, and waits for the answer. A host in the same process has no `key`.
    pub fn greet(&mut self, key: Option<PublicKey>) -> Option<Hello> {
        let Role::Guest(Guest { ticket, welcomes, keeps_name, .. }) = self.role else {
            return None;
        };
        self.state = State::Greeting(key);
        let profile = self.profile.clone();
        Some(Hello { profile, ticket, welcomes, received: self.replay.received(), keeps_name })
    }

    /// Takes in the host's answer to the Hello.
    pub(super) fn handle_answer(
        &mut self,
        answer: Message,
        key: Option<PublicKey>,
    ) -> Result<(), ConnectError> {
        match answer {
            Message::Welcome(welcome) => self.handle_welcome(welcome, key),
            Message::Resumed(received) if self.view.is_some() => {
                let missed = self.replay.missed(received).ok_or(ConnectError::NotAServer)?;
                self.resume(missed);
                Ok(())
            }
            Message::Bye(ByeReason::Busy) => Err(ConnectError::Busy),
            _ => Err(ConnectError::NotAServer),
        }
    }

    /// The host's copy of the match replaces this end's.
    fn handle_welcome(
        &mut self,
        welcome: Welcome,
        key: Option<PublicKey>,
    ) -> Result<(), ConnectError> {
        let Welcome { profile, stays, returning, id, record } = welcome;
        let Role::Guest(guest) = &mut self.role else { return Ok(()) };
        let mut game =
            record.to_game(guest.opponent, Seat::Guest).map_err(|_| ConnectError::NotAServer)?;
        guest.welcomes = guest.welcomes.wrapping_add(1);
        guest.host_stays = stays;

        if self.view.as_ref().is_some_and(|view| view.id == id) {
            self.reset_replay();
        } else {
            self.abandon_match();
        }
        if !returning {
            game.begin();
        }
        self.set_match(id, game, &profile, key);
        self.start_playing(if returning { Event::Rejoined } else { Event::Met });
        Ok(())
    }

    /// The connection broke in mid-match.
    pub(super) fn redial(&mut self, why: Outage, now: Instant) {
        let (Role::Guest(guest), Some(view)) = (&mut self.role, &self.view) else { return };
        info!("calling again: {why}");
        guest.refusals = None;
        let name = view.their_name.clone();
        self.state = State::Dialing;
        self.timers = Timers::default();
        self.timers.set(Timer::Outage, now + OUTAGE_TIME);
        self.outputs.push_back(Output::Close);
        self.emit(Event::Disconnected { name, how: why.into(), held: None });
    }

    /// A call has failed, before or after it was connected. Only the first call's failure is final.
    pub fn handle_connect_error(&mut self, error: ConnectError, now: Instant) {
        if self.is_closing() {
            return;
        }
        let Role::Guest(guest) = &mut self.role else { return };
        info!("the call failed: {error:?}");
        if self.view.is_none() {
            self.end(error.into());
        } else if error == ConnectError::Busy {
            self.abandon_match();
            self.end(error.into());
        } else if error.is_refusal() && guest.count_refusal(now) {
            self.end(Ending::PeerVanished);
        } else {
            self.state = State::Dialing;
            self.timers.stop(Timer::Handshake);
            self.outputs.push_back(Output::Close);
        }
    }
}
