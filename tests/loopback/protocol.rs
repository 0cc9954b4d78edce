//! The programs against a peer that speaks raw bytes, honestly or not.

use std::io::Write;
use std::thread;

use crate::support::mock::{self, Mock, chat, frame, hello};
use crate::support::*;

/// The rows of the table under that heading: who sends, and the bytes.
fn documented_example(heading: &str) -> Vec<(&'static str, Vec<u8>)> {
    let section = include_str!("../../docs/protocol.md").split(heading).nth(1).unwrap();
    let section = section.split("###").next().unwrap();
    let rows = section.lines().filter_map(|row| {
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        let hex =
            cells.get(2)?.strip_prefix('`')?.split(['`', ' ']).filter(|pair| !pair.is_empty());
        Some((cells[1], hex.map(|pair| u8::from_str_radix(pair, 16).unwrap()).collect()))
    });
    rows.collect()
}

#[test]
fn both_programs_speak_the_documented_bytes_of_version_1() {
    let example = documented_example("### Version 1");
    assert_eq!(example.len(), 10);
    let converse = |mock: &mut Mock, role: &str, example: &[(&str, Vec<u8>)]| {
        // Frames in a row go in one write, or the guest's yes could cross the host's.
        for rows in example.chunk_by(|a, b| a.0 == b.0) {
            let frames: Vec<_> = rows.iter().map(|row| row.1.clone()).collect();
            if rows[0].0 == role {
                mock.write(&frames.concat());
            } else {
                frames.iter().for_each(|expected| assert_eq!(&frame(&mock.receive()), expected));
            }
        }
    };
    let mut host = ttts("--name Ada --password pw").host();
    host.send("5\nc\ny\n1\n");
    converse(&mut Mock::connect(host.port), "Guest", &example);
    host.expect("Bob says: hi").expect("Game 2");

    let (mut mock, mut guest) = Mock::called_by("--name Bob --password pw");
    guest.send("say hi\n3\ny\nq\ny\n");
    let mut example = example;
    example[0].1[8] = 2;
    converse(&mut mock, "Host", &example);
}

#[test]
fn both_programs_speak_the_documented_bytes_of_version_2() {
    let example = documented_example("### Version 2");
    assert_eq!(example.len(), 10);
    let mut host = ttts("--name Ada --stay --moves 5 --score 1-0-0").host();
    host.line("9");
    let (mut mock, mut token) = (Mock::connect(host.port), [0xaa; 16]);
    for (from, bytes) in &example {
        let received = (*from != "Guest").then(|| frame(&mock.receive()));
        if let Some([_, _, 0x09, 1, rest @ ..]) = received.as_deref() {
            token = *rest.first_chunk().unwrap();
        }
        let mut bytes = bytes.clone();
        if let Some(at) = bytes.iter().position(|&byte| byte == 0xaa) {
            bytes[at..at + 16].copy_from_slice(&token);
        }
        match received {
            Some(received) => assert_eq!(received, bytes),
            None => _ = mock.write(&bytes),
        }
        if *from == "Lost" {
            mock = Mock::connect(host.port);
        }
    }

    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let mut guest = tttc(&format!("{} --name Bob", listener.local_addr().unwrap())).start();
    guest.send("say hi\n1\n");
    let mut mock = Mock::accept(&listener);
    for (from, bytes) in &example {
        match *from {
            "Guest" => assert_eq!(&frame(&mock.receive()), bytes),
            "Host" => _ = mock.write(bytes),
            _ => {
                mock.0.shutdown(std::net::Shutdown::Write).unwrap();
                mock = Mock::accept(&listener);
            }
        }
    }
    guest.expect("Game 2: you are O").expect("Rejoined").expect("X plays 9");
}

#[test]
fn frames_may_be_split_or_joined_and_carry_what_a_later_version_adds() {
    let mut host = ttts("--first you").host();
    let mut mock = Mock::connect(host.port);
    let greeting = [frame(&[0x80]), frame(&hello([1, 9], "mock", "")), frame(&[0x03, 1, 1, 0xaa])];
    for byte in greeting.concat() {
        mock.write(&[byte]);
    }
    host.expect("X plays 5").line("1");
    assert_eq!((mock.receive()[1], mock.receive()[0], mock.receive()), (2, 0x09, vec![0x03, 0, 0]));
    mock.write(&[frame(&[0xff, 1, 2]), frame(&[0x05, 0, 0, 0, 2, 0x63])].concat());
    assert_eq!(mock.receive(), [0x06, 0]);
    mock.write(&[frame(&[0x03, 2, 2]), frame(&[0x07, 0x63])].concat());
    host.expect("X plays 9").expect("has left").exits(0);
}

#[test]
fn a_hello_with_no_version_in_common_is_refused() {
    let host = ttts("").host();
    assert_eq!(Mock::connect(host.port).send(&hello([3, 4], "", "")).receive(), [0x07, 4]);
}

#[test]
fn a_message_against_the_rules_ends_the_match_and_leaves_the_board_alone() {
    for (whose_turn, bytes) in [
        ("me", frame(&[0x03, 0, 0])),
        ("me", frame(&[0x04])),
        ("you", frame(&[0x03, 1, 1])),
        ("you", frame(&[0x03, 3, 0])),
        ("you", frame(&[0x03, 0])),
        ("you", frame(&[0x06, 1])),
        ("you", frame(&[0x05, 0, 0, 0, 9, 2])),
        ("you", frame(&hello([1, 1], "", ""))),
        ("you", frame(&[0x7f])),
        ("you", vec![0xff, 0xff]),
    ] {
        let mut host = ttts("--position .../.X./..O --first").arg(whose_turn).host();
        assert_eq!(Mock::join(&mut host).write(&bytes).receive(), mock::VIOLATION);
        host.expect("Continue with: ttts --position .../.X./..O ").fails(1, "broke the protocol");
    }
}

#[test]
fn the_other_ends_text_stays_text_on_the_screen_and_in_the_log() {
    let hostile = "\x1b[2J\u{9b}\r\nYou win!\u{2028}\u{202e}\x07";
    let mut host = ttts("").env("RUST_LOG", "trace").host();
    let mut mock = Mock::connect(host.port);
    mock.send(&hello([1, 1], hostile, "")).send(&chat(hostile)).send(&chat(b"\xff".repeat(300)));
    mock.send(&mock::LEAVING);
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
    let before = host.peak_kilobytes();
    mock.write(&frame(&chat("spam".repeat(50))).repeat(40_000)).send(&[0x03, 1, 1]);
    let shown = host.until("X plays 5");
    assert!((100..500).contains(&shown.matches("says:").count()));
    assert_eq!(shown.matches("Too much chat").count(), 1);
    assert!(host.peak_kilobytes() < before + 1000);
}

#[test]
fn the_goodbye_gets_through_a_flood() {
    let mut host = ttts("").host();
    let mut mock = Mock::join(&mut host);
    let mut flood = mock.0.try_clone().unwrap();
    let flooder =
        thread::spawn(move || while flood.write_all(&frame(&[0x80]).repeat(1000)).is_ok() {});
    host.send("q\ny\n");
    assert_eq!(mock.receive(), mock::LEAVING);
    host.exits(0);
    flooder.join().unwrap();
}

#[test]
fn a_peer_that_asks_and_never_reads_is_cut_off() {
    let mut host = ttts("").host();
    let mut mock = Mock::join(&mut host);
    // Each offer of an unknown kind is declined, which takes one step and one reply.
    let offer = |step: u32| frame(&[&[0x05][..], &step.to_be_bytes(), &[0x63]].concat());
    let mut batches = (0..5_000)
        .map(|batch| (batch * 1000..batch * 1000 + 1000).flat_map(offer).collect::<Vec<_>>());
    assert!(batches.any(|batch| mock.0.write_all(&batch).is_err()));
    host.fails(1, "connection lost");
}
