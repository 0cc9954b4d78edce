//! This machine's addresses, ranked by how likely a guest is to reach them.

#[cfg(test)]
pub mod tests;
mod watch;

use std::net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV6, UdpSocket};

use if_addrs::{IfAddr, Interface};
use socket2::{Domain, Socket, Type};

pub use watch::AddressWatch;

use crate::session::printable;

/// Reserved for documentation (RFC 5737), so only the default route covers it.
const NOWHERE: IpAddr = IpAddr::V4(Ipv4Addr::new(198, 51, 100, 1));

/// What an interface leads to. The likeliest to lead to a guest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medium {
    WiFi,
    Wired,
    Other,
    Vpn,
    /// A bridge to this machine's own containers or virtual machines.
    Container,
    Loopback,
}

impl Medium {
    fn from_name(interface: &str) -> Self {
        let starts_with =
            |prefixes: &str| prefixes.split(' ').any(|prefix| interface.starts_with(prefix));
        if starts_with("wl") {
            Self::WiFi
        } else if starts_with("en eth") {
            Self::Wired
        } else if starts_with("tun tap wg tailscale zt") {
            Self::Vpn
        } else if starts_with("docker br- podman cni flannel lxc lxd incus virbr vmnet vboxnet") {
            Self::Container
        } else {
            Self::Other
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub ip: IpAddr,
    /// The length of its subnet's prefix, in bits.
    pub prefix: u8,
    pub interface: String,
    /// The interface's number, which is the zone of a link-local address.
    pub index: u32,
    pub medium: Medium,
}

/// Who can call an address.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Network,
    /// Containers, or machines on the same wire that have no DHCP either.
    Few,
    ThisMachine,
}

impl Address {
    fn new(interface: Interface) -> Self {
        let medium = match Medium::from_name(&interface.name) {
            _ if interface.is_loopback() => Medium::Loopback,
            Medium::Other if interface.is_p2p() => Medium::Vpn,
            medium => medium,
        };
        let prefix = match &interface.addr {
            IfAddr::V4(address) => address.prefixlen,
            IfAddr::V6(address) => address.prefixlen,
        };
        let index = interface.index.unwrap_or(0);
        Self { ip: interface.ip(), prefix, interface: interface.name, index, medium }
    }

    /// Whether `other` is in this address's subnet.
    pub fn is_neighbour(&self, other: IpAddr) -> bool {
        let shared_bits = match (self.ip, other) {
            (IpAddr::V4(a), IpAddr::V4(b)) => (a.to_bits() ^ b.to_bits()).leading_zeros(),
            (IpAddr::V6(a), IpAddr::V6(b)) => (a.to_bits() ^ b.to_bits()).leading_zeros(),
            _ => return false,
        };
        shared_bits >= self.prefix.into()
    }

    fn reach(&self) -> Reach {
        match self.medium {
            Medium::Loopback => Reach::ThisMachine,
            Medium::Container => Reach::Few,
            _ if is_link_local(self.ip) => Reach::Few,
            _ => Reach::Network,
        }
    }

    /// An IPv6 address cannot be bound while it is checked for duplicates, or once it has one.
    fn is_usable(&self) -> bool {
        match self.ip {
            IpAddr::V4(_) => true,
            IpAddr::V6(ip) => UdpSocket::bind(SocketAddrV6::new(ip, 0, 0, self.index)).is_ok(),
        }
    }
}

pub const fn is_link_local(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_unicast_link_local(),
    }
}

/// Whether `ip` is in a range for private networks, which the Internet does not route.
pub const fn is_private(ip: IpAddr) -> bool {
    match ip.to_canonical() {
        // 100.64.0.0/10 is for carrier-grade NAT (RFC 6598), and Tailscale uses it too.
        IpAddr::V4(ip) => ip.is_private() || matches!(ip.octets(), [100, 64..128, ..]),
        IpAddr::V6(ip) => ip.is_unique_local(),
    }
}

/// Whether `ip` means nothing without the interface that it lies behind.
pub const fn needs_zone(ip: IpAddr) -> bool {
    ip.is_ipv6() && is_link_local(ip)
}

pub fn is_own(ip: IpAddr) -> bool {
    ip.is_loopback() || all().iter().any(|own| own.ip == ip)
}

/// Whether `ip` is private, and on none of this machine's networks. A VPN's own address often has
/// no subnet, so there the route decides.
pub fn is_foreign(ip: IpAddr) -> bool {
    let source = source_for(ip);
    let leads_there = |own: &Address| {
        own.is_neighbour(ip) || (own.medium == Medium::Vpn && Some(own.ip) == source)
    };
    is_private(ip) && has_ipv4_network() && !all().iter().any(leads_there)
}

/// Whether discovery, which travels over IPv4, can leave this machine.
pub fn has_ipv4_network() -> bool {
    all().iter().any(|own| own.ip.is_ipv4() && own.medium != Medium::Loopback)
}

/// What this machine calls itself.
pub fn machine_name() -> String {
    printable(&gethostname::gethostname().to_string_lossy(), usize::MAX)
}

/// Whether a listener that was given `bind` takes calls to `ip`. A wildcard covers its own family.
pub fn is_listening(bind: Option<IpAddr>, ip: IpAddr) -> bool {
    bind.map(|bind| bind.to_canonical())
        .is_none_or(|bind| bind == ip || bind.is_unspecified() && bind.is_ipv4() == ip.is_ipv4())
}

/// Every working address of every interface that is up, the best first.
pub fn all() -> Vec<Address> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let addresses = interfaces.into_iter().filter(Interface::is_oper_up).map(Address::new);
    rank(addresses.filter(Address::is_usable).collect(), source_for(NOWHERE))
}

/// The addresses to tell a guest of, the best first, for a listener that was given `bind`.
/// On a machine with no network that is loopback.
pub fn for_guests(bind: Option<IpAddr>) -> Vec<Address> {
    shortlist(&all(), bind)
}

/// Of `ranked`, the addresses with the widest reach, one for each subnet of each interface.
pub(super) fn shortlist(ranked: &[Address], bind: Option<IpAddr>) -> Vec<Address> {
    let mut chosen: Vec<Address> = Vec::new();
    for address in ranked.iter().filter(|address| is_listening(bind, address.ip)) {
        let is_worse = chosen.first().is_some_and(|best| best.reach() < address.reach());
        let is_repeat = chosen.iter().any(|other| {
            other.ip == address.ip
                || other.interface == address.interface && other.is_neighbour(address.ip)
        });
        if !is_worse && !is_repeat {
            chosen.push(address.clone());
        }
    }
    chosen
}

/// Wi-Fi and wired come before a VPN even if that has the default route. Between them, the default
/// route decides: `default_source` is its address.
fn rank(mut addresses: Vec<Address>, default_source: Option<IpAddr>) -> Vec<Address> {
    let default = addresses.iter().find(|address| Some(address.ip) == default_source);
    let default_interface = default.map(|address| address.interface.clone());
    let is_default = |address: &Address| Some(&address.interface) == default_interface.as_ref();
    for address in &mut addresses {
        // A bridge that carries the default route leads out, whatever it is called.
        if address.medium == Medium::Container && is_default(address) {
            address.medium = Medium::Other;
        }
    }
    addresses.sort_by_key(|address| {
        let is_vpn = address.medium == Medium::Vpn;
        (address.reach(), is_vpn, !is_default(address), address.medium, address.ip.is_ipv6())
    });
    addresses
}

/// The address that this machine would call `ip` from. Connecting a UDP socket only looks the route
/// up: nothing is sent.
fn source_for(ip: IpAddr) -> Option<IpAddr> {
    let socket = Socket::new(Domain::for_address((ip, 9).into()), Type::DGRAM, None).ok()?;
    socket.connect(&SocketAddr::new(ip, 9).into()).ok()?;
    Some(socket.local_addr().ok()?.as_socket()?.ip())
}
