//! Other boards, marks, chat, offers and positions.

use std::collections::HashSet;

use rustix::process::Signal;

use crate::support::*;

#[test]
fn the_largest_board_is_labelled_and_its_help_follows_it() {
    let (mut host, mut guest) = ttts("--board 19").pair();
    let help = host.line("h").expect("r19 s19\n").until(MY_MOVE);
    assert!(help.contains("5 or more") && help.contains("a1 to s19"), "{help}");
    play(&mut host, &mut guest, "o19 a1 p18 a2 r16 a3 s15 a4 q17");
    host.expect("You win!");
    guest.expect("You lose.");
    assert!(host.out.text().lines().all(|line| line.len() <= 80));
}

#[test]
fn conceding_asks_first_where_c_is_a_column() {
    let (mut host, mut guest) = ttts("--board 4").tty().pair();
    host.send("c\nn\n").expect("Really concede? (y/n)");
    play(&mut host, &mut guest, "c3");
    assert!(!host.line("c").until("Not your turn").contains("Really"));
    guest.send("c\ny\n");
    host.expect("conceded").expect("You win!");
}

#[test]
fn marks_are_this_ends_own_and_leave_the_phrases_alone() {
    for (marks, row) in [
        ("✕◯", "| ✕ | ◯ | 3 |"),
        ("🐱🐶", "| 🐱 | 🐶 | 3  |"),
        ("big", "|   █   | █   █ |   3   |"),
    ] {
        let (mut host, mut guest) = ttts("--marks").arg(marks).pair();
        play(&mut host, &mut guest, "1 2");
        host.expect(row).line("board").expect(row).expect("Score: you 0");
        guest.expect("| X | O | 3 |");
    }
}

#[test]
fn the_first_x_is_chosen_or_tossed_for() {
    assert_eq!(ttts("--first you").pair().1.until(","), "X");
    let toss = |seed| ttts(&format!("--first coin --seed {seed}")).pair().0.until(",");
    assert_eq!((0..10).map(toss).collect::<HashSet<_>>().len(), 2);
}

#[test]
fn chat_is_mentioned_once_and_works_out_of_turn() {
    let (mut host, mut guest) = ttts("").tty().pair();
    guest.line("SAY Olá,  世界");
    host.expect("pat says: Olá,  世界\n");
    guest.line(&format!("say {}", "x".repeat(241))).expect("too long").expect("240");
    host.send("c\ny\n");
    guest.expect(AGAIN).line("y").expect("Game 2");
    assert_eq!(guest.out.text().matches("to chat").count(), 1);
}

#[test]
fn a_new_game_needs_consent_and_the_question_says_what_it_is() {
    let (mut host, mut guest) = ttts("").pair();
    play(&mut host, &mut guest, "5 1");
    host.line("clear");
    guest.expect("3x3, 3 in a line, with pat as X").expect(ACCEPT);
    guest
        .line("undo")
        .expect("Answer the offer")
        .expect(ACCEPT)
        .line("9")
        .expect("Not your turn")
        .line("n");
    host.expect("declined").line("5").expect("already taken").line("new 7x6:4 you");
    guest
        .expect("7x6, 4 in a line, with you as X")
        .expect(ACCEPT)
        .line("y")
        .expect("Game 1: you are X");
    play(&mut guest, &mut host, "g6 a1");
}

#[test]
fn undo_takes_back_the_move_and_its_reply() {
    let (mut host, mut guest) = ttts("").pair();
    host.line("undo").expect("no move to take back");
    play(&mut host, &mut guest, "5 1");
    host.line("undo");
    guest.expect("their move at 5, and your reply at 1").expect(ACCEPT).line("y");
    play(&mut host, &mut guest, "1 5");
}

#[test]
fn a_move_at_accept_declines_the_offer_and_is_played() {
    let (mut host, mut guest) = ttts("").tty().pair();
    play(&mut host, &mut guest, "5");
    host.line("undo").expect("Waiting for an answer");
    guest.expect(ACCEPT).line("5").expect("already taken").expect(ACCEPT).line("1");
    host.expect("declined").expect("O plays 1").expect(MY_MOVE);
}

#[test]
fn an_offer_that_crosses_a_move_lapses() {
    let mut host = ttts("--first you").tty().host();
    let mut mock = mock::Mock::join(&mut host);
    host.line("new 4");
    assert_eq!(mock.receive(), [0x05, 0, 0, 0, 0, 1, 4, 4, 4, 1]);
    mock.send(&[0x03, 1, 1]);
    host.expect("lapsed").expect("X plays 5").expect(MY_MOVE);
}

#[test]
fn another_board_can_be_offered_in_reply_to_a_yes() {
    let (mut host, mut guest) = ttts("").tty().pair();
    host.send("c\ny\n");
    guest.expect("ready for another game").line("new 5x5:4");
    host.expect(ACCEPT).line("y").expect("Game 2: you are X");
    play(&mut host, &mut guest, "e5");
}

#[test]
fn a_position_may_start_with_a_hyphen_and_its_last_square_is_played_at_once() {
    let (mut host, mut guest) = ttts("--position -ox/oxx/oxo --board 3").pair();
    host.expect("X plays 1").expect("It's a tie.");
    guest.expect("X plays 1").expect("It's a tie.");
}

#[test]
fn both_ends_of_a_broken_match_can_continue_it() {
    let (mut host, mut guest) = ttts("--board 4:3 --bind 127.0.0.1").pair();
    play(&mut host, &mut guest, "a1 a2 b1");
    host.signal(Signal::TERM);
    let position = "--position XX../O.../..../.... --board 4x4:3";
    let hosts = host.expect("Continue with: ttts ").until("\n");
    assert_eq!(hosts, format!("{position} --first me --bind 127.0.0.1"));
    let (mut was_o, mut was_x) = ttts(&guest.expect("Continue with: ttts ").until("\n")).pair();
    was_o.line("b2");
    was_x.expect("O plays b2").line("c1").expect("You win!");
}
