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
    solo.expect("Continue with: ttts --resume ").exits(0);
    assert!(!solo.out.text().contains("Hosting on"), "{}", solo.out.text());
}

#[test]
fn a_new_level_keeps_the_game_and_the_score() {
    // Easy overlooks most of these threats, and hard none.
    for seed in 0..5 {
        let mut solo = ttts(&format!("--solo --level easy --score 2-1-0 --seed {seed}"))
            .args("--moves 1,5")
            .start();
        solo.send("level hard\n2\n").expect("Level: hard").expect("O plays 3");
        solo.line("board").expect("Score: you 2, Computer 1, ties 0");
    }
}

#[test]
fn a_new_level_cuts_short_the_move_being_thought_about() {
    let mut solo = ttts("--solo --level hard --board 20 --think 3600000").tty().start();
    solo.expect(MY_MOVE).line("j10").expect(WAITING).line("level easy").expect("O plays");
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
fn against_a_person_there_is_no_hint() {
    let (mut host, _guest) = ttts("").pair();
    host.line("hint").expect("only for --solo").expect(MY_MOVE);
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
fn a_staying_bot_counts_its_games_over_all_its_guests() {
    let mut host = ttts("--bot --stay --games 3").host();
    let guest = |games| tttc(&format!("{} --bot --games {games}", host.port)).start();
    guest(2).exits(0);
    let mut second = guest(5);
    second.expect("Game 1").expect("has left").exits(0);
    host.exits(0);
    assert_eq!(host.out.text().matches("Score: you").count(), 3, "{}", host.out.text());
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
    guest
        .line("new 15")
        .expect("Really start afresh?")
        .line("y")
        .expect("Game 1: you are O")
        .expect("15x15");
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
