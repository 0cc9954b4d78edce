//! One end of a match, from the handshake to the goodbye, with chat and a [`Game`] between.
//!
//! Inputs are the `handle_*` methods and [`Session::admit`]. After each, drain
//! [`Session::poll_output`], and ask [`Session::deadline`] again. Time is passed in.

mod admission;
mod chat;
mod ending;
mod events;
mod printable;
#[cfg(test)]
pub mod tests;

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use log::{debug, info};

pub use admission::GUESSES_PER_MINUTE;
pub use chat::{CHAT_BURST, CHAT_PER_SECOND};
pub use ending::{ConnectError, Ending, Failure, LinkError, Violation};
pub use events::{Command, CommandError, Event, Output, View};
pub use printable::{is_printable, printable};

use crate::board::Board;
use crate::game::{Game, IllegalAction, Prompt, Wait};
use crate::proto::{
    ByeReason, FrameError, Hello, MAX_CHAT, MAX_NAME, Message, Password, Seat, VERSION,
};
use admission::PasswordCheck;
use chat::{Admission, ChatLimit};

/// How long looking up a name, connecting and the handshake may take together.
pub const HANDSHAKE_TIME: Duration = Duration::from_secs(10);

enum Role {
    Host { x: Seat, board: Board, password: PasswordCheck },
    Guest { password: Password, deadline: Instant, hello_sent: bool },
}

pub struct Session {
    role: Role,
    my_name: String,
    view: Option<View>,
    prompt: Option<Prompt>,
    ending: Option<Ending>,
    chat_limit: ChatLimit,
    outputs: VecDeque<Output>,
}

impl Session {
    /// A host that will start game 1 on `board`.
    pub fn host(name: String, password: Password, x: Seat, board: Board) -> Self {
        Self::new(Role::Host { x, board, password: PasswordCheck::new(password) }, name)
    }

    pub fn guest(name: String, password: Password, now: Instant) -> Self {
        Self::new(Role::Guest { password, deadline: now + HANDSHAKE_TIME, hello_sent: false }, name)
    }

    fn new(role: Role, my_name: String) -> Self {
        let (chat_limit, outputs) = Default::default();
        let mut session =
            Self { role, my_name, view: None, prompt: None, ending: None, chat_limit, outputs };
        session.settle();
        session
    }

    pub const fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }

    pub const fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// Whether the handshake is done, and the other end is still there.
    pub const fn is_connected(&self) -> bool {
        self.view.is_some() && self.ending.is_none()
    }

    /// Whether this is a guest that needs a connection to its host.
    pub const fn wants_connection(&self) -> bool {
        matches!(self.role, Role::Guest { hello_sent: false, .. }) && self.ending.is_none()
    }

    /// When [`Session::handle_timeout`] next has something to do.
    pub const fn deadline(&self) -> Option<Instant> {
        match (&self.role, &self.view, &self.ending) {
            (Role::Guest { deadline, .. }, None, None) => Some(*deadline),
            _ => None,
        }
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    /// Gives the seat to the caller that sent this Hello, or says why not.
    pub fn admit(&mut self, hello: &Hello, from: IpAddr, now: Instant) -> Result<(), ByeReason> {
        if !(hello.lowest_version..=hello.highest_version).contains(&VERSION) {
            return Err(ByeReason::Version);
        }
        let (Role::Host { x, board, password }, None, None) =
            (&mut self.role, &self.view, &self.ending)
        else {
            return Err(ByeReason::Busy);
        };
        password.check(&hello.password, from, now)?;
        let game = Game::new(Seat::Host, *x, board.clone());
        let welcome = Message::Welcome { name: self.my_name.clone(), x: *x, board: board.clone() };
        self.outputs.push_back(Output::Send(welcome));
        self.meet(&hello.name, game);
        self.settle();
        Ok(())
    }

    /// A guest has the connection that it wanted.
    pub fn handle_connect(&mut self) {
        if let Role::Guest { password, hello_sent, .. } = &mut self.role {
            *hello_sent = true;
            let (name, password) = (self.my_name.clone(), password.clone());
            let hello = Hello { lowest_version: VERSION, highest_version: VERSION, name, password };
            self.outputs.push_back(Output::Send(Message::Hello(hello)));
        }
    }

    pub fn handle_connect_error(&mut self, error: ConnectError) {
        self.end(error.into());
    }

    pub fn handle_command(&mut self, command: Command) {
        if self.ending.is_some() {
            return;
        }
        if let Err(error) = self.execute(command) {
            self.emit(Event::Refused(error));
        }
        self.settle();
    }

    pub fn handle_message(&mut self, message: Message, now: Instant) {
        if self.ending.is_some() {
            return;
        }
        match (&mut self.view, message) {
            (None, Message::Welcome { name, x, board }) => {
                self.meet(&name, Game::new(Seat::Guest, x, board));
            }
            (None, Message::Bye(reason)) => self.end(ConnectError::Denied(reason).into()),
            (None, _) => self.end(ConnectError::NotAServer.into()),
            (Some(view), Message::Action(action)) => {
                if let Err(illegal) = view.game.handle_action(action) {
                    self.end(Violation::Illegal(illegal).into());
                }
            }
            (Some(view), Message::Chat(text)) => {
                let by = view.game.me().other();
                match self.chat_limit.admit(now) {
                    Admission::Pass => self.emit(chat(by, &text)),
                    Admission::FirstDrop => self.emit(Event::ChatFlood),
                    Admission::Drop => {}
                }
            }
            (Some(_), Message::Bye(ByeReason::Violation)) => self.end(Violation::Ours.into()),
            (Some(_), Message::Bye(_)) => self.end(Ending::PeerLeft),
            (Some(_), Message::Hello(_) | Message::Welcome { .. }) => {
                self.end(Violation::SecondHandshake.into());
            }
        }
        self.settle();
    }

    /// The connection has given its last message. What that means depends on how far it got.
    pub fn handle_disconnect(&mut self, error: LinkError) {
        let met = self.view.is_some();
        self.end(match error {
            LinkError::Closed if met => Ending::PeerLeft,
            LinkError::Closed => ConnectError::HungUp.into(),
            LinkError::Lost(why) if met => Ending::Failed(Failure::Lost(why)),
            LinkError::Lost(why) => ConnectError::Unreachable(why).into(),
            LinkError::Malformed(error) if met => Violation::Malformed(error).into(),
            LinkError::Malformed(FrameError::Version(_)) => {
                ConnectError::Denied(ByeReason::Version).into()
            }
            LinkError::Malformed(_) => ConnectError::NotAServer.into(),
        });
    }

    pub fn handle_timeout(&mut self, now: Instant) {
        if self.deadline().is_some_and(|deadline| now >= deadline) {
            self.end(ConnectError::TimedOut.into());
        }
    }

    fn execute(&mut self, command: Command) -> Result<(), CommandError> {
        let again = self.prompt == Some(Prompt::PlayAgain);
        match (command, self.view.as_mut().map(|view| &mut view.game)) {
            (Command::Leave, _) => self.end(Ending::Left),
            (Command::Answer(false), _) if again => self.end(Ending::Left),
            (Command::Play(_), None) => return Err(IllegalAction::OutOfTurn.into()),
            (_, None) => return Err(CommandError::Alone),
            (Command::Answer(_), Some(game)) if again => game.offer(game.new_game(None, None))?,
            (Command::Answer(yes), Some(game)) => game.answer(yes)?,
            (Command::Play(square), Some(game)) => game.play(square)?,
            (Command::Concede, Some(game)) => game.concede()?,
            (Command::Offer(offer), Some(game)) => game.offer(offer)?,
            (Command::Say(text), _) if is_too_long(&text) => return Err(CommandError::ChatTooLong),
            (Command::Say(text), Some(game)) => {
                self.outputs.push_back(Output::Event(chat(game.me(), &text)));
                self.outputs.push_back(Output::Send(Message::Chat(text)));
            }
        }
        Ok(())
    }

    fn meet(&mut self, name: &str, game: Game) {
        let their_name = match printable(name.trim(), MAX_NAME) {
            name if name.is_empty() => format!("{:?}", game.me().other()),
            name => name,
        };
        info!("handshake done: playing {their_name:?}");
        self.view = Some(View { game, their_name });
        self.emit(Event::Met);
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
                    self.outputs.push_back(Output::Send(Message::Action(action)));
                }
                while let Some(change) = game.poll_change() {
                    self.outputs.push_back(Output::Event(Event::Game(change)));
                }
                game.prompt()
            }
        };
        if self.prompt.replace(prompt) != Some(prompt) {
            debug!("prompt: {prompt:?}");
            self.emit(Event::Prompt(prompt));
        }
    }

    /// Only the first ending counts: what follows it is its consequence.
    fn end(&mut self, ending: Ending) {
        if self.ending.is_none() {
            info!("the session is over: {ending:?}");
            if let (Some(_), Some(reason)) = (&self.view, ending.goodbye()) {
                self.outputs.push_back(Output::Send(Message::Bye(reason)));
            }
            self.outputs.push_back(Output::Close);
            self.emit(Event::Ended(ending.clone()));
            self.ending = Some(ending);
        }
    }

    fn emit(&mut self, event: Event) {
        self.outputs.push_back(Output::Event(event));
    }
}

fn chat(by: Seat, text: &str) -> Event {
    Event::Chat { by, text: printable(text, MAX_CHAT), cut: is_too_long(text) }
}

fn is_too_long(chat: &str) -> bool {
    chat.chars().count() > MAX_CHAT
}
