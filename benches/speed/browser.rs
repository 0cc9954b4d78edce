//! The page's weight, how soon a move reaches its event stream, and what it costs other hosts.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use crate::support::{Program, TTTC, TTTS, first_release, median, report};

const GAMES: usize = 100;
const PAUSE: Duration = Duration::from_millis(10);

pub fn measure() {
    page_weight();

    let old = first_release();
    let [old_host, old_guest] = ["ttts", "tttc"].map(|name| old.join(name).display().to_string());
    let mut pairs = [
        Pair::new(TTTS, "--web", None),
        Pair::new(TTTS, "--web", Some(TTTC)),
        Pair::new(TTTS, "", Some(&old_guest)),
        Pair::new(&old_host, "", Some(&old_guest)),
    ];
    // They take turns by the move, so that a slow moment hits them alike.
    let mut samples: [Vec<f64>; 4] = Default::default();
    for _ in 0..GAMES {
        for (hosts, guests) in [("1", "4"), ("2", "5"), ("9", "6")] {
            for (pair, samples) in pairs.iter_mut().zip(&mut samples) {
                samples.push(pair.trade(hosts, guests).as_secs_f64() * 1e6);
            }
        }
        for pair in &mut pairs {
            pair.play_again();
        }
    }
    let [page, terminal, plain, first] = samples.map(|samples| median(&samples));
    let figure = format!("{page:.0} us = {:.2}x a tttc's {terminal:.0} us", page / terminal);
    report("Move to event stream (2x)", &figure, Some(page <= 2.0 * terminal));
    // Two runs of one program differ by a few hundredths.
    let figure = format!("{plain:.0} us = {:.2}x the first release's {first:.0} us", plain / first);
    report("Move from a host without --web (1.05x)", &figure, Some(plain <= 1.05 * first));
}

/// Follows every quoted name of a file from the front page, and counts the headers too.
fn page_weight() {
    let (_host, port) = Program::host("--web");
    let (mut names, mut fetched, mut bytes) = (vec![String::new()], 0, 0);
    while let Some(name) = names.get(fetched) {
        let response = fetch(&port, &format!("GET /{name}"), "");
        (fetched, bytes) = (fetched + 1, bytes + response.len());
        for quoted in response.split('"').map(|word| word.trim_start_matches("./")) {
            let is_file = [".js", ".css", ".svg"].iter().any(|ending| quoted.ends_with(ending));
            if is_file && !names.iter().any(|known| known == quoted) {
                names.push(quoted.into());
            }
        }
    }
    let figure = format!("{:.1} kB in {fetched} responses", bytes as f64 / 1e3);
    report("The page and all it loads (40 kB)", &figure, Some(bytes < 40_000));
}

fn request(port: &str, target: &str, form: &str) -> TcpStream {
    let mut stream = TcpStream::connect(format!("127.0.0.1:{port}")).expect("the host listens");
    let headers = "Host: localhost\r\nOrigin: http://localhost\r\nContent-Length";
    let request = format!("{target} HTTP/1.1\r\n{headers}: {}\r\n\r\n{form}", form.len());
    stream.write_all(request.as_bytes()).expect("the host reads");
    stream
}

fn fetch(port: &str, target: &str, form: &str) -> String {
    let mut response = String::new();
    request(port, target, form).read_to_string(&mut response).expect("the host answers");
    assert!(response.starts_with("HTTP/1.1 200 "), "{target}: {response}");
    response
}

struct Pair {
    host: Program,
    guest: Guest,
}

enum Guest {
    Terminal(Program),
    Page { port: String, key: String, events: BufReader<TcpStream>, snapshot: String, sent: u64 },
}

impl Pair {
    /// Without a program for the guest, this plays the page's part.
    fn new(host: &str, options: &str, guest: Option<&str>) -> Self {
        let mut host = Program::start(host, &format!("--bind 127.0.0.1 {options}"));
        host.until("Join with: tttc -m 127.0.0.1 ");
        let port = host.until("\r\n");
        let guest = match guest {
            Some(program) => Guest::Terminal(Program::start(program, &port)),
            None => {
                let joined = fetch(&port, "POST /join", "");
                let key = joined.lines().last().unwrap_or_default().to_owned();
                let events = BufReader::new(request(&port, &format!("GET /events?key={key}"), ""));
                Guest::Page { port, key, events, snapshot: String::new(), sent: 0 }
            }
        };
        Self { host, guest }
    }

    /// Times the host's move from Enter to the guest's prompt, and then plays the guest's.
    fn trade(&mut self, hosts: &str, guests: &str) -> Duration {
        self.host.until("Your move");
        self.guest.until("Waiting for the other");
        thread::sleep(PAUSE);
        let line = format!("{hosts}\n");
        let start = Instant::now();
        self.host.send(&line);
        self.guest.until("Your move");
        let taken = start.elapsed();
        self.guest.send(guests, &format!("play&square={guests}"));
        taken
    }

    /// The host has lost, and so is X again.
    fn play_again(&mut self) {
        self.host.until("Play again?");
        self.guest.until("Play again?");
        self.guest.send("y", "yes");
        self.host.send("y\n");
    }
}

impl Guest {
    fn until(&mut self, phrase: &str) {
        match self {
            Self::Terminal(program) => drop(program.until(phrase)),
            Self::Page { events, snapshot, .. } => {
                while !snapshot.contains(phrase) {
                    snapshot.clear();
                    assert!(events.read_line(snapshot).expect("the stream is open") > 0);
                }
            }
        }
    }

    fn send(&mut self, line: &str, intent: &str) {
        match self {
            Self::Terminal(program) => program.send(&format!("{line}\n")),
            Self::Page { port, key, snapshot, sent, .. } => {
                let revision = snapshot.split([':', ',']).nth(2).expect("it comes first");
                *sent += 1;
                let form = format!("key={key}&id={sent}&revision={revision}&intent={intent}");
                fetch(port, "POST /act", &form);
            }
        }
    }
}
