//! What the programs hold, and whether they sleep when there is nothing to do.

use std::time::Duration;
use std::{fs, thread};

use crate::pair::Match;
use crate::support::{Program, TTTC, median, range, report};

/// After its last output a program is asleep again within this time.
const SETTLING: Duration = Duration::from_millis(200);
/// The allocator's heap grows in steps, so this many kB more is not yet a leak.
const HEAP_STEP: f64 = 132.0;

pub fn memory() {
    // Which pages of code are resident depends on where the kernel has put them this time.
    let resident = [(); 21].map(|()| {
        let mut game = Match::start();
        play(&mut game, 1);
        larger(&game, "VmRSS")
    });
    let figure = format!("{:.0} kB, from {} kB", median(&resident), range(&resident, 0));
    report("Resident memory after a game (5 MB)", &figure, Some(median(&resident) < 5000.0));

    let mut game = Match::start();
    let [early, late] = [1_000, 9_000].map(|games| {
        play(&mut game, games);
        larger(&game, "RssAnon")
    });
    let figure = format!("{early} kB, then {late} kB");
    report("Data after 1,000 and 10,000 games (level)", &figure, Some(late <= early + HEAP_STEP));
}

fn play(game: &mut Match, games: usize) {
    for _ in 0..6 * games {
        game.time_move();
    }
}

fn larger(game: &Match, field: &str) -> f64 {
    game.ends[0].status(field).max(game.ends[1].status(field))
}

pub fn guests() {
    let (mut host, port) = Program::host("--stay --bot --level easy --first you");
    let [early, late] = [200, 1_800].map(|guests| {
        for _ in 0..guests {
            visit(&mut host, &port);
        }
        thread::sleep(SETTLING);
        let descriptors = fs::read_dir(format!("/proc/{}/fd", host.id())).expect("it runs").count();
        (host.status("RssAnon"), descriptors)
    });
    let figure =
        format!("{} kB and {} descriptors, then {} and {}", early.0, early.1, late.0, late.1);
    let is_level = late.0 <= early.0 + HEAP_STEP && late.1 == early.1;
    report("A bot after 200 and 2,000 guests (level)", &figure, Some(is_level));
}

/// A guest chats, moves, concedes and leaves.
fn visit(host: &mut Program, port: &str) {
    let mut guest = Program::start(TTTC, port);
    guest.until("Your move");
    guest.send("say hello\n5\n");
    guest.until("O plays");
    guest.until("Your move");
    guest.send("concede\n");
    guest.until("Play again?");
    guest.send("n\n");
    host.until("conceded");
    host.until("Waiting for a player");
}

pub fn wake_ups() {
    let mut game = Match::start();
    let count = |game: &Match| {
        thread::sleep(SETTLING);
        game.ends.each_ref().map(|end| end.status("voluntary_ctxt_switches"))
    };
    let before = count(&game);
    for _ in 0..2 {
        game.ends[1].until(".");
    }
    let after = count(&game);
    let [asked, waiting] = [0, 1].map(|end| after[end] - before[end]);
    let figure = format!("{waiting} for 2 dots; {asked} at the prompt");
    report("Wake-ups (one a dot, none at a prompt)", &figure, Some(waiting == 2.0 && asked == 0.0));
}
