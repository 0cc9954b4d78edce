//! Keys, pastes and words, as people type them into the transcript.

use rustix::process::Signal;

use crate::support::*;

#[test]
fn no_key_or_paste_costs_the_match_a_move_or_a_line() {
    let (mut host, mut guest) = ttts("").tty().pair();
    host.expect(MY_MOVE);
    let too_long = format!("say {}", "x".repeat(241));
    for (keys, said) in [
        ("say helllo\x1b[D\x1b[D\x04\x05\x04\r", "hello"),
        ("say \x1b[200~my plan:\r5\r\nthen 9\n\x1b[201~!\r", "my plan: 5 then 9 !"),
        ("hi there\r\x1b[A\x01say \r", "hi there"),
        ("say one two\x17\x1bb\x19 \r", "two one"),
        (&format!("{too_long}\r\x10\x7f\r"), &too_long[4..244]),
    ] {
        host.send(keys);
        guest.expect(&format!("says: {said}\n"));
    }
    host.line("1");
    guest.expect("X plays 1");
    let raw = String::from_utf8(host.out.raw()).unwrap();
    assert!(raw.contains("\x1b[?2004h") && !raw.contains("X plays 5"));
}

#[test]
fn ctrl_l_shows_the_board_again_and_keeps_the_row() {
    let (mut host, _guest) = ttts("--moves 5,1").tty().pair();
    host.expect(MY_MOVE).send("say hi\x0c");
    let score = "Score: you 0, pat 0, ties 0";
    host.expect("| 4 | X | 6 |").expect_screen(&[score, "Your move (X)", "> say hi‸"]);
}

#[test]
fn the_keys_that_stty_has_set_edit_the_row() {
    let stty = "stty erase '#' kill ^X werase ^O eof ^G; exec \"$@\"";
    let mut solo = ttts("--solo").under(&["sh", "-c", stty, "sh"]).tty().start();
    solo.expect(MY_MOVE).send("\x04junk\x18a b\x0f##51#\r").expect("X plays 5");
    solo.send("\x07").exits(0);
}

#[test]
fn no_move_in_a_long_paste_is_played_after_the_opponent_s_move() {
    for mode in ["", "--plain"] {
        let (mut host, mut guest) = ttts(mode).args("--first you").tty().pair();
        // While the host is stopped, both the paste and the move come to wait for it.
        host.expect(WAITING).signal(Signal::STOP);
        eventually("the host stops", || (host.status("State") == "T").then_some(()));
        host.send("x\n".repeat(1500) + "9\nsay done\n");
        guest.line("5").expect("X plays 5");
        host.signal(Signal::CONT);
        host.expect("X plays 5").expect("Not your turn").expect(MY_MOVE).expect(MY_MOVE).line("2");
        assert!(!guest.until("O plays 2").contains("O plays"));
    }
}

#[test]
fn a_large_board_mentions_the_full_screen_once_and_says_when_it_does_not_fit() {
    let (mut host, mut guest) = ttts("--board 15 --marks big").tty().pair();
    play(&mut host, &mut guest, "h8 a1");
    pty::resize(host.input.as_ref().unwrap(), 24, 30);
    play(&mut host, &mut guest, "h9 a2");
    host.expect(MY_MOVE).send("\x0c").expect("Score:").expect(MY_MOVE);
    for words in ["Type tui", "--marks big", "wider than the terminal"] {
        assert_eq!(host.out.text().matches(words).count(), 1, "{words}");
    }
    assert!(!ttts("--solo").tty().start().until(MY_MOVE).contains("tui"));
}
