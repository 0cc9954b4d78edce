//! One end of a match, from the first call to the goodbye, with chat and a [`Game`] between.
//!
//! Inputs are the `handle_*` methods and [`Session::admit`]. After each, drain
//! [`Session::poll_output`], and ask [`Session::deadline`] again. Time is passed in.
//!
//! A session outlives its connections. When one breaks the guest calls again, the host holds its
//! seat, and each resends what the other missed.

mod bucket;
mod chat;
mod ending;
mod events;
mod guesses;
mod guest;
mod host;
mod play;
mod printable;
mod replay;
mod state;
#[cfg(test)]
pub mod tests;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use log::{debug, info};

pub use bucket::Bucket;
pub use chat::{CHAT_BURST, CHAT_PER_SECOND};
pub use ending::{ConnectError, Ending, Failure, LinkError, Outage, Violation};
pub use events::{Command, CommandError, Event, Output, View};
pub use guesses::{GUESSES_PER_MINUTE, Guesses};
pub use host::{HostSetup, SeatTaken, Vacancy, choose_x};
pub use printable::{is_printable, printable};
#[cfg(test)]
pub use state::HOLD_TIME;
pub use state::{HANDSHAKE_TIME, OUTAGE_TIME};

use crate::game::{Change, Game, Prompt, Seat, Wait};
pub use crate::proto::Profile;
use crate::proto::{MAX_NAME, Message, PublicKey, Received};
use crate::record::MatchId;
use chat::ChatLimit;
use replay::{Missed, Replay};
use state::{State, Timer, Timers};

/// How long a player who leaves waits to learn that its last chat arrived.
const RECEIPT_TIME: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Session {
    role: Role,
    profile: Profile,
    state: State,
    timers: Timers,
    /// The match, which may be waiting for a connection.
    view: Option<View>,
    replay: Replay,
    chat_limit: ChatLimit,
    /// The last prompt that the player was told of.
    prompt: Option<Prompt>,
    outputs: VecDeque<Output>,
}

#[derive(Clone)]
enum Role {
    Host(host::Host),
    Guest(guest::Guest),
    /// Both players are at this end, and there is no connection.
    Both,
}

/// Making a session, and reading it.
impl Session {
    /// Two people at one keyboard, named as the host and the guest. The game starts at once.
    pub fn one_keyboard([name, their_name]: [String; 2], id: MatchId, mut game: Game) -> Self {
        game.begin();
        let mut session = Self::new(Role::Both, Profile { name, is_bot: false }, State::Playing);
        session.set_match(id, game, &Profile { name: their_name, is_bot: false }, None);
        session.emit(Event::Met);
        session.flush_game();
        session
    }

    fn new(role: Role, profile: Profile, state: State) -> Self {
        Self {
            role,
            profile,
            state,
            timers: Timers::default(),
            view: None,
            replay: Replay::default(),
            chat_limit: ChatLimit::default(),
            prompt: None,
            outputs: VecDeque::new(),
        }
    }

    pub const fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }

    pub const fn ending(&self) -> Option<&Ending> {
        if let State::Ended(ending) = &self.state { Some(ending) } else { None }
    }

    /// Whether the guest is seated, and the connection still looks alive.
    pub const fn is_connected(&self) -> bool {
        matches!(self.state, State::Playing | State::Idle | State::Leaving(_))
    }

    /// Whether this end's player has left, and commands no longer count.
    pub const fn is_closing(&self) -> bool {
        matches!(self.state, State::Leaving(_) | State::Ended(_))
    }

    /// When [`Session::handle_timeout`] next has something to do.
    pub fn deadline(&self) -> Option<Instant> {
        self.timers.next()
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }
}

/// Inputs.
impl Session {
    pub fn handle_command(&mut self, command: Command, now: Instant) {
        if self.is_closing() {
            return;
        }
        if let Err(error) = self.execute(command, now) {
            self.emit(Event::Refused(error));
        }
        self.flush_game();
    }

    pub fn handle_received(&mut self, received: Received, now: Instant) {
        match (&self.state, received) {
            (State::Securing, Received::Secured(key)) => self.handle_host_key(key, now),
            (&State::Greeting(key), Received::Message(answer)) => {
                if let Err(error) = self.handle_answer(answer, key) {
                    self.handle_connect_error(error, now);
                }
            }
            (State::Playing | State::Idle, Received::Message(message)) => {
                if let Err(how) = self.handle_message(message, now) {
                    self.part(how, now);
                }
            }
            (State::Leaving(_), Received::Message(Message::Receipt(chats))) => {
                self.replay.acknowledge(chats);
                self.end_if_chat_arrived();
            }
            _ => {}
        }
        self.flush_game();
    }

    /// The connection has given its last message. What that means depends on how far it got.
    pub fn handle_disconnect(&mut self, error: LinkError, now: Instant) {
        match (&self.state, error) {
            (State::Securing | State::Greeting(_), error) => {
                self.handle_connect_error(error.into(), now);
            }
            (State::Playing | State::Idle, LinkError::Closed) => self.handle_close(now),
            (State::Playing | State::Idle, LinkError::Lost(why)) => self.ride_out(why, now),
            (State::Playing | State::Idle, LinkError::Protocol(error)) => {
                self.part(Violation::from(error).into(), now);
            }
            (State::Leaving(ending), _) => self.end(ending.clone()),
            _ => {}
        }
        self.flush_game();
    }

    pub fn handle_timeout(&mut self, now: Instant) {
        while let Some(timer) = self.timers.take_expired(now) {
            debug!("{timer:?} has expired");
            match (timer, &self.state) {
                (Timer::Handshake, State::Dialing) => {
                    self.handle_connect_error(ConnectError::TimedOut, now);
                }
                (Timer::Handshake, _) => self.handle_connect_error(ConnectError::Silent, now),
                (Timer::Reset, _) => self.end(Ending::PeerVanished),
                (Timer::Outage, _) => self.end(Outage::TooLong.into()),
                (Timer::Hold, _) | (Timer::Idle, State::Held) => self.release_seat(),
                (Timer::Idle, State::Playing) => self.state = State::Idle,
                (Timer::CounterOffer, _) => self.emit(Event::Game(Change::Declined)),
                (Timer::Receipt, State::Leaving(ending)) => self.end(ending.clone()),
                (Timer::Idle | Timer::Receipt, _) => {}
            }
            self.flush_game();
        }
    }

    /// This end has read nothing for so long, through no fault of the other's.
    pub fn handle_pause(&mut self, length: Duration, now: Instant) {
        self.chat_limit.credit(length, now);
    }
}

/// Meeting and parting.
impl Session {
    /// Puts a match on the board, with the other player's name made safe, short and never empty.
    fn set_match(&mut self, id: MatchId, game: Game, them: &Profile, key: Option<PublicKey>) {
        let mut their_name = printable(them.name.trim(), MAX_NAME);
        if their_name.is_empty() {
            their_name = if game.me() == Seat::Host { "Guest" } else { "Host" }.into();
        }
        info!("match {id}, with {their_name:?}");
        let my_name = self.profile.name.clone();
        let their_is_bot = them.is_bot;
        self.view = Some(View { id, game, my_name, their_name, their_key: key, their_is_bot });
    }

    /// Drops the match, if there is one.
    fn abandon_match(&mut self) {
        self.reset_replay();
        self.chat_limit = ChatLimit::default();
        if let Some(view) = self.view.take() {
            self.emit(Event::Abandoned(Box::new(view)));
        }
    }

    /// Starts play over a new connection. `event` is `Met` or `Rejoined`.
    fn start_playing(&mut self, event: Event) {
        self.state = State::Playing;
        self.timers = Timers::default();
        self.prompt = None;
        self.emit(event);
    }

    /// Carries on over a new connection, with what the other end has missed.
    fn resume(&mut self, Missed { messages, chats_lost }: Missed) {
        info!("rejoined, with {} messages to send again", messages.len());
        self.outputs.extend(messages.into_iter().map(Output::Send));
        self.start_playing(Event::Rejoined);
        self.report_lost_chat(chats_lost);
    }

    /// The stream ended with no goodbye. The other program has died, unless this is the guest of a
    /// staying host, which may sit behind a tunnel that drops connections in this way.
    fn handle_close(&mut self, now: Instant) {
        match &self.role {
            Role::Guest(guest) if guest.host_stays => self.redial(Outage::Reset, now),
            _ => self.part(Ending::PeerVanished, now),
        }
    }

    /// The connection broke, and both programs may well be alive.
    fn ride_out(&mut self, why: Outage, now: Instant) {
        match self.role {
            Role::Host(_) => self.lose_guest(why.into(), now),
            Role::Guest(_) => self.redial(why, now),
            Role::Both => {}
        }
    }

    /// The other end has gone, or is being sent away. Only a staying host outlives that.
    fn part(&mut self, how: Ending, now: Instant) {
        if let Some(reason) = how.goodbye() {
            self.send(Message::Bye(reason));
        }
        match &self.role {
            Role::Host(host) if host.stays => self.lose_guest(how, now),
            _ => self.end(how),
        }
    }

    /// Says goodbye. The session ends once this end's last chat is known to have arrived.
    fn leave(&mut self, ending: Ending, now: Instant) {
        if let (Role::Guest(guest), Some(view)) = (&self.role, &self.view) {
            let ends_match = ending == Ending::Left && view.game.verdict().is_some();
            if guest.host_stays && !ends_match {
                self.emit(Event::MayComeBack);
            }
        }
        // A host that has read the Hello has seated this guest, whether or not it knows yet.
        if let Some(reason) = ending.goodbye()
            && (self.is_connected() || matches!(self.state, State::Greeting(_)))
        {
            self.send(Message::Bye(reason));
        }
        if self.is_connected() {
            self.state = State::Leaving(ending);
            self.timers = Timers::default();
            self.timers.set(Timer::Receipt, now + RECEIPT_TIME);
            self.end_if_chat_arrived();
        } else {
            self.end(ending);
        }
    }

    fn end_if_chat_arrived(&mut self) {
        if let State::Leaving(ending) = &self.state
            && self.replay.unacknowledged() == 0
        {
            self.end(ending.clone());
        }
    }

    fn end(&mut self, ending: Ending) {
        info!("the session is over: {ending:?}");
        self.reset_replay();
        self.timers = Timers::default();
        self.outputs.push_back(Output::Close);
        self.emit(Event::Ended(ending.clone()));
        self.state = State::Ended(ending);
    }

    /// Forgets what was sent, and reports any chat that now cannot be sent again.
    fn reset_replay(&mut self) {
        self.report_lost_chat(self.replay.unacknowledged());
        self.replay = Replay::default();
    }

    fn report_lost_chat(&mut self, count: u32) {
        if count > 0 {
            self.emit(Event::ChatLost(count));
        }
    }
}

/// Outputs.
impl Session {
    /// Passes on what the game has put out, and announces the prompt if it has changed.
    fn flush_game(&mut self) {
        if self.is_closing() {
            return;
        }
        while let Some(action) = self.view.as_mut().and_then(|view| view.game.poll_action()) {
            self.send(Message::Action(action));
        }
        while let Some(change) = self.view.as_mut().and_then(|view| view.game.poll_change()) {
            self.emit(Event::Game(change));
            // At one keyboard a move leads to the same prompt, but for the other player.
            if matches!(self.role, Role::Both) {
                self.prompt = None;
            }
        }
        let prompt = self.current_prompt();
        if self.prompt.replace(prompt) != Some(prompt) {
            debug!("prompt: {prompt:?}");
            self.emit(Event::Prompt(prompt));
        }
    }

    fn current_prompt(&self) -> Prompt {
        let wait = match (&self.state, &self.view) {
            _ if self.timers.is_running(Timer::CounterOffer) => Wait::Answer,
            (State::Playing | State::Idle, Some(view)) => return view.game.prompt(),
            (State::Dialing | State::Securing | State::Greeting(_), None) => Wait::Connect,
            (State::Dialing | State::Securing | State::Greeting(_), Some(_)) => Wait::Reconnect,
            (State::Held, _) if self.timers.is_running(Timer::Reset) => Wait::Outage,
            (State::Held, _) if self.timers.is_running(Timer::Outage) => Wait::Outage,
            (State::Held, _) => Wait::Return,
            _ => Wait::Join,
        };
        Prompt::Wait(wait)
    }

    fn send(&mut self, message: Message) {
        if !matches!(self.role, Role::Both) {
            self.replay.note_sent(&message);
            self.outputs.push_back(Output::Send(message));
        }
    }

    fn emit(&mut self, event: Event) {
        self.outputs.push_back(Output::Event(event));
    }
}
