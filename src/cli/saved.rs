//! `--saved`, `--forget`, and finding the match that `--resume` or a reminder is about.

use std::io::{self, IsTerminal};
use std::time::SystemTime;

use super::error::{Error, print, warn};
use crate::record::MatchId;
use crate::store::{Saved, Store, StoreError};
use crate::ui::config::{Config, Interface, Role};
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

/// Up to `count` matches that could be resumed now, newest first.
#[cfg(feature = "gui")]
pub fn recent(count: usize) -> Vec<Saved> {
    resumable(|_| true).take(count).collect()
}

/// For a fresh `ttts` at a terminal, a line about the newest unfinished match.
pub fn reminder(config: &Config) -> Option<String> {
    let is_fresh = config.resume.is_none() && !matches!(config.role, Role::Join(_));
    let is_at_terminal = config.interface == Interface::Terminal
        && io::stdin().is_terminal()
        && io::stdout().is_terminal();
    if !is_fresh || !is_at_terminal {
        return None;
    }
    let saved = resumable(Saved::is_under_way).next()?;
    Some(wording::reminder(&saved, SystemTime::now()))
}

/// The `wanted` matches that no other program has open, newest first. Nobody asked for these, so
/// what cannot be read is passed over in silence.
fn resumable(wanted: fn(&Saved) -> bool) -> impl Iterator<Item = Saved> {
    Store::locate().into_iter().flat_map(move |store| {
        let matches = store.list().unwrap_or_default().matches;
        matches.into_iter().filter(move |saved| wanted(saved) && store.open(saved.id).is_ok())
    })
}

/// The other files are named on stderr.
fn readable_matches() -> Result<Vec<Saved>, StoreError> {
    let Ok(store) = Store::locate() else { return Ok(Vec::new()) };
    let listing = store.list()?;
    listing.unreadable.iter().for_each(warn);
    Ok(listing.matches)
}
