//! The guest's half of the handshake, the first time and after each broken connection.

use std::time::{Duration, Instant};

use super::replay::Replay;
use super::{ConnectError, Ending, Failure, Output, Role, Session, display_name};
use crate::game::{Game, History, Opponent, Score, Seat};
use crate::proto::{ByeReason, Hello, Message, Password, Record, Resume, VERSION};

/// How long looking up a name, connecting and the handshake may take together.
pub const HANDSHAKE_TIME: Duration = Duration::from_secs(10);
/// How long a guest tries to get back to a host that does not answer.
const REDIAL_TIME: Duration = Duration::from_secs(600);
/// A host that refuses every call for this long has gone.
const REFUSAL_TIME: Duration = Duration::from_secs(3);
/// Refusals further apart than this had something else between them, and do not add up.
const REFUSAL_GAP: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(super) struct Guest {
    opponent: Opponent,
    password: Password,
    phase: Phase,
    /// When to stop trying, for as long as there is no seat.
    give_up: Instant,
    /// Whether it has had the seat before, so that a failed call is not the end.
    redialing: bool,
    /// The first and the latest of an unbroken run of refused calls.
    refusals: Option<(Instant, Instant)>,
}

#[derive(Clone)]
enum Phase {
    Dialing,
    /// The Hello is sent. A Welcome of version 2 waits here for its Record.
    Greeting {
        expires: Instant,
        welcome: Option<(String, History)>,
    },
    Seated,
}

impl Guest {
    pub(super) fn deadline(&self) -> Option<Instant> {
        match self.phase {
            Phase::Dialing => Some(self.give_up),
            Phase::Greeting { expires, .. } => Some(expires.min(self.give_up)),
            Phase::Seated => None,
        }
    }

    pub(super) fn redial(&mut self, now: Instant) {
        (self.phase, self.give_up) = (Phase::Dialing, now + REDIAL_TIME);
        (self.redialing, self.refusals) = (true, None);
    }

    /// Tells whether calls have now been refused for long enough.
    fn note_refusal(&mut self, now: Instant) -> bool {
        let run = self.refusals.filter(|&(_, latest)| now <= latest + REFUSAL_GAP);
        let first = run.map_or(now, |(first, _)| first);
        self.refusals = Some((first, now));
        now >= first + REFUSAL_TIME
    }
}

impl Session {
    pub fn guest(name: String, password: Password, now: Instant) -> Self {
        Self::guest_at(Opponent::Remote, name, password, now)
    }

    /// The wire does not tell the opponent: only a guest in the host's own process can know another.
    pub fn guest_at(opponent: Opponent, name: String, password: Password, now: Instant) -> Self {
        let give_up = now + HANDSHAKE_TIME;
        let phase = Phase::Dialing;
        let guest = Guest { opponent, password, phase, give_up, redialing: false, refusals: None };
        Self::new(Role::Guest(guest), name)
    }

    /// Whether this is a guest that needs a connection to its host.
    pub const fn wants_connection(&self) -> bool {
        matches!(self.role, Role::Guest(Guest { phase: Phase::Dialing, .. }))
            && self.ending.is_none()
    }

    /// A guest has the connection that it wanted.
    pub fn handle_connect(&mut self, now: Instant) {
        let Role::Guest(guest) = &mut self.role else { return };
        guest.phase = Phase::Greeting { expires: now + HANDSHAKE_TIME, welcome: None };
        let (name, password) = (self.my_name.clone(), guest.password.clone());
        let resume =
            self.replay.as_ref().map(|&Replay { token, received, .. }| Resume { token, received });
        self.send(Message::Hello(Hello {
            lowest_version: 1,
            highest_version: VERSION,
            name,
            password,
            resume,
        }));
    }

    /// A call has failed, before or after it was connected.
    pub fn handle_connect_error(&mut self, error: ConnectError, now: Instant) {
        let (Role::Guest(guest), None) = (&mut self.role, &self.ending) else { return };
        let ending = match error {
            ConnectError::Denied(ByeReason::WrongPassword)
                if !guest.redialing && guest.password.is_empty() =>
            {
                ConnectError::NoPassword.into()
            }
            error if !guest.redialing => error.into(),
            ConnectError::Denied(_) => {
                self.drop_replay();
                self.abandon();
                error.into()
            }
            ConnectError::Refused | ConnectError::HungUp | ConnectError::NotAServer
                if guest.note_refusal(now) =>
            {
                Ending::PeerVanished
            }
            _ if now >= guest.give_up => {
                let minutes = REDIAL_TIME.as_secs() / 60;
                Ending::Failed(Failure::Lost(format!("no answer in {minutes} minutes of trying")))
            }
            _ => {
                guest.phase = Phase::Dialing;
                self.outputs.push_back(Output::Close);
                return;
            }
        };
        self.end(ending);
    }

    /// Takes in one of the host's answers to the Hello.
    pub(super) fn shake_hands(&mut self, message: Message) -> Result<(), ConnectError> {
        let Role::Guest(Guest { phase: Phase::Greeting { welcome, .. }, opponent, .. }) =
            &mut self.role
        else {
            return Ok(());
        };
        let opponent = *opponent;
        match (welcome.take(), message) {
            (None, Message::Welcome { version: 1, name, x, board }) => {
                self.take_seat(opponent, &name, History::new(x, board), Record::default())?;
            }
            (None, Message::Welcome { name, x, board, .. }) => {
                *welcome = Some((name, History::new(x, board)));
                return Ok(());
            }
            (Some((name, history)), Message::Record(record)) => {
                self.take_seat(opponent, &name, history, record)?;
            }
            (None, Message::Resumed(received)) => {
                let missed = self.replay.as_mut().and_then(|replay| replay.rewind(received));
                self.rejoin(missed.ok_or(ConnectError::Denied(ByeReason::Violation))?);
            }
            (_, Message::Bye(reason)) => return Err(ConnectError::Denied(reason)),
            _ => return Err(ConnectError::NotAServer),
        }
        if let Role::Guest(guest) = &mut self.role {
            guest.phase = Phase::Seated;
        }
        if self.replay.is_some() {
            self.outputs.push_back(Output::FailFast);
        }
        Ok(())
    }

    fn take_seat(
        &mut self,
        opponent: Opponent,
        name: &str,
        history: History,
        record: Record,
    ) -> Result<(), ConnectError> {
        let Record { token, returning, conceded, score, moves } = record;
        let [host_wins, guest_wins, ties] = score.map(u64::from);
        let history =
            History { moves, conceded, score: Score::new(host_wins, guest_wins, ties), ..history };
        let game =
            Game::restore(opponent, Seat::Guest, history).map_err(|_| ConnectError::NotAServer)?;
        self.drop_replay();
        self.abandon();
        self.replay = token.map(Replay::new);
        self.meet(display_name(name, Seat::Host), game, returning);
        Ok(())
    }
}
