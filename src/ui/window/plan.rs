//! What the window asks of the program around it: a match to be started, and the games nearby.

use std::sync::{Arc, Mutex};

use eframe::egui::Context;

use super::bridge::Remote;
use super::settings::Settings;
use crate::board::Shape;
use crate::game::{History, Seat};
use crate::net::discovery::Listing;
use crate::net::target::Target;
use crate::ui::wording::Invitation;

/// A match, as a plain value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub kind: Kind,
    /// `None` leaves it to the options.
    pub password: Option<String>,
    pub opening: Opening,
}

/// How a match begins. One that follows another is hosted on that one's port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opening {
    First,
    /// With none of the moves or the score that the options gave.
    Afresh,
    Resumed(History),
}

impl Plan {
    /// An empty `password` leaves it to the options.
    pub fn new(kind: Kind, password: &str) -> Self {
        let password = (!password.is_empty()).then(|| password.into());
        Self { kind, password, opening: Opening::First }
    }
}

/// `x` is who starts the first game, or `None` for a toss. This end has the host's seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The match that the options describe.
    Given,
    Computer {
        shape: Shape,
        x: Option<Seat>,
    },
    Local {
        shape: Shape,
        x: Option<Seat>,
        names: [String; 2],
    },
    Host {
        shape: Shape,
        x: Option<Seat>,
        port: u16,
        web: bool,
    },
    Join(Target),
}

pub trait Launcher {
    /// Ends the match before, if there is one, and starts this one. The error says why it could not.
    fn start(
        &mut self,
        plan: &Plan,
        settings: &Settings,
        context: &Context,
    ) -> Result<Started, String>;

    /// Leaves the match, if it is not over yet, and forgets how it ended.
    fn dismiss(&mut self);

    /// Looks for games on the local network, for as long as the list is kept.
    fn browse(&mut self, context: &Context) -> Nearby;
}

/// A match whose reactor is running.
pub struct Started {
    pub remote: Remote,
    pub invitation: Option<Invitation>,
}

/// The games on the local network, or why they cannot be looked for.
pub type Nearby = Arc<Mutex<Result<Vec<Listing>, String>>>;
