//! The state folder, `$XDG_STATE_HOME/ttt`: the account's identity key and its saved matches.
//!
//! ```text
//! identity                        the secret key, in hexadecimal
//! matches/3fa9c2e07b.host.json    a match, as this account last hosted it
//! matches/3fa9c2e07b.guest.json   the same match, as this account last joined it
//! ```

mod format;
mod identity;
mod open;
mod saver;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

pub use format::{Options, Saved};
pub use open::OpenMatch;
pub use saver::{Report, Saver};

use crate::game::Seat;
use crate::record::MatchId;

/// A full 20x20 board takes about 3 kB, so reading stops here.
const MAX_FILE: u64 = 64 * 1024;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("there is no home folder, as HOME is not set")]
    NoHome,
    #[error("the disk does not answer")]
    Stalled,
    #[error("there is no saved match to resume")]
    NothingSaved,
    #[error("there is no saved match {0}. To list them: ttts --saved")]
    NoSuchMatch(MatchId),
    #[error("match {0} is in use by another running program")]
    InUse(MatchId),
    #[error("{path} is damaged, and is left as it is: {why}")]
    Damaged { path: PathBuf, why: String },
    #[error("{path} is from a later release, and is left as it is")]
    Later { path: PathBuf },
    #[error("{path}: {source}")]
    Io { path: PathBuf, source: io::Error },
}

/// Nothing is created until there is something to keep.
#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
}

#[derive(Debug, Default)]
pub struct Listing {
    /// Newest first.
    pub matches: Vec<Saved>,
    /// One error for each file that could not be read.
    pub unreadable: Vec<StoreError>,
}

impl Store {
    pub fn locate() -> Result<Self, StoreError> {
        let state = etcetera::choose_base_strategy().ok().and_then(|xdg| xdg.state_dir());
        Ok(Self { folder: state.ok_or(StoreError::NoHome)?.join("ttt") })
    }

    pub fn list(&self) -> Result<Listing, StoreError> {
        let folder = self.matches_folder();
        let entries = if_present(fs::read_dir(&folder)).map_err(at(&folder))?;
        let ids: BTreeSet<MatchId> = (entries.into_iter().flatten())
            .filter_map(|entry| entry.ok()?.file_name().to_str()?.split('.').next()?.parse().ok())
            .collect();
        let mut listing = Listing::default();
        for id in ids {
            let current = self.current_copy(id, &mut listing.unreadable);
            listing.matches.extend(current.map(|(_, saved)| saved));
        }
        listing.matches.sort_by_key(|saved| Reverse(saved.time));
        Ok(listing)
    }

    /// Reads a match, and locks it for as long as the [`OpenMatch`] lives.
    pub fn open(&self, id: MatchId) -> Result<(Saved, OpenMatch), StoreError> {
        let mut open = OpenMatch::new(self.clone(), id);
        // The host's file is needed whichever copy is read, since whoever resumes is the host.
        open.lock(Seat::Host)?;
        let mut unreadable = Vec::new();
        let Some((seat, _)) = self.current_copy(id, &mut unreadable) else {
            return Err(unreadable.pop().unwrap_or(StoreError::NoSuchMatch(id)));
        };
        open.lock(seat)?;
        // Only what is read under the lock is sure to be the latest.
        let mut saved = self.read(id, seat)?.ok_or(StoreError::NoSuchMatch(id))?;
        // A guest's copy says nothing of hosting, so that is as this account last hosted the match.
        if let Ok(Some(hosted)) = self.read(id, Seat::Host) {
            let Options { name_given, needs_password, .. } = saved.options;
            saved.options = Options { name_given, needs_password, ..hosted.options };
        }
        Ok((saved, open))
    }

    /// Deletes every copy of a match, readable or not.
    pub fn forget(&self, id: MatchId) -> Result<(), StoreError> {
        OpenMatch::new(self.clone(), id).delete()
    }

    /// Chooses between a match's two files. If the players have swapped roles, the newer is the
    /// current one. If both ends ran on this account, the files tell one story from two sides, and
    /// the host's is taken.
    fn current_copy(&self, id: MatchId, unreadable: &mut Vec<StoreError>) -> Option<(Seat, Saved)> {
        let [host, guest] = [Seat::Host, Seat::Guest].map(|seat| {
            self.read(id, seat).unwrap_or_else(|error| {
                unreadable.push(error);
                None
            })
        });
        match (host, guest) {
            (Some(host), Some(guest)) if guest.same_account || guest.time <= host.time => {
                Some((Seat::Host, host))
            }
            (_, Some(guest)) => Some((Seat::Guest, guest)),
            (host, None) => Some((Seat::Host, host?)),
        }
    }

    fn read(&self, id: MatchId, seat: Seat) -> Result<Option<Saved>, StoreError> {
        let path = self.path(id, seat);
        let bytes = if_present(read_file(&path)).map_err(at(&path))?;
        bytes.map(|bytes| format::decode(&bytes, id, &path)).transpose()
    }

    /// Creates `folder`, which is the state folder or one in it. A state folder that came with
    /// wider permissions, as from a backup, is closed to other users.
    fn create_private_folder(&self, folder: &Path) -> Result<(), StoreError> {
        DirBuilder::new().recursive(true).mode(0o700).create(folder).map_err(at(folder))?;
        let mode = fs::metadata(&self.folder).map_err(at(&self.folder))?.permissions().mode();
        if mode & 0o077 != 0 {
            // Some file systems have no permissions to set, and a match is still worth saving there.
            let _ = fs::set_permissions(&self.folder, Permissions::from_mode(mode & 0o700));
        }
        Ok(())
    }

    fn matches_folder(&self) -> PathBuf {
        self.folder.join("matches")
    }

    fn path(&self, id: MatchId, seat: Seat) -> PathBuf {
        self.matches_folder().join(match seat {
            Seat::Host => format!("{id}.host.json"),
            Seat::Guest => format!("{id}.guest.json"),
        })
    }
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Makes a rename in `folder` survive a power cut.
fn sync_folder(folder: &Path) -> Result<(), StoreError> {
    File::open(folder).and_then(|folder| folder.sync_all()).map_err(at(folder))
}

/// Turns "there is no such file" into `None`.
fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Ok(found) => Ok(Some(found)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

/// Adds the path to an I/O error.
fn at(path: &Path) -> impl FnOnce(io::Error) -> StoreError {
    move |source| StoreError::Io { path: path.into(), source }
}
