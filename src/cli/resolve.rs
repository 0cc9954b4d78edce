//! Turns parsed options into a [`Config`]: checks them against each other, and fills in the rest.

use std::env;
use std::time::Duration;

use clap::ValueEnum;

#[cfg(feature = "gui")]
use super::config::Explicit;
use super::config::{Against, Config, Guest, Host, Interface};
use super::options::{First, GuestOptions, HostOptions, SeatOptions};
use super::{identity, opening};
use crate::board::Shape;
use crate::computer::{Level, Strength};
use crate::game::Seat;
use crate::net::target::Target;

/// In milliseconds.
const USUAL_THINK: u32 = 1000;

impl GuestOptions {
    /// A line for each option that was given in vain.
    pub fn notes(&self) -> String {
        let has_target = self.first_word.is_some() || self.machine.is_some() || self.port.is_some();
        // The window's start screen offers the computer too.
        let start_screen = self.seat.gui && !has_target;
        self.seat.notes(start_screen, false, "--bot")
    }

    pub fn config(self) -> Result<Config<Guest>, String> {
        let mut target = Target { machine: None, port: self.port };
        for word in [&self.first_word, &self.second_word].into_iter().flatten() {
            target = target.and(word.parse()?)?;
        }
        let target = target.and(self.machine.unwrap_or_default())?;
        let mut kept = Arguments::default();
        kept.value("--name", self.seat.name.clone());
        self.seat.config(Guest { target }, kept)
    }
}

impl HostOptions {
    pub fn config(mut self) -> Result<Config<Host>, String> {
        self.check_offline()?;
        let (start, moves) =
            opening::read(self.board, self.position.as_deref(), self.moves.as_deref())?;
        let port = self.port.or(self.port_option).unwrap_or(0);
        let kept = self.kept_arguments(port);
        let against = if self.local {
            let [first, second] = self.names.map_or([None, None], |names| names.map(Some));
            self.seat.name = first.or(self.seat.name).or(Some("Player 1".into()));
            Against::Local { name: second.unwrap_or("Player 2".into()) }
        } else if self.solo {
            Against::Computer
        } else {
            Against::Network { bind: self.bind, port, stay: self.stay || self.web, web: self.web }
        };
        let x = match self.first {
            First::Me => Some(Seat::Host),
            First::You => Some(Seat::Guest),
            First::Coin => None,
        };
        self.seat
            .config(Host { against, start, moves, score: self.score.unwrap_or_default(), x }, kept)
    }

    /// A line for each option that was given in vain.
    pub fn notes(&self) -> String {
        let mut notes =
            self.seat.notes(self.solo, matches!(self.first, First::Coin), "--solo or --bot");
        if (self.solo || self.local) && self.seat.password != env::var("TTT_PASSWORD").ok() {
            notes += &note("--password", "here, since no port is opened");
        }
        match (&self.names, self.local) {
            (Some(_), false) => notes += &note("--names", "without --local"),
            (Some(_), true) if self.seat.name.is_some() => notes += &note("--name", "with --names"),
            _ => {}
        }
        notes
    }

    /// Refuses what needs a port, in a way to play that opens none.
    fn check_offline(&self) -> Result<(), String> {
        let (mode, meaning) = match (self.solo, self.local) {
            (true, _) => ("--solo", "plays the computer"),
            (_, true) => ("--local", "is for two people at one keyboard"),
            _ => return Ok(()),
        };
        let otherwise = match (self.port.or(self.port_option), &self.bind) {
            (Some(side), _) if side.to_string().parse::<Shape>().is_ok() => {
                format!("for a board of that size: ttts {mode} --board {side}")
            }
            (Some(port), None) if self.local => {
                format!("to host for this machine only: ttts --bind 127.0.0.1 {port}")
            }
            (Some(port), _) => format!("to host: ttts {port}"),
            (_, Some(address)) => format!("to host: ttts --bind {address}"),
            _ if self.web => "to host: ttts --web".into(),
            _ if self.stay => "to host: ttts --stay".into(),
            _ => return Ok(()),
        };
        Err(format!("{mode} {meaning}, and opens no port. Try: ttts {mode}, or {otherwise}"))
    }

    fn kept_arguments(&self, port: u16) -> Arguments {
        let (mut kept, seat) = (Arguments::default(), &self.seat);
        kept.value("--port", (port != 0).then(|| port.to_string()));
        kept.value("--bind", self.bind.as_ref().map(ToString::to_string));
        kept.flag("--stay", self.stay);
        kept.flag("--web", self.web);
        kept.flag("--local", self.local);
        kept.value("--names", self.names.as_ref().filter(|_| self.local).map(|it| it.join(",")));
        kept.flag("--solo", self.solo);
        if self.solo {
            let level = seat.level.and_then(|level| level.to_possible_value());
            kept.value("--level", level.map(|level| level.get_name().into()));
            kept.value("--think", seat.think.map(|think| think.to_string()));
        }
        kept.value("--name", seat.name.clone());
        kept
    }
}

impl SeatOptions {
    /// `computer` is whether it plays even without `--bot`, and `cure` what would make it play.
    fn notes(&self, computer: bool, coin: bool, cure: &str) -> String {
        let mut notes = String::new();
        for (option, is_given) in [
            ("--level", self.level.is_some()),
            ("--think", self.think.is_some()),
            ("--seed", self.seed.is_some() && !coin),
        ] {
            if is_given && !computer && !self.bot {
                notes += &note(option, &format!("without {cure}"));
            }
        }
        for (option, is_given) in [("--plain", self.plain), ("--no-mouse", self.no_mouse)] {
            if is_given && self.gui {
                notes += &note(option, "in a window");
            }
        }
        // Clap lets this pass beside an option that rules `--bot` out.
        if self.games.is_some() && !self.bot {
            notes += &note("--games", "without --bot");
        }
        notes
    }

    fn config<R>(self, role: R, mut kept: Arguments) -> Result<Config<R>, String> {
        kept.value("--marks", self.marks.as_ref().map(ToString::to_string));
        kept.flag("--no-lan", self.no_lan);
        kept.flag("--plain", self.plain);
        kept.flag("--tui", self.tui);
        kept.flag("--no-mouse", self.no_mouse);
        kept.flag("--gui", self.gui);
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let no_lan =
            env::var_os("TTT_NO_LAN").is_some_and(|value| !value.is_empty() && value != "0");
        Ok(Config {
            role,
            #[cfg(feature = "gui")]
            explicit: Explicit {
                name: self.name.is_some(),
                marks: self.marks.is_some(),
                level: self.level.is_some(),
            },
            name: self.name.unwrap_or_else(identity::login_name),
            password: identity::password(self.password.as_deref())?,
            lan: !(self.no_lan || no_lan),
            interface: match (self.bot, self.gui) {
                (true, _) => Interface::Bot { games: self.games },
                (_, true) => Interface::Window,
                _ => Interface::Transcript,
            },
            marks: self.marks.unwrap_or_default(),
            plain: self.plain,
            full_screen: self.tui,
            mouse: !self.no_mouse,
            strength: Strength {
                level: self.level.unwrap_or(Level::Medium),
                think: Duration::from_millis(self.think.unwrap_or(USUAL_THINK).into()),
                seed,
            },
            kept_arguments: kept.0,
        })
    }
}

fn note(option: &str, when: &str) -> String {
    format!("Note: {option} does nothing {when}.\n")
}

/// A command line in the making.
#[derive(Default)]
struct Arguments(Vec<String>);

impl Arguments {
    fn flag(&mut self, option: &str, given: bool) {
        self.0.extend(given.then(|| option.into()));
    }

    fn value(&mut self, option: &str, value: Option<String>) {
        match value {
            // On its own it would be taken for an option.
            Some(value) if value.starts_with('-') => self.0.push(format!("{option}={value}")),
            Some(value) => self.0.extend([option.into(), value]),
            None => {}
        }
    }
}
