//! Locks a match's files, and replaces them atomically.
//!
//! The lock is an `flock` on the file itself, so a killed program leaves none behind. A new version
//! is locked before it is renamed over the old one, so the name is never without its lock.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use super::{Saved, Store, StoreError, at, format, if_present, sync_folder};
use crate::game::Seat;
use crate::record::MatchId;

/// This program's hold on a match. Dropping it releases the locks.
#[derive(Debug)]
pub struct OpenMatch {
    store: Store,
    pub id: MatchId,
    locked: HashMap<Seat, File>,
}

impl OpenMatch {
    pub(super) fn new(store: Store, id: MatchId) -> Self {
        Self { store, id, locked: HashMap::new() }
    }

    /// Locks `seat`'s file, if there is one.
    pub(super) fn lock(&mut self, seat: Seat) -> Result<(), StoreError> {
        let path = self.store.path(self.id, seat);
        while !self.locked.contains_key(&seat) {
            // NFS locks only files that are open for writing, and a read-only disk opens none so.
            let opened = File::options().write(true).open(&path).or_else(|_| File::open(&path));
            let Some(file) = if_present(opened).map_err(at(&path))? else { break };
            self.try_lock(&file, &path)?;
            // The lock may have been free only because its holder had just replaced the file.
            if is_at(&file, &path).map_err(at(&path))? {
                self.locked.insert(seat, file);
            }
        }
        Ok(())
    }

    /// Replaces `seat`'s file. A kill at any instant leaves the old file or the new one, whole.
    pub(super) fn write(&mut self, seat: Seat, saved: &Saved) -> Result<(), StoreError> {
        if self.locked.is_empty() {
            self.set_aside_other_branch(saved);
        }
        if !self.locked.contains_key(&seat) {
            // A file that is damaged, or from a later release, is not ours to replace.
            self.store.read(self.id, seat)?;
            self.lock(seat)?;
        }
        let folder = self.store.matches_folder();
        self.store.create_private_folder(&folder)?;
        let path = self.store.path(self.id, seat);
        let draft_path = draft_of(&path);
        let draft =
            File::options().write(true).create(true).truncate(false).mode(0o600).open(&draft_path);
        let draft = draft.map_err(at(&path))?;
        self.try_lock(&draft, &path)?;
        let written = fill(&draft, &format::encode(saved));
        if let Err(error) = written.and_then(|()| fs::rename(&draft_path, &path)) {
            let _ = fs::remove_file(&draft_path);
            return Err(at(&path)(error));
        }
        // If the other seat's copy was resumed, this file supersedes it, and that lock can go.
        self.locked = HashMap::from([(seat, draft)]);
        sync_folder(&folder)
    }

    /// A match branches when its host gives the seat to a new player, and the old one resumes it too.
    /// If this account then joins one branch, its copy of the other gets a new ID.
    fn set_aside_other_branch(&self, joined: &Saved) {
        for seat in [Seat::Host, Seat::Guest] {
            let mut other = Self::new(self.store.clone(), self.id);
            if let Ok(Some(old)) = self.store.read(self.id, seat)
                && old.their_key != joined.their_key
                && other.lock(seat).is_ok()
            {
                // Whatever stops this also stops the write that follows, which reports it.
                let _ = fs::rename(
                    self.store.path(self.id, seat),
                    self.store.path(MatchId::random(), seat),
                );
            }
        }
    }

    pub(super) fn delete(mut self) -> Result<(), StoreError> {
        self.lock(Seat::Host)?;
        self.lock(Seat::Guest)?;
        if self.locked.is_empty() {
            return Err(StoreError::NoSuchMatch(self.id));
        }
        for &seat in self.locked.keys() {
            let path = self.store.path(self.id, seat);
            if_present(fs::remove_file(draft_of(&path))).map_err(at(&path))?;
            fs::remove_file(&path).map_err(at(&path))?;
        }
        Ok(())
    }

    fn try_lock(&self, file: &File, path: &Path) -> Result<(), StoreError> {
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::InUse(self.id),
            TryLockError::Error(error) => at(path)(error),
        })
    }
}

/// The name is fixed, so a draft that a kill left behind is reused by the next save.
fn draft_of(path: &Path) -> PathBuf {
    path.with_extension("draft")
}

fn fill(mut file: &File, text: &str) -> io::Result<()> {
    file.set_len(0)?;
    file.write_all(text.as_bytes())?;
    file.sync_data()
}

fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    let inode = file.metadata()?.ino();
    Ok(if_present(fs::metadata(path))?.is_some_and(|there| there.ino() == inode))
}
