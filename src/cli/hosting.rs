//! Opens the host's port, and tells how to reach it.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr};

use mio::Registry;

use super::error::Error;
use super::identity::credentials;
use crate::board::Shape;
use crate::console::Console;
use crate::net::discovery::Responder;
use crate::net::target::{ZoneError, ZonedIp};
use crate::net::{Bound, Invitation, Listener, Page, address};
use crate::ui::config::{Config, Hosting};

#[derive(Debug, thiserror::Error)]
enum ListenError {
    #[error("port {0} is already in use. Choose another, or give none for a free one.")]
    InUse(u16),
    #[error("not allowed to listen on port {0}. For a board of that size: ttts --board {0}")]
    BoardSizeAsPort(u16),
    #[error("not allowed to listen on port {0}. Choose one above 1023.")]
    Privileged(u16),
    #[error(
        "cannot listen on {bind}: it is not one of this machine's addresses, such as {best}. Give \
         --bind one of those, or 0.0.0.0 for all."
    )]
    ForeignAddress { bind: ZonedIp, best: IpAddr },
    #[error("cannot listen on {0}: {1}")]
    Zone(ZonedIp, ZoneError),
    #[error("cannot listen: {0}")]
    Other(io::Error),
}

/// Prints the port before anyone can connect, and the join lines only once they can.
pub fn open(
    config: &Config,
    options: &Hosting,
    page: Option<Page>,
    console: &mut Console,
    registry: &Registry,
) -> Result<(Listener, Invitation), Error> {
    let ip = options.bind.as_ref();
    let bound = match (options.port, options.last_port) {
        (Some(port), _) => bind(ip, port),
        (None, Some(last_port)) => bind(ip, last_port).or_else(|_| bind(ip, 0)),
        (None, None) => bind(ip, 0),
    };
    let bound = bound.map_err(Error::failed)?;
    let port = bound.port()?;
    let is_loopback = ip.is_some_and(|bind| bind.ip.to_canonical().is_loopback());
    let invitation = Invitation {
        machine: address::machine_name(),
        port,
        bind: ip.cloned(),
        addresses: address::for_guests(ip.map(|bind| bind.ip)),
        needs_password: !config.password.is_empty(),
        is_findable: config.lan && !is_loopback && Responder::is_possible(registry),
        page,
    };
    console.print(&format!("{}\n", invitation.hosting()), registry)?;
    if let (None, Some(last_port)) = (options.port, options.last_port)
        && last_port != port
    {
        console.print(&format!("The match's old port, {last_port}, is not free.\n"), registry)?;
    }
    let listener = bound
        .listen(credentials(config), registry)
        .map_err(|error| Error::failed(explain(error, ip, port)))?;
    console.print(&invitation.join_lines(), registry)?;
    Ok((listener, invitation))
}

fn bind(ip: Option<&ZonedIp>, port: u16) -> Result<Bound, ListenError> {
    let bound = match ip {
        Some(ip) => {
            let local = ip.with_port(port).map_err(|why| ListenError::Zone(ip.clone(), why))?;
            Bound::at(local)
        }
        None => Bound::everywhere(port),
    };
    bound.map_err(|error| explain(error, ip, port))
}

fn explain(error: io::Error, ip: Option<&ZonedIp>, port: u16) -> ListenError {
    let is_board_size = port.to_string().parse::<Shape>().is_ok();
    match (error.kind(), ip) {
        (ErrorKind::AddrInUse, _) => ListenError::InUse(port),
        (ErrorKind::PermissionDenied, _) if is_board_size => ListenError::BoardSizeAsPort(port),
        (ErrorKind::PermissionDenied, _) => ListenError::Privileged(port),
        (ErrorKind::AddrNotAvailable, Some(ip)) => {
            let own = address::for_guests(None);
            let best = own.first().map_or(Ipv4Addr::LOCALHOST.into(), |own| own.ip);
            ListenError::ForeignAddress { bind: ip.clone(), best }
        }
        _ => ListenError::Other(error),
    }
}
