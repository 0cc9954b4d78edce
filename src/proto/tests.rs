use super::frame::{FrameReader, write_frame};
use super::*;
use crate::board::{Board, Shape, Square};
use crate::game::{Offer, Score, Seat};
use crate::session::tests::{credentials, key, profile};

fn bytes(hex: &str) -> Vec<u8> {
    hex::decode(hex.replace(' ', "")).unwrap()
}

fn offer(step: u32, offer: Offer) -> Message {
    Message::Action(Action::Offer { step, offer })
}

fn welcome(name: &str, record: Record) -> Message {
    let id = MatchId([1, 2, 3, 4, 5]);
    Message::Welcome(Welcome { profile: profile(name), stays: true, returning: false, id, record })
}

fn golden() -> Vec<(Message, &'static str)> {
    let received = Counts { actions: 0x0102, chats: 3 };
    let hello = Hello {
        profile: profile("é"),
        ticket: Ticket([0xaa; 16]),
        welcomes: 1,
        received,
        keeps_name: true,
    };
    let record = Record {
        moves: vec![Square { column: 2, row: 1 }],
        score: Score::new(4, 5, 6),
        ..Record::new(Seat::Guest, "X.O/.X./...".parse().unwrap())
    };
    let new_game = Offer::NewGame { shape: "7x6:4".parse().unwrap(), x: Seat::Host };
    vec![
        (
            Message::Hello(hello),
            "10 0002c3a9 00 aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa 00000001 00000102 00000003 01",
        ),
        (
            welcome("A", record),
            "11 000141 00 01 00 0102030405 03030301 010002000100000000 00010201 00 \
             00000004 00000005 00000006",
        ),
        (Message::Resumed(received), "12 00000102 00000003"),
        (Message::Action(Action::Move(Square { column: 19, row: 1 })), "13 13 01"),
        (Message::Action(Action::Concede), "14"),
        (offer(0x0102_0304, new_game), "15 01020304 01 07060400"),
        (offer(7, Offer::Takeback), "15 00000007 02"),
        (Message::Action(Action::Answer(true)), "16 01"),
        (Message::Chat("hi".into()), "17 00026869"),
        (Message::Receipt(7), "18 00000007"),
        (Message::Bye(ByeReason::Quit), "19 00"),
        (Message::Bye(ByeReason::Interrupted), "19 01"),
        (Message::Bye(ByeReason::Busy), "19 02"),
        (Message::Bye(ByeReason::Violation), "19 03"),
    ]
}

#[test]
fn each_message_has_its_bytes_and_needs_them_all() {
    for (message, hex) in golden() {
        let bytes = bytes(hex);
        assert_eq!(encode(&message), bytes, "{message:?}");
        assert_eq!(decode(&bytes[..bytes.len() - 1]), Err(FrameError::Truncated));
        assert_eq!(decode(&bytes), Ok(message));
    }
}

#[test]
fn malformed_messages_are_named() {
    let welcome = |cells| format!("11 0000 00 00 00 0000000000 03030300 {cells}");
    for (hex, error) in [
        ("7f".into(), FrameError::UnknownType(0x7f)),
        ("16 02".into(), FrameError::Field("flag")),
        ("19 09".into(), FrameError::Field("reason")),
        ("15 00000000 09".into(), FrameError::Field("offer")),
        ("15 00000000 01 15030300".into(), FrameError::Field("board")),
        (welcome("010100000000000000"), FrameError::Field("position")),
        (welcome("010101020200000000"), FrameError::Field("position")),
    ] {
        assert_eq!(decode(&bytes(&hex)), Err(error), "{hex}");
    }
}

#[test]
fn a_bad_length_is_an_error_before_its_body_comes() {
    for length in [0_u16, 2049] {
        let mut frames = FrameReader::default();
        frames.handle_bytes(&length.to_be_bytes());
        assert_eq!(frames.poll_frame(), Err(FrameError::Length(length.into())));
    }
}

/// What one end made of a conversation.
type Outcome = Result<Vec<Received>, ProtocolError>;

/// Runs a handshake, after which each end says "secret". `wire` may alter each write. Returns the
/// host's outcome and the guest's.
fn converse(passwords: [&str; 2], mut wire: impl FnMut(&mut Vec<u8>)) -> [Outcome; 2] {
    let host = Channel::host(credentials("Ada", passwords[0]));
    let mut ends = [host, Channel::guest(credentials("Bob", passwords[1]))];
    let mut outcomes = [Ok(Vec::new()), Ok(Vec::new())];
    for to in [0, 1, 0, 1, 0, 1] {
        let mut bytes = ends[1 - to].take_outgoing();
        wire(&mut bytes);
        ends[to].handle_bytes(&bytes);
        while let Ok(so_far) = &mut outcomes[to] {
            match ends[to].poll_received() {
                Ok(Some(received)) => so_far.push(received),
                Ok(None) => break,
                Err(error) => outcomes[to] = Err(error),
            }
            if let Ok([Received::Secured(_)]) = outcomes[to].as_deref() {
                ends[to].send(&Message::Chat("secret".into()));
            }
        }
    }
    outcomes
}

fn success(their_name: &str) -> Outcome {
    let chat = Received::Message(Message::Chat("secret".into()));
    Ok(vec![Received::Secured(key(their_name)), chat])
}

#[test]
fn the_ends_learn_each_others_keys_and_the_wire_shows_nothing() {
    for password in ["", "sesame"] {
        let mut recording = Vec::<u8>::new();
        let outcomes = converse([password; 2], |bytes| recording.extend(&*bytes));
        assert_eq!(outcomes, [success("Bob"), success("Ada")]);
        for secret in [&b"secret"[..], b"sesame", &key("Ada").0, &key("Bob").0] {
            assert!(!recording.windows(secret.len()).any(|window| window == secret));
        }
    }
}

#[test]
fn the_passwords_must_be_the_same_and_only_a_real_guess_counts_as_wrong() {
    let wrong = Err(ProtocolError::Refused(Rejection::WrongPassword));
    for (passwords, expected) in [
        (["sesame", "Sesame"], [wrong.clone(), wrong]),
        (["sesame", ""], [Ok(vec![]), Err(ProtocolError::PasswordNeeded)]),
        (["", "sesame"], [Ok(vec![]), Err(ProtocolError::HostHasNoPassword)]),
    ] {
        assert_eq!(converse(passwords, |_| {}), expected);
    }
}

#[test]
fn whichever_byte_is_altered_or_cut_no_end_receives_anything_false() {
    let mut length = 0;
    let honest = converse(["sesame"; 2], |bytes| length += bytes.len()).map(Result::unwrap);
    // Every third byte keeps the test quick, and still reaches each field of each frame.
    for (position, is_cut) in (0..length).step_by(3).zip([false, false, true].into_iter().cycle()) {
        let mut passed = 0;
        let outcomes = converse(["sesame"; 2], |bytes| {
            let start = passed;
            passed += bytes.len();
            if is_cut {
                bytes.truncate(position.saturating_sub(start));
            } else if (start..passed).contains(&position) {
                bytes[position - start] ^= 0x04;
            }
        });
        assert_ne!(outcomes, honest.clone().map(Ok), "byte {position} made no difference");
        for (outcome, honest) in outcomes.iter().zip(&honest) {
            assert!(outcome.iter().all(|so_far| honest.starts_with(so_far)), "byte {position}");
        }
    }
}

#[test]
fn a_recording_played_back_is_a_wrong_guess() {
    let mut writes = Vec::new();
    let _ = converse(["sesame"; 2], |bytes| writes.push(bytes.clone()));
    let mut host = Channel::host(credentials("Ada", "sesame"));
    writes.iter().step_by(2).for_each(|from_guest| host.handle_bytes(from_guest));
    assert_eq!(host.poll_received(), Err(ProtocolError::Refused(Rejection::WrongPassword)));
}

#[test]
fn another_version_is_refused_in_clear() {
    for open in [&b"\x01TTT!\x01\x02\0\x03Bob\0\0"[..], b"\x01TTT!\x04"] {
        let (mut host, mut frame) = (Channel::host(credentials("Ada", "")), Vec::new());
        write_frame(open, &mut frame);
        host.handle_bytes(&frame);
        assert_eq!(host.poll_received(), Err(ProtocolError::Refused(Rejection::Version)));
        assert_eq!(host.take_outgoing(), bytes("0002 07 04"));
    }
}

/// A host's channel and a guest's, with the handshake done.
pub fn secured() -> [Channel; 2] {
    let mut ends = [Channel::host(credentials("Ada", "")), Channel::guest(credentials("Bob", ""))];
    for to in [0, 1, 0, 1, 0] {
        let bytes = ends[1 - to].take_outgoing();
        ends[to].handle_bytes(&bytes);
        ends[to].poll_received().unwrap();
    }
    ends
}

#[test]
fn the_largest_messages_arrive_under_any_chunking() {
    let widest = |characters| "🎲".repeat(characters);
    let shape: Shape = "20".parse().unwrap();
    let moves = shape.squares().collect();
    let record = Record { moves, ..Record::new(Seat::Host, Board::new(shape)) };
    let mut pool: Vec<_> = golden().into_iter().map(|(message, _)| message).collect();
    pool.extend([welcome(&widest(MAX_NAME), record), Message::Chat(widest(MAX_CHAT))]);

    let ([mut host, mut guest], mut rng) = (secured(), fastrand::Rng::with_seed(2));
    for _ in 0..100 {
        let sent: Vec<_> = (0..12).map(|_| rng.choice(&pool).unwrap().clone()).collect();
        sent.iter().for_each(|message| host.send(message));
        let mut received = Vec::new();
        for chunk in host.take_outgoing().chunks(1 << rng.u8(..12)) {
            guest.handle_bytes(chunk);
            received.extend(std::iter::from_fn(|| guest.poll_received().unwrap()));
        }
        assert_eq!(received, sent.into_iter().map(Received::Message).collect::<Vec<_>>());
    }
}

#[test]
fn secrets_are_never_printed() {
    assert_eq!(format!("{:?} {:?}", Password::new("sesame"), Ticket([7; 16])), "<hidden> <hidden>");
}
