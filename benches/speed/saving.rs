//! What saving costs: late in a long match, until a move is on disk, and for a long `--saved`.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

use crate::support::{TTTC, TTTS, median, new_folder, report};

const SAMPLE: &str = include_str!("../../tests/samples/5a3b1e0c7d.host.json");
/// A game is too short to time by itself, so this many around it are.
const WINDOW: usize = 1000;

pub fn measure() {
    late_games();
    time_to_disk();
    long_list();
}

fn late_games() {
    let runs = [(); 7].map(|()| microseconds_a_game([2_000, 20_000]));
    let [early, late] = [0, 1].map(|which| median(&runs.map(|run| run[which])));
    let figure = format!("{early:.0} us, then {late:.0} us = {:.2}x", late / early);
    report("Game 2,000, then 20,000, saved (1.1x)", &figure, Some(late <= 1.1 * early));
}

/// Two scripts play one match. Returns the time of a game around each of `numbers`.
fn microseconds_a_game(numbers: [usize; 2]) -> [f64; 2] {
    let states = [new_folder(), new_folder()];
    let mut host = start(command(TTTS, &states[0]).args(["--bind", "127.0.0.1"]));
    let mut lines = lines_of(&mut host);
    let join = lines.find(|line| line.starts_with("Join with")).expect("it listens");
    let port = join.rsplit(' ').next().unwrap_or_default();
    let guest = start(command(TTTC, &states[1]).arg(port).stdout(Stdio::null()));
    let mut ends = [host, guest];

    // X loses, and so is X again.
    for (end, game) in ends.iter_mut().zip(["1\n2\n9\ny\n", "4\n5\n6\ny\n"]) {
        let mut stdin = end.stdin.take().expect("it is piped");
        let script = game.repeat(numbers[1] + WINDOW / 2);
        thread::spawn(move || stdin.write_all(script.as_bytes()));
    }
    let mut start_of = |number: usize| {
        let heading = format!("Game {number}:");
        lines.find(|line| line.starts_with(&heading)).expect("the match goes on");
        Instant::now()
    };
    let times = numbers.map(|number| {
        let began = start_of(number - WINDOW / 2);
        (start_of(number + WINDOW / 2) - began).as_secs_f64() * 1e6 / WINDOW as f64
    });
    lines.for_each(drop);
    for (end, state) in ends.iter_mut().zip(&states) {
        end.wait().expect("it ends");
        let score = format!(": {},", numbers[1] + WINDOW / 2);
        assert!(is_saved(state, &score), "the match was not saved");
    }
    times
}

fn time_to_disk() {
    let times = [(); 21].map(|()| {
        let state = new_folder();
        let mut both = start(command(TTTS, &state).arg("--local"));
        let mut lines = lines_of(&mut both);
        both.stdin.as_ref().expect("it is piped").write_all(b"5\n").expect("it reads");
        lines.find(|line| line.contains("X plays 5")).expect("it plays");
        let shown = Instant::now();
        while !is_saved(&state, "\"5\"") && shown.elapsed() < Duration::from_secs(5) {
            thread::sleep(Duration::from_micros(500));
        }
        let milliseconds = shown.elapsed().as_secs_f64() * 1e3;
        both.kill().and_then(|()| both.wait()).expect("it ends");
        milliseconds
    });
    let slowest = times.into_iter().fold(0.0, f64::max);
    let figure = format!("{:.0} ms; the slowest of 21, {slowest:.0} ms", median(&times));
    report("Move shown to move on disk (100 ms)", &figure, Some(slowest <= 100.0));
}

fn long_list() {
    let state = new_folder();
    let folder = matches_folder(&state);
    fs::create_dir_all(&folder).expect("the folder is ours");
    for id in 0..1000 {
        fs::write(folder.join(format!("{id:010x}.host.json")), SAMPLE).expect("there is room");
    }
    let milliseconds = median(&[(); 11].map(|()| {
        let began = Instant::now();
        let listed = command(TTTS, &state).arg("--saved").output().expect("it runs");
        assert_eq!(listed.stdout.lines().count(), 1000);
        began.elapsed().as_secs_f64() * 1e3
    }));
    let figure = format!("{milliseconds:.0} ms");
    report("--saved with 1,000 matches (100 ms)", &figure, Some(milliseconds <= 100.0));
}

fn matches_folder(state: &TempDir) -> PathBuf {
    state.path().join("ttt/matches")
}

fn is_saved(state: &TempDir, text: &str) -> bool {
    let entries = fs::read_dir(matches_folder(state)).into_iter().flatten().flatten();
    let mut files = entries.map(|entry| entry.path());
    files.any(|file| {
        file.extension().is_some_and(|extension| extension == "json")
            && fs::read_to_string(file).is_ok_and(|saved| saved.contains(text))
    })
}

fn command(program: &str, state: &TempDir) -> Command {
    let mut command = Command::new(program);
    command.env("XDG_STATE_HOME", state.path()).env("TTT_NO_LAN", "1").env_remove("RUST_LOG");
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

fn start(command: &mut Command) -> Child {
    command.spawn().expect("it starts")
}

fn lines_of(program: &mut Child) -> impl Iterator<Item = String> + use<> {
    BufReader::new(program.stdout.take().expect("it is piped")).lines().map_while(Result::ok)
}
