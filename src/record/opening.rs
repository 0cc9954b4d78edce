//! A game read from text: telling the formats apart, and checking every move against the rules.

use encoding_rs::UTF_8;
use thiserror::Error;

use super::{list, psq, sgf};
use crate::board::{Board, IllegalMove, Mark, Outcome, PositionError, Shape, ShapeError, Square};

/// The most characters of a file that an error repeats.
const LONGEST_EXCERPT: usize = 24;

/// A legal game, finished or not, for a match to start from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    /// The position before the first move. It has no outcome.
    pub start: Board,
    pub moves: Vec<Square>,
    /// Whether the side to move after `moves` has conceded.
    pub conceded: bool,
    /// Whether the text went on after a line was made, as a game under other rules may.
    pub has_more_moves: bool,
}

/// Why a text is not a game.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum ReadError {
    #[error("it has no moves")]
    NoMoves,
    #[error("move {number}, {written:?}: {why}")]
    Move { number: usize, written: String, why: BadMove },
    #[error(
        "the bare number {0} among lettered squares could be a square or a move's number. Write \
         move numbers with a dot, as in: 1. h8 i9"
    )]
    BareNumber(String),
    #[error("its board, {written:?}, cannot be played: {why}")]
    Shape { written: String, why: ShapeError },
    #[error("its board is {found}, not {wanted}")]
    OtherShape { found: Shape, wanted: Shape },
    #[error("its SGF is cut short")]
    SgfCutShort,
    #[error("its SGF is damaged at {0:?}")]
    SgfSyntax(String),
    #[error("it sets up a mark at {0:?}, which is not on the board")]
    SetupOffBoard(String),
    #[error("it adds or removes marks after move {0}")]
    SetupAfterMove(usize),
    #[error("its starting position cannot be played: {0}")]
    Position(#[from] PositionError),
    #[error("the game is over before its first move")]
    OverAtStart,
}

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum BadMove {
    #[error("it is not a square of a {}x{} board", .0.columns(), .0.rows())]
    NoSquare(Shape),
    #[error("it is {0}'s turn")]
    OutOfTurn(Mark),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

/// Reads SGF, a Gomocup `.psq` file or a list of moves. `wanted` is the board for a text that names
/// none, and must agree with one that does.
pub fn read(bytes: &[u8], wanted: Option<Shape>) -> Result<Opening, ReadError> {
    // A byte-order mark decides the encoding. Moves are ASCII, so bad bytes elsewhere do no harm.
    let (text, ..) = UTF_8.decode(bytes);
    if let Some(tree) = sgf::find_tree(&text) {
        return sgf::read(tree, wanted);
    }
    let opening = if psq::has_header(&text) {
        psq::read(&text, wanted)?
    } else {
        let shape = wanted.unwrap_or_else(|| list::usual_shape(&text));
        list::read_moves(Board::new(shape), &text)?
    };
    if opening.moves.is_empty() { Err(ReadError::NoMoves) } else { Ok(opening) }
}

impl Opening {
    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let mut board = self.start.clone();
        for &square in &self.moves {
            board.play(square).ok()?;
        }
        board.outcome().or(self.conceded.then_some(Outcome::Win(board.turn().other())))
    }
}

/// Plays the moves of a text one by one, whatever its format.
pub(super) struct Replay {
    opening: Opening,
    board: Board,
}

impl Replay {
    pub fn new(start: Board) -> Result<Self, ReadError> {
        if start.outcome().is_some() {
            return Err(ReadError::OverAtStart);
        }
        let board = start.clone();
        let opening = Opening { start, moves: Vec::new(), conceded: false, has_more_moves: false };
        Ok(Self { opening, board })
    }

    pub const fn count(&self) -> usize {
        self.opening.moves.len()
    }

    /// `square` is what `written` names, if anything. `mark` is who plays it, if the format says.
    pub fn play(
        &mut self,
        written: &str,
        square: Option<Square>,
        mark: Option<Mark>,
    ) -> Result<(), ReadError> {
        if matches!(self.board.outcome(), Some(Outcome::Win(_))) && square.is_some() {
            self.opening.has_more_moves = true;
        }
        if self.opening.has_more_moves {
            return Ok(());
        }
        let square = self.check_and_play(square, mark).map_err(|why| ReadError::Move {
            number: self.count() + 1,
            written: excerpt(written),
            why,
        })?;
        self.opening.moves.push(square);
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
    pub fn finish(self, resigned: Option<Mark>) -> Opening {
        let conceded = self.board.outcome().is_none() && resigned == Some(self.board.turn());
        Opening { conceded, ..self.opening }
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

/// The start of `text`, for an error to quote.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(LONGEST_EXCERPT).collect()
}

/// The lines of `text` that are not blank, trimmed, whatever ends them.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty())
}
