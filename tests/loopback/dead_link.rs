//! A network that fails, in namespaces made for the purpose. These need root, `ip` and `nft`, so
//! `.ci/run` runs them and a plain `cargo test` does not.

use std::thread;
use std::time::Duration;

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
fn a_dead_link_is_noticed_within_thirty_seconds_idle_or_with_a_move_under_way() {
    let network = Namespace::new("dead");
    let (host, mut guest) = network.game();
    network.cut(3600);
    guest.line("1");
    thread::scope(|scope| {
        for mut end in [host, guest] {
            scope.spawn(move || {
                end.until_within("Continue with", Duration::from_secs(30));
                end.fails(1, "connection lost");
            });
        }
    });
}

#[test]
#[ignore = "needs root"]
fn a_short_outage_and_a_stopped_process_are_waited_for() {
    let network = Namespace::new("short");
    let (mut host, mut guest) = network.game();
    guest.signal(Signal::STOP);
    network.cut(6);
    // The dots are the clock: six seconds without a network, and about 30 more without the process.
    host.expect(WAITING);
    for _ in 0..7 {
        assert_eq!(host.until("."), "");
    }
    guest.signal(Signal::CONT);
    guest.line("1");
    host.expect("O plays 1");
}

/// The first retransmission comes after a route's `rto_min`, which stands in for a round trip. With
/// 200 ms or 470 ms, say, the last try within a plain link's patience is among the earliest.
#[test]
#[ignore = "needs root"]
fn a_move_in_flight_survives_an_outage_of_six_seconds_at_any_retransmission_time() {
    thread::scope(|scope| {
        for milliseconds in [200, 225, 250, 280, 470, 940] {
            scope.spawn(move || {
                let (attic, porch) = Namespace::home();
                porch.run(&format!("ip route add 192.168.77.10 dev eth0 rto_min {milliseconds}ms"));
                let mut host = attic.inside(ttts("")).host();
                let mut guest = porch.inside(tttc(&format!("192.168.77.10 {}", host.port))).start();
                play(&mut host, &mut guest, "5");
                attic.cut(6);
                guest.line("1");
                host.expect("O plays 1").line("9");
                guest.expect("X plays 9");
            });
        }
    });
}

#[test]
#[ignore = "needs root"]
fn the_guest_of_a_staying_host_comes_back_from_a_new_address() {
    let (attic, porch) = Namespace::home();
    let mut host = attic.inside(ttts("--stay")).host();
    let mut guest = porch.inside(tttc(&format!("192.168.77.10 {}", host.port))).start();
    play(&mut host, &mut guest, "5");
    porch.run("ip address delete 192.168.77.20/24 dev eth0");
    guest.line("1").expect("Reconnecting");
    porch.run("ip address add 192.168.77.21/24 dev eth0");
    host.expect("Rejoined").expect("O plays 1").line("9");
    guest.expect("Rejoined").expect("X plays 9");
}
