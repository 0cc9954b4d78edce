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
    // Stopped in the middle of a turn, it would read the chat before it learnt of the pause.
    host.expect(WAITING);
    eventually("it is asleep", || (host.status("State") == "S").then_some(()));
    host.signal(Signal::STOP);
    eventually("it is stopped", || (host.status("State") == "T").then_some(()));
    for _ in 0..100 {
        mock.send(&mock::chat("at once"));
    }
    // The pace is the subject here: eight a second is within the limit.
    for _ in 0..12 {
        thread::sleep(Duration::from_millis(125));
        mock.send(&mock::chat("paced"));
    }
    mock.send(&[mock::MOVE, 1, 1]);
    host.signal(Signal::CONT);
    assert_eq!(host.until("X plays 5").matches("says:").count(), 112);
}

#[test]
fn chat_typed_just_before_quitting_on_a_dead_link_is_owned_up_to() {
    for (launch, keys) in [(ttts(""), "say bye\nq\ny\n"), (ttts("").tty(), "tui\rsay bye\rq\ry\r")]
    {
        let mut host = launch.host();
        let _silent = mock::Mock::join(&mut host);
        host.expect(MY_MOVE).send(keys).exits(0);
        let raw = String::from_utf8(host.out.raw()).unwrap();
        let on_normal_screen = raw.rsplit("\x1b[?1049l").next().unwrap();
        assert!(on_normal_screen.contains("may not have arrived"), "{raw}");
    }
}
