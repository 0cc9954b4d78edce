//! One end of a match, from the handshake to the goodbye, with chat and a [`Game`] between.
//!
//! Inputs are the `handle_*` methods and [`Session::admit`]. After each, drain
//! [`Session::poll_output`], and ask [`Session::deadline`] again. Time is passed in.
//!
//! A plain session ends with its connection. That of a staying host, and of its guest, goes on over
//! the next one.

mod bucket;
mod chat;
#[cfg(test)]
mod cuts;
mod ending;
mod events;
mod guest;
mod host;
mod password;
mod printable;
mod replay;
#[cfg(test)]
mod staying;
#[cfg(test)]
pub mod tests;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use log::{debug, info};

pub use bucket::Bucket;
pub use chat::{CHAT_BURST, CHAT_PER_SECOND};
pub use ending::{ConnectError, Ending, Failure, LinkError, Violation};
pub use events::{Command, CommandError, Event, Output, View};
pub use guest::HANDSHAKE_TIME;
pub use host::{HOLD_TIME, Stay, Vacancy, choose_x};
pub use password::GUESSES_PER_MINUTE;
pub use printable::{is_printable, printable};

use crate::game::{Action, Change, Game, IllegalAction, Prompt, Seat, Wait};
use crate::proto::{ByeReason, FrameError, MAX_CHAT, MAX_NAME, Message};
use chat::{Admission, ChatLimit};
use replay::{Missed, Replay};

/// A no to a rematch is the first half of a counter-offer. This is how long the second may take.
const COUNTER_OFFER_TIME: Duration = Duration::from_millis(500);

#[derive(Clone)]
enum Role {
    Host(host::Host),
    Guest(guest::Guest),
    /// Both players are at this end, and there is no connection.
    Both,
}

#[derive(Clone)]
pub struct Session {
    role: Role,
    my_name: String,
    /// The match, which may be waiting for a connection.
    view: Option<View>,
    /// The handshake is done, and the other end is still there.
    connected: bool,
    /// There while the match can be resumed over a new connection.
    replay: Option<Replay>,
    prompt: Option<Prompt>,
    counter_offer_due: Option<Instant>,
    ending: Option<Ending>,
    chat_limit: ChatLimit,
    outputs: VecDeque<Output>,
}

/// Outputs.
impl Session {
    /// Two people at one keyboard, named as the host and the guest. The game starts at once.
    pub fn one_keyboard([first, second]: [String; 2], game: Game) -> Self {
        let mut session = Self::new(Role::Both, first);
        session.meet(second, game, false);
        session.settle();
        session
    }

    fn new(role: Role, my_name: String) -> Self {
        let mut session = Self {
            role,
            my_name,
            view: None,
            connected: false,
            replay: None,
            prompt: None,
            counter_offer_due: None,
            ending: None,
            chat_limit: ChatLimit::default(),
            outputs: VecDeque::new(),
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

    pub const fn is_connected(&self) -> bool {
        self.connected
    }

    /// When [`Session::handle_timeout`] next has something to do.
    pub fn deadline(&self) -> Option<Instant> {
        match &self.role {
            _ if self.ending.is_some() => None,
            Role::Guest(guest) if !self.connected => guest.deadline(),
            _ => self.counter_offer_due,
        }
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }
}

/// Inputs.
impl Session {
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
        if self.connected {
            if let Err(how) = self.receive(message, now) {
                self.disconnect(how, now);
            }
        } else if let Err(error) = self.shake_hands(message) {
            self.handle_connect_error(error, now);
        }
        self.settle();
    }

    /// The connection has given its last message. What that means depends on how far it got.
    pub fn handle_disconnect(&mut self, error: LinkError, now: Instant) {
        if self.connected {
            let how = match error {
                LinkError::Closed => Ending::PeerVanished,
                LinkError::Lost(why) => Ending::Failed(Failure::Lost(why)),
                LinkError::Malformed(error) => Violation::Malformed(error).into(),
            };
            self.disconnect(how, now);
        } else {
            let error = match error {
                LinkError::Closed => ConnectError::HungUp,
                LinkError::Lost(why) => ConnectError::Unreachable(why),
                LinkError::Malformed(FrameError::Version(_)) => {
                    ConnectError::Denied(ByeReason::Version)
                }
                LinkError::Malformed(_) => ConnectError::NotAServer,
            };
            self.handle_connect_error(error, now);
        }
        self.settle();
    }

    pub fn handle_timeout(&mut self, now: Instant) {
        if self.deadline().is_none_or(|deadline| now < deadline) {
            return;
        }
        if self.counter_offer_due.take().is_some() {
            self.emit(Event::Game(Change::Declined));
        } else {
            let error =
                if self.wants_connection() { ConnectError::TimedOut } else { ConnectError::Silent };
            self.handle_connect_error(error, now);
        }
        self.settle();
    }

    /// This end has read nothing for so long, through no fault of the other's.
    pub fn handle_pause(&mut self, length: Duration, now: Instant) {
        self.chat_limit.credit(length, now);
    }

    fn execute(&mut self, command: Command) -> Result<(), CommandError> {
        let again = self.prompt == Some(Prompt::PlayAgain);
        match (command, self.view.as_mut().map(|view| &mut view.game)) {
            (Command::Leave, _) => self.leave(),
            (Command::Answer(false), _) if again => self.leave(),
            (Command::Play(_), None) => return Err(IllegalAction::OutOfTurn.into()),
            (_, None) => return Err(CommandError::Alone),
            (Command::Play(_), _) if !self.connected => return Err(CommandError::Suspended),
            _ if !self.connected => return Err(CommandError::Disconnected),
            (Command::Answer(_), Some(game)) if again => game.offer(game.new_game(None, None))?,
            (Command::Answer(yes), Some(game)) => game.answer(yes)?,
            (Command::Play(square), Some(game)) => game.play(square)?,
            (Command::Concede, Some(game)) => game.concede()?,
            (Command::Offer(offer), Some(game)) => game.offer(offer)?,
            (Command::Say(text), _) if is_too_long(&text) => return Err(CommandError::ChatTooLong),
            (Command::Say(text), Some(game)) => {
                self.outputs.push_back(Output::Event(chat(game.me(), &text)));
                self.send(Message::Chat(text));
            }
        }
        Ok(())
    }

    /// Takes in a message of a match under way. The error is how it ends the connection.
    fn receive(&mut self, message: Message, now: Instant) -> Result<(), Ending> {
        if let Some(receipt) =
            self.replay.as_mut().and_then(|replay| replay.note_received(&message))
        {
            self.send(receipt);
        }
        let Some(View { game, .. }) = &mut self.view else { return Ok(()) };
        match message {
            Message::Action(action) => {
                let said_yes = game.my_offer().is_some_and(|offer| game.is_rematch(offer));
                game.handle_action(action).map_err(Violation::Illegal)?;
                let countered = said_yes && action == Action::Answer(false);
                self.counter_offer_due = countered.then(|| now + COUNTER_OFFER_TIME);
            }
            Message::Chat(text) => {
                let by = game.me().other();
                match self.chat_limit.admit(now) {
                    Admission::Pass => self.emit(chat(by, &text)),
                    Admission::FirstDrop => self.emit(Event::ChatFlood),
                    Admission::Drop => {}
                }
            }
            Message::Heard(_) if self.replay.is_some() => {}
            Message::Bye(ByeReason::Violation) => return Err(Violation::Ours.into()),
            Message::Bye(_) => return Err(Ending::PeerLeft),
            _ => return Err(Violation::Unexpected.into()),
        }
        Ok(())
    }
}

/// Comings and goings.
impl Session {
    fn meet(&mut self, their_name: String, mut game: Game, returning: bool) {
        info!("handshake done: playing {their_name:?}");
        if !returning {
            game.begin();
            self.chat_limit = ChatLimit::default();
        }
        self.view = Some(View { game, my_name: self.my_name.clone(), their_name });
        self.connected = true;
        self.emit(if returning { Event::Rejoined } else { Event::Met });
    }

    /// Carries on over a new connection, with what the other end has missed.
    fn rejoin(&mut self, Missed { messages, chats_lost }: Missed) {
        info!("rejoined, with {} messages to send again", messages.len());
        self.outputs.extend(messages.into_iter().map(Output::Send));
        (self.connected, self.prompt) = (true, None);
        self.emit(Event::Rejoined);
        if chats_lost > 0 {
            self.emit(Event::ChatLost(chats_lost));
        }
    }

    /// The connection of a match under way is over. The session is too, unless the host stays.
    fn disconnect(&mut self, how: Ending, now: Instant) {
        match &mut self.role {
            Role::Host(host) if host.stays() => {}
            Role::Guest(guest) if self.replay.is_some() && how.is_abrupt() => guest.redial(now),
            _ => {
                self.end(how);
                return;
            }
        }
        info!("the connection is over, but not the session: {how:?}");
        self.close(&how);
        let name = self.view.as_ref().map(|view| view.their_name.clone()).unwrap_or_default();
        self.emit(Event::Disconnected { name, how: how.clone() });
        self.vacate(&how, now);
    }

    fn leave(&mut self) {
        let is_unfinished = |view: &View| view.game.verdict().is_none();
        let host_stays = matches!(self.role, Role::Guest(_)) && self.replay.is_some();
        if host_stays && self.view.as_ref().is_some_and(is_unfinished) {
            self.emit(Event::KeptByHost);
        }
        self.end(Ending::Left);
    }

    /// Only the first ending counts: what follows it is its consequence.
    fn end(&mut self, ending: Ending) {
        if self.ending.is_none() {
            info!("the session is over: {ending:?}");
            // Chat that is followed by our goodbye arrives if that does.
            if !self.connected || ending != Ending::Left {
                self.drop_replay();
            }
            self.close(&ending);
            self.emit(Event::Ended(ending.clone()));
            self.ending = Some(ending);
        }
    }

    fn close(&mut self, how: &Ending) {
        if let (true, Some(reason)) = (self.connected, how.goodbye()) {
            self.send(Message::Bye(reason));
        }
        self.outputs.push_back(Output::Close);
        (self.connected, self.counter_offer_due) = (false, None);
    }

    /// Voids the token, and owns up to any chat that now cannot be sent again.
    fn drop_replay(&mut self) {
        if let Some(unheard @ 1..) = self.replay.take().map(|replay| replay.unheard()) {
            self.emit(Event::ChatLost(unheard));
        }
    }

    fn abandon(&mut self) {
        if let Some(view) = self.view.take() {
            self.emit(Event::Abandoned(Box::new(view)));
        }
    }

    /// Passes on what the game has put out, and announces the prompt if it has changed.
    fn settle(&mut self) {
        if self.ending.is_some() {
            return;
        }
        while let Some(action) = self.view.as_mut().and_then(|view| view.game.poll_action()) {
            self.send(Message::Action(action));
        }
        while let Some(change) = self.view.as_mut().and_then(|view| view.game.poll_change()) {
            self.emit(Event::Game(change));
        }
        let prompt = match (&self.view, &self.role) {
            (Some(_), _) if self.counter_offer_due.is_some() => Prompt::Wait(Wait::Answer),
            (Some(view), _) if self.connected => view.game.prompt(),
            (Some(_), Role::Guest(_)) => Prompt::Wait(Wait::Reconnect),
            (None, Role::Guest(_)) => Prompt::Wait(Wait::Connect),
            (_, Role::Host(_)) => Prompt::Wait(Wait::Join),
            (_, Role::Both) => return,
        };
        // At one keyboard a move leads to the same prompt, but for the other player.
        let moved_on = matches!(self.outputs.back(), Some(Output::Event(Event::Game(_))));
        if self.prompt.replace(prompt) != Some(prompt)
            || (moved_on && matches!(self.role, Role::Both))
        {
            debug!("prompt: {prompt:?}");
            self.emit(Event::Prompt(prompt));
        }
    }

    fn send(&mut self, message: Message) {
        if let Some(replay) = &mut self.replay {
            replay.note_sent(&message);
        }
        self.outputs.push_back(Output::Send(message));
    }

    fn emit(&mut self, event: Event) {
        self.outputs.push_back(Output::Event(event));
    }
}

/// The other end's name, made safe, short and never empty.
fn display_name(name: &str, seat: Seat) -> String {
    match printable(name.trim(), MAX_NAME) {
        name if name.is_empty() => format!("{seat:?}"),
        name => name,
    }
}

fn chat(by: Seat, text: &str) -> Event {
    Event::Chat { by, text: printable(text, MAX_CHAT), cut: is_too_long(text) }
}

fn is_too_long(chat: &str) -> bool {
    chat.chars().count() > MAX_CHAT
}
