//! What `--tui` costs: a move's time beside the relay's, its bytes, and the bytes of doing nothing.

use std::thread;
use std::time::{Duration, Instant};

use crate::contenders::Contender;
use crate::support::{Program, TTTC, median, report};

const PROMPTS: [&str; 2] = ["Your move", "Waiting for the other"];
const PAUSE: Duration = Duration::from_millis(100);
const MOVES: usize = 120;

/// `relay` is `None` where `socat` is missing.
pub fn run(mut relay: Option<Contender>) {
    for (board, rows, columns) in [("3", 24, 80), ("19:19", 24, 80), ("19:19", 50, 120)] {
        let mut ends = pair(board, rows, columns);
        let (mut ours, mut relayed, mut most_bytes) = (Vec::new(), Vec::new(), 0);
        let mut rng = fastrand::Rng::with_seed(1);
        let mut squares: Vec<usize> = (1..=361).collect();
        rng.shuffle(&mut squares);
        for (ply, &square) in squares[..MOVES].iter().enumerate() {
            // The classic board is cleared before its seventh move would win.
            let square = if board == "3" { ply % 6 + 1 } else { square };
            if board == "3" && ply > 0 && square == 1 {
                start_afresh(&mut ends);
            }
            let (mover, other) = (ply % 2, 1 - ply % 2);
            settle(&mut ends);
            let (line, start) = (format!("{square}\r"), Instant::now());
            ends[mover].send(&line);
            let before = ends[other].until(PROMPTS[0]).len();
            ours.push(start.elapsed().as_secs_f64() * 1e6);
            thread::sleep(PAUSE);
            most_bytes = most_bytes.max(before + PROMPTS[0].len() + ends[other].drain());
            relayed.extend(relay.as_mut().map(|relay| relay.play(1).as_secs_f64() * 1e6));
        }

        let what = format!("--tui, board {board} in {columns}x{rows}");
        let ratio = relay.as_ref().map(|_| median(&ours) / median(&relayed));
        let beside = ratio.map_or(String::new(), |ratio| {
            format!(" = {ratio:.2}x; relay {:.0} us", median(&relayed))
        });
        let figure = format!("{:.0} us{beside}", median(&ours));
        report(&format!("{what}: move (1.5x)"), &figure, ratio.map(|ratio| ratio <= 1.5));
        if board != "3" {
            let figure = format!("at most {most_bytes} bytes for the opponent's move");
            report(&format!("{what}: bytes (500)"), &figure, Some(most_bytes < 500));
        }
    }
    idle();
}

/// Both ends on the full screen, with the first to move.
fn pair(board: &str, rows: u16, columns: u16) -> [Program; 2] {
    let (host, port) = Program::host(&format!("--tui --board {board}"));
    let mut ends = [host, Program::start(TTTC, &format!("{port} --tui"))];
    for (end, prompt) in ends.iter_mut().zip(PROMPTS) {
        end.until(prompt);
        end.resize(rows, columns);
    }
    ends
}

/// Waits until neither end has written anything for a pause.
fn settle(ends: &mut [Program; 2]) {
    loop {
        for end in &mut *ends {
            end.drain();
        }
        thread::sleep(PAUSE);
        if ends.each_mut().map(Program::drain) == [0, 0] {
            return;
        }
    }
}

fn start_afresh([host, guest]: &mut [Program; 2]) {
    host.send("new\r");
    guest.until("Accept?");
    host.drain();
    guest.send("y\r");
    host.until(PROMPTS[0]);
}

/// The other end has dots to draw meanwhile, and is the clock.
fn idle() {
    let mut ends = pair("19", 24, 80);
    settle(&mut ends);
    let [mut asked, mut waiting] = ends;
    let wake_ups = asked.status("voluntary_ctxt_switches");
    for _ in 0..2 {
        waiting.until(".");
    }
    let (bytes, wake_ups) = (asked.drain(), asked.status("voluntary_ctxt_switches") - wake_ups);
    let figure = format!("{bytes} bytes and {wake_ups} wake-ups in 10 s at the prompt");
    report("--tui, idle (nothing)", &figure, Some(bytes == 0 && wake_ups == 0.0));
}
