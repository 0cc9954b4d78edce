//! Every way to say where a game is: `4000`, `attic 4000`, `[fe80::1%eth0]:4000`, a browser link.

#[cfg(test)]
mod tests;
mod zone;

use std::fmt;
use std::net::Ipv4Addr;
use std::str::FromStr;

pub use zone::{ZoneError, ZonedIp};

use crate::session::is_printable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Machine {
    Name(String),
    Address(ZonedIp),
}

/// As much as has been said of where a game is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Target {
    pub machine: Option<Machine>,
    pub port: Option<u16>,
}

/// Each message shows a form that works.
#[derive(Debug, thiserror::Error)]
pub enum TargetError {
    #[error("the address is empty. Give it as in: tttc MACHINE PORT")]
    Empty,
    #[error("the machine's name is empty. For this machine, give the port alone: tttc PORT")]
    EmptyName,
    #[error("an address cannot hold control characters")]
    ControlCharacter,
    #[error("give the port that ttts shows, 1 to 65535, as in: tttc MACHINE 4000")]
    BadPort,
    #[error("{word} is not a port. Give it as in: tttc {machine} 4000")]
    NotAPort { machine: Machine, word: String },
    #[error("two machines are named: {0} and {1}. Give one, as in: tttc MACHINE PORT")]
    TwoMachines(Machine, Machine),
    #[error("two ports are given: {0} and {1}. Give one, as in: tttc MACHINE PORT")]
    TwoPorts(u16, u16),
    #[error("leave out the user, as in: tttc {machine} PORT")]
    HasUser { machine: String },
    #[error(
        "write one port after a name, and an IPv6 address in brackets, as in attic:4000 or \
         [::1]:4000"
    )]
    StrayColon,
    #[error("a space goes before the port, as in: tttc {0} {1}")]
    DotBeforePort(Ipv4Addr, u16),
}

impl Target {
    /// Merges two partial targets. They may repeat each other, but not disagree.
    pub fn and(self, other: Self) -> Result<Self, TargetError> {
        let machine = match (self.machine, other.machine) {
            (Some(machine), Some(second)) if machine != second => {
                return Err(match second {
                    Machine::Name(word) if word.starts_with(|it: char| it.is_ascii_digit()) => {
                        TargetError::NotAPort { machine, word }
                    }
                    _ => TargetError::TwoMachines(machine, second),
                });
            }
            (first, second) => first.or(second),
        };
        match (self.port, other.port) {
            (Some(one), Some(other)) if one != other => Err(TargetError::TwoPorts(one, other)),
            (first, second) => Ok(Self { machine, port: first.or(second) }),
        }
    }

    /// Reads a port, a machine, `MACHINE:PORT` or a link.
    fn from_word(word: &str) -> Result<Self, TargetError> {
        if word.trim_start_matches(['+', '-']).bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(Self { machine: None, port: Some(port(word)?) });
        }
        let (scheme, rest) = word.split_once("://").unwrap_or(("", word));
        let mut authority = rest.split(['/', '?', '#']).next().unwrap_or_default().to_owned();
        let mut implied_port = None;
        if !scheme.is_empty() {
            // A link escapes the sign that starts a zone, and leaves out port 80.
            authority = authority.replacen("%25", "%", 1);
            implied_port = scheme.eq_ignore_ascii_case("http").then_some(80);
        }
        let (host, port) = match authority.rsplit_once(':') {
            // The colons are an IPv6 address's own.
            Some((host, _)) if host.contains(':') && !host.ends_with(']') => (&*authority, None),
            Some((host, digits)) => (host, Some(port(digits)?)),
            None => (&*authority, None),
        };
        Ok(Self { machine: Some(machine(host)?), port: port.or(implied_port) })
    }
}

impl FromStr for Target {
    type Err = TargetError;

    /// Takes several words too, so that a whole join line can be pasted into one field.
    fn from_str(text: &str) -> Result<Self, TargetError> {
        if !text.trim().chars().all(|character| character == '\t' || is_printable(character)) {
            return Err(TargetError::ControlCharacter);
        }
        let text = text.split_once("tttc ").map_or(text, |(_, arguments)| arguments);
        // What follows `#` is a link's fragment, or the comment on a join line.
        let text = text.split('#').next().unwrap_or_default();
        // Spaces around a single colon do not divide words.
        let parts: Vec<&str> = text.split(':').map(str::trim).collect();
        let text = if parts.len() == 2 { parts.join(":") } else { text.into() };
        let mut target = Self::default();
        for word in text.split_whitespace() {
            if !["-m", "--machine", "--host", "-p", "--port"].contains(&word) {
                target = target.and(Self::from_word(word)?)?;
            }
        }
        if target == Self::default() {
            return Err(TargetError::Empty);
        }
        Ok(target)
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Address(address) => address.fmt(f),
        }
    }
}

/// A port that can be called, so not 0.
pub fn port(text: &str) -> Result<u16, TargetError> {
    match text.trim().parse() {
        Ok(port @ 1..) => Ok(port),
        _ => Err(TargetError::BadPort),
    }
}

fn machine(text: &str) -> Result<Machine, TargetError> {
    if let Ok(address) = text.parse() {
        return Ok(Machine::Address(address));
    }
    let name = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or(text);
    if let Some((_, machine)) = name.rsplit_once('@') {
        Err(TargetError::HasUser { machine: machine.into() })
    } else if name.contains([':', '[', ']']) {
        Err(TargetError::StrayColon)
    } else if let Some((first, last)) = name.rsplit_once('.')
        && let Ok(ip) = first.parse()
        && let Ok(port) = port(last)
    {
        Err(TargetError::DotBeforePort(ip, port))
    } else if name.is_empty() {
        Err(TargetError::EmptyName)
    } else {
        Ok(Machine::Name(name.into()))
    }
}
