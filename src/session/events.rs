//! What goes into a session from its player, and what comes out of it.

use super::ending::Ending;
use crate::board::Square;
use crate::game::{Change, Game, IllegalAction, Prompt};
use crate::proto::{Message, Offer, Seat};

/// What a session asks of whoever drives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    Send(Message),
    /// Close the connection, once what was sent is delivered.
    Close,
    Event(Event),
}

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
    /// A line of chat, safe to show. `cut` tells that it was over the limit.
    Chat {
        by: Seat,
        text: String,
        cut: bool,
    },
    /// The other end is chatting too fast, and the excess is being dropped.
    ChatFlood,
    Refused(CommandError),
    /// The last event.
    Ended(Ending),
}

/// Why a command was not carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandError {
    Illegal(IllegalAction),
    Alone,
    ChatTooLong,
}

impl From<IllegalAction> for CommandError {
    fn from(illegal: IllegalAction) -> Self {
        Self::Illegal(illegal)
    }
}

/// What a player may look at, once there is someone to play.
#[derive(Clone, Debug)]
pub struct View {
    pub game: Game,
    pub their_name: String,
}
