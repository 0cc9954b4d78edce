//! A host that stays, and a guest that comes back.

use std::net::Shutdown;

use rustix::process::Signal;

use crate::support::mock::{Mock, hello};
use crate::support::relay::Relay;
use crate::support::*;

const OPEN: &str = "Waiting for a player to join";

fn relayed(launch: Launch, guest: impl FnOnce(Launch) -> Launch) -> (Program, Program, Relay) {
    let mut host = launch.host();
    let relay = Relay::to(host.port);
    let mut guest = guest(tttc(&format!("127.0.0.1:{}", relay.port))).start();
    host.expect("Game 1");
    guest.expect("Game 1");
    (host, guest, relay)
}

#[test]
fn without_stay_a_broken_link_ends_both_programs() {
    let (mut host, mut guest, relay) = relayed(ttts(""), |guest| guest);
    relay.cut(true);
    for end in [&mut host, &mut guest] {
        assert!(!end.until("has left").contains("Reconnecting"));
        end.exits(0);
    }
}

#[test]
fn the_match_goes_on_with_its_marks_score_and_moves_whether_or_not_the_host_noticed() {
    for host_notices in [true, false] {
        let (mut host, mut guest, relay) = relayed(ttts("--stay"), |guest| guest);
        host.send("c\ny\n");
        guest.line("y");
        play(&mut host, &mut guest, "5 1");
        relay.cut(host_notices);
        guest.expect("Reconnecting").expect("Rejoined").expect("Game 2: you are O");
        guest
            .expect("| O | 2 | 3 |")
            .expect("Score: you 1, pat 0, ties 0")
            .expect(WAITING)
            .line("y");
        host.expect("Rejoined").expect("Game 2: you are X").expect("Score: you 0").line("undo");
        play(&mut host, &mut guest, "1 5");
    }
}

#[test]
fn a_move_an_offer_and_chat_in_flight_each_arrive_once() {
    let (mut host, mut guest, relay) = relayed(ttts("--stay").tty(), Launch::tty);
    relay.go_silent();
    host.send("5\nundo\n")
        .expect("You asked to take back your move at 5.")
        .expect("Waiting for an answer");
    guest.line("say still there?").expect("still there?\n").expect(WAITING);
    relay.cut(true);
    guest.expect("Rejoined").expect("X plays 5").expect(ACCEPT).line("n");
    host.expect("Rejoined").expect("says: still there?").expect("declined");
    assert_eq!(guest.out.text().matches("X plays 5").count(), 1);
    assert_eq!(host.out.text().matches("says:").count(), 1);
}

#[test]
fn two_bots_agree_on_every_move_after_a_storm_of_cuts() {
    let mut host = ttts("--stay --bot --level easy --seed 1 --board 4:3").host();
    let mut rng = fastrand::Rng::with_seed(11);
    // The first handshake must get through. Later ones are cut like anything else.
    let mut calls = 0;
    let relay = Relay::with_cuts(host.port, move || {
        calls += 1;
        match calls {
            1 => [80, 120],
            2..=24 => [rng.usize(20..110), rng.usize(1..90)],
            _ => [usize::MAX; 2],
        }
    });
    let mut guest =
        tttc(&format!("127.0.0.1:{} --bot --level easy --seed 2 --games 80", relay.port)).start();
    guest.exits(0);
    host.expect("Game 80").expect("has left");
    let story = |end: &Program| -> Vec<String> {
        end.out.text().lines().filter(|line| line.contains(" plays ")).map(String::from).collect()
    };
    assert_eq!(story(&host), story(&guest));
    assert!(guest.out.text().matches("Rejoined").count() >= 12);
    let wins = |end: &Program| {
        ["You win!", "You lose."].map(|words| end.out.text().matches(words).count())
    };
    assert_eq!(wins(&host), [wins(&guest)[1], wins(&guest)[0]]);
}

#[test]
fn a_bot_serves_guest_after_guest_until_it_has_had_its_games() {
    let mut host = ttts("--stay --bot --first you --games 3").host();
    for name in ["Ann", "Ann", "Bo"] {
        let mut guest = tttc(&format!("{} --name {name}", host.port)).start();
        guest
            .send("c\nn\n")
            .expect("Game 1: you are X")
            .expect("Score: you 0, pat 1, ties 0")
            .exits(0);
        host.expect("You win!");
        if name == "Ann" {
            host.expect("Ann has left").expect(OPEN);
        }
    }
    host.exits(0);
}

#[test]
fn a_killed_guests_seat_is_held_for_its_name_and_the_password() {
    let mut host = ttts("--stay --password pw --moves 5,1").host();
    let guest = |args: &str| tttc(&format!("{} {args}", host.port));
    let (first, stranger) = (guest("--password pw"), guest("--password pw --name Eve"));
    let (guesser, again) = (guest(""), guest("--password pw"));
    first.start().expect("Game 1").signal(Signal::KILL);
    host.expect("has left").expect("held").expect(OPEN);
    stranger.start().fails(1, "game in progress");
    guesser.start().fails(1, "wrong password");
    again.start().expect("Rejoined").expect("| O | 2 | 3 |").expect(WAITING);
}

#[test]
fn a_caller_is_not_refused_for_a_guest_whose_last_move_and_end_are_still_unread() {
    let mut host = ttts("--stay --first you").host();
    let mut old = Mock::join(&mut host);
    host.expect(WAITING).signal(Signal::STOP);
    eventually("the host stops", || (host.status("State") == "T").then_some(()));
    old.send(&[0x03, 1, 1]).0.shutdown(Shutdown::Both).unwrap();
    let mut new = Mock::connect(host.port);
    new.send(&hello([1, 1], "mock", ""));
    host.signal(Signal::CONT);
    host.expect("X plays 5").expect("has left").expect("Rejoined");
}

#[test]
fn a_guest_that_quits_is_told_that_it_can_come_back_and_a_last_game_can_be_reviewed() {
    let mut host = ttts("--stay --moves 1,4,2,5").tty().host();
    let guest = |port: u16| tttc(&port.to_string()).tty().start();
    guest(host.port).expect(WAITING).send("q\ny\n").expect("Goodbye").expect("join again").exits(0);
    host.expect("has left").expect(OPEN).line("3").expect("Not your turn");
    host.line("say hello?").expect("not sent");
    let mut again = guest(host.port);
    host.expect("Rejoined").expect(MY_MOVE).line("3");
    again.expect(AGAIN).line("n").exits(0);
    assert!(!again.out.text().contains("join again"));
    host.expect("has left").line("review").expect("Moves: 1 4 2 5 3").expect("Mistake");
    guest(host.port).expect("Game 1");
    assert!(!host.until("Game 1").contains("is gone"));
}

#[test]
fn a_guest_that_breaks_the_protocol_does_not_end_a_staying_host() {
    let mut host = ttts("--stay").host();
    assert_eq!(Mock::join(&mut host).send(&[0x03, 0, 0]).receive(), mock::VIOLATION);
    host.expect("broke the protocol").expect(OPEN);
    tttc(&host.port.to_string()).start().expect("Game 1");
}

#[test]
fn the_guest_ends_at_once_on_a_goodbye_and_after_its_calls_are_refused_otherwise() {
    for (signal, redials) in [(Signal::TERM, false), (Signal::KILL, true)] {
        // An address of its own keeps other tests from being given the port meanwhile.
        let mut host = ttts("--stay --bind 127.0.0.11").host();
        let mut guest = tttc(&format!("127.0.0.11:{}", host.port)).start();
        play(&mut host, &mut guest, "5");
        host.signal(signal);
        assert_eq!(guest.until("has left").contains("Reconnecting"), redials);
        guest.expect("Continue with: ttts --moves 5 --first you\n").exits(0);
    }
}

#[test]
fn the_token_is_never_logged() {
    let mut host = ttts("--stay").env("RUST_LOG", "trace").host();
    let mut mock = Mock::connect(host.port);
    mock.send(&hello([1, 2], "mock", "")).receive();
    let token = mock.receive()[2..18].to_vec();
    let claim = [hello([1, 2], "mock", ""), vec![1], token.clone(), vec![0; 8]].concat();
    assert_eq!(Mock::connect(host.port).send(&claim).receive()[0], 0x0a);
    host.signal(Signal::TERM);
    let log = host.exits(143);
    for spelling in [format!("{:?}", &token[..5]), format!("{:02x?}", &token[..5])] {
        assert!(
            log.contains("Record") && !log.contains(spelling.trim_matches(['[', ']'])),
            "{log}"
        );
    }
}
