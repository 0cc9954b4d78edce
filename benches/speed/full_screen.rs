//! What `--tui` costs: a move's time beside the relay's, and the cost of doing nothing.

use std::thread;
use std::time::{Duration, Instant};

use crate::latency::compare;
use crate::pair::Relay;
use crate::support::{Program, TTTC, report};

const MY_MOVE: &str = "Your move";
const PAUSE: Duration = Duration::from_millis(100);
const MOVES: usize = 60;

pub fn measure() {
    for (rows, columns) in [(24, 80), (50, 120)] {
        moves(rows, columns);
    }
    idle();
}

fn moves(rows: u16, columns: u16) {
    let mut ends = start(rows, columns);
    let mut relay = Relay::start();
    let mut squares: Vec<usize> = (1..=19 * 19).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut squares);
    let mut ours = Vec::new();
    let mut relayed = Vec::new();
    for square in &squares[..MOVES] {
        wait_until_quiet(&mut ends);
        let line = format!("{square}\r");
        let start = Instant::now();
        ends[0].send(&line);
        ends[1].until(MY_MOVE);
        ours.push(start.elapsed().as_secs_f64() * 1e6);
        ends.reverse();
        wait_until_quiet(&mut ends);
        relayed.push(relay.time_move());
    }
    compare(&format!("--tui: a move on 19x19 in {columns}x{rows} (1.5x)"), &ours, &relayed, 1.5);
}

/// Both ends on the full screen, on a board that nobody wins, with the first to move.
fn start(rows: u16, columns: u16) -> [Program; 2] {
    let (mut host, port) = Program::host("--tui --board 19:19");
    let mut guest = Program::start(TTTC, &format!("{port} --tui"));
    host.until(MY_MOVE);
    // The screen sends no blank that is there already, so only single words arrive whole.
    guest.until("Waiting");
    let ends = [host, guest];
    for end in &ends {
        end.resize(rows, columns);
    }
    ends
}

/// Waits until neither end has written anything for a pause.
fn wait_until_quiet(ends: &mut [Program; 2]) {
    loop {
        thread::sleep(PAUSE / 2);
        if ends.each_mut().map(Program::drain) == [0, 0] {
            return;
        }
    }
}

fn idle() {
    let mut ends = start(24, 80);
    wait_until_quiet(&mut ends);
    let asked = &mut ends[0];
    let before = asked.status("voluntary_ctxt_switches");
    thread::sleep(Duration::from_secs(6));
    let bytes = asked.drain();
    let wake_ups = asked.status("voluntary_ctxt_switches") - before;
    let figure = format!("{bytes} bytes and {wake_ups} wake-ups in 6 s at the prompt");
    report("--tui: idle (nothing)", &figure, Some(bytes == 0 && wake_ups == 0.0));
}
