//! An outside engine: a program that speaks the Gomocup protocol on its standard streams.

mod pipes;
mod process;
mod protocol;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::board::{Board, Shape, Square};
use process::Process;
use protocol::Conversation;

/// How far past its time an engine may go.
const GRACE: Duration = Duration::from_secs(5);

/// Why an engine cannot play, or cannot go on. Its own words are quoted, and so made safe to print.
#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("an engine needs a square board with five in a line, such as --board 15, not {0}")]
    Board(Shape),
    #[error("cannot start the engine {program:?}: {cause}")]
    Start { program: PathBuf, cause: io::Error },
    #[error("the engine exited in mid-match")]
    Exited,
    #[error("the engine took {} seconds over its time", GRACE.as_secs())]
    TimedOut,
    #[error("the engine answered {0:?}")]
    Refused(String),
    #[error("the engine played an illegal move, {0:?}")]
    IllegalMove(String),
    #[error("cannot talk to the engine: {0}")]
    Io(io::Error),
}

/// Whether the Gomocup protocol can be played on a board of this shape.
pub fn check_engine_board(shape: Shape) -> Result<(), EngineError> {
    if shape.columns() == shape.rows() && shape.line() == 5 {
        Ok(())
    } else {
        Err(EngineError::Board(shape))
    }
}

/// A running engine. Dropping it kills the program, even while a [`Client`] waits for its move.
pub struct Engine {
    _process: Process,
    client: Client,
}

impl Engine {
    pub fn start(program: &Path) -> Result<Self, EngineError> {
        let (process, pipes) = Process::spawn(program)
            .map_err(|cause| EngineError::Start { program: program.into(), cause })?;
        let client = Client(Arc::new(Mutex::new(Conversation::new(pipes))));
        Ok(Self { _process: process, client })
    }

    pub fn client(&self) -> Client {
        self.client.clone()
    }
}

/// Asks an engine for moves. It blocks, so it is for another thread than the reactor's.
#[derive(Clone)]
pub struct Client(Arc<Mutex<Conversation>>);

impl Client {
    /// The engine's move, or `None` if it was no longer wanted by the time the engine was free.
    ///
    /// The protocol cannot interrupt a search. So after an undo the earlier call still reads its
    /// answer, and the lock makes this one wait for that.
    pub fn choose(
        &self,
        board: &Board,
        think: Duration,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Option<Square>, EngineError> {
        let mut conversation = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if is_wanted() { conversation.ask(board, think).map(Some) } else { Ok(None) }
    }
}
