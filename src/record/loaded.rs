//! A game read from text: telling the formats apart, and checking every move against the rules.

use encoding_rs::UTF_8;

use super::error::{AlreadyOver, BadMove, ReadError, excerpt};
use super::{list, psq, sgf};
use crate::board::{Board, Mark, Outcome, Shape, Square};

/// A legal game, finished or not, for a match to start from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadedGame {
    /// The position before the first move. It has no outcome.
    pub start: Board,
    pub moves: Vec<Square>,
    /// Whether the side to move after `moves` has conceded.
    pub conceded: bool,
    /// Whether the text went on after a line was made, as a game under other rules may.
    pub has_more_moves: bool,
}

/// Reads SGF, a Gomocup `.psq` file or a list of moves. `wanted` is the board for a text that names
/// none, and must agree with one that does.
pub fn read(bytes: &[u8], wanted: Option<Shape>) -> Result<LoadedGame, ReadError> {
    // A byte-order mark decides the encoding. Moves are ASCII, so bad bytes elsewhere do no harm.
    let (text, ..) = UTF_8.decode(bytes);
    if let Some(tree) = sgf::find_tree(&text) {
        return sgf::read(tree, wanted);
    }
    let game = if psq::has_header(&text) {
        psq::read(&text, wanted)?
    } else {
        let shape = wanted.unwrap_or_else(|| list::usual_shape(&text));
        list::read_moves(Board::new(shape), &text)?
    };
    if game.moves.is_empty() { Err(ReadError::NoMoves) } else { Ok(game) }
}

impl LoadedGame {
    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let mut board = self.start.clone();
        for &square in &self.moves {
            board.play(square).ok()?;
        }
        board.outcome().or(self.conceded.then_some(Outcome::Win(board.turn().other())))
    }

    /// A finished game can be looked at, but not hosted.
    pub fn check_unfinished(&self) -> Result<(), AlreadyOver> {
        AlreadyOver::check(self.outcome())
    }
}

/// Plays the moves of a text one by one, whatever its format.
pub(super) struct Playback {
    game: LoadedGame,
    board: Board,
}

impl Playback {
    pub fn new(start: Board) -> Result<Self, ReadError> {
        AlreadyOver::check(start.outcome()).map_err(ReadError::OverAtStart)?;
        let board = start.clone();
        let game = LoadedGame { start, moves: Vec::new(), conceded: false, has_more_moves: false };
        Ok(Self { game, board })
    }

    pub const fn count(&self) -> usize {
        self.game.moves.len()
    }

    /// `square` is what `written` names, if anything. `mark` is who plays it, if the format says.
    pub fn play(
        &mut self,
        written: &str,
        square: Option<Square>,
        mark: Option<Mark>,
    ) -> Result<(), ReadError> {
        if matches!(self.board.outcome(), Some(Outcome::Win(_))) && square.is_some() {
            self.game.has_more_moves = true;
        }
        if self.game.has_more_moves {
            return Ok(());
        }
        let square = self.check_and_play(square, mark).map_err(|why| ReadError::Move {
            number: self.count() + 1,
            written: excerpt(written),
            why,
        })?;
        self.game.moves.push(square);
        Ok(())
    }

    fn check_and_play(
        &mut self,
        square: Option<Square>,
        mark: Option<Mark>,
    ) -> Result<Square, BadMove> {
        let square = square.ok_or(BadMove::NoSquare(self.board.shape()))?;
        let turn = self.board.turn();
        if mark.is_some_and(|mark| mark != turn) {
            return Err(BadMove::OutOfTurn(turn));
        }
        self.board.play(square)?;
        Ok(square)
    }

    /// `resigned` counts only if that side is to move in an open game, as a concession must be.
    pub fn finish(self, resigned: Option<Mark>) -> LoadedGame {
        let conceded = self.board.outcome().is_none() && resigned == Some(self.board.turn());
        LoadedGame { conceded, ..self.game }
    }
}

/// The board of a text that gives its `size`, as in `15x15`, and perhaps the length of its `line`.
pub(super) fn named_shape(
    size: &str,
    line: Option<&str>,
    wanted: Option<Shape>,
) -> Result<Shape, ReadError> {
    let written = line.map_or_else(|| size.to_owned(), |line| format!("{size}:{line}"));
    let found: Shape =
        written.parse().map_err(|why| ReadError::Shape { written: excerpt(&written), why })?;
    let Some(wanted) = wanted else { return Ok(found) };
    let same_size = (found.columns(), found.rows()) == (wanted.columns(), wanted.rows());
    if found == wanted || (same_size && line.is_none()) {
        Ok(wanted)
    } else {
        Err(ReadError::OtherShape { found, wanted })
    }
}

/// The lines of `text` that are not blank, trimmed, whatever ends them.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty())
}
