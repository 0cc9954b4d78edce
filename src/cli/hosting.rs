//! Opens the host's port, and tells how to reach it.

use std::io::{self, ErrorKind};
use std::net::Ipv4Addr;

use mio::Registry;

use super::error::Error;
use crate::board::Shape;
use crate::console::Console;
use crate::net::discovery::{Advert, Advertised};
use crate::net::target::ZonedIp;
use crate::net::{Bound, Endpoint, Listener, address};
use crate::ui::config::Config;
use crate::ui::wording::Invitation;

/// Comments line up after a command of this width. One with an IPv6 address may be wider.
const COMMAND_WIDTH: usize = "tttc -m 192.168.100.100 40000".len();

/// The port is shown before anyone can connect, and the line to join with only once they can.
pub fn open(
    bind: Option<&ZonedIp>,
    port: u16,
    config: &Config,
    console: &mut Console,
    registry: &Registry,
) -> Result<(Listener, Invitation), Error> {
    let explain = |error: io::Error| Error::failed(why_not_listen(&error, bind, port));
    let bound = match bind.map(|ip| (ip, ip.with_port(port))) {
        Some((_, Ok(local))) => Bound::at(local, true),
        Some((ip, Err(why))) => return Err(Error::failed(format!("cannot listen on {ip}: {why}"))),
        None => Bound::new(None, port),
    };
    let bound = bound.map_err(explain)?;
    let is_findable = is_advertised(bind, config) && Advertised::is_possible(registry);
    let invitation = invitation(bind, bound.port()?, !config.password.is_empty(), is_findable);
    console.print(&format!("{}\n", invitation.hosting), registry)?;
    let listener = bound.listen(registry).map_err(explain)?;
    console.print(&invitation.join_lines(), registry)?;
    Ok((listener, invitation))
}

fn why_not_listen(error: &io::Error, bind: Option<&ZonedIp>, port: u16) -> String {
    match (error.kind(), bind) {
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
                "cannot listen on {address}: it is not one of this machine's addresses, such as \
                 {best}. To listen on all, leave out --bind."
            )
        }
        _ => format!("cannot listen: {error}"),
    }
}

/// Makes the game known on the local network, if it is to be.
pub fn advertise(
    listener: Box<dyn Endpoint>,
    bind: Option<ZonedIp>,
    port: u16,
    config: &Config,
) -> Box<dyn Endpoint> {
    if !is_advertised(bind.as_ref(), config) {
        return listener;
    }
    let (shape, needs_password) = (config.opening.start.shape(), !config.password.is_empty());
    let advert =
        Advert::new(&config.my_name(), &address::machine_name(), port, shape, needs_password);
    Box::new(Advertised::new(listener, advert, bind.map(|address| address.ip)))
}

/// Not if that is forbidden, or nobody on the network could join.
fn is_advertised(bind: Option<&ZonedIp>, config: &Config) -> bool {
    config.lan && !bind.is_some_and(|address| address.ip.to_canonical().is_loopback())
}

fn invitation(
    bind: Option<&ZonedIp>,
    port: u16,
    needs_password: bool,
    is_findable: bool,
) -> Invitation {
    let name = address::machine_name();
    let command = |machine: &str| format!("tttc -m {machine} {port}");
    let commented = |command: &str, comment: &str| format!("{command:COMMAND_WIDTH$}  # {comment}");
    let mut alternatives = Vec::new();
    let join = if let Some(only) = bind.filter(|address| !address.ip.is_unspecified()) {
        command(&only.to_string())
    } else {
        for own in address::for_guests(bind.map(|wildcard| wildcard.ip)) {
            alternatives.push(commented(&command(&ZonedIp::from(&own).to_string()), &own.label()));
        }
        command(&name)
    };
    if is_findable {
        alternatives.push(commented("tttc", "finds it, on the same network"));
    }
    Invitation {
        hosting: format!("Hosting on {name}, port {port}"),
        join,
        alternatives,
        needs_password,
        link: None,
    }
}
