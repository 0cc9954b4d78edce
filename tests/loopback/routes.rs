//! The addresses that a host offers, and each way in which a real network keeps a guest out.

use std::thread;

use rustix::process::Signal;

use crate::support::namespace::Namespace;
use crate::support::*;

/// The lines from `Join with:` on, with `PORT` for the port.
fn invitation(machine: &Namespace, args: &str) -> Vec<String> {
    let mut host = machine.inside(ttts(args)).host();
    host.expect("Waiting for a player");
    let text = host.out.text().replace(&format!(" {}", host.port), " PORT");
    let commands = text.lines().filter_map(|line| line.split_once(": tttc -m "));
    commands.map(|(_, rest)| rest.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
#[ignore = "needs root"]
fn the_host_offers_the_addresses_that_a_guest_can_use_the_best_first() {
    let (attic, porch) = Namespace::home();
    attic.add_interface("docker0", "172.17.0.1/16");
    attic.add_interface("wlan0", "10.0.0.5/24");
    porch.run("ip address add fd00::3/64 dev eth0 nodad");
    attic.run(
        "ip route add default dev eth0 && ip address add 192.168.77.10/32 dev wlan0 && \
         ip address add 169.254.1.1/16 dev eth0 && ip address add fd00::1/64 dev eth0 nodad && \
         ip address add fd00::3/64 dev eth0",
    );
    eventually("the duplicate fails", || attic.run("ip address").find("dadfailed"));
    let [name, wired, ipv6, wifi] = [
        "attic PORT",
        "192.168.77.10 PORT # wired, eth0",
        "fd00::1 PORT # wired, eth0",
        "10.0.0.5 PORT # Wi-Fi, wlan0",
    ];
    assert_eq!(invitation(&attic, ""), [name, wired, ipv6, wifi]);
    assert_eq!(invitation(&attic, "--bind 0.0.0.0"), [name, wired, wifi]);
    assert_eq!(invitation(&attic, "--bind ::"), [name, ipv6]);
    assert_eq!(invitation(&attic, "--bind 10.0.0.5"), ["10.0.0.5 PORT"]);
}

#[test]
#[ignore = "needs root"]
fn both_ends_do_without_ipv6() {
    let (attic, porch) = Namespace::home();
    for machine in [&attic, &porch] {
        machine.run("echo 1 > /proc/sys/net/ipv6/conf/all/disable_ipv6");
    }
    let host = attic.inside(ttts("")).host();
    porch.inside(tttc(&format!("fd00::1 {}", host.port))).start().fails(1, "no IPv6");
    porch.inside(tttc(&format!("attic {}", host.port))).start().expect("Game 1");
}

#[test]
#[ignore = "needs root"]
fn a_zone_works_wherever_an_address_does() {
    let (attic, porch) = Namespace::home();
    for form in [
        "-m fe80::10%eth0 PORT",
        "[fe80::10%eth0]:PORT",
        "http://[fe80::10%25eth0]:PORT/",
        "attic PORT",
    ] {
        let host = attic.inside(ttts("--bind fe80::10%eth0")).host();
        assert!(host.out.text().contains("Join with: tttc -m fe80::10%eth0 "));
        let args = form.replace("PORT", &host.port.to_string());
        porch.inside(tttc(&args)).start().expect("Game 1");
    }
    attic.inside(ttts("--bind fe80::10")).start().fails(1, "as in fe80::10%eth0");
    porch.inside(tttc("fe80::10 4000")).start().fails(1, "as in fe80::10%eth0");
}

#[test]
#[ignore = "needs root"]
fn each_obstacle_is_named_for_what_it_is() {
    const HOST: &str = "192.168.77.10 4000";
    type Obstacle = fn(&Namespace, &Namespace, &Program);
    let cases: [(&str, Obstacle, &str); 13] = [
        ("192.168.77.10 4001", |_, _, _| {}, "refused. Check that ttts is running there"),
        ("192.168.77.20 4000", |_, _, _| {}, "running on this machine"),
        ("192.168.77.11 4000", |_, _, _| {}, "switched off"),
        ("203.0.113.1 4000", |_, _, _| {}, "no route to that network"),
        ("10.1.2.3 4000", |_, _, _| {}, "none of this machine's networks"),
        (
            "10.1.2.3 4000",
            |_, porch, _| drop(porch.run("ip route add default via 192.168.77.10")),
            "none of this machine's networks",
        ),
        ("attic.example 4000", |_, _, _| {}, "this machine's connection"),
        (
            "attic.example 4000",
            |_, porch, _| porch.filter("input", "udp dport 53 drop"),
            "name server",
        ),
        (HOST, |attic, _, _| attic.filter("input", "tcp dport 4000 drop"), "firewall is dropping"),
        (HOST, |attic, _, _| attic.filter("input", "tcp dport 4000 reject"), "firewall"),
        (
            HOST,
            |attic, _, _| {
                attic.filter("input", "tcp dport 4000 reject with icmpx admin-prohibited")
            },
            "firewall rejected",
        ),
        (HOST, |_, porch, _| drop(porch.run("ip route add prohibit 192.168.77.10")), "forbids"),
        (HOST, |_, _, host| host.signal(Signal::STOP), "Ctrl-Z"),
    ];
    thread::scope(|scope| {
        for (target, obstacle, cause) in cases {
            scope.spawn(move || {
                let (attic, porch) = Namespace::home();
                let host = attic.inside(ttts("4000")).host();
                obstacle(&attic, &porch, &host);
                let said = porch.inside(tttc(target)).start().exits(1);
                assert!(said.contains("could not connect") && said.contains(cause), "{said}");
                assert!(!said.contains("os error"), "{said}");
            });
        }
    });
}
