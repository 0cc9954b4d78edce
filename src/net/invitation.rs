//! What a guest needs to know to reach a host.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use super::address::{self, Address};
use super::target::ZonedIp;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// This machine's name.
    pub machine: String,
    pub port: u16,
    /// The address given to `--bind`.
    pub bind: Option<ZonedIp>,
    /// The addresses worth trying, the best first. They follow the machine's while the host waits.
    pub addresses: Vec<Address>,
    pub needs_password: bool,
    /// Whether the game is advertised on the local network.
    pub is_findable: bool,
    /// Present if a browser can join.
    pub page: Option<Page>,
}

/// The parts of the browser's link that do not depend on this machine's addresses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    /// The public address of a proxy or tunnel, which replaces this machine's own.
    pub url: Option<String>,
    /// The code that a page must present, which goes after `#`.
    pub code: Option<String>,
}

impl Invitation {
    pub fn bind_ip(&self) -> Option<IpAddr> {
        self.bind.as_ref().map(|bind| bind.ip)
    }

    /// The one address that the host listens on, unless it listens on a wildcard.
    pub fn only_address(&self) -> Option<&ZonedIp> {
        self.bind.as_ref().filter(|bind| !bind.ip.is_unspecified())
    }

    /// The link for a browser.
    pub fn link(&self) -> Option<String> {
        let page = self.page.as_ref()?;
        let own_url = || format!("http://{}/", SocketAddr::new(self.link_ip(), self.port));
        let url = page.url.clone().unwrap_or_else(own_url);
        Some(match &page.code {
            Some(code) => format!("{url}#{code}"),
            None => url,
        })
    }

    /// The best address that a link can hold: browsers do not accept an IPv6 zone.
    fn link_ip(&self) -> IpAddr {
        if let Some(only) = self.only_address() {
            return only.ip.to_canonical();
        }
        let loopback = match self.bind_ip() {
            Some(IpAddr::V6(_)) => Ipv6Addr::LOCALHOST.into(),
            _ => Ipv4Addr::LOCALHOST.into(),
        };
        let mut ips = self.addresses.iter().map(|own| own.ip);
        ips.find(|&ip| !address::needs_zone(ip)).unwrap_or(loopback)
    }

    /// A host named `attic`, on port 4000 of 192.168.1.20, with no password and no page.
    #[cfg(test)]
    pub fn example() -> Self {
        Self {
            machine: "attic".into(),
            port: 4000,
            bind: None,
            addresses: vec![address::tests::address("wlan0 192.168.1.20/24")],
            needs_password: false,
            is_findable: false,
            page: None,
        }
    }
}
