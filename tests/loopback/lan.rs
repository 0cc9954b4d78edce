//! Finding a game, between network namespaces, with python-zeroconf as the outside client.

use rustix::process::Signal;

use crate::support::namespace::Namespace;
use crate::support::*;

const QUESTION: &str = "Join which game? ";

/// Starts one of the roles in `support/mdns.py`.
fn outsider(machine: &Namespace, role_and_address: &str) -> Program {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/loopback/support/mdns.py");
    machine.inside(Launch::new("/usr/bin/python3", "").arg(script).args(role_and_address)).start()
}

/// What `tttc --find` prints.
fn found(machine: &Namespace, args: &str) -> String {
    let mut finder = machine.inside(tttc("--find").args(args)).start();
    finder.exits(0);
    finder.out.text()
}

fn finds_none(machine: &Namespace, args: &str) {
    machine.inside(tttc("--find").args(args)).start().fails(1, "no games found");
}

fn has_mdns_socket(machine: &Namespace) -> bool {
    machine.run("ss -Huan").contains(":5353")
}

#[test]
#[ignore = "needs root"]
fn another_dns_sd_client_sees_the_game_come_and_go() {
    let (attic, porch) = Namespace::home();
    let mut host = attic.inside(ttts("--name Ann --board 7x6:4 --password sesame")).host();
    let mut zeroconf = outsider(&porch, "browse 192.168.77.20");
    let attributes = "board=7x6:4 locked=yes machine=attic name=Ann seat=open";
    zeroconf.expect(&format!("added 192.168.77.10 {} {attributes}\n", host.port));
    host.signal(Signal::TERM);
    host.exits(143);
    zeroconf.expect("removed");
}

#[test]
#[ignore = "needs root"]
fn a_game_from_another_responder_is_listed_with_its_name_made_harmless() {
    let (attic, porch) = Namespace::home();
    let mut zeroconf = outsider(&attic, "advertise 192.168.77.10");
    zeroconf.expect("advertising");
    // It does not answer within a second of its own announcement, so this waits as a person would.
    let mut guest = porch.inside(tttc("")).tty().start();
    guest.expect("Eve�[2J�� on cellar: an unknown board (192.168.77.10, port 4000)");
}

#[test]
#[ignore = "needs root"]
fn find_prints_each_game_once_with_a_command_that_joins_it() {
    let (attic, porch) = Namespace::home();
    attic.add_interface("docker0", "172.17.0.1/16");
    finds_none(&porch, "");
    let bo = attic.inside(ttts("--name Bo --board 15 --password sesame")).host();
    let ann = attic.inside(ttts("--name Ann")).host();
    let command = |host: &Program| format!("tttc -m 192.168.77.10 {}", host.port);
    let expected = [
        format!("Ann on attic\t3x3, 3 in a line\t{}", command(&ann)),
        format!("Bo on attic\t15x15, 5 in a line, password\t{}", command(&bo)),
    ];
    for (machine, args) in [(&porch, ""), (&porch, "attic"), (&attic, ""), (&attic, "localhost")] {
        let output = found(machine, args);
        let mut lines: Vec<&str> = output.lines().collect();
        lines.sort_unstable();
        assert_eq!(lines, expected);
    }
    finds_none(&porch, "cellar");
    finds_none(&porch, "192.168.77.11");

    let mut guest = porch.inside(tttc(&command(&ann)["tttc".len()..])).start();
    guest.expect("Game 1");
    assert_eq!(found(&porch, ""), format!("{}\n", expected[1]));
}

#[test]
#[ignore = "needs root"]
fn at_a_terminal_it_waits_for_games_and_joins_the_one_that_is_chosen() {
    let (attic, porch) = Namespace::home();
    let mut guest = porch.inside(tttc("")).tty().start();
    guest.expect("Waiting for one").expect("firewall");
    let ann = attic.inside(ttts("--name Ann")).host();
    guest.expect("1  Ann on attic").expect(QUESTION);
    let mut bo = attic.inside(ttts("--name Bo")).host();
    guest.expect("2  Bo on attic").expect(QUESTION);
    ann.signal(Signal::KILL);
    assert!(!guest.until(QUESTION).contains("Ann"));
    guest.line("9").expect("not in the list").expect(QUESTION);
    guest.line("1").expect("no longer open").expect(QUESTION);
    guest.line("2").expect("Game 1: you are O, and Bo is X");
    play(&mut bo, &mut guest, "5 1");
}

#[test]
#[ignore = "needs root"]
fn enter_takes_the_first_game_even_with_no_network_and_ctrl_d_leaves() {
    let alone = Namespace::new("alone");
    alone.inside(tttc("--find")).start().fails(1, "on no IPv4 network");
    let _host = alone.inside(ttts("")).host();
    alone.inside(tttc("")).tty().start().expect(QUESTION).send("\x04").exits(0);
    alone.inside(tttc("alone")).tty().start().expect(QUESTION).line("").expect("Game 1");
}

#[test]
#[ignore = "needs root"]
fn a_host_with_two_addresses_on_one_network_is_found_by_either() {
    let (attic, porch) = Namespace::home();
    attic.run("ip address add 192.168.77.11/24 dev eth0");
    let _host = attic.inside(ttts("")).host();
    // Once the host has been found, its unasked announcements are past.
    assert_eq!(found(&porch, "").lines().count(), 1);
    for address in ["192.168.77.10", "192.168.77.11"] {
        assert!(found(&porch, address).contains("Host on attic"));
    }
}

#[test]
#[ignore = "needs root"]
fn a_chosen_game_that_needs_a_password_asks_for_it() {
    let alone = Namespace::new("alone");
    let mut host = alone.inside(ttts("--stay --password").arg("open sesame")).host();
    let chosen = |args: &str| {
        let mut guest = alone.inside(tttc(args)).tty().start();
        guest.expect(QUESTION).line("");
        guest
    };
    chosen("").expect("Password").line("").expect(QUESTION).line("q").fails(0, "none was given");
    chosen("--password shut").expect(QUESTION).line("q").fails(0, "wrong password");
    let mut guest = chosen("");
    guest.expect("Password").line("open sesame").expect("Game 1");
    play(&mut host, &mut guest, "5 1");
}

#[test]
#[ignore = "needs root"]
fn the_socket_is_open_only_while_the_seat_can_be_had() {
    let (attic, porch) = Namespace::home();
    let mut host = attic.inside(ttts("--stay")).host();
    let mut guest = porch.inside(tttc(&format!("192.168.77.10 {}", host.port))).start();
    play(&mut host, &mut guest, "5");
    assert!(!has_mdns_socket(&attic));
    guest.signal(Signal::KILL);
    host.expect("Waiting for a player to join");
    assert!(found(&porch, "").contains(", held\t") && has_mdns_socket(&attic));
}

#[test]
#[ignore = "needs root"]
fn the_join_line_works_where_the_name_does_not_resolve() {
    let (attic, porch) = Namespace::home();
    let _other_game = attic.inside(ttts("--name Bo")).host();
    for (name, resolver) in [("attic", "reject"), ("Attic.local", "reject"), ("attic", "drop")] {
        porch.filter("input", &format!("udp dport 53 {resolver}"));
        let host = attic.inside(ttts("--name Ann")).host();
        assert!(host.out.text().contains(&format!("Join with: tttc -m attic {}\n", host.port)));
        let guest = |args: &str| porch.inside(tttc(&format!("{args} {}", host.port))).start();
        if resolver == "reject" {
            guest("-m cellar").fails(1, "has that name. Its seat may be taken");
            porch.inside(tttc("attic 1")).start().fails(1, "the game that is open there has port");
            guest("--no-lan -m attic").fails(1, "could not connect");
        }
        guest(&format!("-m {name}")).expect("Game 1: you are O, and Ann is X");
    }
}

#[test]
#[ignore = "needs root"]
fn nothing_is_sent_with_no_lan_or_from_loopback_and_the_password_never_is() {
    let (attic, porch) = Namespace::home();
    let mut wire = outsider(&porch, "listen 192.168.77.20");
    wire.expect("listening\n");
    let _quiet = [
        attic.inside(ttts("--no-lan")).host(),
        attic.inside(ttts("")).env("TTT_NO_LAN", "1").host(),
        attic.inside(ttts("--bind 127.0.0.1")).host(),
    ]
    .map(|mut host| {
        assert!(!host.until("Waiting for a player").contains("finds it"));
        host
    });
    finds_none(&attic, "--no-lan");
    attic.inside(tttc("--no-lan -m porch 4000")).start().fails(1, "could not connect");
    assert!(!has_mdns_socket(&attic));

    let mut loud = attic.inside(ttts("--name Ann --password sesame")).host();
    loud.expect("or: tttc  ").expect("# finds it");
    let first_packet = wire.until("\n");
    assert!(
        first_packet.contains("name=Ann") && !first_packet.contains("sesame"),
        "{first_packet}"
    );
}

#[test]
#[ignore = "needs root"]
fn a_flood_gets_few_answers_and_does_not_disturb_the_host() {
    let (attic, porch) = Namespace::home();
    let mut host = attic.inside(ttts("")).host();
    let mut flood = outsider(&porch, "flood 192.168.77.20");
    let answers: u32 = flood.expect("answers: ").until("\n").parse().unwrap();
    assert!((1..=16).contains(&answers), "{answers}");

    let mut guest = porch.inside(tttc("")).tty().start();
    guest.expect(QUESTION).line("").expect("Game 1");
    play(&mut host, &mut guest, "5 1");
    assert_eq!(host.err.text(), "");
}

#[test]
#[ignore = "needs root"]
fn a_sender_off_the_link_gets_no_answer() {
    let (attic, porch) = Namespace::home();
    attic.run("ip route add default dev eth0");
    porch.run("ip address add 203.0.113.9/32 dev eth0");
    let _host = attic.inside(ttts("")).host();
    // Once the host has been found, its unasked announcement is past.
    found(&porch, "");
    outsider(&porch, "flood 203.0.113.9").expect("answers: 0\n");
}

#[test]
#[ignore = "needs root"]
fn a_host_that_cannot_have_the_port_hosts_anyway() {
    let alone = Namespace::new("alone");
    let mut hog = outsider(&alone, "hog 0.0.0.0");
    hog.expect("bound");
    let mut host = alone.inside(ttts("")).host();
    assert!(!host.until("Waiting for a player").contains("finds it"));
    alone.inside(tttc("--find")).start().fails(1, "cannot listen on UDP port 5353");
    alone.inside(tttc(&host.port.to_string())).start().expect("Game 1");
}

#[test]
#[ignore = "needs root"]
fn a_host_is_found_on_a_network_that_came_up_after_it() {
    let (attic, porch) = Namespace::home();
    attic.run("ip address flush dev eth0");
    let mut host = attic.inside(ttts("")).host();
    host.expect("Waiting for a player");
    attic.run("ip address add 192.168.77.10/24 dev eth0");
    host.expect("addresses have changed").expect("tttc -m 192.168.77.10 ");
    porch.inside(tttc("")).tty().start().expect("Host on attic");
}
