//! A host's session and its web endpoint within this process, on a clock that the test sets.

mod names;
mod seating;

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use mio::{Events, Poll};
use serde_json::Value;

use super::fuzz::{self, host, post, site};
use super::{Lobby, Web};
use crate::net::tests::listen;
use crate::net::{Endpoint, Peer};
use crate::session::{Command, Event, Output, Session};

struct Rig {
    poll: Poll,
    port: u16,
    web: Web,
    host: Session,
    peer: Option<Box<dyn Peer>>,
    /// What the host's player has been told.
    events: Vec<Event>,
    now: Instant,
}

/// A page, known by the digit that its secret repeats.
#[derive(Clone, Copy)]
struct Page(u8);

impl Page {
    fn secret(self) -> String {
        self.0.to_string().repeat(64)
    }
}

impl Rig {
    fn new() -> Self {
        Self::with(host(false, None), Lobby::default())
    }

    fn with(host: Session, lobby: Lobby) -> Self {
        let poll = Poll::new().unwrap();
        let (listener, port) = listen(poll.registry());
        let web = Web::new(listener, site(lobby));
        Self { poll, port, web, host, peer: None, events: Vec::new(), now: Instant::now() }
    }

    /// The reactor's turn, without a player.
    fn turn(&mut self) {
        let mut events = Events::with_capacity(128);
        self.poll.poll(&mut events, Some(Duration::from_millis(1))).unwrap();
        for event in &events {
            self.web.mark(event);
        }
        while let Some(received) = self.peer.as_mut().and_then(|peer| peer.poll_received()) {
            match received {
                Ok(received) => self.host.handle_received(received, self.now),
                Err(error) => self.host.handle_disconnect(error, self.now),
            }
            self.dispatch();
        }
        self.host.handle_timeout(self.now);
        self.dispatch();
        if let Some(peer) = self.web.serve(&mut self.host, self.poll.registry(), self.now) {
            self.peer = Some(peer);
        }
        self.dispatch();
    }

    fn dispatch(&mut self) {
        while let Some(output) = self.host.poll_output() {
            match (output, &mut self.peer) {
                (Output::Event(event), _) => self.events.push(event),
                (Output::Send(message), Some(peer)) => peer.send(&message),
                (Output::Close, _) | (_, None) => self.peer = None,
            }
        }
    }

    /// Runs until nothing is due.
    fn settle(&mut self) {
        self.turn();
        while self.web.deadline(self.now).is_some_and(|due| due <= self.now)
            || self.peer.as_ref().is_some_and(|peer| peer.is_readable())
        {
            self.turn();
        }
    }

    fn pass(&mut self, time: Duration) {
        self.now += time;
        self.settle();
    }

    fn command(&mut self, command: Command) {
        self.host.handle_command(command, self.now);
        self.settle();
    }

    fn call(&mut self, page: Page, name: &str, form: &str) -> TcpStream {
        self.send(name, &format!("secret={}&{form}", page.secret()))
    }

    fn send(&mut self, name: &str, form: &str) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.write_all(&post(name, form.as_bytes())).unwrap();
        stream.set_nonblocking(true).unwrap();
        self.settle();
        stream
    }

    /// The body of the response.
    fn read(&mut self, mut stream: TcpStream) -> String {
        let mut response = Vec::new();
        let is_whole = (0..20_000).any(|_| {
            self.settle();
            stream.read_to_end(&mut response).is_ok()
        });
        assert!(is_whole, "no response came");
        String::from_utf8(response).unwrap().split_once("\r\n\r\n").unwrap().1.into()
    }

    fn post(&mut self, page: Page, name: &str, form: &str) -> String {
        let stream = self.call(page, name, form);
        self.read(stream)
    }

    fn join(&mut self, page: Page) -> String {
        self.post(page, "join", "name=Bo")
    }

    fn state(&mut self, page: Page) -> Value {
        serde_json::from_str::<Value>(&self.post(page, "state", "")).unwrap()["state"].take()
    }

    /// A poll from a page that has drawn the present state.
    fn wait(&mut self, page: Page) -> TcpStream {
        let reply: Value = serde_json::from_str(&self.post(page, "state", "")).unwrap();
        self.call(page, "state", &format!("after={}", reply["tag"].as_str().unwrap()))
    }

    /// The form for an intent that is aimed at the state of this moment.
    fn aim(&mut self, page: Page, id: u8, intent: &str) -> String {
        let stamp = &self.state(page)["match"]["stamp"];
        format!("id={id}&seat={}&revision={}&intent={intent}", stamp["seat"], stamp["revision"])
    }

    fn act(&mut self, page: Page, id: u8, intent: &str) -> String {
        let form = self.aim(page, id, intent);
        self.post(page, "act", &form)
    }
}

#[test]
fn no_bytes_upset_the_site() {
    let pieces = [
        "\0",
        "\0id=1&revision=999&intent=play&square=5",
        "\0id=2&revision=999&intent=say&text=",
        "\0id=3&revision=999&intent=new&board=",
        "\0id=4&revision=999&intent=quit",
        "\0id=5&revision=999&intent=concede",
        "\0id=6&revision=999&intent=yes",
        "\0id=7&revision=3&intent=no",
        "\0GET /app.js HTTP/1.1\r\nHost: attic\r\n\r\n",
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
        fuzz::web(&input);
    }
}
