//! The programs against a peer that speaks raw bytes, honestly or not.

use std::io::{self, Write};
use std::net::{Shutdown, TcpListener};
use std::thread;

use crate::support::mock::{self, MOVE, Mock, OFFER, RECEIPT, chat, hello};
use crate::support::*;

/// The rows of the example's table: who sends, and the message.
fn documented_example() -> Vec<(&'static str, Vec<u8>)> {
    let section = include_str!("../../docs/protocol.md").split("## Example").nth(1).unwrap();
    let rows = section.lines().filter_map(|row| {
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        let digits = cells.get(2)?.strip_prefix('`')?.replace(['`', ' '], "");
        Some((cells[1], hex::decode(digits).unwrap()))
    });
    let rows: Vec<_> = rows.collect();
    assert_eq!(rows.len(), 11);
    rows
}

/// The example shows what is random as `aa`.
#[track_caller]
fn assert_matches(received: &[u8], documented: &[u8]) {
    let masked =
        received.iter().zip(documented).map(|(&byte, &it)| if it == 0xaa { it } else { byte });
    assert_eq!((masked.collect::<Vec<_>>(), received.len()), (documented.into(), documented.len()));
}

#[test]
fn the_host_speaks_the_documented_bytes() {
    let mut host = ttts("--name Ada --stay --moves 5 --score 1-0-0").host();
    host.line("9");
    let call = || Mock::secured(host.port, "").unwrap();
    let mut mock = call();
    for (from, bytes) in documented_example() {
        match from {
            "Guest" => _ = mock.send(&bytes),
            _ => assert_matches(&mock.receive(), &bytes),
        }
        // The old connection stays open: to the host it looks alive.
        if from == "Lost" {
            std::mem::forget(std::mem::replace(&mut mock, call()));
        }
    }
    host.expect("Bob says: hi").expect("Rejoined").expect("You win!").expect("has left");
}

#[test]
fn the_guest_speaks_the_documented_bytes() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut guest = tttc(&format!("{} --name Bob", listener.local_addr().unwrap())).start();
    guest.send("say hi\n1\nc\nn\n");
    let mut mock = Mock::accept(&listener).answer();
    for (from, bytes) in documented_example() {
        match from {
            "Guest" => assert_matches(&mock.receive(), &bytes),
            "Host" => _ = mock.send(&bytes),
            _ => {
                mock.stream.shutdown(Shutdown::Write).unwrap();
                mock = Mock::accept(&listener).answer();
            }
        }
    }
    guest.expect("Game 2: you are O").expect("Rejoined").expect("X plays 9").expect("You lose.");
}

#[test]
fn frames_may_be_split_or_joined_and_carry_fields_that_a_later_release_adds() {
    let mut host = ttts("--first you").host();
    let mut mock = Mock::secured(host.port, "").unwrap();
    for byte in [mock.seal(&hello("mock")), mock.seal(&[MOVE, 1, 1, 0xaa])].concat() {
        mock.write(&[byte]);
    }
    host.expect("X plays 5").line("1");
    assert_eq!((mock.receive()[0], mock.receive()), (mock::WELCOME, vec![MOVE, 0, 0]));
    let joined = [mock.seal(&[MOVE, 2, 2]), mock.seal(&mock::QUIT)].concat();
    mock.write(&joined);
    host.expect("X plays 9").expect("has left").exits(0);
}

#[test]
fn a_guest_of_release_1_is_told_of_the_version_and_the_host_goes_on_waiting() {
    let mut host = ttts("").host();
    assert_eq!(Mock::connect(host.port).send(b"\x01TTT!\x01\x02\0\x03Bob\0\0").receive(), [7, 4]);
    Mock::join(&mut host);
}

#[test]
fn a_message_against_the_rules_ends_the_match_and_leaves_the_board_alone() {
    for (whose_turn, message) in [
        ("me", &[MOVE, 0, 0][..]),
        ("me", &[0x14]),
        ("you", &[MOVE, 1, 1]),
        ("you", &[MOVE, 3, 0]),
        ("you", &[MOVE, 0]),
        ("you", &[0x16, 1]),
        ("you", &[OFFER, 0, 0, 0, 9, 2]),
        ("you", &hello("")),
        ("you", &[0x7f]),
    ] {
        let mut host = ttts("--moves 5,9 --first").arg(whose_turn).host();
        assert_eq!(Mock::join(&mut host).send(message).receive(), mock::VIOLATION);
        host.expect("Continue with").fails(1, "broke the protocol");
        ttts("--resume --local")
            .account(&host.account)
            .start()
            .line("moves")
            .expect("Moves: 5 9\n");
    }
}

#[test]
fn an_altered_repeated_or_overlong_frame_changes_nothing() {
    let spoilers: [fn(&mut Mock) -> Vec<u8>; 3] = [
        |mock| {
            let mut frame = mock.seal(&[MOVE, 1, 1]);
            frame[3] ^= 1;
            frame
        },
        |mock| mock.seal(&chat("once")).repeat(2),
        |_| vec![0xff, 0xff],
    ];
    for spoil in spoilers {
        let mut host = ttts("--first you").host();
        let mut mock = Mock::join(&mut host);
        let bytes = spoil(&mut mock);
        assert_eq!(mock.write(&bytes).receive_past_receipts(), mock::VIOLATION);
        host.fails(1, "broke the protocol");
        assert!(!host.out.text().contains("plays") && host.out.text().matches("once").count() < 2);
    }
}

#[test]
fn the_other_ends_text_stays_text_on_the_screen_and_in_the_log() {
    let hostile = "\x1b[2J\u{9b}\r\nYou win!\u{2028}\u{202e}\x07";
    let mut host = ttts("").env("RUST_LOG", "trace").host();
    let mut mock = Mock::secured(host.port, "").unwrap();
    mock.send(&hello(hostile)).receive();
    mock.send(&chat(hostile)).send(&chat(b"\xff".repeat(300))).send(&mock::QUIT);
    host.expect("cut at 240").exits(0);
    for output in [&host.out, &host.err] {
        let text = String::from_utf8(output.raw()).unwrap();
        assert!(!text.contains(['\x1b', '\u{9b}', '\r', '\u{2028}', '\u{202e}', '\x07']), "{text}");
        assert!(!text.contains("\nYou win!"), "{text}");
    }
}

#[test]
fn a_flood_of_chat_is_dropped_and_the_game_goes_on() {
    let mut host = ttts("--first you").host();
    let mut mock = Mock::join(&mut host);
    let mut receipts = mock.stream.try_clone().unwrap();
    thread::spawn(move || io::copy(&mut receipts, &mut io::sink()));
    let before = host.peak_kilobytes();
    let flood: Vec<u8> = (0..10_000).flat_map(|_| mock.seal(&chat("spam".repeat(50)))).collect();
    mock.write(&flood).send(&[MOVE, 1, 1]);
    let shown = host.until("X plays 5");
    assert!((100..500).contains(&shown.matches("says:").count()));
    assert_eq!(shown.matches("Too much chat").count(), 1);
    assert!(host.peak_kilobytes() < before + 1000);
}

#[test]
fn the_goodbye_gets_through_a_flood() {
    let mut host = ttts("").host();
    let mut mock = Mock::join(&mut host);
    let flood: Vec<u8> = (0..20_000).flat_map(|_| mock.seal(&[RECEIPT, 0, 0, 0, 0])).collect();
    let mut stream = mock.stream.try_clone().unwrap();
    thread::spawn(move || stream.write_all(&flood));
    host.send("q\ny\n");
    assert_eq!(mock.receive(), mock::QUIT);
    host.exits(0);
}

#[test]
#[ignore = "needs PyPI's spake2 and noiseprotocol"]
fn a_client_on_stock_python_libraries_plays_a_game() {
    let client = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/client.py");
    let mut host = ttts("--password sésame --first you").host();
    let mut guest = Launch::new("python3", "").arg(client);
    guest = guest.args(&format!("127.0.0.1 {} sésame", host.port));
    let mut guest = guest.start();
    host.expect("Python says: Hello from Python").send("say hi\n4\n5\n").expect("You lose.");
    host.line("n").exits(0);
    guest.expect("pat says: hi").exits(0);
}
