//! Three ways for two terminals to trade moves, behind one face.

use std::net::TcpListener;
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::support::{Program, TTTC};

/// A game that its first player wins with the last of these squares.
pub const GAME: [usize; 7] = [1, 2, 3, 4, 5, 6, 7];

pub struct Contender {
    kind: Kind,
    pub ends: [Program; 2],
    /// Which end is to move, or `None` between games.
    mover: Option<usize>,
    /// From the start of the client, or for netToe the last key of its menus, to its first prompt.
    pub start_up: Duration,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Ours,
    Relay,
    NetToe,
}

impl Kind {
    /// What the end that is to move shows, and what the other shows.
    const fn prompts(self) -> [&'static str; 2] {
        match self {
            Self::Ours => ["Your move", "Waiting for the other"],
            Self::Relay => ["\n", "\n"],
            Self::NetToe => ["it is your turn: ", " to move ..."],
        }
    }
}

impl Contender {
    pub fn ours() -> Self {
        let (host, port) = Program::host("--first you");
        let start = Instant::now();
        Self::meet(Kind::Ours, [host, Program::start(TTTC, &port)], start)
    }

    /// `socat` at both ends, passing lines on: the least that any program could take.
    pub fn relay() -> Self {
        let address = TcpListener::bind("127.0.0.1:0").and_then(|free| free.local_addr());
        let port = address.expect("a port is free").port();
        let listen = format!("- TCP4-LISTEN:{port},bind=127.0.0.1,reuseaddr,nodelay");
        let connect = format!("- TCP4:127.0.0.1:{port},nodelay,retry=100,interval=0.05");
        let mut ends = [listen, connect].map(|args| Program::start("socat", &args));
        ends[1].send("ready\n");
        ends.iter_mut().for_each(|end| drop(end.until("\n")));
        Self { kind: Kind::Relay, ends, mover: None, start_up: Duration::ZERO }
    }

    pub fn nettoe(path: &str) -> Self {
        let [mut host, mut guest] = ["3\n1\nAda\n", "3\n2\nBob\n"].map(|menus| {
            let mut end = Program::start(path, "");
            end.send(menus);
            end
        });
        host.until("Connected players");
        // It says so before it listens on its port, 7501.
        let is_listening =
            |table: &str| fs::read_to_string(table).is_ok_and(|sockets| sockets.contains(":1D4D "));
        while !["/proc/net/tcp", "/proc/net/tcp6"].into_iter().any(is_listening) {
            thread::sleep(Duration::from_millis(10));
        }
        guest.until("Host to connect to");
        let start = Instant::now();
        guest.send("127.0.0.1\n");
        Self::meet(Kind::NetToe, [host, guest], start)
    }

    fn meet(kind: Kind, mut ends: [Program; 2], start: Instant) -> Self {
        let mover = 1 - ends[1].until_any(&kind.prompts()).0;
        let start_up = start.elapsed();
        ends[0].until_any(&kind.prompts());
        Self { kind, ends, mover: Some(mover), start_up }
    }

    /// Waits until a game is under way, and gives the end that is to move.
    pub fn mover(&mut self) -> usize {
        *self.mover.get_or_insert_with(|| match self.kind {
            Kind::Relay => 0,
            kind => self.ends.each_mut().map(|end| end.until_any(&kind.prompts()).0)[0],
        })
    }

    /// Plays a move that does not end the game, and times it from Enter to the opponent's prompt.
    pub fn play(&mut self, square: usize) -> Duration {
        let (mover, [asked, waiting], line) =
            (self.mover(), self.kind.prompts(), self.line(square));
        let start = Instant::now();
        self.ends[mover].send(&line);
        self.ends[1 - mover].until(asked);
        let taken = start.elapsed();
        self.ends[mover].until(waiting);
        self.mover = Some(1 - mover);
        taken
    }

    /// Plays the winning move, and agrees to another game without waiting for it.
    pub fn finish(&mut self, square: usize) {
        let (mover, line) = (self.mover(), self.line(square));
        let question = match self.kind {
            Kind::Ours => "Play again?",
            Kind::NetToe => "[y/n]",
            Kind::Relay => return,
        };
        self.ends[mover].send(&line);
        for end in &mut self.ends {
            end.until(question);
            end.send("y\n");
        }
        self.mover = None;
    }

    fn line(&self, square: usize) -> String {
        match self.kind {
            Kind::NetToe => {
                format!("{}{}\n", ["a", "b", "c"][(square - 1) / 3], (square - 1) % 3 + 1)
            }
            Kind::Ours | Kind::Relay => format!("{square}\n"),
        }
    }
}
