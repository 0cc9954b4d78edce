//! Opens the host's port, and tells how to reach it.

use std::io::{self, ErrorKind};
use std::net::Ipv4Addr;

use mio::Registry;

use super::config::{Config, Host};
use super::error::Error;
use crate::board::Shape;
use crate::console::Console;
use crate::net::discovery::{Advert, Advertised};
use crate::net::target::ZonedIp;
use crate::net::{Bound, Endpoint, Listener, address};
use crate::ui::wording::Invitation;

/// The port is shown before anyone can connect, and the line to join with only once they can.
pub fn open(
    bind: Option<&ZonedIp>,
    port: u16,
    needs_password: bool,
    console: &mut Console,
    registry: &Registry,
) -> Result<(Listener, Invitation), Error> {
    let local = bind.map(|ip| {
        ip.with_port(port).map_err(|why| Error::Failed(format!("cannot listen on {ip}: {why}")))
    });
    let local = local.transpose()?;
    let mut attempt = || -> io::Result<(Listener, Invitation)> {
        let bound = match local {
            Some(local) => Bound::at(local, true)?,
            None => Bound::new(None, port)?,
        };
        let invitation = invitation(bind, bound.port()?, needs_password);
        console.print(&format!("{}\n", invitation.hosting), registry)?;
        let listener = bound.listen(registry)?;
        console.print(&invitation.join_lines(), registry)?;
        Ok((listener, invitation))
    };
    let explain = |error: io::Error| match (error.kind(), bind) {
        (ErrorKind::AddrInUse, _) => {
            format!("port {port} is already in use. Choose another, or give none for a free one.")
        }
        (ErrorKind::PermissionDenied, _) if port.to_string().parse::<Shape>().is_ok() => format!(
            "not allowed to listen on port {port}. For a board of that size: ttts --board {port}"
        ),
        (ErrorKind::PermissionDenied, _) => {
            format!("not allowed to listen on port {port}. Choose one above 1023.")
        }
        (ErrorKind::AddrNotAvailable, Some(address)) => {
            let best =
                address::for_guests(None).first().map_or(Ipv4Addr::LOCALHOST.into(), |own| own.ip);
            format!(
                "cannot listen on {address}: it is not one of this machine's addresses, such as {best}. To listen on all, leave out --bind."
            )
        }
        _ => format!("cannot listen: {error}"),
    };
    attempt().map_err(|error| Error::Failed(explain(error)))
}

/// Makes the game known on the local network, unless that is forbidden or nobody there could join.
pub fn advertise(
    listener: Box<dyn Endpoint>,
    bind: Option<ZonedIp>,
    port: u16,
    config: &Config<Host>,
) -> Box<dyn Endpoint> {
    let bind = bind.map(|address| address.ip);
    if !config.lan || bind.is_some_and(|ip| ip.to_canonical().is_loopback()) {
        return listener;
    }
    let (shape, needs_password) = (config.role.start.shape(), !config.password.is_empty());
    let advert = Advert::new(&config.name, &address::machine_name(), port, shape, needs_password);
    Box::new(Advertised::new(listener, advert, bind))
}

fn invitation(bind: Option<&ZonedIp>, port: u16, needs_password: bool) -> Invitation {
    let name = address::machine_name();
    let command = |machine: &str| format!("tttc -m {machine} {port}");
    let hosting = format!("Hosting on {name}, port {port}");
    if let Some(only) = bind.filter(|address| !address.ip.is_unspecified()) {
        let join = command(&only.to_string());
        return Invitation { hosting, join, alternatives: Vec::new(), needs_password, link: None };
    }
    let addresses = address::for_guests(bind.map(|wildcard| wildcard.ip));
    let commands: Vec<String> =
        addresses.iter().map(|own| command(&ZonedIp::from(own).to_string())).collect();
    let width = commands.iter().map(String::len).max().unwrap_or(0);
    let labelled = commands.iter().zip(&addresses);
    let alternatives =
        labelled.map(|(command, own)| format!("{command:width$}  # {}", own.label()));
    Invitation {
        hosting,
        join: command(&name),
        alternatives: alternatives.collect(),
        needs_password,
        link: None,
    }
}
