//! Every way to say where a game is: `4000`, `attic 4000`, `[fe80::1%eth0]:4000`, a browser link.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV6};
use std::str::FromStr;

use super::address::{self, Address};
use crate::session::is_printable;

/// An address as it is typed. A link-local IPv6 one needs a zone: the interface that it lies behind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ZonedIp {
    pub ip: IpAddr,
    pub zone: Option<String>,
}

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

/// Why a link-local address cannot be used as it is written.
#[derive(Debug, thiserror::Error)]
pub enum ZoneError {
    #[error("a link-local address needs a zone. {NAME_THE_INTERFACE}, as in {example}")]
    Missing { example: ZonedIp },
    #[error(
        "its zone, {zone}, is no working interface here. {NAME_THE_INTERFACE}, as in {example}"
    )]
    Unknown { zone: String, example: ZonedIp },
}

const NAME_THE_INTERFACE: &str = "Name this machine's interface to that network";

impl ZonedIp {
    pub fn with_port(&self, port: u16) -> Result<SocketAddr, ZoneError> {
        let ip = match self.ip {
            IpAddr::V6(ip) if ip.is_unicast_link_local() => ip,
            ip => return Ok(SocketAddr::new(ip, port)),
        };
        let own = address::all();
        let Some(zone) = &self.zone else {
            return Err(ZoneError::Missing { example: self.with_likeliest_zone(&own) });
        };
        let named = own.iter().find(|own| own.interface == *zone).map(|own| own.index);
        match named.or_else(|| zone.parse().ok()) {
            Some(index @ 1..) => Ok(SocketAddrV6::new(ip, port, 0, index).into()),
            _ => {
                let example = self.with_likeliest_zone(&own);
                Err(ZoneError::Unknown { zone: zone.clone(), example })
            }
        }
    }

    fn with_likeliest_zone(&self, own: &[Address]) -> Self {
        let same = own.iter().find(|own| own.ip == self.ip);
        let likeliest = same.or_else(|| own.iter().find(|own| address::needs_zone(own.ip)));
        let zone = likeliest.map_or("eth0", |own| &own.interface);
        Self { ip: self.ip, zone: Some(zone.into()) }
    }
}

impl From<SocketAddr> for ZonedIp {
    fn from(address: SocketAddr) -> Self {
        let zone = match address {
            SocketAddr::V6(address) if address.scope_id() != 0 => {
                let own = address::all().into_iter().find(|own| own.index == address.scope_id());
                Some(own.map_or_else(|| address.scope_id().to_string(), |own| own.interface))
            }
            _ => None,
        };
        Self { ip: address.ip(), zone }
    }
}

impl From<&Address> for ZonedIp {
    fn from(own: &Address) -> Self {
        Self { ip: own.ip, zone: address::needs_zone(own.ip).then(|| own.interface.clone()) }
    }
}

impl FromStr for ZonedIp {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let text = text.trim();
        let text = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or(text);
        let (ip, zone) = text.split_once('%').map_or((text, None), |(ip, zone)| (ip, Some(zone)));
        let is_name = |zone: &str| !zone.is_empty() && !zone.contains([':', ' ', ']']);
        match ip.parse::<IpAddr>() {
            Ok(ip) if zone.is_none_or(|zone| ip.is_ipv6() && is_name(zone)) => {
                Ok(Self { ip, zone: zone.map(String::from) })
            }
            _ => Err(()),
        }
    }
}

impl fmt::Display for ZonedIp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.zone {
            Some(zone) => write!(f, "{}%{zone}", self.ip),
            None => write!(f, "{}", self.ip),
        }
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

impl Target {
    /// Puts two halves together. They may repeat each other, but not disagree.
    pub fn and(self, other: Self) -> Result<Self, String> {
        if let (Some(one), Some(other)) = (&self.machine, &other.machine)
            && one != other
        {
            return Err(match other {
                Machine::Name(name) if name.starts_with(|first: char| first.is_ascii_digit()) => {
                    format!("{name} is not a port. Give it as in: tttc {one} 4000")
                }
                _ => format!("two machines are named: {one} and {other}. {ONE_OF_EACH}"),
            });
        }
        if let (Some(one), Some(other)) = (self.port, other.port)
            && one != other
        {
            return Err(format!("two ports are given: {one} and {other}. {ONE_OF_EACH}"));
        }
        Ok(Self { machine: self.machine.or(other.machine), port: self.port.or(other.port) })
    }

    fn from_word(word: &str) -> Result<Self, String> {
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
            Some((host, _)) if host.contains(':') && !host.ends_with(']') => (&*authority, None),
            Some((host, digits)) => (host, Some(port(digits)?)),
            None => (&*authority, None),
        };
        Ok(Self { machine: Some(machine(host)?), port: port.or(implied_port) })
    }
}

const ONE_OF_EACH: &str = "Give one, as in: tttc MACHINE PORT";

impl FromStr for Target {
    type Err = String;

    /// Takes several words too, so that a whole join line can be pasted into one field.
    fn from_str(text: &str) -> Result<Self, String> {
        if !text.trim().chars().all(|character| character == '\t' || is_printable(character)) {
            return Err("an address cannot hold control characters".into());
        }
        let text = text.split_once("tttc ").map_or(text, |(_, arguments)| arguments);
        // What follows `#` is a link's fragment, or the comment on a join line.
        let text = text.split('#').next().unwrap_or_default();
        let parts: Vec<&str> = text.split(':').map(str::trim).collect();
        let mut target = Self::default();
        let joined = if parts.len() == 2 { parts.join(":") } else { text.into() };
        for word in joined.split_whitespace() {
            if !["-m", "--machine", "--host", "-p", "--port"].contains(&word) {
                target = target.and(Self::from_word(word)?)?;
            }
        }
        if target == Self::default() {
            return Err("the address is empty. Give it as in: tttc MACHINE PORT".into());
        }
        Ok(target)
    }
}

/// A port that can be called, so not 0.
pub fn port(text: &str) -> Result<u16, String> {
    match text.trim().parse() {
        Ok(port @ 1..) => Ok(port),
        _ => Err("give the port that ttts shows, 1 to 65535, as in: tttc MACHINE 4000".into()),
    }
}

fn machine(text: &str) -> Result<Machine, String> {
    if let Ok(address) = text.parse() {
        return Ok(Machine::Address(address));
    }
    let name = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or(text);
    if let Some((_, host)) = name.rsplit_once('@') {
        Err(format!("leave out the user, as in: tttc {host} PORT"))
    } else if name.contains([':', '[', ']']) {
        Err("write one port after a name, and an IPv6 address in brackets, as in attic:4000 or \
             [::1]:4000"
            .into())
    } else if let Some((ip, last)) = name.rsplit_once('.')
        && ip.parse::<Ipv4Addr>().is_ok()
        && port(last).is_ok()
    {
        Err(format!("a space goes before the port, as in: tttc {ip} {last}"))
    } else if name.is_empty() {
        Err("the machine's name is empty. For this machine, give the port alone: tttc PORT".into())
    } else {
        Ok(Machine::Name(name.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        match text.parse() {
            Ok(Target { machine, port }) => {
                let machine = machine.map_or("-".into(), |machine| machine.to_string());
                format!("{machine} {}", port.unwrap_or(0))
            }
            Err(why) => why,
        }
    }

    #[test]
    fn a_host_is_named_in_any_of_the_usual_ways() {
        for (text, meant) in [
            (" 4000 ", "- 4000"),
            ("attic", "attic 0"),
            ("attic:4000", "attic 4000"),
            (" attic : 4000\n", "attic 4000"),
            ("attic 4000", "attic 4000"),
            ("4000 attic", "attic 4000"),
            ("Join with: tttc -m attic 4000", "attic 4000"),
            ("tttc -m fd00::1 4000   # Wi-Fi, wlan0", "fd00::1 4000"),
            ("192.168.1.5/24 4000", "192.168.1.5 4000"),
            ("::1", "::1 0"),
            ("[::1]", "::1 0"),
            ("[::1]:4000", "::1 4000"),
            ("fe80::1%eth0 4000", "fe80::1%eth0 4000"),
            ("[fe80::1%25]:4000", "fe80::1%25 4000"),
            ("http://192.168.1.5:4000/", "192.168.1.5 4000"),
            ("HTTP://attic:4000/?a=b:c#key", "attic 4000"),
            ("http://attic/", "attic 80"),
            ("http://[fe80::1%25eth0]:4000/", "fe80::1%eth0 4000"),
        ] {
            assert_eq!(read(text), meant, "{text}");
        }
    }

    #[test]
    fn a_refusal_shows_a_form_that_works() {
        for (text, advice) in [
            ("", "tttc MACHINE PORT"),
            ("0", "1 to 65535"),
            ("attic:65536", "1 to 65535"),
            ("attic:", "1 to 65535"),
            (":4000", "tttc PORT"),
            ("fe80::1%eth0:4000", "[::1]:4000"),
            ("fd00::1:44045", "[::1]:4000"),
            ("[::1:4000", "[::1]:4000"),
            ("ann@attic", "tttc attic PORT"),
            ("10.0.0.5.4000", "tttc 10.0.0.5 4000"),
            ("attic 4ooo", "4ooo is not a port"),
            ("attic cellar", "two machines"),
            ("attic:4000 4001", "two ports"),
            ("at\x1btic", "control characters"),
        ] {
            assert!(read(text).contains(advice), "{text}: {}", read(text));
        }
    }

    #[test]
    fn a_link_local_address_needs_a_zone_that_exists() {
        let dial = |text: &str| text.parse::<ZonedIp>().unwrap().with_port(4000);
        assert_eq!(dial("fe80::1%lo").unwrap().to_string(), "[fe80::1%1]:4000");
        assert_eq!(dial("fe80::1%3").unwrap().to_string(), "[fe80::1%3]:4000");
        assert_eq!(ZonedIp::from(dial("fe80::1%1").unwrap()).to_string(), "fe80::1%lo");
        assert!(dial("fe80::1").unwrap_err().to_string().contains("needs a zone"));
        assert!(
            dial("fe80::1%nowhere")
                .unwrap_err()
                .to_string()
                .contains("nowhere, is no working interface")
        );
    }
}
