//! What a bot shares with the rest of the program while it plays.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{EngineError, Level, Strength};

/// The settings of one [`Bot`](super::Bot). A change through any clone reaches it in mid-match.
#[derive(Clone, Debug)]
pub struct BotHandle(Arc<Mutex<Shared>>);

#[derive(Debug)]
struct Shared {
    strength: Strength,
    engine: Option<PathBuf>,
    failure: Option<EngineError>,
}

impl BotHandle {
    /// With an `engine`, that program chooses the moves, and only the time of `strength` applies.
    pub fn new(strength: Strength, engine: Option<PathBuf>) -> Self {
        Self(Arc::new(Mutex::new(Shared { strength, engine, failure: None })))
    }

    /// The level, or `None` if an outside engine plays.
    pub fn level(&self) -> Option<Level> {
        let shared = self.lock();
        shared.engine.is_none().then_some(shared.strength.level)
    }

    /// Changes the level. A move that is being thought about is started again.
    pub fn set_level(&self, level: Level) {
        self.lock().strength.level = level;
    }

    /// Why the bot left the match, if its engine failed.
    pub fn take_failure(&self) -> Option<EngineError> {
        self.lock().failure.take()
    }

    pub(super) fn set_failure(&self, error: EngineError) {
        self.lock().failure = Some(error);
    }

    pub(super) fn strength(&self) -> Strength {
        self.lock().strength
    }

    pub(super) fn engine(&self) -> Option<PathBuf> {
        self.lock().engine.clone()
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
