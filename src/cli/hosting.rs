//! Opens the host's port, and tells how to reach it.

use std::io::{self, ErrorKind};
use std::net::IpAddr;

use mio::Registry;

use crate::lobby::{Bound, Lobby};
use crate::printable::printable;
use crate::proto::Password;
use crate::session::Gate;
use crate::stdout::Stdout;

/// What the other player needs to know.
pub struct Invitation {
    pub hosting: String,
    pub join: String,
    /// The same command with each of this machine's addresses, since names often do not resolve.
    pub alternatives: Vec<String>,
    pub needs_password: bool,
}

/// The port is shown before anyone can connect, and the line to join with only once they can.
pub fn open(
    bind: Option<IpAddr>,
    port: u16,
    password: Password,
    stdout: &mut Stdout,
    registry: &Registry,
) -> Result<(Lobby, Invitation), String> {
    let attempt = || -> io::Result<(Lobby, Invitation)> {
        let bound = Bound::new(bind, port)?;
        let invitation = Invitation::new(bind, bound.port()?, !password.is_empty());
        stdout.print(&format!("{}\n", invitation.hosting), registry)?;
        let lobby = bound.listen(Gate::new(password), registry)?;
        stdout.print(&invitation.join_lines(), registry)?;
        Ok((lobby, invitation))
    };
    attempt().map_err(|error| match (error.kind(), bind) {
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
    })
}

impl Invitation {
    fn new(bind: Option<IpAddr>, port: u16, needs_password: bool) -> Self {
        let name = printable(&gethostname::gethostname().to_string_lossy(), usize::MAX);
        let command = |machine: String| format!("tttc -m {machine} {port}");
        let listens_on = |address: &IpAddr| {
            bind.is_none_or(|bound| bound.is_unspecified() && bound.is_ipv4() == address.is_ipv4())
        };
        let addresses = own_addresses().into_iter().filter(listens_on);
        Self {
            hosting: format!("Hosting on {name}, port {port}"),
            join: command(bind.map_or(name, |address| address.to_string())),
            alternatives: addresses.map(|address| command(address.to_string())).collect(),
            needs_password,
        }
    }

    fn join_lines(&self) -> String {
        let mut lines = format!("Join with: {}\n", self.join);
        for command in &self.alternatives {
            lines += &format!("       or: {command}\n");
        }
        if self.needs_password {
            lines += "The other player must also give the password.\n";
        }
        lines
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
