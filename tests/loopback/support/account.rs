//! A user of the programs: a home folder, which lasts as long as any clone of its account.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

#[derive(Clone)]
pub struct Account(Arc<TempDir>);

impl Default for Account {
    fn default() -> Self {
        Self(Arc::new(TempDir::new().unwrap()))
    }
}

impl Account {
    /// It is also the programs' current folder.
    pub fn home(&self) -> &Path {
        self.0.path()
    }

    pub fn state_folder(&self) -> PathBuf {
        self.home().join(".local/state/ttt")
    }
}
