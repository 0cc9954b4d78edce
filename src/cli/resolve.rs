//! Turns parsed options into a [`Config`].

use std::env;
use std::time::Duration;

use super::error::Error;
use super::options::{GuestOptions, HostOptions, SeatOptions};
use super::{identity, saved};
use crate::net::target::Target;
use crate::ui::config::{Config, Hosting, Interface, Role};

impl GuestOptions {
    pub fn target(&self) -> Result<Target, Error> {
        let mut target = Target { machine: None, port: self.port };
        for word in [&self.first_word, &self.second_word].into_iter().flatten() {
            target = target.and(word.parse().map_err(Error::usage)?).map_err(Error::usage)?;
        }
        target.and(self.machine.clone().unwrap_or_default()).map_err(Error::usage)
    }
}

impl HostOptions {
    pub fn config(self) -> Result<Config, Error> {
        let opening = self.game.opening()?;
        // `--resume --names A,B` renames the players of a match at one keyboard.
        let role = if self.local || (self.names.is_some() && self.resume.is_some()) {
            Role::Local { names: self.names }
        } else if self.solo {
            Role::Solo
        } else {
            let web = self.web || self.url.is_some();
            Role::Host(Hosting {
                bind: self.bind,
                port: self.port.or(self.port_option),
                last_port: None,
                stay: self.stay || web,
                web,
                url: self.url,
                last_code: None,
            })
        };
        let resume = match self.resume {
            Some(None) => Some(saved::newest()?),
            given => given.flatten(),
        };
        Ok(Config { opening, resume, ..self.seat.config(role)? })
    }
}

impl SeatOptions {
    pub fn config(self, role: Role) -> Result<Config, Error> {
        let interface = if self.bot {
            Interface::Bot { games: self.games }
        } else if self.gui {
            Interface::Window
        } else {
            Interface::Terminal
        };
        let no_lan =
            env::var_os("TTT_NO_LAN").is_some_and(|value| !value.is_empty() && value != "0");
        Ok(Config {
            name: self.name,
            login_name: identity::login_name(),
            password: identity::password(self.password.as_deref()).map_err(Error::usage)?,
            lan: !(self.no_lan || no_lan),
            interface,
            marks: self.marks,
            plain: self.plain,
            full_screen: self.tui,
            mouse: !self.no_mouse,
            level: self.level,
            think: Duration::from_millis(self.think),
            seed: self.seed.unwrap_or_else(|| fastrand::u64(..)),
            engine: self.engine,
            ..Config::new(role)
        })
    }
}
