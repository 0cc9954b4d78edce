//! A host that stays, and a guest that comes back.

use rustix::process::Signal;

use crate::support::mock::{MOVE, Mock};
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
fn the_match_goes_on_with_its_marks_score_and_moves_whether_or_not_the_host_noticed() {
    for (args, host_notices) in [("", true), ("", false), ("--stay", true), ("--stay", false)] {
        let (mut host, mut guest, relay) = relayed(ttts(args), |guest| guest);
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
    let (mut host, mut guest, relay) = relayed(ttts("").tty(), Launch::tty);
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
            1 => [400, 400],
            2..=24 => [rng.usize(150..600), rng.usize(100..500)],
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
    assert!(guest.out.text().matches("Rejoined").count() >= 10);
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
fn a_seat_belongs_to_its_guests_key_under_any_name_and_still_needs_the_password() {
    let mut host = ttts("--stay --password pw --moves 5,1").host();
    let port = host.port;
    let owner = Account::default();
    let guest = |args: &str| tttc(&format!("{port} {args}"));
    let mut first = guest("--password pw").account(&owner).start();
    first.expect("Game 1");
    guest("--password pw").account(&owner).start().fails(1, "game in progress");
    first.signal(Signal::KILL);
    host.expect("has left").expect("held").expect(OPEN);
    guest("--password pw").start().fails(1, "game in progress");
    guest("").account(&owner).start().fails(1, "wrong password");
    let mut again = guest("--password pw --name Renamed").account(&owner).start();
    again.expect("Rejoined").expect("| O | 2 | 3 |").expect(WAITING).signal(Signal::KILL);
    host.expect("Renamed has left");
    let _unnamed = guest("--password pw").account(&owner).start();
    host.expect("Rejoined: the match with Renamed");
}

#[test]
fn a_seat_that_the_host_opens_goes_to_the_next_caller_with_its_match() {
    let (mut host, mut guest) = ttts("--stay").tty().pair();
    host.line("open").expect("No seat is being held");
    play(&mut host, &mut guest, "5");
    guest.signal(Signal::HUP);
    host.expect("held").expect("Type open").line("open").expect("takes over the seat");
    tttc(&host.port.to_string()).start().expect("| 4 | X | 6 |").expect(MY_MOVE);
}

#[test]
fn a_scripts_answer_is_not_left_over_for_the_next_guests_game() {
    let (mut host, mut guest) = ttts("--stay").pair();
    host.line("c").expect(AGAIN);
    guest.line("n").exits(0);
    host.expect(OPEN).send("y\n5\n");
    let _next = tttc(&host.port.to_string()).start();
    assert!(!host.until("X plays 5").contains("is not a move"));
}

#[test]
fn a_guest_that_quits_is_told_that_it_can_come_back_and_a_last_game_can_be_reviewed() {
    let mut host = ttts("--stay --moves 1,4,2,5").tty().host();
    let account = Account::default();
    let guest = |port: u16| tttc(&port.to_string()).account(&account).tty().start();
    guest(host.port).expect(WAITING).send("q\ny\n").expect("Goodbye").expect("join again").exits(0);
    host.expect("has left").expect(OPEN).line("3").expect("Not your turn");
    host.line("say hello?").expect("not sent");
    let mut again = guest(host.port);
    host.expect("Rejoined").expect(MY_MOVE).line("3");
    again.expect(AGAIN).line("n").exits(0);
    assert!(!again.out.text().contains("join again"));
    host.expect("has left").line("review").expect("Moves: 1 4 2 5 3").expect("Mistake");
    guest(host.port).expect("Game 1");
    assert!(!host.until("Game 1").contains("does not go on"));
}

#[test]
fn a_guest_that_breaks_the_protocol_does_not_end_a_staying_host() {
    let mut host = ttts("--stay").host();
    assert_eq!(Mock::join(&mut host).send(&[MOVE, 0, 0]).receive(), mock::VIOLATION);
    host.expect("broke the protocol").expect(OPEN);
    Mock::join(&mut host);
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
        guest.expect("Continue with: ttts --resume ").exits(0);
    }
}

#[test]
fn the_ticket_is_never_logged() {
    let mut host = ttts("").env("RUST_LOG", "trace").host();
    let _mock = Mock::join(&mut host);
    host.signal(Signal::TERM);
    let log = host.exits(143).replace([',', ' '], "");
    assert!(log.contains("Hello") && !log.contains("170170") && !log.contains("aaaaaaaa"), "{log}");
}
