//! The state machine's inputs, outputs and errors.

use crate::board::{Board, IllegalMove, Mark, Shape, Square};

/// One of the two players. Nothing that is sent says "me", so it means the same at both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    Host,
    Guest,
}

impl Seat {
    pub const fn other(self) -> Self {
        match self {
            Self::Host => Self::Guest,
            Self::Guest => Self::Host,
        }
    }
}

/// What a player does to change the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Move(Square),
    Concede,
    Offer { step: u32, offer: Offer },
    Answer(bool),
}

/// Something that happens only if the other player agrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Offer {
    NewGame { shape: Shape, x: Seat },
    Takeback,
}

/// Who has the other seat, which decides how strict the rules need to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opponent {
    /// Someone across a network. A game's ending is final.
    Remote,
    /// An ending can be taken back.
    Computer,
    /// Someone at the same keyboard. An ending can be taken back, and an offer needs no answer.
    Local,
}

/// What this end's player is asked for, or is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Move,
    Accept(Offer),
    PlayAgain,
    Wait(Wait),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// A host waits for anyone.
    Join,
    /// A host holds the seat for the guest that has gone.
    Return,
    /// A host that does not stay waits for its guest to call again.
    Outage,
    Connect,
    Reconnect,
    Turn,
    Answer,
}

/// Something that happened. One action can be two moves, so a move brings its own board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    Started(Board),
    Moved {
        mark: Mark,
        square: Square,
        automatic: bool,
        board: Board,
    },
    TakenBack,
    /// A game's ending was taken back, with its point.
    Reopened,
    Finished(Verdict),
    /// The other player said yes to playing again.
    RematchWanted,
    /// This end's offer was declined.
    Declined,
    /// This end's offer was overtaken before it arrived.
    Lapsed,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Verdict {
    pub winner: Option<Seat>,
    pub conceded: bool,
}

/// Why an action is not allowed now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalAction {
    OutOfTurn,
    Move(Square, IllegalMove),
    GameOver,
    /// The game is over, and here an ending cannot be taken back.
    Final,
    /// The actor's own offer has not been answered yet.
    AwaitingAnswer,
    /// The other side's offer has not been answered yet.
    OwingAnswer,
    NothingToAnswer,
    NothingToTakeBack,
    StepAhead,
}

/// Each seat's wins, and the ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Score {
    pub host: u64,
    pub guest: u64,
    pub ties: u64,
}

impl Score {
    pub const fn new(host: u64, guest: u64, ties: u64) -> Self {
        Self { host, guest, ties }
    }

    /// The figure that a game with this winner counts in.
    pub(super) const fn tally(&mut self, winner: Option<Seat>) -> &mut u64 {
        match winner {
            Some(Seat::Host) => &mut self.host,
            Some(Seat::Guest) => &mut self.guest,
            None => &mut self.ties,
        }
    }

    pub const fn wins(self, seat: Seat) -> u64 {
        match seat {
            Seat::Host => self.host,
            Seat::Guest => self.guest,
        }
    }

    pub const fn games(self) -> u64 {
        self.host + self.guest + self.ties
    }
}
