//! What the options asked for, checked and free of clap. This is all that the wiring is given.

use crate::board::{Board, Square};
use crate::computer::Strength;
use crate::game::{Score, Seat};
use crate::net::target::{Target, ZonedIp};
use crate::proto::Password;
use crate::ui::marks::Marks;

/// `R` is [`Host`] or [`Guest`], so that neither program carries the other's wiring.
#[derive(Clone)]
pub struct Config<R> {
    pub role: R,
    pub name: String,
    pub password: Password,
    /// Whether discovery traffic may be sent and answered.
    pub lan: bool,
    pub interface: Interface,
    pub marks: Marks,
    pub plain: bool,
    /// Whether a terminal starts on the full screen, and whether that takes the mouse.
    pub full_screen: bool,
    pub mouse: bool,
    pub strength: Strength,
    #[cfg(feature = "gui")]
    pub explicit: Explicit,
    /// The arguments that the command to continue a match keeps. The password is never among them.
    pub kept_arguments: Vec<String>,
}

/// Who plays this end's seat, and on what.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interface {
    Transcript,
    Window,
    Bot { games: Option<u64> },
}

#[derive(Clone)]
pub struct Host {
    pub against: Against,
    /// Where the first game starts, and the moves that have been played from there.
    pub start: Board,
    pub moves: Vec<Square>,
    pub score: Score,
    /// Who is X in a match's first game, or `None` for a toss.
    pub x: Option<Seat>,
}

#[derive(Clone)]
pub enum Against {
    Network {
        bind: Option<ZonedIp>,
        port: u16,
        stay: bool,
        web: bool,
    },
    Computer,
    /// Someone at the same keyboard.
    Local {
        name: String,
    },
}

#[derive(Clone)]
pub struct Guest {
    /// With no machine it is this one. With no port, a game is still to be chosen.
    pub target: Target,
}

/// Which options were given, of those that override what the window remembers.
#[derive(Clone, Copy)]
#[cfg(feature = "gui")]
pub struct Explicit {
    pub name: bool,
    pub marks: bool,
    pub level: bool,
}

#[cfg(feature = "gui")]
impl<R> Config<R> {
    pub fn with_role<S>(self, role: S) -> Config<S> {
        Config {
            role,
            name: self.name,
            password: self.password,
            lan: self.lan,
            interface: self.interface,
            marks: self.marks,
            plain: self.plain,
            full_screen: self.full_screen,
            mouse: self.mouse,
            strength: self.strength,
            explicit: self.explicit,
            kept_arguments: self.kept_arguments,
        }
    }
}
