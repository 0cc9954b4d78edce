//! The account's identity key, which its seats belong to.

use std::io::{ErrorKind, Write};
use std::path::Path;

use hex::FromHex;
use tempfile::NamedTempFile;

use super::{Store, StoreError, at, read_file, sync_folder};
use crate::proto::Identity;

impl Store {
    /// Reads the key, or makes it on first use.
    pub fn identity(&self) -> Result<Identity, StoreError> {
        let path = self.folder.join("identity");
        if !path.exists() {
            self.create_identity(&path)?;
        }
        let damaged = |why: String| StoreError::Damaged { path: path.clone(), why };
        let text = read_file(&path).map_err(|error| damaged(error.to_string()))?;
        let secret = FromHex::from_hex(text.trim_ascii());
        secret
            .map(Identity::from_secret)
            .map_err(|_| damaged("a key is 64 hexadecimal digits".into()))
    }

    /// The file appears whole, and never replaces one. So of two programs that start at the same
    /// instant one wins, and both then read its key.
    fn create_identity(&self, path: &Path) -> Result<(), StoreError> {
        self.create_private_folder(&self.folder)?;
        let mut draft = NamedTempFile::new_in(&self.folder).map_err(at(&self.folder))?;
        writeln!(draft, "{}", hex::encode(Identity::random().secret())).map_err(at(path))?;
        draft.as_file().sync_all().map_err(at(path))?;
        match draft.persist_noclobber(path) {
            Ok(_) => sync_folder(&self.folder),
            Err(lost) if lost.error.kind() == ErrorKind::AlreadyExists => Ok(()),
            Err(failed) => Err(at(path)(failed.error)),
        }
    }
}
