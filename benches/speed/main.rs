//! Latency, memory, wake-ups and size, beside `socat` and netToe: `cargo bench --bench speed`.

mod browser;
mod contenders;
mod discovery;
mod full_screen;
mod staying;
#[path = "../support/mod.rs"]
mod support;

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use contenders::{Contender, GAME};
use support::{TTTC, TTTS, median, report, status};

const IN_NAMESPACE: &str = "TTT_BENCH_IN_NAMESPACE";

/// Runs the parts that are named after `--`, or all of them.
fn main() {
    let private = enter_private_network();
    let named: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: &[(&str, &dyn Fn())] = &[
        ("classic", &|| classic(private)),
        ("long", &long_match),
        ("wake-ups", &wake_ups),
        ("tui", &|| full_screen::run(find("socat").map(|_| Contender::relay()))),
        ("discovery", &|| discovery::measure(private)),
        ("browser", &browser::measure),
        ("size", &sizes),
        ("outages", &|| staying::outages(private)),
        ("guests", &staying::guests),
    ];
    for (name, part) in parts {
        if named.is_empty() || named.iter().any(|one| one == name) {
            part();
        }
    }
}

fn classic(private: bool) {
    let mut relay = find("socat").map(|_| Contender::relay());
    let mut nettoe = find("nettoe").filter(|_| private).map(|path| Contender::nettoe(&path));
    let mut ours = Contender::ours();

    for (pause, games, most) in [(100, 60, 1.3), (0, 1000, 2.0)] {
        let [ours, relay, nettoe] =
            latencies([Some(&mut ours), relay.as_mut(), nettoe.as_mut()], pause, games);
        let times = |samples: &[f64]| match (samples, &relay[..]) {
            ([], _) => "not measured".into(),
            (_, []) => format!("{:.0} us", median(samples)),
            _ => format!("{:.0} us = {:.2}x", median(samples), median(samples) / median(&relay)),
        };
        let figure =
            format!("{}; relay {}; netToe {}", times(&ours), times(&relay), times(&nettoe));
        let met = (!relay.is_empty()).then(|| median(&ours) <= most * median(&relay));
        report(&format!("Move to prompt, {pause} ms apart ({most}x)"), &figure, met);
    }

    let start_up = median(&[(); 31].map(|()| Contender::ours().start_up.as_secs_f64() * 1e3));
    let theirs = nettoe.as_ref().map(|nettoe| nettoe.start_up.as_secs_f64() * 1e3);
    compare("Client start (300x faster)", "ms", start_up, theirs, 1.0 / 300.0);

    let resident =
        |pair: &Contender| pair.ends[0].status("VmRSS").max(pair.ends[1].status("VmRSS"));
    // Which pages of code are resident depends on where the kernel has put them this time.
    let after_a_game = [(); 21].map(|()| {
        let (mut pair, [moves @ .., winning]) = (Contender::ours(), GAME);
        for square in moves {
            pair.play(square);
        }
        pair.finish(winning);
        resident(&pair)
    });
    let theirs = nettoe.as_ref().map(resident);
    compare("Resident memory (1.3x)", "kB", median(&after_a_game), theirs, 1.3);
}

fn sizes() {
    for binary in [TTTS, TTTC] {
        let size = fs::metadata(binary).expect("it is built").len();
        let name = binary.rsplit('/').next().unwrap_or_default();
        report(
            &format!("Size of {name} (1.25 MB)"),
            &format!("{} kB", size / 1000),
            Some(size <= 1_250_000),
        );
    }
}

/// netToe listens on every address, so the benchmark starts again inside a network of its own.
fn enter_private_network() -> bool {
    if env::var_os(IN_NAMESPACE).is_some() {
        return true;
    }
    let inside = || {
        let mut command = Command::new("unshare");
        let script = "PATH=$PATH:/usr/sbin:/sbin; ip link set lo up && exec \"$@\"";
        command.args(["--net", "--map-root-user", "sh", "-c", script, "sh"]).env(IN_NAMESPACE, "1");
        command
    };
    if inside().arg("true").status().is_ok_and(|status| status.success()) {
        let error = inside()
            .arg(env::current_exe().expect("this program has a path"))
            .args(env::args().skip(1))
            .exec();
        println!("Cannot start again in a network namespace: {error}");
    }
    println!("There is no private network namespace to be had, so netToe is not measured.");
    false
}

fn find(program: &str) -> Option<String> {
    let places = env::var("PATH").unwrap_or_default() + ":/usr/games";
    let found = places
        .split(':')
        .map(|place| format!("{place}/{program}"))
        .find(|path| fs::metadata(path).is_ok());
    if found.is_none() {
        println!("{program} is not installed, so it is not measured.");
    }
    found
}

fn compare(measure: &str, unit: &str, ours: f64, nettoe: Option<f64>, most: f64) {
    let theirs = nettoe.map_or("not measured".into(), |theirs| {
        format!("{theirs:.0} {unit}; ours is {:.4} times that", ours / theirs)
    });
    report(
        measure,
        &format!("{ours:.1} {unit}; netToe {theirs}"),
        nettoe.map(|theirs| ours <= most * theirs),
    );
}

/// Microseconds for each move of each contender, so interleaved that a slow moment hits them alike.
/// With no pause they take turns by the game instead, since waiting for the others would be one.
fn latencies(
    mut contenders: [Option<&mut Contender>; 3],
    pause: u64,
    games: usize,
) -> [Vec<f64>; 3] {
    let mut samples: [Vec<f64>; 3] = Default::default();
    let [moves @ .., winning] = GAME;
    for game in 0..games {
        // netToe rests for four seconds between games, so it plays only ten.
        let playing = if game % (games / 10) == 0 { 3 } else { 2 };
        let mut order: Vec<(usize, usize)> =
            moves.iter().flat_map(|&square| (0..playing).map(move |who| (who, square))).collect();
        if pause == 0 {
            order.sort_unstable();
        }
        for (who, square) in order {
            let Some(contender) = &mut contenders[who] else { continue };
            contender.mover();
            thread::sleep(Duration::from_millis(pause));
            samples[who].push(contender.play(square).as_secs_f64() * 1e6);
        }
        contenders[..playing].iter_mut().flatten().for_each(|contender| contender.finish(winning));
    }
    samples
}

/// Two scripts on pipes play 100,000 games of six moves.
fn long_match() {
    let start = |program: &str, args: &[&str], stdout: Stdio| {
        Command::new(program)
            .args(args)
            .env("TTT_NO_LAN", "1")
            .stdin(Stdio::piped())
            .stdout(stdout)
            .spawn()
            .expect("it starts")
    };
    let mut host = start(TTTS, &["--bind", "127.0.0.1"], Stdio::piped());
    let mut lines =
        BufReader::new(host.stdout.take().expect("it is piped")).lines().map_while(Result::ok);
    let join = lines.find(|line| line.starts_with("Join with")).expect("it listens");
    let guest = start(TTTC, &[join.rsplit(' ').next().unwrap_or_default()], Stdio::null());
    let mut ends = [host, guest];

    let began = Instant::now();
    let [early, late] = [(10_000, 10_000), (90_000, 100_000)].map(|(games, total)| {
        thread::scope(|scope| {
            // X loses, and so is X again.
            for (end, script) in ends.iter().zip(["1\n2\n9\ny\n", "4\n5\n6\ny\n"]) {
                let mut stdin = end.stdin.as_ref().expect("it is piped");
                scope.spawn(move || stdin.write_all(script.repeat(games).as_bytes()));
            }
            let next = format!("Game {}:", total + 1);
            lines.find(|line| line.starts_with(&next)).expect("the match goes on");
        });
        ends.each_ref().map(|end| status(end.id(), "VmRSS"))
    });
    report(
        "Scripted games a second",
        &format!("{:.0}", 100_000.0 / began.elapsed().as_secs_f64()),
        None,
    );
    let figure = format!("{early:?} kB, then {late:?} kB (host, guest)");
    report("Memory after 10,000 and 100,000 (the same)", &figure, Some(early == late));
    for end in &mut ends {
        end.kill().and_then(|()| end.wait()).expect("it ends");
    }
}

fn wake_ups() {
    let mut game = Contender::ours();
    // Each count is taken a moment after the last output, when both ends are asleep again.
    let count = |game: &Contender| {
        thread::sleep(Duration::from_millis(200));
        game.ends.each_ref().map(|end| end.status("voluntary_ctxt_switches"))
    };
    let before = count(&game);
    (0..4).for_each(|_| drop(game.ends[0].until(".")));
    let after = count(&game);
    let (waiting, asked) = (after[0] - before[0], after[1] - before[1]);
    let figure = format!("{waiting} for 4 dots; {asked} at the prompt");
    report("Wake-ups (one a dot, none at a prompt)", &figure, Some(waiting == 4.0 && asked == 0.0));
}
