//! Two terminals that trade moves: through the game, or through a bare relay to compare it with.

use std::net::TcpListener;
use std::time::Instant;

use crate::support::{Program, TTTC};

const MY_MOVE: &str = "Your move";
const WAITING: &str = "Waiting for the other";

/// `ttts` and `tttc`, playing one 3x3 game after another. Both save as they go.
pub struct Match {
    /// The host and the guest.
    pub ends: [Program; 2],
    pub port: String,
    /// Which end is to move.
    mover: usize,
    /// The squares are played in order, so X wins on 7.
    square: usize,
}

impl Match {
    pub fn start() -> Self {
        let (mut host, port) = Program::host("");
        let mut guest = Program::start(TTTC, &port);
        host.until(MY_MOVE);
        guest.until(WAITING);
        Self { ends: [host, guest], port, mover: 0, square: 1 }
    }

    /// Plays a move, and returns the microseconds from Enter to the opponent's prompt.
    pub fn time_move(&mut self) -> f64 {
        let line = format!("{}\n", self.square);
        let start = Instant::now();
        self.ends[self.mover].send(&line);
        self.ends[1 - self.mover].until(MY_MOVE);
        let taken = start.elapsed();
        self.ends[self.mover].until(WAITING);
        self.mover = 1 - self.mover;
        self.square += 1;
        if self.square == 7 {
            self.win_and_play_again();
        }
        taken.as_secs_f64() * 1e6
    }

    fn win_and_play_again(&mut self) {
        self.ends[self.mover].send("7\n");
        for end in &mut self.ends {
            end.until("Play again?");
            end.send("y\n");
        }
        self.ends[self.mover].until(WAITING);
        self.mover = 1 - self.mover;
        self.ends[self.mover].until(MY_MOVE);
        self.square = 1;
    }
}

/// `socat` at both ends, passing lines on: the least that any program could take.
pub struct Relay([Program; 2]);

impl Relay {
    pub fn start() -> Self {
        let address = TcpListener::bind("127.0.0.1:0").and_then(|free| free.local_addr());
        let port = address.expect("a port is free").port();
        let listen = format!("- TCP4-LISTEN:{port},bind=127.0.0.1,reuseaddr,nodelay");
        let connect = format!("- TCP4:127.0.0.1:{port},nodelay,retry=100,interval=0.05");
        let mut relay = Self([listen, connect].map(|args| Program::start("socat", &args)));
        // The first line waits for the connection.
        relay.time_move();
        relay
    }

    /// Sends a line, and returns the microseconds until the other end shows it.
    pub fn time_move(&mut self) -> f64 {
        let [sender, receiver] = &mut self.0;
        let start = Instant::now();
        sender.send("5\n");
        receiver.until("\n");
        let taken = start.elapsed();
        sender.until("\n");
        self.0.reverse();
        taken.as_secs_f64() * 1e6
    }
}
