//! A host's session and its web endpoint within this process, on a clock that the test sets.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use mio::{Events, Poll};

use super::fuzz::{game, request, site};
use super::seat::{BEAT, BEATS_MISSED};
use super::*;
use crate::net::tests::listen;
use crate::proto::{Password, SeatToken};
use crate::session::{Output, Stay};
use crate::sys;

struct Rig {
    poll: Poll,
    port: u16,
    web: Web,
    host: Session,
    peer: Option<Link>,
    now: Instant,
}

impl Rig {
    /// The guest is X.
    fn new(password: &str) -> Self {
        let poll = Poll::new().unwrap();
        let (listener, port) = listen(poll.registry());
        let new_token = || sys::random().ok().map(SeatToken);
        let stay = Stay { x: None, coin: fastrand::Rng::with_seed(0), new_token };
        let host = Session::host("Ada".into(), Password::new(password), game(), Some(stay));
        let web = Web { listener, site: site() };
        Self { poll, port, web, host, peer: None, now: Instant::now() }
    }

    /// The reactor's turn, without a player.
    fn turn(&mut self) {
        let mut events = Events::with_capacity(64);
        self.poll.poll(&mut events, Some(Duration::from_millis(1))).unwrap();
        for event in &events {
            match &mut self.peer {
                Some(peer) if peer.token() == event.token() => peer.mark(event),
                _ => self.web.mark(event),
            }
        }
        if let Some(peer) = &mut self.peer {
            peer.receive();
            while let Some(Ok(message)) = peer.poll_message() {
                self.host.handle_message(message, self.now);
            }
        }
        self.dispatch();
        if let Some(link) = self.web.serve(&mut self.host, self.poll.registry(), self.now) {
            self.peer = Some(link);
        }
        self.dispatch();
    }

    fn dispatch(&mut self) {
        while let Some(output) = self.host.poll_output() {
            match (output, &mut self.peer) {
                (Output::Send(message), Some(peer)) => {
                    peer.send(&message);
                    peer.flush();
                }
                (Output::Close, _) => self.peer = None,
                _ => {}
            }
        }
    }

    fn pass_beats(&mut self, count: u32) {
        for _ in 0..count {
            self.now += BEAT;
            self.turn();
        }
    }

    /// Gives the response, as far as its end or the end of its first event.
    fn request(&mut self, target: &str, form: &str) -> String {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.write_all(&request(target, form.as_bytes())).unwrap();
        stream.set_nonblocking(true).unwrap();
        let mut response = Vec::new();
        for _ in 0..20_000 {
            self.turn();
            let open = stream
                .read_to_end(&mut response)
                .is_err_and(|why| why.kind() == ErrorKind::WouldBlock);
            if !open || response.ends_with(b"\n\n") {
                return String::from_utf8(response).unwrap();
            }
        }
        panic!("no answer to {target}");
    }

    fn post(&mut self, path: &str, form: &str) -> String {
        let response = self.request(&format!("POST {path}"), form);
        response.split_once("\r\n\r\n").unwrap().1.into()
    }

    fn event(&mut self, key: &str) -> String {
        self.request(&format!("GET /events?key={key}"), "")
    }

    /// The form for an intent that is aimed at the state of this moment.
    fn aim(&mut self, key: &str, id: u8, intent: &str) -> String {
        let snapshot = self.event(key);
        let revision = snapshot.split_once("\"revision\":").unwrap().1.split(',').next().unwrap();
        format!("key={key}&id={id}&revision={revision}&intent={intent}")
    }

    fn act(&mut self, key: &str, id: u8, intent: &str) -> String {
        let form = self.aim(key, id, intent);
        self.post("/act", &form)
    }

    fn go_away(&mut self) {
        self.pass_beats(BEATS_MISSED + 1);
        assert!(!self.host.is_connected());
    }
}

#[test]
fn a_page_is_gone_after_thirty_silent_seconds_and_can_come_back_a_day_later() {
    let mut rig = Rig::new("");
    let key = rig.post("/join", "name=Bo");
    assert_eq!(rig.act(&key, 1, "play&square=5"), "");
    for _ in 0..3 {
        rig.post("/here", &format!("key={key}"));
        rig.pass_beats(BEATS_MISSED);
        assert!(rig.host.is_connected());
    }
    assert_eq!(BEAT * BEATS_MISSED, Duration::from_secs(30));
    rig.pass_beats(1);
    assert!(!rig.host.is_connected());
    assert!(rig.post("/join", "name=Cy").contains("the seat is held"));

    rig.now += Duration::from_secs(24 * 3600);
    rig.turn();
    assert_eq!(rig.web.deadline(rig.now), None);
    assert!(rig.event(&key).contains(r#""marks":"....X....""#));
    assert!(rig.host.is_connected());
}

#[test]
fn a_move_in_flight_outlasts_any_number_of_outages() {
    let mut rig = Rig::new("");
    let key = rig.post("/join", "name=Bo");
    let in_flight = rig.aim(&key, 1, "play&square=5");
    for _ in 0..2 {
        rig.go_away();
        assert!(rig.request("POST /act", &in_flight).starts_with("HTTP/1.1 503 "));
        rig.event(&key);
    }
    assert_eq!(rig.post("/act", &in_flight), "");
    assert!(rig.event(&key).contains(r#""marks":"....X....""#));
}

#[test]
fn a_yes_in_flight_cannot_answer_another_question_after_an_outage() {
    let mut rig = Rig::new("");
    let key = rig.post("/join", "name=Bo");
    rig.act(&key, 1, "concede");
    let in_flight = rig.aim(&key, 2, "yes");
    rig.go_away();
    assert!(!rig.event(&key).contains("Really concede?"));
    assert!(rig.post("/act", &in_flight).contains("nothing was done"));
}

#[test]
fn the_time_that_the_host_was_stopped_is_not_held_against_the_page() {
    let mut rig = Rig::new("");
    rig.post("/join", "name=Bo");
    rig.now += Duration::from_secs(3600);
    rig.pass_beats(1);
    assert!(rig.host.is_connected());
}

#[test]
fn seating_someone_else_voids_the_key() {
    for from_a_page in [true, false] {
        let mut rig = Rig::new("");
        let key = rig.post("/join", "name=Bo");
        rig.pass_beats(BEATS_MISSED + 1 + 40);
        let _terminal = (!from_a_page).then(|| crate::net::tests::hello(rig.port));
        if from_a_page {
            rig.post("/join", "name=Cy");
        }
        assert!(rig.event("").contains("event: lobby") && rig.host.is_connected());
        assert!(rig.event(&key).contains("event: lobby"));
        assert!(rig.post("/act", &format!("key={key}")).contains("no longer has the seat"));
    }
}

#[test]
fn only_the_key_reads_or_acts_and_only_on_the_board_that_was_seen() {
    let mut rig = Rig::new("");
    let key = rig.post("/join", "name=Bo");
    for wrong in ["", &key[1..], &"0".repeat(32)] {
        assert!(!rig.event(wrong).contains("Bo"));
        let form = format!("key={wrong}&id=1&revision=0&intent=quit");
        assert!(rig.request("POST /act", &form).starts_with("HTTP/1.1 403 "));
    }
    let stale = format!("key={key}&id=1&revision=0&intent=play&square=1");
    assert!(rig.post("/act", &stale).contains("nothing was done"));
    assert!(rig.request("POST /act", &format!("key={key}&intent=x")).starts_with("HTTP/1.1 400 "));
    assert!(rig.event(&key).contains(r#""marks":".........""#));
}

#[test]
fn the_limits_on_guesses_and_on_names_apply() {
    let mut rig = Rig::new("word");
    assert!(rig.post("/join", &format!("name={}", "x".repeat(33))).contains("limited to 32"));
    assert!(rig.post("/join", "").ends_with("needs one. Ask the host for it."));
    for _ in 1..10 {
        assert!(rig.post("/join", "password=guess").contains("wrong password"));
    }
    assert!(rig.post("/join", "password=word").contains("Too many wrong passwords"));
    rig.now += Duration::from_secs(60);
    assert_eq!(rig.post("/join", "password=word").len(), 32);
}
