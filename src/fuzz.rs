//! Drives the parts that meet untrusted bytes, and asserts what must hold whatever those are.
//!
//! `cargo fuzz` calls these with the inputs that it finds, and `cargo test` with seeded ones.

use std::iter;
use std::time::{Duration, Instant};

use crate::board::{Board, Shape, Square};
use crate::computer::{Advice, Review};
use crate::game::{Game, History, Offer, Opponent, Seat};
pub use crate::net::discovery::fuzz::discovery;
use crate::player::{EditKeys, Frontend, Input, Player, Size};
use crate::proto::{self, Decoder, FrameError, Message, Password, Record, SeatToken};
use crate::session::is_printable;
use crate::session::{Command, Ending, Event, Failure, LinkError, Output, Session, Stay};
use crate::ui::controller::{Coach, Controller, Progress, Setup};
use crate::ui::marks::Marks;
use crate::ui::terminal::{Appearance, Display, Keyboard, Palette, TerminalFrontend};
pub use crate::ui::web::fuzz::web;

fn decode<'a>(chunks: impl Iterator<Item = &'a [u8]>) -> (Vec<Message>, Option<FrameError>) {
    let (mut decoder, mut messages) = (Decoder::default(), Vec::new());
    for chunk in chunks {
        decoder.handle_bytes(chunk);
        while let Some(next) = decoder.poll_message().transpose() {
            match next {
                Ok(message) => messages.push(message),
                Err(error) => return (messages, Some(error)),
            }
        }
    }
    (messages, None)
}

/// A stream means the same however it is cut up.
pub fn decoder(bytes: &[u8]) {
    let size = bytes.last().map_or(1, |&last| usize::from(last % 7) + 1);
    assert_eq!(decode(iter::once(bytes)), decode(bytes.chunks(size)));
}

fn guest(now: Instant, welcomed: bool) -> Session {
    let mut session = Session::guest("guest".into(), Password::default(), now);
    session.handle_connect(now);
    if welcomed {
        let board = Board::new(Shape::CLASSIC);
        session.handle_message(
            Message::Welcome { version: 1, name: "host".into(), x: Seat::Guest, board },
            now,
        );
    }
    session
}

const TOKEN: SeatToken = SeatToken([0; 16]);

fn guest_of_staying_host(now: Instant) -> Session {
    let (mut session, board) = (guest(now, false), Board::new(Shape::CLASSIC));
    session.handle_message(
        Message::Welcome { version: 2, name: "host".into(), x: Seat::Guest, board },
        now,
    );
    session
        .handle_message(Message::Record(Record { token: Some(TOKEN), ..Record::default() }), now);
    session
}

fn host(stays: bool) -> Session {
    let history = History::new(Seat::Host, Board::new(Shape::CLASSIC));
    let game = Game::restore(Opponent::Remote, Seat::Host, history).expect("it has no moves");
    let stay = Stay { x: None, coin: fastrand::Rng::with_seed(0), new_token: || Some(TOKEN) };
    Session::host("host".into(), Password::default(), game, stays.then_some(stay))
}

/// Reads `bytes` as frames from the other end, mixed with commands, broken connections and the
/// passing of time.
pub fn session(mut bytes: &[u8]) {
    let mut now = Instant::now();
    let mut session = match bytes.split_off_first().map_or(0, |first| first % 8) {
        0 => host(false),
        1 | 2 => host(true),
        3 => guest(now, false),
        4 | 5 => guest(now, true),
        _ => guest_of_staying_host(now),
    };
    let mut narrator = text_player(Keyboard::Absent, Palette::Plain);
    let mut ended = false;
    while let Some((&[kind, a, b], rest)) = bytes.split_first_chunk() {
        bytes = rest;
        let before = session.view().map(|view| view.game.board().clone());
        match kind % 14 {
            12 if session.is_connected() => session.handle_disconnect(LinkError::Closed, now),
            12 | 13 if session.wants_connection() => session.handle_connect(now),
            0 | 1 => session.handle_command(Command::Play(Square { column: a % 4, row: b % 4 })),
            2 => session.handle_command(Command::Concede),
            3 => session.handle_command(Command::Answer(a != 0)),
            4 => session.handle_command(Command::Offer(Offer::Takeback)),
            5 => {
                let x = if a % 2 == 0 { Seat::Host } else { Seat::Guest };
                session.handle_command(Command::Offer(Offer::NewGame { shape: Shape::CLASSIC, x }));
            }
            11 => session.handle_command(Command::Say("hi".into())),
            6 => {
                now += Duration::from_millis(u64::from(a) * 50);
                session.handle_timeout(now);
            }
            _ => {
                let fields = bytes.split_off(..bytes.len().min(b.into())).unwrap_or_default();
                let length = (fields.len() as u16 + 1).to_be_bytes();
                let (messages, error) = decode([&length[..], &[a], fields].into_iter());
                for message in messages {
                    match &message {
                        Message::Hello(hello) if kind % 2 == 1 => {
                            let _ = session.admit(hello, [127, 0, 0, 1].into(), now);
                        }
                        _ => session.handle_message(message, now),
                    }
                }
                if let Some(error) = error {
                    session.handle_disconnect(LinkError::Malformed(error), now);
                }
            }
        }

        while let Some(output) = session.poll_output() {
            assert!(!ended, "{output:?} came after the end");
            match output {
                Output::Send(message) => {
                    let mut frame = Vec::new();
                    proto::encode(&message, &mut frame);
                    assert_eq!(decode(iter::once(&frame[..])), (vec![message], None));
                }
                Output::Event(event) => {
                    ended = matches!(event, Event::Ended(_));
                    narrator.handle_event(&event, session.view(), now);
                }
                Output::Close | Output::FailFast => {}
            }
        }
        if let Some(Ending::Failed(Failure::Protocol(_))) = session.ending() {
            assert_eq!(session.view().map(|view| view.game.board()), before.as_ref());
        }
    }
    let mut shown = Vec::new();
    narrator.draw(&mut shown);
    assert!(String::from_utf8_lossy(&shown).chars().all(|one| one == '\n' || is_printable(one)));
}

fn text_player(keyboard: Keyboard, palette: Palette) -> TerminalFrontend {
    let appearance = Appearance {
        palette,
        marks: Marks::Letters,
        has_full_screen: palette != Palette::Plain,
        has_mouse: true,
        has_qr_code: false,
    };
    let display = Display::new(appearance, Size::default());
    let setup = Setup {
        my_name: "guest".into(),
        opponent: Opponent::Remote,
        first_shape: Shape::CLASSIC,
        host: "attic, port 4000".into(),
        kept_arguments: Vec::new(),
    };
    TerminalFrontend::new(Controller::new(setup, Box::new(NoCoach)), keyboard, display)
}

/// Fuzzing starts no threads.
struct NoCoach;

impl Coach for NoCoach {
    fn hint(&mut self, _: &Board) -> Option<Advice> {
        None
    }

    fn abandon_hint(&mut self) {}

    fn review(&mut self, _: &Board, _: &[Square]) -> Progress {
        Progress::Done(Review::default())
    }

    fn abandon_review(&mut self) {}
}

/// Types `bytes` into a game: as a script, at the transcript's input row, and on the full screen, with
/// pauses, in a terminal that keeps changing its size. Nothing typed may come back as a control.
pub fn keyboard(bytes: &[u8]) {
    let editor = || Keyboard::with_editor(EditKeys::default());
    for (keyboard, palette, start) in [
        (Keyboard::script(), Palette::Plain, &b""[..]),
        (editor(), Palette::Monochrome, b""),
        (editor(), Palette::Colour, b"tui\r"),
    ] {
        let mut now = Instant::now();
        let (mut player, mut session) = (text_player(keyboard, palette), guest(now, true));
        let mut shown = Vec::new();
        for (at, piece) in iter::once(start).chain(bytes.chunks(5)).enumerate() {
            if let (3, [first, second, ..]) = (at % 4, piece) {
                let [columns, rows] = [first % 64, second % 20].map(|side| usize::from(side) + 1);
                player.handle_input(Input::Resized(Size { columns, rows }), now);
                now += Duration::from_millis(u64::from(*first) * 4);
            }
            player.handle_input(Input::Bytes(piece), now);
            loop {
                while let Some(output) = session.poll_output() {
                    if let Output::Event(event) = output {
                        player.handle_event(&event, session.view(), now);
                    }
                }
                let Some(command) = player.poll_command() else { break };
                session.handle_command(command);
            }
            player.draw(&mut shown);
        }
        let shown = String::from_utf8(shown).expect("the output is UTF-8").replace("\x1b[", "");
        assert!(
            shown.chars().all(|one| "\r\n\x08".contains(one) || is_printable(one)),
            "{shown:?}"
        );
    }
}

#[cfg(test)]
mod tests {
    /// Runs `target` on inputs made of `pieces` and stray bytes, which get further than noise.
    fn run(target: fn(&[u8]), pieces: &[&[u8]]) {
        run_times(1500, target, pieces);
    }

    fn run_times(times: usize, target: fn(&[u8]), pieces: &[&[u8]]) {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..times {
            let mut input = vec![rng.u8(..)];
            for _ in 0..rng.usize(..40) {
                match rng.u8(..12) {
                    0 => input.extend([rng.u8(..), rng.u8(..10), rng.u8(..10)]),
                    _ => input.extend(*rng.choice(pieces).unwrap()),
                }
            }
            target(&input[rng.usize(..2)..]);
        }
    }

    #[test]
    fn no_bytes_upset_the_decoder() {
        run(
            super::decoder,
            &[
                b"\0\x03\x03\x01\x01",
                b"\0\x01\x04",
                b"\0\x02\x80\0",
                b"\0\x04\x08\0\x01\xff",
                b"\0\x02\x07",
            ],
        );
    }

    #[test]
    fn no_bytes_upset_the_session() {
        run(
            super::session,
            &[
                b"\0\0\0",
                b"\0\x01\x01",
                b"\0\x02\0",
                b"\x03\x01\0",
                b"\x04\0\0",
                b"\x05\0\0",
                b"\x06\xff\0",
                b"\x07\x03\x02\x01\0",
                b"\x07\x06\x01\x01",
                b"\x07\x05\x05\0\0\0\x01\x02",
                b"\x07\x08\x05\0\x03\x1b[H",
                b"\x0c\0\0",
                b"\x07\x02\x10\x02\0\0\x03\x03\x03\0\0\0\0\0\0\0\0\0\0",
                b"\x07\x09\x13\0\x01\x01\0\0\0\x01\0\0\0\0\0\0\0\0\0\x01\x01\x01",
                b"\x07\x0a\x08\0\0\0\0\0\0\0\0",
                b"\x07\x0b\x04\0\0\0\x01",
                b"\x07\x01\x0aTTT!\x01\x02\0\0\0\0",
                b"\x07\x01\x23TTT!\x01\x02\0\0\0\0\x01\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0",
                b"\x07\x01\x0cTTT!\x01\x01\0\x02\n\x07\0\0",
            ],
        );
    }

    #[test]
    fn no_bytes_upset_the_command_parser_or_the_input_row() {
        let pieces = [
            "\n",
            "5",
            "b2",
            "say ",
            "new ",
            "4x",
            "me",
            "q\n",
            "n\n",
            "世界",
            "e\u{301}",
            "👩‍🚀",
            "🇧",
            "\u{202e}",
            "\x1b[D",
            "\x1b[C",
            "\x1b[3~",
            "\x1b",
            "\x7f",
            "\x17",
            "\x01",
            "\x05",
            "\x19",
            "\x14",
            "\x10",
            "\x0c",
            "\x1bb",
            "\x1bd",
            "\x1b[A",
            "\x1b[5~",
            "\x1b[200~",
            "\x1b[201~",
            "\x1b[<0;8;4M",
            "\x1b[M",
            "tui\n",
            "h\n",
        ];
        run_times(400, super::keyboard, &pieces.map(str::as_bytes));
    }
}
