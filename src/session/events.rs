//! What goes into a session from its player, and what comes out of it.

use std::time::Duration;

use super::ending::Ending;
use crate::board::Square;
use crate::game::{Change, Game, IllegalAction, Offer, Prompt, Seat};
use crate::proto::{Message, PublicKey};
use crate::record::MatchId;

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
    /// A host gives the match that waits for its guest to the next caller.
    OpenSeat,
    /// A host drops that match, and offers anyone a fresh one.
    NewMatch,
    /// The player chooses to leave.
    Leave,
    /// The program has to end, as on a signal. A staying host holds this guest's seat.
    Interrupt,
}

/// What this end's player is told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A match begins, and there is a [`View`] of it.
    Met,
    /// The connection to this player has ended in this way, but the session goes on.
    Disconnected {
        name: String,
        how: Ending,
        /// How long this host holds the seat.
        held: Option<Duration>,
    },
    /// The match goes on, over a new connection. After `SeatOpened` its guest may be a new one.
    Rejoined,
    /// The next caller gets the match that was waiting for its guest.
    SeatOpened,
    /// The time for which the seat was held is up.
    SeatReleased,
    /// This match was waiting for its connection, and will not go on after all.
    Abandoned(Box<View>),
    /// This guest is leaving a game that its host will keep.
    MayComeBack,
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
    /// So many of this end's chat messages may never have arrived.
    ChatLost(u32),
    Refused(CommandError),
    /// The last event.
    Ended(Ending),
}

/// Why a command was not carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandError {
    Illegal(IllegalAction),
    /// There is no match yet.
    Alone,
    /// A move, while the match waits for its connection.
    Suspended,
    /// Anything else that would have to be sent then.
    Disconnected,
    ChatTooLong,
    /// `OpenSeat` or `NewMatch`, with no match waiting for its guest.
    NoSeatHeld,
}

impl From<IllegalAction> for CommandError {
    fn from(illegal: IllegalAction) -> Self {
        Self::Illegal(illegal)
    }
}

/// What a player may look at, once there is someone to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub id: MatchId,
    pub game: Game,
    pub my_name: String,
    pub their_name: String,
    /// `None` at one keyboard, and for a host in the same process.
    pub their_key: Option<PublicKey>,
    pub their_is_bot: bool,
}

impl View {
    pub fn name_of(&self, seat: Seat) -> &str {
        if seat == self.game.me() { &self.my_name } else { &self.their_name }
    }
}
