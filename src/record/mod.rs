//! A match as one value, which the wire, the disk and SGF all encode, and the readers of
//! other programs' records.

mod error;
mod file;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod list;
mod loaded;
mod psq;
mod sgf;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use hex::{FromHex, FromHexError};

pub use error::{AlreadyOver, ReadError};
pub use file::{FILE_NAME, LoadError, SaveError, load, save};
pub use list::read_moves;
pub use loaded::LoadedGame;
pub use sgf::to_sgf;

use crate::board::{Board, IllegalMove, Square};
use crate::game::{Game, Opponent, Score, Seat};

/// All that it takes to carry a match on somewhere else: its score, and the game on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub x: Seat,
    /// Where the game on the board began. It has no outcome.
    pub start: Board,
    pub moves: Vec<Square>,
    /// Whether the side to move after `moves` has conceded.
    pub conceded: bool,
    /// With that game counted, if it is over.
    pub score: Score,
}

impl Record {
    /// A match that has no move and no score yet.
    pub fn new(x: Seat, start: Board) -> Self {
        Self { x, start, moves: Vec::new(), conceded: false, score: Score::default() }
    }

    pub fn of(game: &Game) -> Self {
        Self {
            x: game.x(),
            start: game.board_after(0),
            moves: game.moves().to_vec(),
            conceded: game.verdict().is_some_and(|verdict| verdict.conceded),
            score: game.score(),
        }
    }

    /// Where play goes on: in the game on the board or, if that is over, at the start of the next.
    pub fn to_go_on(game: &Game) -> Self {
        if game.verdict().is_none() {
            return Self::of(game);
        }
        Self { score: game.score(), ..Self::new(game.next_x(), Board::new(game.board().shape())) }
    }

    /// The state machine of the end that sits at `me`, where this record leaves off.
    pub fn to_game(&self, opponent: Opponent, me: Seat) -> Result<Game, IllegalMove> {
        let mut game = Game::new(opponent, me, self.x, self.start.clone(), self.score);
        game.replay(&self.moves, self.conceded)?;
        Ok(game)
    }

    /// The same match, with its guest as the host.
    pub fn swap_seats(self) -> Self {
        let score = Score { host: self.score.guest, guest: self.score.host, ..self.score };
        Self { x: self.x.other(), score, ..self }
    }
}

/// What both ends call a match, however often it is resumed. As text it is ten hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MatchId(pub [u8; 5]);

impl MatchId {
    pub fn random() -> Self {
        let mut bytes = [0; 5];
        getrandom::fill(&mut bytes).expect("Linux has a random source");
        Self(bytes)
    }
}

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&hex::encode(self.0))
    }
}

impl FromStr for MatchId {
    type Err = FromHexError;

    fn from_str(text: &str) -> Result<Self, FromHexError> {
        FromHex::from_hex(text).map(Self)
    }
}
