//! Where the first game starts: `--board`, `--position`, `--moves` and `--load`.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use super::error::Error;
use super::options::{First, GameOptions};
use crate::board::{Board, PositionError, Shape};
use crate::game::Seat;
use crate::record::{self, AlreadyOver, LoadError, LoadedGame, ReadError};
use crate::ui::config::Opening;

#[derive(Debug, thiserror::Error)]
pub enum OpeningError {
    #[error("cannot start from that --position: {0}")]
    Position(#[from] PositionError),
    #[error("cannot start from that --position: {0}")]
    PositionIsOver(AlreadyOver),
    #[error("cannot play --moves: {0}")]
    Moves(#[from] ReadError),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("cannot host that game: {0}. To look back at it, add --local or --solo.")]
    HostingFinished(AlreadyOver),
}

impl From<OpeningError> for Error {
    fn from(error: OpeningError) -> Self {
        Self::usage(error)
    }
}

impl GameOptions {
    pub fn opening(&self) -> Result<Opening, OpeningError> {
        let game = match &self.load {
            Some(file) => load(file, self.board)?,
            None => record::read_moves(self.start()?, self.moves.as_deref().unwrap_or_default())?,
        };
        let x = match self.first {
            First::Me => Some(Seat::Host),
            First::You => Some(Seat::Guest),
            First::Coin => None,
        };
        Ok(Opening { score: self.score.unwrap_or_default(), ..Opening::of_record(game, x) })
    }

    fn start(&self) -> Result<Board, OpeningError> {
        let board = match (&self.position, self.board) {
            (None, shape) => Board::new(shape.unwrap_or(Shape::CLASSIC)),
            (Some(rows), Some(shape)) => Board::parse_with(shape, rows)?,
            (Some(rows), None) => rows.parse()?,
        };
        AlreadyOver::check(board.outcome()).map_err(OpeningError::PositionIsOver)?;
        Ok(board)
    }
}

fn load(file: &Path, shape: Option<Shape>) -> Result<LoadedGame, LoadError> {
    let game = record::load(file, shape)?;
    // The record has used up stdin. As a pager does, read the keys from the terminal instead.
    if file == "-"
        && io::stdout().is_terminal()
        && let Ok(terminal) = File::options().read(true).write(true).open("/dev/tty")
    {
        // If this fails the input has ended, which the game reports.
        let _ = rustix::stdio::dup2_stdin(terminal);
    }
    Ok(game)
}
