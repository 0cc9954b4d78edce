//! `--engine`, with the mock in `support/engine.sh`.

use std::fs;
use std::path::Path;

use rustix::process::Signal;

use crate::support::*;

const MOCK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/loopback/support/engine.sh");

fn with_engine(launch: Launch, answers: &str) -> Launch {
    launch.args("--think 50 --engine").arg(MOCK).env("ANSWERS", answers)
}

fn solo(args: &str, answers: &str) -> Launch {
    with_engine(ttts("--solo --board 15").args(args), answers)
}

/// The lines of one of the mock's lists.
fn listed(program: &Program, list: &str) -> Vec<String> {
    let text = fs::read_to_string(program.account.home().join(list)).unwrap_or_default();
    text.lines().map(String::from).collect()
}

/// What the mock has been sent, without the settings.
fn commands(program: &Program) -> String {
    let mut commands = listed(program, "commands");
    commands.retain(|command| !command.starts_with("INFO"));
    commands.join("; ")
}

/// An orphan stays a zombie where nothing reaps it, as in some containers.
fn is_running(process: &str) -> bool {
    let stat = fs::read_to_string(Path::new("/proc").join(process).join("stat"));
    stat.is_ok_and(|stat| !stat.contains(") Z "))
}

#[test]
fn an_engine_is_told_its_time_and_each_move() {
    let mut solo = solo("--first you", "7,7 14,0").start();
    solo.expect("X plays h8").line("b3").expect("X plays o1").expect(MY_MOVE);
    assert_eq!(commands(&solo), "START 15; BEGIN; TURN 1,2");
    assert!(listed(&solo, "commands").contains(&"INFO timeout_turn 50".into()));
    solo.input = None;
    assert_eq!(solo.exits(0), "");
}

#[test]
fn after_an_undo_an_engine_gets_the_whole_board_whether_or_not_it_knows_restart() {
    for (at_restart, reset) in [
        ("OK", "RESTART"),
        ("UNKNOWN command", "RESTART; START 15"),
        ("ERROR what", "RESTART; START 15"),
    ] {
        let mut solo = solo("", "0,0 1,0 2,0").env("AT_RESTART", at_restart).start();
        solo.send("h8\ni8\nundo\nj8\n").expect("O plays c1");
        let before = "START 15; BOARD; 7,7,2; DONE; TURN 8,7";
        assert_eq!(commands(&solo), format!("{before}; {reset}; BOARD; 7,7,2; 0,0,1; 9,7,2; DONE"));
    }
}

#[test]
fn an_answer_to_a_move_that_was_taken_back_is_not_played() {
    let mut solo = solo("", "late:0,0 1,1").tty().start();
    solo.expect(MY_MOVE).line("h8");
    eventually("the engine is asked", || commands(&solo).ends_with("DONE").then_some(()));
    solo.line("undo").expect("taken back").line("i9").expect("X plays i9");
    fs::write(solo.account.home().join("go"), "").unwrap();
    assert_eq!(solo.expect("O plays ").until("\n"), "b2");
}

#[test]
fn an_engine_follows_to_another_board_only_if_it_can_play_there() {
    let mut solo = solo("", "0,0 19,19").start();
    solo.send("h8\nnew 3\n").expect("declined");
    solo.send("new 20 you\n").expect("X plays t20");
    assert!(commands(&solo).ends_with("RESTART; START 20; BEGIN"), "{}", commands(&solo));
}

#[test]
fn an_engine_needs_a_square_board_with_five_in_a_line() {
    for board in ["3", "15x14:5", "15x15:6"] {
        with_engine(ttts("--solo --board").arg(board), "").start().fails(2, "five in a line");
    }
    let mut host = ttts("").host();
    with_engine(tttc(&format!("{} --bot", host.port)), "").start().fails(2, "five in a line");
    host.expect("has left");
}

#[test]
fn an_engine_is_not_run_through_a_shell() {
    let mut solo = ttts("--solo --board 15 --engine").arg(&format!("{MOCK}; true")).start();
    solo.fails(1, "cannot start the engine");
}

#[test]
fn an_engine_that_refuses_the_board_is_quoted() {
    let mut solo = solo("--first you", "").env("AT_START", "ERROR \x1b[2Jtoo small").start();
    solo.fails(1, r#"the engine answered "ERROR \u{1b}[2Jtoo small""#);
}

#[test]
fn an_engine_that_fails_ends_the_match_and_leaves_it_saved() {
    let cases = [
        ("exit", "the engine exited"),
        ("7,7", "illegal move"),
        ("15,0", "illegal move"),
        ("-1,-1", "illegal move"),
        ("hang", "5 seconds over its time"),
        ("babble", "5 seconds over its time"),
    ];
    // All start at once, so that the slow ones wait together.
    let running = cases.map(|(answer, words)| {
        let mut solo = solo("", &format!("0,0 {answer}")).start();
        solo.send("h8\ni8\n");
        (solo, words)
    });
    for (mut solo, words) in running {
        solo.expect("Continue with: ttts --resume").fails(1, words);
        let mut resumed = ttts("--resume --think 1").account(&solo.account).start();
        resumed.line("moves").expect("Moves: h8 a1 i8");
    }
}

#[test]
fn an_engine_and_its_children_never_outlive_the_program() {
    for signal in [Signal::TERM, Signal::KILL] {
        let mut solo = solo("--first you", "hang").start();
        let processes = eventually("the engine has a child", || {
            Some(listed(&solo, "processes")).filter(|processes| processes.len() == 2)
        });
        assert!(processes.iter().all(|process| is_running(process)));
        solo.signal(signal);
        solo.ends();
        eventually("both are gone", || (!processes.iter().any(|id| is_running(id))).then_some(()));
    }
}

#[test]
fn an_engine_plays_a_bots_seat_without_learning_the_password() {
    let bot = ttts("--bot --board 15 --games 1").env("TTT_PASSWORD", "swordfish");
    let mut bot = with_engine(bot, "0,0 1,0 2,0 3,0 4,0").host();
    let mut guest = tttc(&format!("{} --password swordfish", bot.port)).start();
    guest.expect("X plays a1");
    let environment = fs::read(format!("/proc/{}/environ", listed(&bot, "processes")[0])).unwrap();
    assert!(!String::from_utf8_lossy(&environment).contains("swordfish"));
    guest.send("a9\nc9\ne9\ng9\n").expect("You lose.");
    bot.expect("You win!").exits(0);
}

#[test]
fn hints_stay_ours_and_an_engine_has_no_level() {
    let mut solo = solo("--moves a1,a9,b1,c9,c1,e9,d1,g9", "").start();
    solo.line("hint").expect("Hint: e1").line("level hard").expect(MY_MOVE).expect(MY_MOVE);
    assert!(!solo.out.text().contains("Level: hard"));
    assert_eq!(commands(&solo), "");
}
