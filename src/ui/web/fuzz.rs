//! Drives the site with untrusted bytes, and asserts what must hold whatever those are.

use std::net::{IpAddr, Ipv4Addr};
use std::time::Instant;

use mio::Poll;

use super::seat::Turn;
use super::site::{Answer, Site};
use super::view::{self, Lobby};
use crate::board::{Board, Shape};
use crate::game::{Game, History, Opponent, Seat};
use crate::net::http::{Request, Status};
use crate::proto::Password;
use crate::session::{Output, Session, is_printable};
use crate::ui::controller::IdleCoach;

const FROM: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

fn lobby() -> Lobby {
    Lobby { host_name: "host".into(), needs_password: false }
}

pub(super) fn site() -> Site {
    Site::new("attic", lobby(), Box::new(|| Box::new(IdleCoach)))
}

/// A classic game in which the guest is X.
pub(super) fn game() -> Game {
    let history = History::new(Seat::Guest, Board::new(Shape::CLASSIC));
    Game::restore(Opponent::Remote, Seat::Host, history).expect("an empty board is a game")
}

pub(super) fn request(target: &str, form: &[u8]) -> Vec<u8> {
    let headers = format!("Host: attic\r\nOrigin: http://attic\r\nContent-Length: {}", form.len());
    [format!("{target} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes(), form].concat()
}

/// Cuts `bytes` up at each zero. The first piece is a form that joins. Each later one is sent twice:
/// as a stranger's whole request, and as the form of an intent from the page that has the key.
pub fn web(bytes: &[u8]) {
    let (poll, mut site) = (Poll::new().expect("a descriptor is free"), site());
    let mut host = Session::host("host".into(), Password::default(), game(), None);
    let mut turn =
        Turn { host: &mut host, registry: poll.registry(), now: Instant::now(), link: None };
    let mut pieces = bytes.split(|&byte| byte == 0);
    let joining = request("POST /join", pieces.next().unwrap_or_default());
    let Some((Status::Ok, key)) = respond(&mut site, &joining, &mut turn) else { return };

    let mut link = turn.link.take().expect("a seat comes with a link");
    while let Some(output) = turn.host.poll_output() {
        if let Output::Send(message) = output {
            link.send(&message);
        }
    }
    link.flush();
    for piece in pieces {
        site.serve(&mut turn);
        let Some(before) = state(&site) else { return };
        respond(&mut site, piece, &mut turn);
        assert_eq!(state(&site), Some(before), "a request without the key had an effect");
        let form = [format!("key={key}&").as_bytes(), piece].concat();
        respond(&mut site, &request("POST /act", &form), &mut turn);
    }
}

/// The event for the page, which no name or chat may break out of.
fn state(site: &Site) -> Option<String> {
    let event = view::state(site.seat.as_ref()?.guest.player.snapshot(), 0, &lobby());
    assert_eq!(event.chars().filter(|&one| !is_printable(one)).collect::<String>(), "\n\n\n");
    Some(event)
}

fn respond(site: &mut Site, bytes: &[u8], turn: &mut Turn) -> Option<(Status, String)> {
    let whole = Request::parse(bytes);
    if let Ok(Some(early)) = Request::parse(&bytes[..bytes.len() / 2]) {
        assert_eq!(whole, Ok(Some(early)), "a request depends on what follows it");
    }
    match site.answer(&whole.ok()??, FROM, turn) {
        Answer::Respond(response) => Some((response.status, response.body)),
        Answer::Stream(_) => panic!("a stream was opened without the key"),
    }
}

#[test]
fn no_bytes_upset_the_site() {
    let pieces = [
        "\0",
        "\0id=1&revision=2&intent=play&square=5",
        "\0id=2&revision=2&intent=say&text=",
        "\0id=3&revision=2&intent=new&board=",
        "\0id=4&revision=2&intent=quit",
        "\0id=5&revision=2&intent=concede",
        "\0id=6&revision=2&intent=yes",
        "\0id=7&revision=3&intent=review",
        "\0GET /events?key= HTTP/1.1\r\nHost: attic\r\n\r\n",
        "\0POST /join HTTP/1.1\r\nHost: attic\r\nOrigin: http://attic\r\n",
        "Content-Length: 4\r\n",
        "\r\n",
        "name=",
        "%0a",
        "%E2%80%A8",
        "\"\\",
        "4x",
    ];
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..1000 {
        let mut input = Vec::new();
        for _ in 0..rng.usize(..24) {
            match rng.u8(..10) {
                0 => input.push(rng.u8(..)),
                _ => input.extend(rng.choice(pieces).unwrap().as_bytes()),
            }
        }
        web(&input);
    }
}
