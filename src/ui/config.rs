//! A match to be played, as plain data. The command line builds one, and so does the window.

use std::path::PathBuf;
use std::time::Duration;

use super::marks::Marks;
use crate::board::{Board, Shape};
use crate::computer::{Level, Strength};
use crate::game::{Opponent, Score, Seat};
use crate::net::target::{Target, ZonedIp};
use crate::proto::Password;
use crate::record::{LoadedGame, MatchId};

/// An `Option` is `None` where the player made no choice, so that a saved match or the window's
/// settings can make it.
#[derive(Clone, Debug)]
pub struct Config {
    pub role: Role,
    /// Not used by a guest, whose host decides.
    pub opening: Opening,
    /// A saved match to take up in place of `opening`. It fills in every choice that is left open
    /// here, and `Role::Host(Hosting::default())` counts as no choice of role.
    pub resume: Option<MatchId>,
    /// The name that the player chose. Only this one may be shown to strangers.
    pub name: Option<String>,
    pub login_name: String,
    pub password: Password,
    /// Whether discovery traffic may be sent and answered.
    pub lan: bool,

    pub interface: Interface,
    pub marks: Option<Marks>,
    pub plain: bool,
    pub full_screen: bool,
    pub mouse: bool,

    pub level: Option<Level>,
    /// The computer's time for one move.
    pub think: Duration,
    /// Seeds the computer's choices and the coin.
    pub seed: u64,
    /// A Gomocup program that plays in the computer's place.
    pub engine: Option<PathBuf>,
}

/// What this program is in the match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Host(Hosting),
    /// With no machine it is this one. With no port, a game is still to be chosen.
    Join(Target),
    /// Against the computer, with no network.
    Solo,
    /// Two people at one keyboard.
    Local {
        names: Option<[String; 2]>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hosting {
    /// `None` is every address.
    pub bind: Option<ZonedIp>,
    /// `None` is `last_port` if that is free, and otherwise any free port, as 0 is.
    pub port: Option<u16>,
    /// Where the guest last found this host.
    pub last_port: Option<u16>,
    pub stay: bool,
    pub web: bool,
    /// The page's address behind a proxy or a tunnel.
    pub url: Option<String>,
    /// The code in the link that the guest was last given, so that the link goes on working.
    pub last_code: Option<String>,
}

/// Where the first game starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    /// The starting position and the moves from it, which can be taken back.
    pub game: LoadedGame,
    /// Without this game, even if it is over.
    pub score: Score,
    /// Who is X, or `None` for a toss.
    pub x: Option<Seat>,
}

/// Who plays this end's seat, and on what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interface {
    Terminal,
    Window,
    Bot { games: Option<u64> },
}

impl Opening {
    /// An empty board and no score.
    pub fn new(shape: Shape, x: Option<Seat>) -> Self {
        let start = Board::new(shape);
        let game = LoadedGame { start, moves: Vec::new(), conceded: false, has_more_moves: false };
        Self::of_record(game, x)
    }

    /// A game that was read from a record, and no score.
    pub fn of_record(game: LoadedGame, x: Option<Seat>) -> Self {
        Self { game, score: Score::default(), x }
    }

    pub fn shape(&self) -> Shape {
        self.game.start.shape()
    }
}

impl Config {
    /// A terminal on the classic board, with every choice left open.
    pub fn new(role: Role) -> Self {
        Self {
            role,
            opening: Opening::new(Shape::CLASSIC, Some(Seat::Host)),
            resume: None,
            name: None,
            login_name: String::new(),
            password: Password::default(),
            lan: true,
            interface: Interface::Terminal,
            marks: None,
            plain: false,
            full_screen: false,
            mouse: true,
            level: None,
            think: Duration::from_secs(1),
            seed: 0,
            engine: None,
        }
    }

    /// The name that the other player sees once seated.
    pub fn my_name(&self) -> String {
        match (&self.role, &self.name) {
            (Role::Local { names: Some([first, _]) }, _) => first.clone(),
            (_, Some(name)) => name.clone(),
            (Role::Local { names: None }, None) => "Player 1".into(),
            (_, None) => self.login_name.clone(),
        }
    }

    pub const fn opponent(&self) -> Opponent {
        match self.role {
            Role::Host(_) | Role::Join(_) => Opponent::Remote,
            Role::Solo => Opponent::Computer,
            Role::Local { .. } => Opponent::Local,
        }
    }

    pub fn marks(&self) -> Marks {
        self.marks.clone().unwrap_or_default()
    }

    pub fn strength(&self) -> Strength {
        Strength { level: self.level.unwrap_or(Level::Medium), think: self.think, seed: self.seed }
    }
}
