//! Parsing, and the server on real loopback sockets, with a simulated clock.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use mio::{Events, Poll};

use super::request::RequestError;
use super::server::{MAX_CONNECTIONS, TIME_LIMIT};
use super::*;
use crate::net::Stream;

const PATIENCE: Duration = Duration::from_secs(20);

struct Rig {
    poll: Poll,
    listener: TcpListener,
    server: Server,
    now: Instant,
}

impl Rig {
    fn new() -> Self {
        Self {
            poll: Poll::new().unwrap(),
            listener: TcpListener::bind("127.0.0.1:0").unwrap(),
            server: Server::default(),
            now: Instant::now(),
        }
    }

    fn call(&mut self, request: &str) -> TcpStream {
        let mut client = TcpStream::connect(self.listener.local_addr().unwrap()).unwrap();
        client.set_read_timeout(Some(PATIENCE)).unwrap();
        client.write_all(request.as_bytes()).unwrap();
        let (stream, from) = self.listener.accept().unwrap();
        stream.set_nonblocking(true).unwrap();
        let stream = Stream::new(stream, self.poll.registry()).unwrap();
        self.server.adopt(stream, from.ip(), self.now);
        client
    }

    fn turn(&mut self) -> Vec<Exchange> {
        let mut events = Events::with_capacity(128);
        self.poll.poll(&mut events, Some(Duration::from_millis(1))).unwrap();
        for event in &events {
            self.server.mark(event);
        }
        self.server.serve(self.now)
    }

    fn exchange(&mut self) -> Exchange {
        (0..PATIENCE.as_millis()).find_map(|_| self.turn().pop()).expect("a request arrives")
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
    let mut rig = Rig::new();
    let body = "x".repeat(8 << 20);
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
fn a_request_is_whole_only_with_its_last_byte() {
    let bytes = b"POST /act?a=1 HTTP/1.1\r\nhost: attic\r\nContent-Length: 12\r\n\r\na=caf%C3%a9+";
    for length in 0..bytes.len() {
        assert_eq!(Request::parse(&bytes[..length]), Ok(None));
    }
    let request = Request::parse(bytes).unwrap().unwrap();
    assert_eq!(request.path, "/act");
    assert_eq!(request.host.as_deref(), Some("attic"));
    assert_eq!(request.form.get("a"), "café ");
    assert!(!format!("{request:?}").contains("caf"), "a form must never be logged");
}

#[test]
fn each_fault_has_its_refusal() {
    for (headers, error) in [
        ("Content-Length: 4097\r\n", RequestError::BodyTooLarge),
        ("Content-Length: 99999999999999999999999\r\n", RequestError::BodyTooLarge),
        ("Content-Length: +1\r\n", RequestError::Malformed),
        ("Content-Length: 1\r\nContent-Length: 2\r\n", RequestError::Malformed),
        ("Host: a\r\nHost: b\r\n", RequestError::Malformed),
        ("no colon\r\n", RequestError::Malformed),
        ("Transfer-Encoding: chunked\r\n", RequestError::NoLength),
        (&"A: b\r\n".repeat(65), RequestError::HeadTooLarge),
        (&format!("A: {}\r\n", "b".repeat(16 * 1024)), RequestError::HeadTooLarge),
    ] {
        let request = format!("POST / HTTP/1.1\r\n{headers}\r\n");
        assert_eq!(Request::parse(request.as_bytes()), Err(error), "{headers}");
    }
    assert_eq!(Request::parse(b"PUT / HTTP/1.1\r\n\r\n"), Err(RequestError::Method));
}
