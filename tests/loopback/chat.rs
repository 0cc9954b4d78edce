//! Chat.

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
