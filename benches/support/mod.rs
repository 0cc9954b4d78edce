//! Runs a program on a pseudo-terminal, with as little as possible between it and the stopwatch.

#![allow(dead_code, reason = "each benchmark uses a part of it")]

#[path = "../../tests/loopback/support/pty.rs"]
mod pty;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::{Child, Command};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};

use tempfile::TempDir;

pub const TTTS: &str = env!("CARGO_BIN_EXE_ttts");
pub const TTTC: &str = env!("CARGO_BIN_EXE_tttc");

const PATIENCE: Timespec = Timespec { tv_sec: 60, tv_nsec: 0 };

/// It is killed when dropped.
pub struct Program {
    child: Child,
    terminal: File,
    unread: Vec<u8>,
    _home: TempDir,
}

impl Program {
    /// `args` is split at spaces.
    pub fn start(program: &str, args: &str) -> Self {
        let (terminal, own_end) = pty::open(50, 120);
        let stream = || own_end.try_clone().expect("a descriptor is free");
        let home = new_folder();
        let mut command = Command::new(program);
        command
            .args(args.split_whitespace())
            .env("XDG_STATE_HOME", home.path())
            .env("TERM", "xterm")
            .env("TTT_NO_LAN", "1")
            .env_remove("RUST_LOG");
        let child = command.stdin(stream()).stdout(stream()).stderr(stream()).spawn();
        Self {
            child: child.expect("the program starts"),
            terminal,
            unread: Vec::new(),
            _home: home,
        }
    }

    /// Starts a `ttts` on loopback, and gives its port too.
    pub fn host(args: &str) -> (Self, String) {
        let mut host = Self::start(TTTS, &format!("--bind 127.0.0.1 {args}"));
        host.until("Join with: tttc -m 127.0.0.1 ");
        let port = host.until("\r\n");
        (host, port)
    }

    pub fn send(&mut self, text: &str) {
        self.terminal.write_all(text.as_bytes()).expect("the terminal is open");
    }

    /// Reads until one of `phrases` comes. Gives its index, and the text before it.
    pub fn until_any(&mut self, phrases: &[&str]) -> (usize, String) {
        loop {
            let place = |phrase: &str| {
                self.unread.windows(phrase.len()).position(|at| at == phrase.as_bytes())
            };
            let found = phrases
                .iter()
                .enumerate()
                .filter_map(|(which, phrase)| Some((place(phrase)?, which)));
            if let Some((at, which)) = found.min() {
                let before = String::from_utf8_lossy(&self.unread[..at]).into_owned();
                self.unread.drain(..at + phrases[which].len());
                return (which, before);
            }
            let mut buffer = [0; 8192];
            let ready = poll(&mut [PollFd::new(&self.terminal, PollFlags::IN)], Some(&PATIENCE));
            match (ready == Ok(1)).then(|| self.terminal.read(&mut buffer)) {
                Some(Ok(count @ 1..)) => self.unread.extend(&buffer[..count]),
                _ => panic!("no {phrases:?} in {:?}", String::from_utf8_lossy(&self.unread)),
            }
        }
    }

    pub fn until(&mut self, phrase: &str) -> String {
        self.until_any(&[phrase]).1
    }

    /// Discards all that has come so far, and counts it.
    pub fn drain(&mut self) -> usize {
        let (mut count, mut buffer) = (self.unread.drain(..).count(), [0; 8192]);
        let at_once = Timespec::default();
        while poll(&mut [PollFd::new(&self.terminal, PollFlags::IN)], Some(&at_once)) == Ok(1) {
            count += self.terminal.read(&mut buffer).expect("the terminal is open");
        }
        count
    }

    /// It is not the program's controlling terminal, so the signal has to be sent by hand.
    pub fn resize(&self, rows: u16, columns: u16) {
        pty::resize(&self.terminal, rows, columns);
        kill_process(Pid::from_child(&self.child), Signal::WINCH).expect("the program runs");
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// A figure from the kernel's status page for the process.
    pub fn status(&self, field: &str) -> f64 {
        status(self.child.id(), field)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn status(process: u32, field: &str) -> f64 {
    let page = fs::read_to_string(format!("/proc/{process}/status")).expect("the process is alive");
    let line = page.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'));
    line.and_then(|line| line.split_whitespace().next()?.parse().ok())
        .expect("the field is a number")
}

pub fn median(samples: &[f64]) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}

/// The least and the most, as in `0.3 to 0.9`.
pub fn range(samples: &[f64], decimals: usize) -> String {
    let least = samples.iter().copied().fold(f64::INFINITY, f64::min);
    let most = samples.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    format!("{least:.decimals$} to {most:.decimals$}")
}

/// In `target`, since `/tmp` may be in memory, where a sync costs nothing.
pub fn new_folder() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).expect("target can be written")
}

/// Prints one figure, and whether it meets its target. `None` is for a figure that has none.
pub fn report(measure: &str, figure: &str, met: Option<bool>) {
    let verdict = met.map_or("", |met| if met { "met" } else { "MISSED" });
    println!("{measure:<44} {verdict:<7} {figure}");
}
