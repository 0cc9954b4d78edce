//! A network that fails, in namespaces made for the purpose. These need root, `ip` and `nft`, so
//! `.ci/run` runs them and a plain `cargo test` does not.

use rustix::process::Signal;

use crate::support::namespace::Namespace;
use crate::support::*;

impl Namespace {
    /// Two programs in a game, with O to move.
    fn game(&self) -> (Program, Program) {
        let mut host = self.inside(ttts("")).host();
        let mut guest = self.inside(tttc(&host.port.to_string())).start();
        play(&mut host, &mut guest, "5");
        (host, guest)
    }

    /// Drops all TCP for so long. The kernel keeps the time, so a busy machine cannot stretch it.
    fn cut(&self, seconds: u32) {
        self.run(&format!(
            "nft 'add table inet cut; \
             add set inet cut down {{ type inet_proto; flags timeout; }}; \
             add element inet cut down {{ tcp timeout {seconds}s }}; \
             add chain inet cut incoming {{ type filter hook input priority 0; }}; \
             add rule inet cut incoming meta l4proto @down drop'"
        ));
    }
}

#[test]
#[ignore = "needs root"]
fn a_plain_match_rides_out_silence_with_a_move_in_flight() {
    let network = Namespace::new("dead");
    let (mut host, mut guest) = network.game();
    network.cut(9);
    guest.line("1").expect("Reconnecting").expect("Rejoined");
    host.expect("connection lost").expect("Rejoined").expect("O plays 1").line("9");
    guest.expect("X plays 9");
    assert_eq!(host.out.text().matches("O plays 1").count(), 1);
}

#[test]
#[ignore = "needs root"]
fn a_guest_that_slept_through_an_outage_comes_back() {
    let network = Namespace::new("asleep");
    let (mut host, mut guest) = network.game();
    guest.signal(Signal::STOP);
    network.cut(6);
    // The dots are the clock. The first comes after the network is back.
    host.expect("connection lost").expect("to come back").expect(".");
    guest.signal(Signal::CONT);
    guest.expect("Rejoined").line("1");
    host.expect("O plays 1");
}

#[test]
#[ignore = "needs root"]
fn a_match_goes_on_when_either_end_gets_a_new_address() {
    let (attic, porch) = Namespace::home();
    let mut host = attic.inside(ttts("")).host();
    let mut guest = porch.inside(tttc(&format!("192.168.77.10 {}", host.port))).start();
    play(&mut host, &mut guest, "5");
    porch.run("ip address delete 192.168.77.20/24 dev eth0");
    guest.expect("Reconnecting");
    porch.run("ip address add 192.168.77.21/24 dev eth0");
    guest.expect("Rejoined").line("1");
    host.expect("O plays 1");

    attic.run("ip address delete 192.168.77.10/24 dev eth0");
    attic.run("ip address add 192.168.77.11/24 dev eth0");
    host.line("9").expect("Rejoined");
    guest.expect("X plays 9");
}
