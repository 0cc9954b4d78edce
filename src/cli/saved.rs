//! `--saved`, `--forget`, and finding the match that `--resume` or a reminder is about.

use std::io::{self, IsTerminal};
use std::time::SystemTime;

use super::error::{Error, print, warn};
use crate::record::MatchId;
use crate::store::{Saved, Store, StoreError};
use crate::ui::wording::saved as wording;

pub fn list() -> Result<(), Error> {
    let matches = readable_matches()?;
    if matches.is_empty() && io::stdout().is_terminal() {
        return print("No match is saved yet.\n");
    }
    print(&wording::table(&matches, SystemTime::now()))
}

pub fn forget(id: MatchId) -> Result<(), Error> {
    Store::locate()?.forget(id)?;
    print(&format!("Match {id} is deleted.\n"))
}

pub fn newest() -> Result<MatchId, Error> {
    Ok(readable_matches()?.first().ok_or(StoreError::NothingSaved)?.id)
}

/// A line about the newest unfinished match that no other program has open.
pub fn reminder() -> Option<String> {
    let store = Store::locate().ok()?;
    let matches = store.list().ok()?.matches;
    let saved =
        matches.iter().find(|saved| saved.is_under_way() && store.open(saved.id).is_ok())?;
    Some(wording::reminder(saved, SystemTime::now()))
}

/// The other files are named on stderr.
fn readable_matches() -> Result<Vec<Saved>, StoreError> {
    let Ok(store) = Store::locate() else { return Ok(Vec::new()) };
    let listing = store.list()?;
    listing.unreadable.iter().for_each(warn);
    Ok(listing.matches)
}
