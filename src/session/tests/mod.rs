//! Two sessions in memory, on a simulated clock. The rig serves the tests of other parts too.

mod chat;
mod cuts;
mod outages;
mod seats;

use super::*;
use crate::board::Square;
use crate::game::Opponent;
use crate::proto::{ByeReason, Credentials, Identity, Password};

pub const CENTRE: Square = Square { column: 1, row: 1 };
pub const EMPTY: &str = ".../.../...";

pub fn profile(name: &str) -> Profile {
    Profile { name: name.into(), is_bot: false }
}

/// In these tests each name has a key of its own.
pub fn credentials(name: &str, password: &str) -> Credentials {
    let mut secret = [0; 32];
    secret[1..].iter_mut().zip(name.bytes()).for_each(|(byte, letter)| *byte = letter);
    Credentials { identity: Identity::from_secret(secret), password: Password::new(password) }
}

pub fn key(name: &str) -> PublicKey {
    credentials(name, "").identity.key()
}

/// A plain host's match, with the host as X. In later matches the guest is.
pub fn host_setup(position: &str) -> HostSetup {
    HostSetup {
        id: MatchId::random(),
        game: Game::new_unbegun(position),
        held_for: None,
        stays: false,
        next_x: Some(Seat::Guest),
        coin: fastrand::Rng::with_seed(0),
    }
}

pub fn host(position: &str) -> Session {
    Session::host(profile("Ada"), host_setup(position))
}

pub fn staying_host(position: &str) -> Session {
    Session::host(profile("Ada"), HostSetup { stays: true, ..host_setup(position) })
}

pub fn guest(name: &str) -> Session {
    Session::guest(profile(name), Opponent::Remote, Instant::now())
}

pub fn game(session: &Session) -> &Game {
    &session.view().unwrap().game
}

/// Drains a session whose messages go nowhere.
pub fn events(session: &mut Session) -> Vec<Event> {
    let outputs = session.outputs.drain(..);
    outputs
        .filter_map(|output| if let Output::Event(event) = output { Some(event) } else { None })
        .collect()
}

/// Connects the two if the guest wants it, carries messages until both are quiet, and gives the
/// events of each.
pub fn exchange(host: &mut Session, guest: &mut Session) -> [Vec<Event>; 2] {
    exchange_at(host, guest, Instant::now())
}

fn exchange_at(host: &mut Session, guest: &mut Session, now: Instant) -> [Vec<Event>; 2] {
    if guest.wants_connection() {
        guest.handle_connect(now);
        guest.handle_received(Received::Secured(key(&host.profile.name)), now);
    }
    let (mut events, ends) = ([Vec::new(), Vec::new()], [host, guest]);
    while let Some((from, output)) = (0..2).find_map(|end| Some((end, ends[end].poll_output()?))) {
        match output {
            Output::Send(Message::Hello(hello)) => {
                if ends[0].admit(&hello, key(&hello.profile.name), now).is_err() {
                    ends[1].handle_received(Received::Message(Message::Bye(ByeReason::Busy)), now);
                }
            }
            Output::Send(message) => {
                ends[1 - from].handle_received(Received::Message(message), now)
            }
            Output::Event(event) => events[from].push(event),
            Output::Close => {}
        }
    }
    events
}

/// Ada hosts, and Bob is her guest.
pub struct Pair {
    pub host: Session,
    pub guest: Session,
    pub now: Instant,
}

impl Pair {
    pub fn new(host: Session) -> Self {
        let mut pair = Self { host, guest: guest("Bob"), now: Instant::now() };
        pair.exchange();
        pair
    }

    /// The same, with the centre played.
    pub fn playing(host: Session) -> Self {
        let mut pair = Self::new(host);
        pair.host_does(Command::Play(CENTRE));
        pair
    }

    /// Returns the host's events and the guest's.
    pub fn exchange(&mut self) -> [Vec<Event>; 2] {
        exchange_at(&mut self.host, &mut self.guest, self.now)
    }

    pub fn host_does(&mut self, command: Command) -> [Vec<Event>; 2] {
        self.host.handle_command(command, self.now);
        self.exchange()
    }

    pub fn guest_does(&mut self, command: Command) -> [Vec<Event>; 2] {
        self.guest.handle_command(command, self.now);
        self.exchange()
    }

    /// Both ends see the connection break, and what was on it is lost.
    pub fn cut(&mut self, error: impl Into<LinkError>) -> [Vec<Event>; 2] {
        let error = error.into();
        [&mut self.host, &mut self.guest].map(|end| {
            end.handle_disconnect(error.clone(), self.now);
            events(end)
        })
    }

    /// Time passes, with nothing carried.
    pub fn wait(&mut self, millis: u64) {
        self.now += Duration::from_millis(millis);
        self.host.handle_timeout(self.now);
        self.guest.handle_timeout(self.now);
    }

    /// A new program with that name's key calls. If it is seated, it is the guest from here on.
    pub fn call(&mut self, name: &str) -> Option<[Vec<Event>; 2]> {
        let mut caller = Session::guest(profile(name), Opponent::Remote, self.now);
        let events = exchange_at(&mut self.host, &mut caller, self.now);
        if caller.ending() == Some(&ConnectError::Busy.into()) {
            return None;
        }
        self.guest = caller;
        Some(events)
    }

    /// How many moves both ends have on the board.
    pub fn moves(&self) -> usize {
        assert_eq!(game(&self.host).moves(), game(&self.guest).moves());
        game(&self.host).moves().len()
    }
}

impl From<Outage> for LinkError {
    fn from(outage: Outage) -> Self {
        Self::Lost(outage)
    }
}
