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
    network.cut(10);
    // The dots are the clock: ten seconds without a network, and 25 more without the process.
    host.expect(WAITING);
    for _ in 0..7 {
        assert_eq!(host.until("."), "");
    }
    guest.signal(Signal::CONT);
    guest.line("1");
    host.expect("O plays 1");
}
