//! The words in which the state machine is asked, and answers.

use crate::board::{Board, IllegalMove, Mark, Shape, Square};

/// One end of the connection. The wire never says "me", so a message means the same at both ends.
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
    NewGame {
        shape: Shape,
        x: Seat,
    },
    Takeback,
    /// A kind from a later version. It is always declined.
    Unknown(u8),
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

/// All that it takes to carry a match on somewhere else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    pub x: Seat,
    /// Where the game on the board began. It has no outcome.
    pub start: Board,
    pub moves: Vec<Square>,
    /// Whether the side to move after them has conceded.
    pub conceded: bool,
    /// With that game counted, if it is over.
    pub score: Score,
}

impl History {
    pub fn new(x: Seat, start: Board) -> Self {
        Self { x, start, moves: Vec::new(), conceded: false, score: Score::default() }
    }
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
    Join,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Score {
    wins: [u64; 2],
    pub ties: u64,
}

impl Score {
    pub const fn new(host_wins: u64, guest_wins: u64, ties: u64) -> Self {
        Self { wins: [host_wins, guest_wins], ties }
    }

    /// The figure that a game with this winner counts in.
    pub(super) const fn tally(&mut self, winner: Option<Seat>) -> &mut u64 {
        match winner {
            Some(seat) => &mut self.wins[seat as usize],
            None => &mut self.ties,
        }
    }

    pub const fn wins(self, seat: Seat) -> u64 {
        self.wins[seat as usize]
    }

    pub const fn games(self) -> u64 {
        self.wins[0] + self.wins[1] + self.ties
    }
}
