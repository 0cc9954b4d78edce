//! How a host can be joined.

use crate::net::Invitation;
use crate::net::address::{self, Address, Medium};
use crate::net::target::ZonedIp;

/// Comments line up after a command of this width. One with an IPv6 address may be wider.
const COMMAND_WIDTH: usize = "tttc -m 192.168.100.100 40000".len();

pub const PASSWORD_NEEDED: &str = "The other player must also give the password.";

/// Another command that joins, for when the machine's name is not found.
pub struct Alternative {
    pub command: String,
    /// Where it works, such as `Wi-Fi, wlan0`.
    pub network: String,
}

impl Invitation {
    pub fn hosting(&self) -> String {
        format!("Hosting on {}, port {}", self.machine, self.port)
    }

    /// The command that joins.
    pub fn join(&self) -> String {
        match self.only_address() {
            Some(only) => self.command(only),
            None => self.command(&self.machine),
        }
    }

    /// A command for each of this machine's addresses, and then `tttc` alone.
    pub fn alternatives(&self) -> Vec<Alternative> {
        let mut alternatives = Vec::new();
        if self.only_address().is_none() {
            for own in &self.addresses {
                let command = self.command(ZonedIp::from(own));
                alternatives.push(Alternative { command, network: network(own) });
            }
        }
        if self.is_findable {
            let network = "finds it, on the same network".into();
            alternatives.push(Alternative { command: "tttc".into(), network });
        }
        alternatives
    }

    /// Every way to join, as a terminal prints them.
    pub fn join_lines(&self) -> String {
        let mut lines = format!("Join with: {}\n", self.join());
        for Alternative { command, network } in self.alternatives() {
            lines += &format!("       or: {command:COMMAND_WIDTH$}  # {network}\n");
        }
        if self.needs_password {
            lines += &format!("{PASSWORD_NEEDED}\n");
        }
        lines + &self.browser_line()
    }

    pub fn browser_line(&self) -> String {
        self.link().map(|link| format!("Or in a browser: {link}\n")).unwrap_or_default()
    }

    fn command(&self, machine: impl std::fmt::Display) -> String {
        format!("tttc -m {machine} {}", self.port)
    }
}

fn network(own: &Address) -> String {
    let medium = match own.medium {
        Medium::Loopback => return "this machine only: no network".into(),
        _ if address::is_link_local(own.ip) => "link-local, ",
        Medium::WiFi => "Wi-Fi, ",
        Medium::Wired => "wired, ",
        Medium::Vpn => "VPN, ",
        Medium::Container => "containers only, ",
        Medium::Other => "",
    };
    format!("{medium}{}", own.interface)
}
