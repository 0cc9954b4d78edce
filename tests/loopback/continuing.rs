//! Starting from a position, and continuing a match that broke off.

use rustix::process::Signal;

use crate::support::*;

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
    let position = "--board 4x4:3 --moves a1,a2,b1";
    let hosts = host.expect("Continue with: ttts ").until("\n");
    assert_eq!(hosts, format!("{position} --first me --bind 127.0.0.1"));
    let (mut was_o, mut was_x) = ttts(&guest.expect("Continue with: ttts ").until("\n")).pair();
    was_o.line("b2");
    was_x.expect("O plays b2").line("c1").expect("You win!");
}
