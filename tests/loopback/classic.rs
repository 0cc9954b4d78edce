//! The 3x3 game between two processes.

use std::net::TcpListener;
use std::time::{Duration, Instant};

use rustix::process::Signal;

use crate::support::*;

const TIED_GAME: &str = "1 2 3 5 4 6 8 7";

#[test]
fn the_host_names_its_machine_and_port_and_then_how_to_join() {
    let (host, machine) = (ttts("").host(), gethostname::gethostname().into_string().unwrap());
    let port = host.port;
    let start = format!("Hosting on {machine}, port {port}\nJoin with: tttc -m {machine} {port}\n");
    assert!(host.out.text().starts_with(&start), "{}", host.out.text());
}

#[test]
fn the_guest_can_name_the_host_in_many_ways() {
    let mut forms = vec!["PORT", "PORT -m localhost", "--machine 127.0.0.1 PORT", "localhost:PORT"];
    if TcpListener::bind("[::1]:0").is_ok() {
        forms.extend(["[::1]:PORT", "-m ::1 PORT"]);
    }
    for form in forms {
        let mut host = ttts("").host();
        let mut guest = tttc(&form.replace("PORT", &host.port.to_string())).start();
        guest.expect("Game 1: you are O").expect(WAITING);
        host.expect("Game 1: you are X").expect(MY_MOVE);
    }
}

#[test]
fn two_scripts_play_a_game_to_a_clean_end() {
    let mut host = ttts("--name Ada").host();
    let mut guest = tttc(&host.port.to_string()).start();
    guest.send("4\n5\nn\n");
    host.send("1\n2\n3\nn\n").expect("You win!\nScore: you 1, pat 0, ties 0\n").expect(AGAIN);
    guest.expect("You lose.\nScore: you 0, Ada 1, ties 0\n").expect(AGAIN);
    for mut end in [host, guest] {
        assert_eq!(end.exits(0), "");
        let text = end.out.text();
        assert!(text.contains("| X | X | X |\n+---+---+---+\n| O | O | 6 |"), "{text}");
        assert!(!text.contains("Continue with"), "{text}");
        assert_eq!(text.as_bytes(), end.out.raw());
    }
}

#[test]
fn a_refused_line_says_why_and_asks_again_once() {
    let (mut host, mut guest) = ttts("").pair();
    play(&mut host, &mut guest, "5");
    guest.expect(MY_MOVE).line("5").expect("5 is already taken by X").expect(MY_MOVE);
    for typo in ["0", "10", "d1", "1 2", "y"] {
        let before = guest.line("").line(typo).until(&format!("\"{typo}\" is not a move"));
        assert!(!before.contains(MY_MOVE), "{before}");
        guest.expect(MY_MOVE);
    }
    guest.line(" A1 ");
    host.expect("O plays 1");
}

#[test]
fn help_shows_the_table_and_none_of_the_phrases_that_scripts_wait_for() {
    let (mut host, mut guest) = ttts("").pair();
    play(&mut host, &mut guest, "1 5");
    host.expect(MY_MOVE);
    for word in ["h", "?", "HELP"] {
        let help = host.line(word).until(MY_MOVE);
        assert!(
            ["| 1 | 2 | 3 |", "| 4 | 5 | 6 |", "| 7 | 8 | 9 |"]
                .iter()
                .all(|row| help.contains(row))
        );
        for phrase in
            ["plays", "conceded", "declined", "You win", "(y/n)", "Score:", "says:", "Waiting"]
        {
            assert!(!help.contains(phrase), "{phrase} in {help}");
        }
    }
}

#[test]
fn the_ninth_move_is_automatic_and_can_win() {
    for (squares, verdicts) in
        [(TIED_GAME, ["It's a tie."; 2]), ("1 2 3 4 5 7 8 6", ["You win!", "You lose."])]
    {
        let (mut host, mut guest) = ttts("").pair();
        play(&mut host, &mut guest, squares);
        host.expect("| 9 |").expect("X plays 9").expect(verdicts[0]);
        guest.expect("| 9 |").expect("X plays 9").expect(verdicts[1]);
    }
}

#[test]
fn the_loser_starts_the_next_game_and_after_a_tie_whoever_was_o() {
    let again = |x: &mut Program, o: &mut Program, game: u8| {
        x.expect(AGAIN).line("y");
        o.expect(AGAIN).line("Yes").expect(&format!("Game {game}: you are O"));
        x.expect(&format!("Game {game}: you are X"));
    };
    let (mut host, mut guest) = ttts("").pair();
    play(&mut host, &mut guest, "1 4 2 5 3");
    again(&mut guest, &mut host, 2);
    play(&mut guest, &mut host, TIED_GAME);
    again(&mut host, &mut guest, 3);
    host.line("c").expect("You conceded.\nYou lose.\nScore: you 1, pat 1, ties 1");
    guest.expect("pat conceded.\nYou win!");
    again(&mut host, &mut guest, 4);
}

#[test]
fn one_no_ends_both() {
    let (mut host, mut guest) = ttts("").pair();
    host.line("c").line("y").expect("Waiting for an answer");
    guest.expect(AGAIN).line("maybe").expect(AGAIN).line("n").exits(0);
    host.expect("has left").exits(0);
    assert!(!host.out.text().contains("Game 2"));
}

#[test]
fn quitting_asks_first_and_takes_only_yes_or_no() {
    let (mut host, mut guest) = ttts("").pair();
    host.send("q\n1\nn\n")
        .expect("Really quit? (y/n)")
        .expect("Really quit? (y/n)")
        .expect(MY_MOVE);
    play(&mut host, &mut guest, "5");
    guest.send("q\ny\n").exits(0);
    host.expect("has left").exits(0);
}

#[test]
fn the_death_of_the_other_end_is_told_at_every_prompt() {
    for (typed, prompt) in
        [("", MY_MOVE), ("5", WAITING), ("c", AGAIN), ("q", "Really quit?"), ("new", "an answer")]
    {
        let (mut host, guest) = ttts("").pair();
        host.line(typed).expect(prompt);
        guest.signal(Signal::KILL);
        host.expect("pat has left").exits(0);
    }
}

#[test]
fn the_waiting_player_gets_a_dot_after_five_seconds_and_the_other_sleeps() {
    let start = Instant::now();
    let (mut host, mut guest) = ttts("").pair();
    host.expect(MY_MOVE);
    assert_eq!(guest.expect(WAITING).until("."), "");
    assert!(start.elapsed() >= Duration::from_secs(5));
    let wake_ups = host.status("voluntary_ctxt_switches");
    assert_eq!(guest.until("."), "");
    assert!(start.elapsed() >= Duration::from_secs(10));
    assert_eq!(host.status("voluntary_ctxt_switches"), wake_ups);
}

#[test]
fn each_level_of_logging_adds_detail_on_stderr() {
    let details = ["connection from", "send Action(Move", "frame out", "awake"];
    for (level, shown) in [("info", 1), ("debug", 2), ("trace", 4)] {
        let (mut host, mut guest) = ttts("").env("RUST_LOG", level).pair();
        play(&mut host, &mut guest, "5");
        drop(guest);
        let log = host.exits(0);
        assert_eq!(
            details.map(|detail| log.contains(detail)),
            [0, 1, 2, 3].map(|at| at < shown),
            "{log}"
        );
    }
}
