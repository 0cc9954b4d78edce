//! What a process has only one of: its signals, its standard streams and its terminal.

pub mod logger;
mod signals;
mod stdin;
mod stdout;
pub mod terminal;

use std::ffi::c_int;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::time::{Duration, Instant};

use log::info;
use mio::{Interest, Registry, Token};
use rustix::io::Errno;
use signal_hook::consts::{SIGCONT, SIGTSTP, SIGWINCH};

use crate::player::{Frontend, Input};
use crate::sys::{SIGNALS, STDIN};
use signals::Signals;
use stdin::Stdin;
use stdout::Stdout;
use terminal::Terminal;

/// `fg` sends no signal to a job that is running, so a background job looks for it this often.
const FOREGROUND_CHECK: Duration = Duration::from_millis(250);

/// How the console is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The game is shown elsewhere. Nothing is read, and it goes on whatever becomes of stdout.
    #[cfg(feature = "gui")]
    Aside,
    /// Nothing is read.
    OutputOnly,
    /// Input comes in whole lines.
    Lines,
    /// Input comes key by key from a terminal, unechoed.
    Keys,
}

/// Why the player cannot go on, through no choice of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Interrupt {
    Signal(c_int),
    /// The terminal has closed. Its SIGHUP may come later, or be ignored.
    HangUp,
    Output(Errno),
}

/// The terminal is declared first, so that it is restored while signals are still caught.
pub struct Console {
    terminal: Terminal,
    signals: Signals,
    stdin: Stdin,
    stdout: Stdout,
    needs_stdout: bool,
    interrupt: Option<Interrupt>,
    /// There is something to do that no event will tell of: the first turn, or an interrupt.
    due: bool,
    last_turn: Option<Instant>,
    /// The process has been stopped since then.
    continued: bool,
}

impl Console {
    /// Signals are caught before the terminal is changed, so that none can leave it that way.
    pub fn open(mode: Mode, registry: &Registry) -> io::Result<Self> {
        let mut signals = Signals::catch(mode == Mode::Keys)?;
        registry.register(&mut signals.source, SIGNALS, Interest::READABLE)?;
        let stdin = io::stdin().as_fd().try_clone_to_owned()?;
        let stdout = io::stdout().as_fd().try_clone_to_owned()?;
        let mut console = Self::new(signals, stdin, stdout, registry);
        console.needs_stdout = matches!(mode, Mode::OutputOnly | Mode::Lines | Mode::Keys);
        if matches!(mode, Mode::Lines | Mode::Keys) {
            console.terminal = Terminal::open(mode == Mode::Keys);
        }
        Ok(console)
    }

    /// A console on any two descriptors, which leaves the process's signals and terminal alone.
    #[cfg(test)]
    pub fn over(
        stdin: impl Into<OwnedFd>,
        stdout: impl Into<OwnedFd>,
        registry: &Registry,
    ) -> Self {
        Self::new(Signals::none(), stdin.into(), stdout.into(), registry)
    }

    fn new(signals: Signals, stdin: OwnedFd, stdout: OwnedFd, registry: &Registry) -> Self {
        Self {
            terminal: Terminal::default(),
            signals,
            stdin: Stdin::new(stdin, registry),
            stdout: Stdout::new(stdout),
            needs_stdout: true,
            interrupt: None,
            due: true,
            last_turn: None,
            continued: false,
        }
    }

    pub const fn mark(&mut self, token: Token) {
        match token {
            SIGNALS => self.signals.mark(),
            STDIN => self.stdin.mark(),
            _ => self.stdout.mark(),
        }
    }

    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let check = self.terminal.is_in_background().then(|| now + FOREGROUND_CHECK);
        self.due.then_some(now).or(check)
    }

    /// Acts on the signals that have come, and tells the front end what they did to the terminal.
    pub fn serve(
        &mut self,
        frontend: &mut dyn Frontend,
        registry: &Registry,
        now: Instant,
    ) -> io::Result<()> {
        for signal in self.signals.take() {
            info!("signal {signal}");
            match signal {
                SIGWINCH => self.terminal.handle_resize(),
                SIGCONT => {
                    self.continued = true;
                    self.terminal.handle_continue();
                }
                SIGTSTP => {
                    frontend.handle_input(Input::Away, now);
                    self.flush(frontend, registry)?;
                    self.terminal.needs_reset = self.stdout.is_full();
                    self.terminal.suspend();
                }
                _ => self.raise(Interrupt::Signal(signal)),
            }
        }
        if let Some(change) = self.terminal.poll_change() {
            frontend.handle_input(change, now);
        }
        Ok(())
    }

    /// The time since the last turn, if the game may have stood still for it: stopped, or behind a
    /// full stdout.
    pub fn poll_pause(&mut self, now: Instant) -> Option<Duration> {
        let paused = std::mem::take(&mut self.continued) || self.is_congested();
        let last_turn = self.last_turn.replace(now)?;
        paused.then(|| now - last_turn)
    }

    /// The first reason is kept, except that a signal outranks the others: it sets the exit status.
    const fn raise(&mut self, interrupt: Interrupt) {
        if let (None, _) | (Some(Interrupt::HangUp | Interrupt::Output(_)), Interrupt::Signal(_)) =
            (self.interrupt, interrupt)
        {
            self.interrupt = Some(interrupt);
            self.due = true;
        }
    }

    /// Whether the player has to leave now: a fatal signal has come, the terminal has closed, or
    /// stdout has failed.
    pub const fn poll_interrupt(&mut self) -> bool {
        self.due = false;
        self.interrupt.is_some()
    }

    /// Whether [`Console::read`] may have something without another event.
    pub fn has_input(&self) -> bool {
        !self.terminal.is_in_background() && self.interrupt.is_none() && self.stdin.is_readable()
    }

    /// The next piece of input. A background job gets none: reading the terminal would stop it.
    pub fn read(&mut self) -> Option<Input<'_>> {
        if !self.has_input() {
            return None;
        }
        self.stdin.fill();
        if self.stdin.has_hung_up() {
            self.raise(Interrupt::HangUp);
            return None;
        }
        self.stdin.take()
    }

    pub fn print(&mut self, text: &str, registry: &Registry) -> io::Result<()> {
        self.stdout.unwritten.extend(text.as_bytes());
        self.stdout.flush(registry)
    }

    /// Writes what the front end has to show, as far as stdout takes it.
    pub fn flush(&mut self, frontend: &mut dyn Frontend, registry: &Registry) -> io::Result<()> {
        frontend.draw(&mut self.stdout.unwritten);
        self.terminal.needs_reset = true;
        self.stdout.flush(registry)?;
        if self.needs_stdout
            && let Some(errno) = self.stdout.error()
        {
            self.raise(Interrupt::Output(errno));
        }
        Ok(())
    }

    pub const fn is_congested(&self) -> bool {
        self.needs_stdout && self.stdout.is_full()
    }

    /// Whether nothing is left to write that is worth waiting for.
    pub const fn is_drained(&self) -> bool {
        !self.is_congested() || self.interrupt.is_some()
    }

    /// Restores the terminal. After a fatal signal the process then dies by it, and not merely with
    /// its code, so that a shell's loop stops too. The error is why stdout could not be written.
    pub fn close(mut self) -> io::Result<()> {
        self.terminal.needs_reset = self.stdout.is_full();
        let interrupt = self.interrupt;
        drop(self);
        match interrupt {
            None | Some(Interrupt::HangUp) => Ok(()),
            // The reader has gone, or the terminal has, which is no error either.
            Some(Interrupt::Output(Errno::PIPE | Errno::CONNRESET | Errno::IO)) => Ok(()),
            Some(Interrupt::Output(errno)) => Err(errno.into()),
            Some(Interrupt::Signal(signal)) => {
                log::logger().flush();
                signal_hook::low_level::emulate_default_handler(signal)
            }
        }
    }
}
