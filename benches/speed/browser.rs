//! The page's weight, how soon a move reaches it, and how often it asks while nothing happens.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{Program, TTTC, median, report};

const GAMES: usize = 100;
const PAUSE: Duration = Duration::from_millis(10);
const IDLE_POLLS: u32 = 2;

pub fn measure() {
    page_weight();
    move_time();
    idle_requests();
}

/// Follows every quoted name of a file from the front page, and counts the headers too.
fn page_weight() {
    let (_host, port) = Program::host("--web");
    let mut names = vec![String::new()];
    let mut fetched = 0;
    let mut bytes = 0;
    while let Some(name) = names.get(fetched) {
        let response = read(request(&port, &format!("GET /{name}"), ""));
        fetched += 1;
        bytes += response.len();
        for quoted in response.split('"').map(|word| word.trim_start_matches("./")) {
            let is_file = [".js", ".css", ".svg"].iter().any(|ending| quoted.ends_with(ending));
            if is_file && !names.iter().any(|known| known == quoted) {
                names.push(quoted.into());
            }
        }
    }
    let figure = format!("{:.1} kB in {fetched} responses", bytes as f64 / 1e3);
    report("The page and all it loads (60 kB)", &figure, Some(bytes <= 60_000));
}

fn move_time() {
    let (page_host, port) = Program::host("--web");
    let page = Guest::Page(Page::join(port));
    let (terminal_host, port) = Program::host("--web");
    let terminal = Guest::Terminal(Program::start(TTTC, &port));
    let mut pairs = [(page_host, page), (terminal_host, terminal)];

    // They take turns by the move, so that a slow moment hits them alike.
    let mut samples: [Vec<f64>; 2] = Default::default();
    for _ in 0..GAMES {
        for (hosts, guests) in [("1", "4"), ("2", "5"), ("9", "6")] {
            for ((host, guest), samples) in pairs.iter_mut().zip(&mut samples) {
                host.until("Your move");
                samples.push(guest.time_move(host, hosts).as_secs_f64() * 1e6);
                guest.send(guests, &format!("play&square={guests}"));
            }
        }
        // The host has lost, and so is X again.
        for (host, guest) in &mut pairs {
            host.until("Play again?");
            guest.until("Play again?");
            guest.send("y", "yes");
            host.send("y\n");
        }
    }
    let [page, terminal] = samples.map(|samples| median(&samples));
    let figure = format!("{page:.0} us = {:.2}x a tttc's {terminal:.0} us", page / terminal);
    report("Move to the page (2x)", &figure, Some(page <= 2.0 * terminal));
}

/// A page asks again only when it is answered, so the host sets the rate.
fn idle_requests() {
    let (_host, port) = Program::host("--web");
    let mut page = Page::join(port);
    page.until("Waiting for the other");
    let start = Instant::now();
    for _ in 0..IDLE_POLLS {
        read(page.poll());
    }
    let rate = f64::from(IDLE_POLLS) * 60.0 / start.elapsed().as_secs_f64();
    report(
        "An idle page's requests (6 a minute)",
        &format!("{rate:.1} a minute"),
        Some(rate <= 6.0),
    );
}

fn request(port: &str, target: &str, form: &str) -> TcpStream {
    let mut stream = TcpStream::connect(format!("127.0.0.1:{port}")).expect("the host listens");
    let form = format!("secret={:064}&{form}", 1);
    let headers = "Host: localhost\r\nOrigin: http://localhost\r\nContent-Length";
    let request = format!("{target} HTTP/1.1\r\n{headers}: {}\r\n\r\n{form}", form.len());
    stream.write_all(request.as_bytes()).expect("the host reads");
    stream
}

fn read(mut stream: TcpStream) -> String {
    let mut response = String::with_capacity(1 << 16);
    stream.read_to_string(&mut response).expect("the host answers");
    assert!(response.starts_with("HTTP/1.1 200 "), "{response}");
    response
}

/// Makes the requests that the page's script would.
struct Page {
    port: String,
    reply: Value,
    sent: u64,
}

impl Page {
    fn join(port: String) -> Self {
        read(request(&port, "POST /join", ""));
        Self { port, reply: Value::Null, sent: 0 }
    }

    fn poll(&self) -> TcpStream {
        let tag = self.reply["tag"].as_str().unwrap_or_default();
        request(&self.port, "POST /state", &format!("after={tag}"))
    }

    fn take(&mut self, response: &str) {
        let body = response.lines().last().unwrap_or_default();
        self.reply = serde_json::from_str(body).expect("a state is JSON");
    }

    fn says(&self, phrase: &str) -> bool {
        self.reply["state"]["match"]["status"].as_str().is_some_and(|text| text.contains(phrase))
    }

    fn until(&mut self, phrase: &str) {
        while !self.says(phrase) {
            self.take(&read(self.poll()));
        }
    }

    fn act(&mut self, intent: &str) {
        self.sent += 1;
        let stamp = &self.reply["state"]["match"]["stamp"];
        let (seat, revision) = (&stamp["seat"], &stamp["revision"]);
        let form = format!("id={}&seat={seat}&revision={revision}&intent={intent}", self.sent);
        read(request(&self.port, "POST /act", &form));
    }
}

enum Guest {
    Terminal(Program),
    Page(Page),
}

impl Guest {
    /// Times the host's move, from its Enter until the guest has been sent its prompt.
    fn time_move(&mut self, host: &mut Program, square: &str) -> Duration {
        self.until("Waiting for the other");
        let line = format!("{square}\n");
        match self {
            Self::Terminal(program) => {
                thread::sleep(PAUSE);
                let start = Instant::now();
                host.send(&line);
                program.until("Your move");
                start.elapsed()
            }
            Self::Page(page) => {
                let poll = page.poll();
                thread::sleep(PAUSE);
                let start = Instant::now();
                host.send(&line);
                let response = read(poll);
                let taken = start.elapsed();
                page.take(&response);
                assert!(page.says("Your move"), "{response}");
                taken
            }
        }
    }

    fn until(&mut self, phrase: &str) {
        match self {
            Self::Terminal(program) => drop(program.until(phrase)),
            Self::Page(page) => page.until(phrase),
        }
    }

    fn send(&mut self, line: &str, intent: &str) {
        match self {
            Self::Terminal(program) => program.send(&format!("{line}\n")),
            Self::Page(page) => page.act(intent),
        }
    }
}
