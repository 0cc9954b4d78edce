//! Parsers for the values of options that have no type of their own.

use std::net::{IpAddr, Ipv4Addr};
use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;

use crate::game::Score;
use crate::net::address;
use crate::net::target::{Machine, Target, ZonedIp};
use crate::record::MatchId;

#[derive(Debug, thiserror::Error)]
pub enum ValueError {
    #[error("give a whole number with no unit")]
    NotANumber,
    #[error("it is too large: the limit is {0}")]
    TooLarge(u64),
    #[error("give a number from 1 up")]
    Zero,
    #[error("a port is a number up to 65535. Options start with --, as in: ttts --board 7x6")]
    NotAPort,
    #[error("give your wins, losses and ties, as in 3-1-0")]
    NotAScore,
    #[error("give one of this machine's addresses, as in: ttts --bind {0}")]
    NotAnAddress(ZonedIp),
    #[error("the port goes by itself, as in: ttts --bind {0} {1}")]
    AddressWithPort(ZonedIp, u16),
    #[error("no saved match has that ID. To list them: ttts --saved")]
    NotAnId,
}

const LOCALHOST: ZonedIp = ZonedIp { ip: IpAddr::V4(Ipv4Addr::LOCALHOST), zone: None };

fn up_to(limit: u64, text: &str) -> Result<u64, ValueError> {
    let parsed: Result<u64, ParseIntError> = text.trim().parse();
    match parsed {
        Ok(number) if number <= limit => Ok(number),
        Err(error) if *error.kind() != IntErrorKind::PosOverflow => Err(ValueError::NotANumber),
        _ => Err(ValueError::TooLarge(limit)),
    }
}

pub fn seed(text: &str) -> Result<u64, ValueError> {
    up_to(u64::MAX, text)
}

pub fn milliseconds(text: &str) -> Result<u64, ValueError> {
    up_to(u32::MAX.into(), text)
}

pub fn games(text: &str) -> Result<u64, ValueError> {
    match up_to(u64::MAX, text)? {
        0 => Err(ValueError::Zero),
        games => Ok(games),
    }
}

/// A port to listen on, where 0 is any free one.
pub fn own_port(text: &str) -> Result<u16, ValueError> {
    match up_to(u16::MAX.into(), text) {
        Ok(port) => Ok(port as u16),
        Err(ValueError::NotANumber) => Err(ValueError::NotAPort),
        Err(other) => Err(other),
    }
}

pub fn score(text: &str) -> Result<Score, ValueError> {
    let [wins, losses, ties] = text.split('-').collect::<Vec<_>>()[..] else {
        return Err(ValueError::NotAScore);
    };
    let count = |text| up_to(u32::MAX.into(), text);
    Ok(Score { host: count(wins)?, guest: count(losses)?, ties: count(ties)? })
}

pub fn match_id(text: &str) -> Result<MatchId, ValueError> {
    text.trim().parse().map_err(|_| ValueError::NotAnId)
}

pub fn own_address(text: &str) -> Result<ZonedIp, ValueError> {
    let Target { machine, port } = text.parse().unwrap_or_default();
    let address = match machine {
        Some(Machine::Address(address)) => address,
        Some(Machine::Name(name)) if name == "localhost" => LOCALHOST,
        _ => {
            // The text may name an interface.
            let all = address::all();
            let meant = all.iter().find(|own| own.interface == text).or(all.first());
            return Err(ValueError::NotAnAddress(meant.map_or(LOCALHOST, ZonedIp::from)));
        }
    };
    match port {
        None => Ok(address),
        Some(port) => Err(ValueError::AddressWithPort(address, port)),
    }
}

/// After `-m`, even a number is a machine.
pub fn machine(text: &str) -> Result<Target, <Target as FromStr>::Err> {
    let name = text.trim();
    if !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(Target { machine: Some(Machine::Name(name.into())), port: None });
    }
    text.parse()
}
