//! Drives the site with untrusted bytes, and asserts what must hold whatever those are.

use std::net::{IpAddr, Ipv4Addr};
use std::time::Instant;

use mio::Poll;
use serde_json::Value;

use super::http::Request;
use super::seat::Turn;
use super::{Lobby, OwnNames, Site};
use crate::board::{Board, Shape};
use crate::game::{Game, Opponent, Score, Seat};
use crate::proto::PublicKey;
use crate::record::MatchId;
use crate::session::{Guesses, HostSetup, Output, Profile, Session};
use crate::ui::controller::IdleCoach;

const FROM: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

pub(super) fn site(lobby: Lobby) -> Site {
    Site::new(OwnNames::new("attic", None), lobby, Box::new(|| Box::new(IdleCoach)))
}

/// A staying host on the classic board, whose guest is X.
pub(super) fn host(is_bot: bool, held_for: Option<(String, PublicKey)>) -> Session {
    let board = Board::new(Shape::CLASSIC);
    let setup = HostSetup {
        id: MatchId([0; 5]),
        game: Game::new(Opponent::Remote, Seat::Host, Seat::Guest, board, Score::default()),
        held_for,
        stays: true,
        next_x: Some(Seat::Guest),
        coin: fastrand::Rng::with_seed(0),
    };
    Session::host(Profile { name: "login".into(), is_bot }, setup)
}

/// A POST as the page makes it.
pub(super) fn post(name: &str, form: &[u8]) -> Vec<u8> {
    let headers = format!("Host: attic\r\nOrigin: http://attic\r\nContent-Length: {}", form.len());
    [format!("POST /{name} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes(), form].concat()
}

/// Cuts `bytes` up at each zero. The first piece is a form that joins. Each later one is sent twice:
/// as a stranger's whole request, and as the form of an intent from the page that has the seat.
pub fn web(bytes: &[u8]) {
    let poll = Poll::new().expect("a descriptor is free");
    let mut site = site(Lobby::default());
    let mut turn = Turn {
        host: &mut host(false, None),
        registry: poll.registry(),
        now: Instant::now(),
        guesses: &mut Guesses::default(),
        peer: None,
    };
    // A fuzzer cannot learn a secret that changes with each run.
    let secret = format!("secret={}&", hex::encode(crate::proto::random::<32>()));
    let mut pieces = bytes.split(|&byte| byte == 0);
    let form = [secret.as_bytes(), pieces.next().unwrap_or_default()].concat();
    request(&mut site, &post("join", &form), &mut turn);

    let Some(mut peer) = turn.peer.take() else { return };
    while let Some(output) = turn.host.poll_output() {
        if let Output::Send(message) = output {
            peer.send(&message);
        }
    }
    for piece in pieces {
        let before = state(&mut site, &mut turn);
        request(&mut site, piece, &mut turn);
        assert_eq!(state(&mut site, &mut turn), before, "a stranger's request had an effect");
        let seat = format!("seat={}&", before["state"]["match"]["stamp"]["seat"]);
        let form = [secret.as_bytes(), seat.as_bytes(), piece].concat();
        request(&mut site, &post("act", &form), &mut turn);
    }
}

/// The page's state, which no name or chat may break out of.
fn state(site: &mut Site, turn: &mut Turn) -> Value {
    site.serve(turn);
    let state = site.seat.as_ref().and_then(|seat| seat.state()).expect("the page is seated");
    serde_json::from_str(&state.response().body).expect("a state is JSON")
}

fn request(site: &mut Site, bytes: &[u8], turn: &mut Turn) {
    let whole = Request::parse(bytes);
    if let Ok(Some(early)) = Request::parse(&bytes[..bytes.len() / 2]) {
        assert_eq!(whole, Ok(Some(early)), "a request depends on what follows it");
    }
    if let Ok(Some(request)) = whole {
        site.answer(&request, FROM, turn);
    }
}
