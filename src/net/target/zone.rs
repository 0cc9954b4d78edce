//! IP addresses with the zone that a link-local one needs, as in `fe80::1%eth0`.

use std::fmt;
use std::net::{IpAddr, SocketAddr, SocketAddrV6};
use std::str::FromStr;

use crate::net::address::{self, Address};

/// An address as it is typed. A link-local IPv6 one needs a zone: the interface that it lies behind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ZonedIp {
    pub ip: IpAddr,
    pub zone: Option<String>,
}

#[derive(Debug)]
pub struct NotAnAddress;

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
    type Err = NotAnAddress;

    fn from_str(text: &str) -> Result<Self, NotAnAddress> {
        let text = text.trim();
        let text = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or(text);
        let (ip, zone) = text.split_once('%').map_or((text, None), |(ip, zone)| (ip, Some(zone)));
        let is_name = |zone: &str| !zone.is_empty() && !zone.contains([':', ' ', ']']);
        match ip.parse::<IpAddr>() {
            Ok(ip) if zone.is_none_or(|zone| ip.is_ipv6() && is_name(zone)) => {
                Ok(Self { ip, zone: zone.map(String::from) })
            }
            _ => Err(NotAnAddress),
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
