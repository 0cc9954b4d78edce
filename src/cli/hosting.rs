//! Opens the host's port, and tells how to reach it.

use std::io::{self, ErrorKind};
use std::net::IpAddr;

use mio::Registry;

use super::error::Error;
use crate::console::Console;
use crate::net::{Bound, Listener};
use crate::session::printable;
use crate::ui::wording::Invitation;

/// The port is shown before anyone can connect, and the line to join with only once they can.
pub fn open(
    bind: Option<IpAddr>,
    port: u16,
    needs_password: bool,
    console: &mut Console,
    registry: &Registry,
) -> Result<(Listener, Invitation), Error> {
    let mut attempt = || -> io::Result<(Listener, Invitation)> {
        let bound = Bound::new(bind, port)?;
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
        (ErrorKind::PermissionDenied, _) => {
            format!("not allowed to listen on port {port}. Choose one above 1023.")
        }
        (ErrorKind::AddrNotAvailable, Some(address)) => {
            format!("cannot listen on {address}: it is not one of this machine's addresses.")
        }
        _ => format!("cannot listen: {error}"),
    };
    attempt().map_err(|error| Error::Failed(explain(error)))
}

fn invitation(bind: Option<IpAddr>, port: u16, needs_password: bool) -> Invitation {
    let name = printable(&gethostname::gethostname().to_string_lossy(), usize::MAX);
    let command = |machine: String| format!("tttc -m {machine} {port}");
    let listens_on = |address: &IpAddr| {
        bind.is_none_or(|bound| bound.is_unspecified() && bound.is_ipv4() == address.is_ipv4())
    };
    let addresses = own_addresses().into_iter().filter(listens_on);
    Invitation {
        hosting: format!("Hosting on {name}, port {port}"),
        join: command(bind.map_or(name, |address| address.to_string())),
        alternatives: addresses.map(|address| command(address.to_string())).collect(),
        needs_password,
    }
}

/// The addresses that another machine could use, IPv4 first.
fn own_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = interfaces.filter(|one| one.is_oper_up() && !one.is_loopback());
    // A link-local IPv6 address is no use without the name of the guest's own interface.
    let needs_zone = |ip: &IpAddr| matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local());
    let mut addresses: Vec<IpAddr> =
        usable.map(|one| one.ip()).filter(|ip| !needs_zone(ip)).collect();
    addresses.sort_by_key(IpAddr::is_ipv6);
    addresses
}
