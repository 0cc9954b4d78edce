//! What a process has only one of: its signals, its standard streams and its terminal.

use std::ffi::c_int;
use std::time::{Duration, Instant};
use std::{fs, io};

use mio::{Interest, Registry};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook_mio::v1_0::Signals;

use crate::player::Input;
use crate::readiness::SIGNALS;
use crate::stdin::Stdin;
use crate::stdout::Stdout;
use crate::terminal::Terminal;

/// The signals that ask the program to end.
pub const FATAL_SIGNALS: [c_int; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

const LOOK_AGAIN: Duration = Duration::from_millis(250);

/// Who is at the console.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attendance {
    /// Nobody: the computer plays, and may be meant to outlive the terminal.
    Unattended,
    /// Someone whose input, if any, comes in whole lines.
    Lines,
    /// Someone typing into the input row.
    Keys,
}

pub struct Console {
    pub signals: Signals,
    pub stdin: Stdin,
    pub stdout: Stdout,
    pub terminal: Terminal,
}

impl Console {
    /// Signals are caught before the terminal is changed, so that none can leave it that way.
    pub fn open(attendance: Attendance, registry: &Registry) -> io::Result<Self> {
        let nohup = attendance == Attendance::Unattended && is_ignored(SIGHUP);
        let fatal = FATAL_SIGNALS.into_iter().filter(|&signal| !(nohup && signal == SIGHUP));
        let mut signals = Signals::new(fatal.chain([SIGCONT, SIGWINCH]))?;
        let editing = attendance == Attendance::Keys;
        if editing {
            signals.add_signal(SIGTSTP)?;
        }
        registry.register(&mut signals, SIGNALS, Interest::READABLE)?;
        let (stdin, stdout) = (Stdin::new(registry), Stdout::new());
        Ok(Self { signals, stdin, stdout, terminal: Terminal::new(editing) })
    }

    /// When to see whether a background job has been brought to the foreground, since no event tells.
    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        (!self.terminal.may_read()).then(|| now + LOOK_AGAIN)
    }

    /// The next piece of input, if there is one and the terminal is this job's to read.
    pub fn read(&mut self) -> Option<Input<'_>> {
        if self.terminal.may_read() { self.stdin.read() } else { None }
    }
}

/// Whether the process was started with `signal` ignored.
fn is_ignored(signal: c_int) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|hex| u64::from_str_radix(hex.trim(), 16).ok());
    mask.is_some_and(|mask| mask & (1 << (signal - 1)) != 0)
}
