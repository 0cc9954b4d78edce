use super::*;

/// Reads `eth0 192.168.1.5/24`.
pub fn address(text: &str) -> Address {
    let (interface, subnet) = text.split_once(' ').unwrap();
    let (ip, prefix) = subnet.split_once('/').unwrap();
    Address {
        ip: ip.parse().unwrap(),
        prefix: prefix.parse().unwrap(),
        interface: interface.into(),
        index: 7,
        medium: if interface == "lo" { Medium::Loopback } else { Medium::from_name(interface) },
    }
}

/// An empty `default_source` or `bind` stands for none.
fn offered(addresses: &[&str], default_source: &str, bind: &str) -> Vec<String> {
    let addresses = addresses.iter().map(|text| address(text)).collect();
    let offered = shortlist(&rank(addresses, default_source.parse().ok()), bind.parse().ok());
    offered.iter().map(|address| format!("{} {}", address.interface, address.ip)).collect()
}

const LAPTOP: [&str; 10] = [
    "lo 127.0.0.1/8",
    "docker0 172.17.0.1/16",
    "wg0 10.8.0.2/24",
    "eth0 169.254.3.3/16",
    "eth0 192.168.2.5/24",
    "wlan0 fe80::5/64",
    "wlan0 fd00::1/64",
    "wlan0 fd00::2/64",
    "wlan0 fd01::5/64",
    "wlan0 192.168.1.5/24",
];

#[test]
fn each_network_that_a_guest_can_be_on_is_offered_once() {
    let expected =
        ["wlan0 192.168.1.5", "wlan0 fd00::1", "wlan0 fd01::5", "eth0 192.168.2.5", "wg0 10.8.0.2"];
    assert_eq!(offered(&LAPTOP, "", ""), expected);
    assert_eq!(offered(&LAPTOP, "", "::"), expected[1..3]);
}

#[test]
fn the_default_route_comes_first_unless_it_is_a_vpn() {
    let [wifi, wired, vpn] = ["wlan0 192.168.1.5", "eth0 192.168.2.5", "wg0 10.8.0.2"];
    assert_eq!(offered(&LAPTOP, "192.168.2.5", "0.0.0.0"), [wired, wifi, vpn]);
    assert_eq!(offered(&LAPTOP, "10.8.0.2", "0.0.0.0"), [wifi, wired, vpn]);
}

#[test]
fn a_poor_address_is_offered_when_there_is_no_better() {
    let machine = ["lo 127.0.0.1/8", "docker0 172.17.0.1/16", "eth0 169.254.3.3/16"];
    assert_eq!(offered(&machine, "", ""), ["eth0 169.254.3.3", "docker0 172.17.0.1"]);
    assert_eq!(offered(&machine, "172.17.0.1", ""), ["docker0 172.17.0.1"]);
    assert_eq!(offered(&machine[..1], "", ""), ["lo 127.0.0.1"]);
}

#[test]
fn a_neighbour_shares_the_prefix() {
    let home = address("eth0 192.168.1.5/23");
    assert!(home.is_neighbour("192.168.0.255".parse().unwrap()));
    assert!(!home.is_neighbour("192.168.2.1".parse().unwrap()));
    assert!(!home.is_neighbour("::1".parse().unwrap()));
}
