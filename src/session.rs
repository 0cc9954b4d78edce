//! One end of a connection, from the handshake to the goodbye, with chat and a [`Game`] between.
//!
//! Inputs are the `handle_*` methods and outputs the `poll_*` methods. Time is passed in.

mod chat;
mod ending;
mod gate;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use log::{debug, info};

pub use chat::{CHAT_BURST, CHAT_PER_SECOND};
pub use ending::{Ending, Failure, Fault};
pub use gate::{GUESSES_PER_MINUTE, Gate};

use crate::board::{Board, Square};
use crate::game::{Change, Foul, Game, Prompt, Wait};
use crate::printable::printable;
use crate::proto::{
    FrameError, Hello, MAX_CHAT, MAX_NAME, Message, Offer, Password, Reason, Seat, VERSION,
};
use chat::{Admission, ChatLimit};

/// How long looking up a name, connecting and the handshake may take together.
pub const HANDSHAKE_TIME: Duration = Duration::from_secs(10);

/// What this end's player wants done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Play(Square),
    Concede,
    Offer(Offer),
    /// Yes or no to the open prompt, be it `Accept` or `PlayAgain`.
    Answer(bool),
    Say(String),
    Leave,
}

/// What this end's player is told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The handshake is done, and from now on there is a [`View`].
    Met,
    Game(Change),
    /// The prompt is now this one. It follows the events that led to it.
    Prompt(Prompt),
    /// Another five seconds of waiting have passed.
    Dot,
    /// A line of chat, safe to show. `cut` tells that it was over the limit.
    Chat {
        by: Seat,
        text: String,
        cut: bool,
    },
    /// The other end is chatting too fast, and the excess is being dropped.
    ChatFlood,
    Refused(Refusal),
    /// The last event.
    Ended(Ending),
}

/// Why a command was not carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Foul(Foul),
    Alone,
    ChatTooLong,
}

impl From<Foul> for Refusal {
    fn from(foul: Foul) -> Self {
        Self::Foul(foul)
    }
}

/// What a player may look at, once there is someone to play.
#[derive(Clone, Debug)]
pub struct View {
    pub game: Game,
    pub their_name: String,
}

enum Role {
    Host { x: Seat, board: Board },
    Guest { deadline: Instant },
}

pub struct Session {
    role: Role,
    my_name: String,
    view: Option<View>,
    prompt: Option<Prompt>,
    ending: Option<Ending>,
    chat_limit: ChatLimit,
    outbox: VecDeque<Message>,
    events: VecDeque<Event>,
}

impl Session {
    /// A host that will start game 1 on `board`. It trusts a [`Gate`] to have vetted the Hello.
    pub fn host(name: String, x: Seat, board: Board) -> Self {
        Self::new(Role::Host { x, board }, name)
    }

    pub fn guest(name: String, password: Password, now: Instant) -> Self {
        let mut session = Self::new(Role::Guest { deadline: now + HANDSHAKE_TIME }, name.clone());
        let hello = Hello { lowest_version: VERSION, highest_version: VERSION, name, password };
        session.outbox.push_back(Message::Hello(hello));
        session
    }

    fn new(role: Role, my_name: String) -> Self {
        let mut session = Self {
            role,
            my_name,
            view: None,
            prompt: None,
            ending: None,
            chat_limit: ChatLimit::default(),
            outbox: VecDeque::new(),
            events: VecDeque::new(),
        };
        session.settle();
        session
    }

    pub const fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }

    pub const fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// When [`Session::handle_timeout`] next has something to do.
    pub fn deadline(&self) -> Option<Instant> {
        match self.role {
            Role::Guest { deadline } if self.view.is_none() && self.ending.is_none() => {
                Some(deadline)
            }
            _ => None,
        }
    }

    pub fn poll_message(&mut self) -> Option<Message> {
        self.outbox.pop_front()
    }

    pub fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    pub fn handle_command(&mut self, command: Command) {
        if self.ending.is_some() {
            return;
        }
        if let Err(refusal) = self.obey(command) {
            self.events.push_back(Event::Refused(refusal));
        }
        self.settle();
    }

    pub fn handle_message(&mut self, message: Message, now: Instant) {
        if self.ending.is_some() {
            return;
        }
        match (&mut self.view, message) {
            (None, message) => self.shake_hands(message),
            (Some(view), Message::Action(action)) => {
                if let Err(foul) = view.game.handle_action(action) {
                    self.fail(Failure::Foul(foul));
                }
            }
            (Some(view), Message::Chat(text)) => match self.chat_limit.admit(now) {
                Admission::Pass => self.events.push_back(chat(view.game.me().other(), &text)),
                Admission::FirstDrop => self.events.push_back(Event::ChatFlood),
                Admission::Drop => {}
            },
            (Some(_), Message::Bye(Reason::Violation)) => self.fail(Failure::Accused),
            (Some(_), Message::Bye(_)) => self.end(Ending::PeerLeft),
            (Some(_), Message::Hello(_) | Message::Welcome { .. }) => {
                self.fail(Failure::SecondHandshake);
            }
        }
        self.settle();
    }

    /// The connection has given its last message. What that means depends on how far it got.
    pub fn handle_fault(&mut self, fault: Fault) {
        let met = self.view.is_some();
        match fault {
            Fault::Closed if met => self.end(Ending::PeerLeft),
            Fault::Closed => self.fail(Failure::HungUp),
            Fault::Lost(why) if met => self.fail(Failure::Lost(why)),
            Fault::Lost(why) => self.fail(Failure::Unreachable(why)),
            Fault::Garbled(error) if met => self.fail(Failure::Garbled(error)),
            Fault::Garbled(FrameError::Version(_)) => self.fail(Failure::Denied(Reason::Version)),
            Fault::Garbled(_) => self.fail(Failure::NotAServer),
        }
    }

    pub fn handle_timeout(&mut self, now: Instant) {
        if self.deadline().is_some_and(|deadline| now >= deadline) {
            self.fail(Failure::NoAnswer);
        }
    }

    pub fn fail(&mut self, failure: Failure) {
        self.end(Ending::Failed(failure));
    }

    fn obey(&mut self, command: Command) -> Result<(), Refusal> {
        let again = self.prompt == Some(Prompt::PlayAgain);
        match (command, self.view.as_mut().map(|view| &mut view.game)) {
            (Command::Leave, _) => self.end(Ending::Left),
            (Command::Answer(false), _) if again => self.end(Ending::Left),
            (Command::Play(_), None) => return Err(Foul::OutOfTurn.into()),
            (_, None) => return Err(Refusal::Alone),
            (Command::Answer(_), Some(game)) if again => game.offer(game.new_game(None, None))?,
            (Command::Answer(yes), Some(game)) => game.answer(yes)?,
            (Command::Play(square), Some(game)) => game.play(square)?,
            (Command::Concede, Some(game)) => game.concede()?,
            (Command::Offer(offer), Some(game)) => game.offer(offer)?,
            (Command::Say(text), _) if is_too_long(&text) => return Err(Refusal::ChatTooLong),
            (Command::Say(text), Some(game)) => {
                self.events.push_back(chat(game.me(), &text));
                self.outbox.push_back(Message::Chat(text));
            }
        }
        Ok(())
    }

    fn shake_hands(&mut self, message: Message) {
        match (&self.role, message) {
            (Role::Host { x, board }, Message::Hello(hello)) => {
                let name = self.my_name.clone();
                self.outbox.push_back(Message::Welcome { name, x: *x, board: board.clone() });
                self.meet(&hello.name, Game::new(Seat::Host, *x, board.clone()));
            }
            (Role::Guest { .. }, Message::Welcome { name, x, board }) => {
                self.meet(&name, Game::new(Seat::Guest, x, board));
            }
            (_, Message::Bye(reason)) => self.fail(Failure::Denied(reason)),
            _ => self.fail(Failure::NotAServer),
        }
    }

    fn meet(&mut self, name: &str, game: Game) {
        let their_name = match printable(name.trim(), MAX_NAME) {
            name if name.is_empty() => format!("{:?}", game.me().other()),
            name => name,
        };
        info!("handshake done: playing {their_name:?}");
        self.view = Some(View { game, their_name });
        self.events.push_back(Event::Met);
    }

    /// Passes on what the game has put out, and announces the prompt if it has changed.
    fn settle(&mut self) {
        if self.ending.is_some() {
            return;
        }
        let prompt = match (&mut self.view, &self.role) {
            (None, Role::Host { .. }) => Prompt::Wait(Wait::Join),
            (None, Role::Guest { .. }) => Prompt::Wait(Wait::Connect),
            (Some(View { game, .. }), _) => {
                while let Some(action) = game.poll_action() {
                    self.outbox.push_back(Message::Action(action));
                }
                while let Some(change) = game.poll_change() {
                    self.events.push_back(Event::Game(change));
                }
                game.prompt()
            }
        };
        if self.prompt.replace(prompt) != Some(prompt) {
            debug!("prompt: {prompt:?}");
            self.events.push_back(Event::Prompt(prompt));
        }
    }

    /// Only the first ending counts: what follows it is its consequence.
    fn end(&mut self, ending: Ending) {
        if self.ending.is_none() {
            info!("the session is over: {ending:?}");
            if self.view.is_some() {
                self.outbox.extend(ending.goodbye().map(Message::Bye));
            }
            self.events.push_back(Event::Ended(ending.clone()));
            self.ending = Some(ending);
        }
    }
}

fn chat(by: Seat, text: &str) -> Event {
    Event::Chat { by, text: printable(text, MAX_CHAT), cut: is_too_long(text) }
}

fn is_too_long(chat: &str) -> bool {
    chat.chars().count() > MAX_CHAT
}
