//! New games and takebacks, which need consent.

use crate::support::*;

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
    assert_eq!(mock.receive(), [mock::OFFER, 0, 0, 0, 0, 1, 4, 4, 4, 1]);
    mock.send(&[mock::MOVE, 1, 1]);
    host.expect("lapsed").expect("X plays 5").expect(MY_MOVE);
}

#[test]
fn another_board_can_be_offered_in_reply_to_a_yes() {
    let (mut host, mut guest) = ttts("").tty().pair();
    host.send("c\ny\n");
    guest.expect("ready for another game").line("new 5x5:4");
    guest
        .expect("You offered a new game: 5x5, 4 in a line, with pat as X.")
        .expect("Waiting for an answer");
    let between = host.expect("Waiting for an answer").until(ACCEPT);
    assert!(!between.contains("declined") && !between.contains(AGAIN), "{between}");
    host.line("y").expect("Game 2: you are X");
    play(&mut host, &mut guest, "e5");
}
