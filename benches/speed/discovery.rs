//! How soon a game on another machine is listed.

use std::thread;
use std::time::{Duration, Instant};

use crate::machine::{Machine, can_measure};
use crate::support::{TTTC, TTTS, median, range, report};

pub fn measure() {
    if !can_measure("Discovery") {
        return;
    }
    let [attic, porch] = Machine::pair();
    let mut host = attic.start(TTTS, "");
    host.until("Waiting for a player");
    let samples = [(); 21].map(|()| {
        // Slower than the host's limit on answers, as people are.
        thread::sleep(Duration::from_millis(250));
        let start = Instant::now();
        let mut guest = porch.start(TTTC, "");
        guest.until("Join which game?");
        start.elapsed().as_secs_f64() * 1e3
    });
    let figure = format!("{:.0} ms, from {} ms", median(&samples), range(&samples, 0));
    let is_met = samples.iter().all(|&taken| taken <= 300.0);
    report("Start of tttc to a listed game (300 ms)", &figure, Some(is_met));
}
