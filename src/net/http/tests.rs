//! The server and the streams on real loopback sockets, with a simulated clock.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use mio::{Events, Interest, Poll};

use super::events::MAX_STREAMS;
use super::server::{MAX_CONNECTIONS, TIME_LIMIT};
use super::*;
use crate::sys;

const PATIENCE: Duration = Duration::from_secs(20);

struct Rig {
    poll: Poll,
    listener: TcpListener,
    server: Server,
    streams: EventStreams,
    now: Instant,
}

impl Rig {
    fn new() -> Self {
        Self {
            poll: Poll::new().unwrap(),
            listener: TcpListener::bind("127.0.0.1:0").unwrap(),
            server: Server::default(),
            streams: EventStreams::default(),
            now: Instant::now(),
        }
    }

    fn call(&mut self, request: &str) -> TcpStream {
        let mut client = TcpStream::connect(self.listener.local_addr().unwrap()).unwrap();
        client.set_read_timeout(Some(PATIENCE)).unwrap();
        client.write_all(request.as_bytes()).unwrap();
        let (stream, from) = self.listener.accept().unwrap();
        stream.set_nonblocking(true).unwrap();
        let mut stream = mio::net::TcpStream::from_std(stream);
        let (token, both) = (sys::token_of(&stream), Interest::READABLE | Interest::WRITABLE);
        self.poll.registry().register(&mut stream, token, both).unwrap();
        self.server.adopt(TcpStream::from(stream).into(), from.ip(), self.now);
        client
    }

    fn turn(&mut self) -> Vec<Exchange> {
        let mut events = Events::with_capacity(128);
        self.poll.poll(&mut events, Some(Duration::from_millis(1))).unwrap();
        for event in &events {
            self.server.mark(event);
            self.streams.mark(event);
        }
        self.streams.flush();
        self.server.serve(self.now)
    }

    fn exchange(&mut self) -> Exchange {
        (0..PATIENCE.as_millis()).find_map(|_| self.turn().pop()).expect("a request arrives")
    }

    fn subscribe(&mut self) -> TcpStream {
        let client = self.call("GET /events HTTP/1.1\r\n\r\n");
        let exchange = self.exchange();
        self.streams.subscribe(exchange);
        client
    }

    /// Turns the loop while `client` reads on another thread.
    fn read<T: Send>(&mut self, client: impl FnOnce() -> T + Send) -> T {
        thread::scope(|scope| {
            let reader = scope.spawn(client);
            while !reader.is_finished() {
                self.turn();
            }
            reader.join().unwrap()
        })
    }

    fn read_to_end(&mut self, mut client: TcpStream) -> String {
        let mut text = String::new();
        self.read(|| client.read_to_string(&mut text)).unwrap();
        text
    }
}

#[test]
fn a_response_larger_than_the_kernels_buffers_arrives_whole() {
    let (mut rig, body) = (Rig::new(), "x".repeat(8 << 20));
    let client = rig.call("GET / HTTP/1.1\r\n\r\n");
    let exchange = rig.exchange();
    rig.server.respond(exchange, &Response::new("text/html", &body), rig.now);
    let response = rig.read_to_end(client);
    assert!(response.starts_with("HTTP/1.1 200 OK\r\n"));
    assert!(response.split_once("\r\n\r\n").unwrap().1 == body);
}

#[test]
fn head_gets_the_length_without_the_body() {
    let mut rig = Rig::new();
    let client = rig.call("HEAD / HTTP/1.1\r\n\r\n");
    let exchange = rig.exchange();
    rig.server.respond(exchange, &Response::new("text/html", "page"), rig.now);
    let response = rig.read_to_end(client);
    assert!(response.contains("Content-Length: 4\r\n") && response.ends_with("\r\n\r\n"));
}

#[test]
fn a_refusal_arrives_though_the_request_was_never_read_to_its_end() {
    let mut rig = Rig::new();
    let client = rig.call(&format!("GET /{}", "x".repeat(40_000)));
    assert!(rig.read_to_end(client).starts_with("HTTP/1.1 431 "));
}

#[test]
fn a_slow_request_is_refused_at_its_deadline() {
    let mut rig = Rig::new();
    let client = rig.call("GET / HTTP/1.1\r\n");
    while rig.server.deadline(rig.now) == Some(rig.now) {
        rig.turn();
    }
    assert_eq!(rig.server.deadline(rig.now), Some(rig.now + TIME_LIMIT));
    rig.now += TIME_LIMIT;
    assert!(rig.read_to_end(client).starts_with("HTTP/1.1 408 "));
    assert_eq!(rig.server.deadline(rig.now), None);
}

#[test]
fn slow_requests_cannot_shut_out_a_prompt_one() {
    let mut rig = Rig::new();
    let mut slow: Vec<TcpStream> = (0..MAX_CONNECTIONS).map(|_| rig.call("G")).collect();
    rig.turn();
    let _prompt = rig.call("GET /prompt HTTP/1.1\r\n\r\n");
    assert_eq!(rig.exchange().request.path, "/prompt");
    assert!(rig.read_to_end(slow.remove(0)).starts_with("HTTP/1.1 503 "));
}

#[test]
fn a_stalled_reader_skips_to_the_newest_state() {
    let (mut rig, padding) = (Rig::new(), "x".repeat(1 << 20));
    let client = rig.subscribe();
    for version in 0..=100 {
        rig.streams.publish(event("state", &format!("{version} {padding}")));
        rig.turn();
    }
    let lines = BufReader::new(client).lines().map(Result::unwrap);
    let states = lines.filter(|line| line.starts_with("data: "));
    let older = rig.read(|| states.take_while(|line| !line.starts_with("data: 100 ")).count());
    assert!(older < 50, "{older} old versions were kept");
}

#[test]
fn one_stream_too_many_displaces_the_oldest_and_closed_ones_are_dropped() {
    let mut rig = Rig::new();
    let mut clients: Vec<TcpStream> = (0..=MAX_STREAMS).map(|_| rig.subscribe()).collect();
    assert!(rig.read_to_end(clients.remove(0)).ends_with(&event("displaced", "")));
    drop(clients);
    let emptied =
        (0..PATIENCE.as_millis()).any(|_| rig.turn().is_empty() && rig.streams.is_empty());
    assert!(emptied);
}
