//! What the window asks of the program around it: a match to be started, and the games nearby.

use std::sync::{Arc, Mutex};

use eframe::egui::Context;

use super::bridge::Remote;
use super::settings::Settings;
use crate::board::Shape;
use crate::computer::Level;
use crate::net::target::Target;
use crate::ui::wording::Invitation;

/// A match, as a plain value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub kind: Kind,
    /// `None` leaves it to the options.
    pub password: Option<String>,
}

impl Plan {
    /// The password of a form. An empty box leaves it to the options.
    pub fn password(typed: &str) -> Option<String> {
        (!typed.is_empty()).then(|| typed.into())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The match that the options describe. Played `again`, it drops their moves and score.
    Given {
        again: bool,
    },
    Computer {
        shape: Shape,
        first: First,
        level: Level,
    },
    Local {
        shape: Shape,
        first: First,
        names: [String; 2],
    },
    Host {
        shape: Shape,
        first: First,
        port: u16,
        web: bool,
    },
    Join(Target),
}

/// Who is X in the first game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum First {
    Me,
    You,
    Coin,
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
    pub with_password: bool,
}

/// The games on the local network, or why they cannot be looked for.
pub type Nearby = Arc<Mutex<Result<Vec<OpenGame>, String>>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenGame {
    /// Who hosts it, and on which machine.
    pub host: String,
    pub shape: Option<Shape>,
    pub needs_password: bool,
    /// Its seat is kept for a guest who may come back.
    pub held: bool,
    pub target: Target,
}
