//! A session, under any mix of messages, commands, broken connections and passing time.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::terminal::text_player;
use crate::board::{Board, Shape, Square};
use crate::game::{Game, Offer, Opponent, Score, Seat};
use crate::player::{Frontend, Player};
use crate::proto::{Identity, Message, PublicKey, Received, Welcome, decode, encode};
use crate::record::{MatchId, Record};
use crate::session::{
    Command, Ending, Event, Failure, HostSetup, LinkError, Outage, Output, Profile, Session,
    is_printable,
};
use crate::ui::terminal::{Keyboard, Palette};

const ID: MatchId = MatchId([0; 5]);
static KEYS: LazyLock<[PublicKey; 2]> =
    LazyLock::new(|| [1, 2].map(|byte| Identity::from_secret([byte; 32]).key()));

fn profile(is_bot: bool) -> Profile {
    Profile { name: "Ada".into(), is_bot }
}

fn host(stays: bool, is_bot: bool) -> Session {
    let board = Board::new(Shape::CLASSIC);
    let game = Game::new(Opponent::Remote, Seat::Host, Seat::Host, board, Score::default());
    let coin = fastrand::Rng::with_seed(0);
    let setup = HostSetup { id: ID, game, held_for: None, stays, next_x: None, coin };
    Session::host(profile(is_bot), setup)
}

fn connect(guest: &mut Session, key: PublicKey, now: Instant) {
    guest.handle_connect(now);
    guest.handle_received(Received::Secured(key), now);
}

fn greeting_guest(now: Instant) -> Session {
    let mut guest = Session::guest(profile(false), Opponent::Remote, now);
    connect(&mut guest, KEYS[0], now);
    guest
}

/// A guest whose move it is.
pub fn seated_guest(stays: bool, now: Instant) -> Session {
    let record = Record::new(Seat::Guest, Board::new(Shape::CLASSIC));
    let welcome = Welcome { profile: profile(false), stays, returning: false, id: ID, record };
    let mut guest = greeting_guest(now);
    guest.handle_received(Received::Message(Message::Welcome(welcome)), now);
    guest
}

/// The first byte chooses the session, and each three after it an input. Nothing follows the end,
/// a message against the rules leaves the board alone, and nothing shown is a control character.
pub fn session(mut bytes: &[u8]) {
    let mut now = Instant::now();
    let mut session = match bytes.split_off_first().map_or(0, |first| first % 6) {
        0 => host(false, false),
        1 => host(true, false),
        2 => host(true, true),
        3 => greeting_guest(now),
        4 => seated_guest(false, now),
        _ => seated_guest(true, now),
    };
    let mut narrator = text_player(Keyboard::Absent, Palette::Plain);
    let mut has_ended = false;
    while let Some(&[kind, a, b]) = bytes.split_off(..3) {
        let before = session.view().map(|view| view.game.board().clone());
        let key = KEYS[usize::from(a % 2)];
        match kind % 12 {
            kind @ 0..=6 => session.handle_command(command(kind, a, b), now),
            7 => {
                now += Duration::from_millis(u64::from(a).pow(2) * 4);
                session.handle_timeout(now);
            }
            8 if a % 2 == 0 => session.handle_disconnect(LinkError::Closed, now),
            8 => session.handle_disconnect(LinkError::Lost(Outage::Silence), now),
            9 if session.wants_connection() => connect(&mut session, key, now),
            9 => {}
            _ => {
                let fields = bytes.split_off(..bytes.len().min(b.into())).unwrap_or_default();
                match decode(&[&[a], fields].concat()) {
                    Ok(Message::Hello(hello)) => {
                        _ = session.admit(&hello, KEYS[usize::from(kind % 2)], now);
                    }
                    Ok(message) => session.handle_received(Received::Message(message), now),
                    Err(error) => session.handle_disconnect(LinkError::Protocol(error.into()), now),
                }
            }
        }

        while let Some(output) = session.poll_output() {
            assert!(!has_ended, "{output:?} came after the end");
            match output {
                Output::Send(message) => assert_eq!(decode(&encode(&message)), Ok(message)),
                Output::Event(event) => {
                    has_ended = matches!(event, Event::Ended(_));
                    narrator.handle_event(&event, session.view(), now);
                }
                Output::Close => {}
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

fn command(kind: u8, a: u8, b: u8) -> Command {
    match (kind, a.is_multiple_of(2)) {
        (0, _) => Command::Play(Square { column: a % 4, row: b % 4 }),
        (1, true) => Command::OpenSeat,
        (1, false) => Command::NewMatch,
        (2, is_even) => Command::Answer(!is_even),
        (3, _) => Command::Concede,
        (4, _) => Command::Offer(Offer::Takeback),
        (5, is_even) => {
            let x = if is_even { Seat::Host } else { Seat::Guest };
            Command::Offer(Offer::NewGame { shape: Shape::CLASSIC, x })
        }
        _ => Command::Say("hi".into()),
    }
}
