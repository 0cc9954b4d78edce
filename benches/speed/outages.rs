//! How soon a plain match goes on after its network fails.

use std::thread;
use std::time::{Duration, Instant};

use crate::machine::{HOST_IP, Machine, can_measure};
use crate::support::{Program, TTTC, TTTS, range, report};

/// Each trial has two machines of its own, and all run at once.
const TRIALS: u32 = 8;
/// Trials end this far apart, and so at different points of every timer's period.
const STAGGER: Duration = Duration::from_millis(140);

pub fn silence() {
    if !can_measure("Outages") {
        return;
    }
    thread::scope(|scope| {
        for seconds in [9, 120] {
            scope.spawn(move || {
                let length = Duration::from_secs(seconds);
                let times = run_trials(|trial, extra| trial.cut(length + extra));
                report_range(&format!("Back in play after {seconds} s of silence"), &times, 1.0);
            });
        }
    });
}

pub fn new_address() {
    if !can_measure("A change of address") {
        return;
    }
    let times = run_trials(|trial, delay| trial.change_address(GUEST, delay));
    report_range("Back in play, guest at a new address", &times, 3.0);
    let times = run_trials(|trial, delay| trial.change_address(HOST, delay));
    report("Back in play, host at a new address", &format!("{} s", range(&times, 2)), None);
}

fn report_range(measure: &str, seconds: &[f64], most: f64) {
    let is_met = seconds.iter().all(|&taken| taken <= most);
    report(&format!("{measure} ({most} s)"), &format!("{} s", range(seconds, 2)), Some(is_met));
}

/// `disturb` returns the moment when the network works again. This returns, for each trial, the
/// seconds from then until the host shows the guest's move.
fn run_trials(disturb: impl Fn(&mut Trial, Duration) -> Instant + Sync) -> Vec<f64> {
    let trials: Vec<Trial> = (0..TRIALS).map(|_| Trial::start()).collect();
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for (number, mut trial) in (0..).zip(trials) {
            let disturb = &disturb;
            threads.push(scope.spawn(move || {
                let working = disturb(&mut trial, STAGGER * number);
                trial.ends[HOST].until("X plays 5");
                working.elapsed().as_secs_f64()
            }));
        }
        threads.into_iter().map(|thread| thread.join().expect("the match goes on")).collect()
    })
}

const HOST: usize = 0;
const GUEST: usize = 1;

/// A match between two machines, with the guest to move.
struct Trial {
    ends: [Program; 2],
    machines: [Machine; 2],
}

impl Trial {
    fn start() -> Self {
        let machines = Machine::pair();
        let mut host = machines[HOST].start(TTTS, "4000 --first you");
        host.until("Waiting for a player");
        let mut guest = machines[GUEST].start(TTTC, &format!("{HOST_IP} 4000"));
        guest.until("Your move");
        Self { ends: [host, guest], machines }
    }

    /// Drops everything that reaches either machine, ARP included, as lost Wi-Fi does. The guest moves
    /// as the outage starts.
    fn cut(&mut self, length: Duration) -> Instant {
        for machine in &self.machines {
            machine.run(
                "nft 'table netdev cut { chain incoming { \
                 type filter hook ingress device eth0 priority 0; policy drop; }; }'",
            );
        }
        self.ends[GUEST].send("5\n");
        thread::sleep(length);
        self.machines[HOST].run("nft delete table netdev cut");
        let working = Instant::now();
        self.machines[GUEST].run("nft delete table netdev cut");
        working
    }

    /// The time counts from before the old address is taken away. The guest moves once it is back.
    fn change_address(&mut self, end: usize, delay: Duration) -> Instant {
        thread::sleep(delay);
        let start = Instant::now();
        self.machines[end].run("ip address flush dev eth0");
        self.machines[end].set_address("192.168.77.30");
        self.ends[GUEST].until("Rejoined");
        self.ends[GUEST].send("5\n");
        start
    }
}
