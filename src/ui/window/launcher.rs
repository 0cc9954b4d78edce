//! What the window asks of the program around it: matches to be run, and the lists to choose from.

use std::io;
use std::sync::{Arc, Mutex};

use eframe::egui::Context;

use super::bridge::Remote;
use crate::net::discovery::Listing;
use crate::store::Saved;
use crate::ui::config::Config;

pub trait Launcher {
    /// Starts a match on a thread of its own, after leaving the one before.
    fn start(&mut self, config: &Config, context: &Context) -> Result<Remote, StartError>;

    /// Leaves the match if it is still going, and waits until it is saved. However it ended, that
    /// no longer decides the exit code.
    fn leave(&mut self);

    /// The saved matches that can be resumed, newest first.
    fn recent_matches(&mut self) -> Vec<Saved>;

    /// Looks for games on the local network, until the list is dropped.
    fn search(&mut self, context: &Context) -> Nearby;
}

pub enum StartError {
    /// The match to resume had a password, and the `Config` has none.
    NeedsPassword,
    /// Anything else, as the command line would word it.
    Other(String),
}

/// The games on the local network, as another thread keeps them up to date.
pub type Nearby = Arc<Mutex<Result<Vec<Listing>, SearchError>>>;

#[derive(Debug, thiserror::Error)]
pub enum SearchError {
    #[error("Looking for games is turned off, by --no-lan or TTT_NO_LAN.")]
    TurnedOff,
    #[error("Cannot look for games: {0}.")]
    Io(#[from] io::Error),
}
