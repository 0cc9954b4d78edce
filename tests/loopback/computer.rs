//! The computer, solo and in a seat.

use std::process::Stdio;

use rustix::process::Signal;

use crate::support::*;

#[test]
fn solo_opens_no_port_takes_offers_and_can_be_continued() {
    let mut solo = ttts("--solo --level hard").start();
    solo.line("1")
        .expect("O plays 5")
        .line("undo")
        .expect("taken back")
        .line("9")
        .expect("O plays 5");
    solo.input = None;
    solo.expect("Continue with: ttts --moves 9,5 --first me --solo --level hard\n").exits(0);
    assert!(solo.out.text().starts_with("Type a square"), "{}", solo.out.text());
}

#[test]
fn a_script_gets_its_new_board_from_the_computer_whoever_won() {
    for script in ["3", "c"] {
        let mut solo = ttts("--solo --position XX./OO./...").start();
        solo.line(script).line("new 4 me").expect("Game 2: you are X").expect("4x4");
    }
}

#[test]
fn a_hint_says_what_is_proven() {
    for (position, hint) in
        [("XX./OO./...", "3 (wins in 1)"), ("X../.../... --first you", "5 (holds the tie)")]
    {
        let mut solo = ttts("--solo --think 60000 --position").args(position).start();
        solo.send("hint\nq\n").expect(&format!("Hint: {hint}\n{MY_MOVE}")).expect("Really quit?");
    }
}

#[test]
fn against_a_person_there_is_no_hint_and_no_thread_to_search() {
    let (mut host, _guest) = ttts("").pair();
    host.line("hint").expect("only for --solo").expect(MY_MOVE);
    assert_eq!(host.status("Threads"), "1");
}

#[test]
fn two_bots_read_nothing_and_leave_after_their_games() {
    let mut host = ttts("--bot --level hard --think 60000").stdin(Stdio::null()).host();
    let mut guest =
        tttc(&format!("{} --bot --level hard --think 60000 --games 10", host.port)).start();
    for bot in [&mut guest, &mut host] {
        bot.exits(0);
        assert_eq!(bot.out.text().matches("It's a tie.").count(), 10);
    }
    host.expect("has left");
}

#[test]
fn a_seed_repeats_a_whole_match() {
    let transcript = |seed: u8| {
        let mut bot = ttts(&format!("--solo --bot --level easy --games 5 --seed {seed}")).start();
        bot.exits(0);
        bot.out.text().lines().filter(|line| line.contains(" plays ")).collect::<String>()
    };
    assert_eq!(transcript(1), transcript(1));
    assert_ne!(transcript(1), transcript(2));
}

#[test]
fn a_thinking_bot_still_hears_chat_offers_and_signals() {
    // Only the first move on a large board comes at once.
    let mut bot = ttts("--bot --level hard --board 19 --moves j10,k11 --think 3600000").host();
    let mut guest = tttc(&bot.port.to_string()).tty().start();
    guest.expect(WAITING).line("say hurry up");
    bot.expect("says: hurry up");
    guest.line("new 15").expect("Game 1: you are O").expect("15x15");
    guest.expect(MY_MOVE).line("i9").expect(WAITING);
    bot.signal(Signal::INT);
    bot.exits(130);
    guest.expect("has left");
}

#[test]
fn a_solo_game_that_is_short_of_descriptors_plays_or_says_why() {
    let plays = |limit: u32| {
        let script = format!("ulimit -n {limit}; exec \"$@\"");
        let mut host =
            ttts("--solo").under(&["sh", "-c", &script, "sh"]).stdin(Stdio::null()).start();
        let said = host.ends();
        let plays = host.out.text().contains(MY_MOVE);
        assert!(plays || said.1.contains("open files"), "{said:?}");
        plays
    };
    let first = (6..30).find(|&limit| plays(limit));
    assert!(matches!(first, Some(7..)), "{first:?}");
}
