//! How long a player waits: for a move to cross, and for the first prompt.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crate::pair::{Match, Relay};
use crate::support::{Program, TTTC, median, range, report};

/// Long enough for the programs and the cores to fall asleep, as between people's moves.
const PAUSE: Duration = Duration::from_millis(100);
const FLOODING_THREADS: usize = 8;

pub fn moves() {
    let mut game = Match::start();
    let mut relay = Relay::start();
    let mut ours = Vec::new();
    let mut relayed = Vec::new();
    // They take turns, so that a slow moment hits them alike.
    for _ in 0..180 {
        thread::sleep(PAUSE);
        ours.push(game.time_move());
        thread::sleep(PAUSE);
        relayed.push(relay.time_move());
    }
    compare("A move, saved (1.3x the relay)", &ours, &relayed, 1.3);
}

/// Reports the median of `ours` as a multiple of the relay's, which should be at `most` that.
pub fn compare(measure: &str, ours: &[f64], relayed: &[f64], most: f64) {
    let ratio = median(ours) / median(relayed);
    let figure =
        format!("{:.0} us = {ratio:.2}x the relay's {:.0} us", median(ours), median(relayed));
    report(measure, &figure, Some(ratio <= most));
}

pub fn start() {
    let samples = [(); 31].map(|()| {
        let (mut host, port) = Program::host("--first you");
        host.until("Waiting for a player");
        thread::sleep(PAUSE);
        let start = Instant::now();
        let mut guest = Program::start(TTTC, &port);
        guest.until("Your move");
        start.elapsed().as_secs_f64() * 1e3
    });
    let figure = format!("{:.1} ms, from {} ms", median(&samples), range(&samples, 1));
    report("tttc at its first prompt (10 ms)", &figure, Some(median(&samples) <= 10.0));
}

/// Times moves while other callers make the host begin one handshake after another.
pub fn flood() {
    let opening = record_opening();
    let mut game = Match::start();
    let address = format!("127.0.0.1:{}", game.port);
    let mut time_moves = || {
        [(); 300].map(|()| {
            thread::sleep(Duration::from_millis(10));
            game.time_move()
        })
    };
    let quiet = time_moves();

    let is_over = AtomicBool::new(false);
    let call_repeatedly = || {
        let mut answered = 0_u32;
        while !is_over.load(Ordering::Relaxed) {
            begin_handshake(&address, &opening).expect("the host answers");
            answered += 1;
        }
        answered
    };
    let start = Instant::now();
    let (flooded, answered) = thread::scope(|scope| {
        let callers = [(); FLOODING_THREADS].map(|()| scope.spawn(call_repeatedly));
        let flooded = time_moves();
        is_over.store(true, Ordering::Relaxed);
        (flooded, callers.map(|caller| caller.join().expect("it ends")).iter().sum::<u32>())
    });
    let figure = format!(
        "{:.0} us, from {} us, at {:.0} handshakes a second; {:.0} us with none",
        median(&flooded),
        range(&flooded, 0),
        f64::from(answered) / start.elapsed().as_secs_f64(),
        median(&quiet),
    );
    report("A move during a flood of handshakes", &figure, None);
}

/// The first frame that a real `tttc` sends.
fn record_opening() -> Vec<u8> {
    let listener = TcpListener::bind("127.0.0.1:0").expect("a port is free");
    let address = listener.local_addr().expect("it is bound");
    let _guest = Program::start(TTTC, &address.to_string());
    let (mut stream, _) = listener.accept().expect("it calls");
    read_frame(&mut stream).expect("it opens the handshake")
}

/// Hangs up once the host has answered, and so has done its part of the key exchange.
fn begin_handshake(address: &str, opening: &[u8]) -> io::Result<()> {
    let mut stream = TcpStream::connect(address)?;
    stream.write_all(opening)?;
    let answer = read_frame(&mut stream)?;
    assert!(answer.len() > 32, "a refusal, not a key: {answer:?}");
    Ok(())
}

/// Returns the frame with its two bytes of length.
fn read_frame(stream: &mut TcpStream) -> io::Result<Vec<u8>> {
    let mut length = [0; 2];
    stream.read_exact(&mut length)?;
    let mut body = vec![0; u16::from_be_bytes(length).into()];
    stream.read_exact(&mut body)?;
    Ok([&length[..], &body].concat())
}
