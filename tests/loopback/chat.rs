//! Chat.

use std::thread;
use std::time::Duration;

use rustix::process::Signal;

use crate::support::*;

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
fn chat_that_piled_up_during_a_pause_is_not_taken_for_a_flood() {
    let mut host = ttts("--first you").host();
    let mut mock = mock::Mock::join(&mut host);
    host.signal(Signal::STOP);
    eventually("it is stopped", || (host.status("State") == "T").then_some(()));
    mock.write(&mock::frame(&mock::chat("at once")).repeat(100));
    // The pace is the subject here: eight a second is within the limit.
    for _ in 0..12 {
        thread::sleep(Duration::from_millis(125));
        mock.send(&mock::chat("paced"));
    }
    mock.send(&[0x03, 1, 1]);
    host.signal(Signal::CONT);
    assert_eq!(host.until("X plays 5").matches("says:").count(), 112);
}
