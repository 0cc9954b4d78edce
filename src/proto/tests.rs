use super::*;
use crate::board::Shape;
use crate::game::Offer;

fn bytes(hex: &str) -> Vec<u8> {
    hex.split_whitespace().map(|pair| u8::from_str_radix(pair, 16).unwrap()).collect()
}

fn frame(message: &Message) -> Vec<u8> {
    let mut out = Vec::new();
    encode(message, &mut out);
    out
}

fn decode(bytes: &[u8]) -> Result<Option<Message>, FrameError> {
    let mut decoder = Decoder::default();
    decoder.handle_bytes(bytes);
    decoder.poll_message()
}

fn hello(name: &str, password: &str) -> Message {
    let password = Password::new(password);
    Message::Hello(Hello {
        lowest_version: 1,
        highest_version: 1,
        name: name.into(),
        password,
        resume: None,
    })
}

fn offer(step: u32, offer: Offer) -> Message {
    Message::Action(Action::Offer { step, offer })
}

/// Both versions as released. These bytes must never change.
fn golden() -> Vec<(Message, &'static str)> {
    [version_1(), version_2()].concat()
}

fn version_2() -> Vec<(Message, &'static str)> {
    let (token, received) = (SeatToken([0xaa; 16]), Counts { actions: 0x0102, chats: 3 });
    let hello = |resume| {
        let (name, password) = ("B".into(), Password::default());
        Message::Hello(Hello { lowest_version: 1, highest_version: 2, name, password, resume })
    };
    let moves = vec![Square { column: 2, row: 1 }];
    let record =
        Record { token: Some(token), returning: true, conceded: false, score: [4, 5, 6], moves };
    let board = ".../.../...".parse().unwrap();
    vec![
        (
            hello(Some(Resume { token, received })),
            "00 25 01 54 54 54 21 01 02 00 01 42 00 00  01 aa aa aa aa aa aa aa aa aa aa aa aa aa aa aa aa \
             00 00 01 02 00 00 00 03",
        ),
        (
            Message::Welcome { version: 2, name: "A".into(), x: Seat::Host, board },
            "00 12 02 02 00 01 41 03 03 03 00 00 00 00 00 00 00 00 00 00",
        ),
        (
            Message::Record(record),
            "00 24 09 01 aa aa aa aa aa aa aa aa aa aa aa aa aa aa aa aa  01 00 \
             00 00 00 04 00 00 00 05 00 00 00 06  00 01 02 01",
        ),
        (
            Message::Record(Record { conceded: true, ..Record::default() }),
            "00 12 09 00 00 01  00 00 00 00 00 00 00 00 00 00 00 00  00 00",
        ),
        (Message::Resumed(received), "00 09 0a 00 00 01 02 00 00 00 03"),
        (Message::Heard(7), "00 05 0b 00 00 00 07"),
    ]
}

fn version_1() -> Vec<(Message, &'static str)> {
    let board = "X.O/.X./...".parse().unwrap();
    let new_game = Offer::NewGame { shape: "7x6:4".parse().unwrap(), x: Seat::Host };
    vec![
        (hello("é", "pw"), "00 0f 01 54 54 54 21 01 01 00 02 c3 a9 00 02 70 77"),
        (
            Message::Welcome { version: 1, name: "A".into(), x: Seat::Guest, board },
            "00 12 02 01 00 01 41 03 03 03 01 01 00 02 00 01 00 00 00 00",
        ),
        (Message::Action(Action::Move(Square { column: 18, row: 1 })), "00 03 03 12 01"),
        (Message::Action(Action::Concede), "00 01 04"),
        (offer(0x0102_0304, new_game), "00 0a 05 01 02 03 04 01 07 06 04 00"),
        (offer(7, Offer::Takeback), "00 06 05 00 00 00 07 02"),
        (offer(7, Offer::Unknown(9)), "00 06 05 00 00 00 07 09"),
        (Message::Action(Action::Answer(false)), "00 02 06 00"),
        (Message::Action(Action::Answer(true)), "00 02 06 01"),
        (Message::Bye(ByeReason::Leaving), "00 02 07 00"),
        (Message::Bye(ByeReason::Busy), "00 02 07 01"),
        (Message::Bye(ByeReason::WrongPassword), "00 02 07 02"),
        (Message::Bye(ByeReason::TooManyGuesses), "00 02 07 03"),
        (Message::Bye(ByeReason::Version), "00 02 07 04"),
        (Message::Bye(ByeReason::Violation), "00 02 07 05"),
        (Message::Bye(ByeReason::Unknown(99)), "00 02 07 63"),
        (Message::Chat("hi".into()), "00 05 08 00 02 68 69"),
    ]
}

#[test]
fn each_message_has_its_golden_bytes() {
    for (message, hex) in golden() {
        assert_eq!(frame(&message), bytes(hex), "{message:?}");
        assert_eq!(decode(&bytes(hex)), Ok(Some(message)));
    }
}

#[test]
fn trailing_bytes_are_ignored_and_missing_ones_are_not() {
    for (message, hex) in golden() {
        let mut longer = bytes(hex);
        longer.extend([0xff; 3]);
        longer[1] += 3;
        assert_eq!(decode(&longer), Ok(Some(message)));

        let mut shorter = bytes(hex);
        shorter[1] -= 1;
        assert!(decode(&shorter).is_err(), "{hex}");
    }
}

#[test]
fn only_optional_types_are_skipped() {
    let concede = Message::Action(Action::Concede);
    assert_eq!(decode(&bytes("00 02 80 00  00 01 ff  00 01 04")), Ok(Some(concede)));
    assert_eq!(decode(&bytes("00 01 7f  00 01 04")), Err(FrameError::UnknownType(0x7f)));
}

#[test]
fn malformed_frames_are_named() {
    for (hex, error) in [
        ("00 00", FrameError::Length(0)),
        ("04 01", FrameError::Length(1025)),
        ("00 05 01 47 45 54 20", FrameError::Field("magic")),
        ("00 02 02 03", FrameError::Version(3)),
        ("00 02 09 02", FrameError::Field("flag")),
        ("00 02 06 02", FrameError::Field("answer")),
        ("00 0a 05 00 00 00 00 01 14 03 03 00", FrameError::Field("board")),
        ("00 0a 05 00 00 00 00 01 03 03 03 02", FrameError::Field("seat")),
        ("00 11 02 01 00 00 03 03 03 00 01 01 00 00 00 00 00 00 00", FrameError::Field("position")),
        ("00 11 02 01 00 00 03 03 03 00 01 01 01 02 02 00 00 00 00", FrameError::Field("position")),
    ] {
        assert_eq!(decode(&bytes(hex)), Err(error), "{hex}");
    }
}

#[test]
fn messages_round_trip_under_any_chunking() {
    let widest = |characters| "🎲".repeat(characters);
    let board = Board::new("19".parse().unwrap());
    let mut pool: Vec<_> = golden().into_iter().map(|(message, _)| message).collect();
    pool.push(hello(&widest(MAX_NAME), &widest(MAX_PASSWORD)));
    pool.push(Message::Welcome { version: 2, name: widest(MAX_NAME), x: Seat::Host, board });
    let moves = "19".parse::<Shape>().unwrap().squares().collect();
    pool.push(Message::Record(Record {
        token: Some(SeatToken([1; 16])),
        moves,
        ..Record::default()
    }));
    pool.push(Message::Chat(widest(MAX_CHAT)));

    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..500 {
        let sent: Vec<_> = (0..12).map(|_| rng.choice(&pool).unwrap().clone()).collect();
        let stream: Vec<_> = sent.iter().flat_map(frame).collect();
        let (mut decoder, mut received, mut rest) = (Decoder::default(), Vec::new(), &stream[..]);
        let largest = 1 << rng.u8(..12);
        while !rest.is_empty() {
            decoder.handle_bytes(rest.split_off(..rng.usize(1..=largest.min(rest.len()))).unwrap());
            received.extend(std::iter::from_fn(|| decoder.poll_message().unwrap()));
        }
        assert_eq!(received, sent);
    }
}

#[test]
fn a_password_equals_only_itself_and_is_never_printed() {
    let password = Password::new("sesame");
    assert_eq!(password, Password::new("sesame"));
    for other in ["", "sesam", "sesame\0", "Sesame", "sesamf"] {
        assert_ne!(password, Password::new(other));
    }
    assert_eq!(format!("{password:?}"), "<hidden>");
}
