//! This machine's addresses, ranked by how likely a guest is to reach them.

use std::fs;
use std::net::{IpAddr, Ipv6Addr};

use if_addrs::IfAddr;

use crate::session::printable;

/// What an interface is, as far as its name tells. The likeliest to lead to a guest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    WiFi,
    Wired,
    Other,
    Vpn,
    /// A bridge to this machine's own containers or virtual machines.
    Container,
    Loopback,
}

const NAME_PREFIXES: [(Kind, &str); 4] = [
    (Kind::WiFi, "wl"),
    (Kind::Wired, "en eth"),
    (Kind::Vpn, "tun tap wg tailscale zt"),
    (Kind::Container, "docker br- podman cni flannel lxcbr lxdbr incusbr virbr vmnet vboxnet"),
];

// The kernel's `IFA_F_*` flags of an IPv6 address.
const TEMPORARY: u32 = 0x01;
const DUPLICATE: u32 = 0x08;
const DEPRECATED: u32 = 0x20;
const TENTATIVE: u32 = 0x40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub ip: IpAddr,
    /// The length of its subnet's prefix, in bits.
    pub prefix: u8,
    pub interface: String,
    /// The interface's number, which is the zone of a link-local address.
    pub index: u32,
    pub kind: Kind,
}

impl Address {
    /// Such as `Wi-Fi, wlan0`.
    pub fn label(&self) -> String {
        let kind = match self.kind {
            Kind::Loopback => return "this machine only: no network".into(),
            _ if is_link_local(self.ip) => "link-local, ",
            Kind::WiFi => "Wi-Fi, ",
            Kind::Wired => "wired, ",
            Kind::Vpn => "VPN, ",
            Kind::Container => "containers only, ",
            Kind::Other => "",
        };
        format!("{kind}{}", self.interface)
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

    /// 0 for an ordinary address. A higher tier is offered only if all the lower ones are empty.
    fn tier(&self) -> u8 {
        match self.kind {
            Kind::Loopback => 2,
            Kind::Container => 1,
            _ => is_link_local(self.ip).into(),
        }
    }
}

pub const fn is_link_local(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_unicast_link_local(),
    }
}

pub fn is_own(ip: IpAddr) -> bool {
    ip.is_loopback() || all().iter().any(|own| own.ip == ip)
}

/// Whether discovery, which travels over IPv4, can leave this machine.
pub fn has_ipv4_network() -> bool {
    all().iter().any(|own| own.ip.is_ipv4() && own.kind != Kind::Loopback)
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
    let read = |table: &str| fs::read_to_string(format!("/proc/net/{table}")).unwrap_or_default();
    let mut addresses = Vec::new();
    for found in if_addrs::get_if_addrs().unwrap_or_default() {
        if found.is_oper_up() {
            let prefix = match &found.addr {
                IfAddr::V4(address) => address.prefixlen,
                IfAddr::V6(address) => address.prefixlen,
            };
            let (ip, index) = (found.ip(), found.index.unwrap_or(0));
            let kind = if ip.is_loopback() { Kind::Loopback } else { kind_of(&found.name) };
            addresses.push(Address { ip, prefix, interface: found.name, index, kind });
        }
    }
    let (routes, ipv6_routes) = (read("route"), read("ipv6_route"));
    rank(addresses, default_interface(&routes, &ipv6_routes), &read("if_inet6"))
}

/// The addresses to tell a guest of, the best first, for a listener that was given `bind`.
/// On a machine with no network that is loopback.
pub fn for_guests(bind: Option<IpAddr>) -> Vec<Address> {
    shortlist(all(), bind)
}

fn shortlist(ranked: Vec<Address>, bind: Option<IpAddr>) -> Vec<Address> {
    let mut chosen: Vec<Address> = Vec::new();
    for address in ranked {
        // A second address in a subnet, such as a temporary one, reaches nobody new.
        let is_repeat = |other: &Address| {
            other.ip == address.ip
                || other.interface == address.interface && other.is_neighbour(address.ip)
        };
        if is_listening(bind, address.ip)
            && chosen.iter().all(|other| other.tier() == address.tier() && !is_repeat(other))
        {
            chosen.push(address);
        }
    }
    chosen
}

fn kind_of(interface: &str) -> Kind {
    let matches = |prefixes: &str| prefixes.split(' ').any(|prefix| interface.starts_with(prefix));
    NAME_PREFIXES.iter().find(|(_, prefixes)| matches(prefixes)).map_or(Kind::Other, |row| row.0)
}

/// `if_inet6` is the text of that file in `/proc/net`.
fn rank(addresses: Vec<Address>, default: Option<&str>, if_inet6: &str) -> Vec<Address> {
    let is_default = |address: &Address| Some(address.interface.as_str()) == default;
    let key = |address: &Address| {
        let temporary = flags(address, if_inet6) & TEMPORARY != 0;
        (address.tier(), !is_default(address), address.kind, address.ip.is_ipv6(), temporary)
    };
    let mut ranked: Vec<Address> = Vec::new();
    for mut address in addresses {
        // A bridge that carries the default route leads out, whatever it is called.
        if address.kind == Kind::Container && is_default(&address) {
            address.kind = Kind::Other;
        }
        // An insertion, since the list is short and `sort` is several kilobytes of code.
        if flags(&address, if_inet6) & (DUPLICATE | DEPRECATED | TENTATIVE) == 0 {
            ranked.insert(ranked.partition_point(|other| key(other) <= key(&address)), address);
        }
    }
    ranked
}

fn flags(address: &Address, if_inet6: &str) -> u32 {
    let is_its = |line: &&str| {
        let bits = u128::from_str_radix(column(line, 0), 16);
        bits.is_ok_and(|bits| address.ip == Ipv6Addr::from_bits(bits))
            && column(line, 5) == address.interface
    };
    let line = if_inet6.lines().find(is_its).unwrap_or_default();
    u32::from_str_radix(column(line, 4), 16).unwrap_or(0)
}

/// The interface of the default route with the lowest metric, from the kernel's two tables.
fn default_interface<'a>(routes: &'a str, ipv6_routes: &'a str) -> Option<&'a str> {
    let ipv4 = routes.lines().filter(|route| column(route, 7) == "00000000");
    if let Some(route) = ipv4.min_by_key(|route| column(route, 6).parse().unwrap_or(u32::MAX)) {
        return Some(column(route, 0));
    }
    // Here the metric is hexadecimal of a fixed width, so the text's order is the number's.
    let ipv6 = ipv6_routes.lines().filter(|route| column(route, 1) == "00");
    let route = ipv6.filter(|route| column(route, 9) != "lo").min_by_key(|route| column(route, 5));
    route.map(|route| column(route, 9))
}

fn column(line: &str, index: usize) -> &str {
    line.split_ascii_whitespace().nth(index).unwrap_or_default()
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// Reads `eth0 192.168.1.5/24`.
    pub fn address(text: &str) -> Address {
        let (interface, subnet) = text.split_once(' ').unwrap();
        let (ip, prefix) = subnet.split_once('/').unwrap();
        let kind = if interface == "lo" { Kind::Loopback } else { kind_of(interface) };
        let (ip, prefix) = (ip.parse().unwrap(), prefix.parse().unwrap());
        Address { ip, prefix, interface: interface.into(), index: 7, kind }
    }

    const IF_INET6: &str = "\
fd000000000000000000000000000001 02 40 00 01    wlan0
fd000000000000000000000000000002 02 40 00 20    wlan0
fd000000000000000000000000000003 02 40 00 c8    wlan0
fd000000000000000000000000000004 02 40 00 80    wlan0
";

    fn offered(addresses: &[&str], default: Option<&str>, bind: Option<&str>) -> Vec<String> {
        let ranked = rank(addresses.iter().map(|text| address(text)).collect(), default, IF_INET6);
        let offered = shortlist(ranked, bind.map(|ip| ip.parse().unwrap()));
        offered.iter().map(|address| format!("{} ({})", address.ip, address.label())).collect()
    }

    #[test]
    fn the_default_route_comes_first_and_what_no_guest_can_use_is_left_out() {
        let laptop = [
            "lo 127.0.0.1/8",
            "docker0 172.17.0.1/16",
            "wg0 10.8.0.2/24",
            "eth0 169.254.3.3/16",
            "eth0 192.168.1.5/24",
            "eth0 192.168.2.5/24",
            "wlan0 fe80::5/64",
            "wlan0 fd00::1/64",
            "wlan0 fd00::2/64",
            "wlan0 fd00::3/64",
            "wlan0 fd00::4/64",
            "wlan0 fd01::5/64",
            "wlan0 192.168.1.5/24",
        ];
        let expected = [
            "192.168.1.5 (Wi-Fi, wlan0)",
            "fd00::4 (Wi-Fi, wlan0)",
            "fd01::5 (Wi-Fi, wlan0)",
            "192.168.2.5 (wired, eth0)",
            "10.8.0.2 (VPN, wg0)",
        ];
        assert_eq!(offered(&laptop, Some("wlan0"), None), expected);
        assert_eq!(offered(&laptop, Some("wlan0"), Some("::")), expected[1..3]);
        assert_eq!(offered(&laptop, Some("wg0"), Some("0.0.0.0"))[0], expected[4]);
    }

    #[test]
    fn a_poor_address_is_offered_when_there_is_no_better() {
        let machine = ["lo 127.0.0.1/8", "docker0 172.17.0.1/16", "eth0 169.254.3.3/16"];
        let poor = ["169.254.3.3 (link-local, eth0)", "172.17.0.1 (containers only, docker0)"];
        assert_eq!(offered(&machine, None, None), poor);
        assert_eq!(offered(&machine, Some("docker0"), None), ["172.17.0.1 (docker0)"]);
        assert_eq!(
            offered(&machine[..1], None, None),
            ["127.0.0.1 (this machine only: no network)"]
        );
    }

    #[test]
    fn the_default_route_is_the_one_with_the_lowest_metric() {
        let routes = "\
Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
wlan0 00000000 0101A8C0 0003 0 0 600 00000000 0 0 0
eth0 00000000 0102A8C0 0003 0 0 90 00000000 0 0 0
docker0 000011AC 00000000 0001 0 0 0 0000FFFF 0 0 0";
        let ipv6_routes = "\
fd00 40 0 00 0 00000100 00000001 00000000 00000001 eth1
0000 00 0 00 0 00000000 00000001 00000000 00200200 lo
0000 00 0 00 1 00000400 00000001 00000000 00000003 eth2";
        assert_eq!(default_interface(routes, ipv6_routes), Some("eth0"));
        assert_eq!(default_interface("", ipv6_routes), Some("eth2"));
        assert_eq!(default_interface("", ""), None);
    }

    #[test]
    fn a_neighbour_shares_the_prefix() {
        let home = address("eth0 192.168.1.5/23");
        assert!(home.is_neighbour("192.168.0.255".parse().unwrap()));
        assert!(!home.is_neighbour("192.168.2.1".parse().unwrap()));
        assert!(!home.is_neighbour("::1".parse().unwrap()));
    }
}
