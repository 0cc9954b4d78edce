//! The poll loop. It carries bytes and time between the parts, and knows no rule and no wording.
//!
//! ```text
//!   stdin ──▶ ┌────────┐ commands ──▶ ┌─────────┐ messages ──▶ ┌──────┐     ┌──────┐
//!             │ player │              │ session │              │ peer │ ◀── │ door │
//!  stdout ◀── └────────┘ ◀──── events └─────────┘ ◀── messages └──────┘     └──────┘
//! ```
//!
//! Five habits keep it from wedging, spinning or growing:
//!
//! 1. **One place sleeps**: [`Reactor::sleep`], until an event or the nearest deadline. There is no
//!    tick, so an idle game costs nothing.
//! 2. **An event only sets a flag.** `mio` is edge-triggered: it tells of a change once. The flag
//!    stays set until the source has run dry, so a source can be left half read and not forgotten.
//! 3. **Each source gets a bounded share of a turn.** Work left over is a deadline that is due now,
//!    so a flood on one source cannot starve the others, or the timers.
//! 4. **Every input is followed by [`Reactor::dispatch`]**, which drains the session's outputs.
//!    Nothing is ever left waiting in it for some later event.
//! 5. **A full output stops the inputs that feed it.** That is what bounds the buffers.

use std::ffi::c_int;
use std::io::{self, ErrorKind};
use std::mem;
use std::sync::Arc;
use std::time::Instant;

use log::{info, trace};
use mio::{Events, Poll, Waker};
use rustix::io::Errno;
use signal_hook::consts::{SIGCONT, SIGTSTP, SIGWINCH};

use crate::console::Console;
use crate::door::Door;
use crate::dots::Dots;
use crate::link::{Farewell, Link};
use crate::player::{Input, Player};
use crate::readiness::{DOOR, PEER, SIGNALS, STDIN, WAKER};
use crate::session::{Command, Ending, Event, Failure, Session};

/// The player's share of a turn: so many commands and lines of input.
const PLAYER_STEPS: usize = 256;

/// A poll for a reactor, and the handle with which other threads wake it.
pub fn new_poll() -> io::Result<(Poll, Arc<Waker>)> {
    let poll = Poll::new()?;
    let waker = Waker::new(poll.registry(), WAKER)?;
    Ok((poll, Arc::new(waker)))
}

/// Why the loop stopped.
pub enum Exit {
    Ended(Ending),
    Signal(c_int),
}

pub struct Reactor {
    poll: Poll,
    session: Session,
    player: Box<dyn Player + Send>,
    /// Open until the session ends.
    door: Option<Box<dyn Door>>,
    /// There from when the door gives it until the session ends. Then it becomes the farewell.
    peer: Option<Link>,
    farewell: Option<Farewell>,
    /// The computer's end of a solo game has none.
    console: Option<Console>,
    dots: Dots,
    signals_ready: bool,
    door_ready: bool,
    /// The player has more to do than it got to.
    player_ready: bool,
    fatal_signal: Option<c_int>,
}

impl Reactor {
    pub fn new(
        poll: Poll,
        session: Session,
        player: Box<dyn Player + Send>,
        door: Box<dyn Door>,
        console: Option<Console>,
    ) -> Self {
        Self {
            poll,
            session,
            player,
            door: Some(door),
            peer: None,
            farewell: None,
            console,
            dots: Dots::default(),
            signals_ready: false,
            door_ready: true,
            player_ready: true,
            fatal_signal: None,
        }
    }

    /// Runs until the session is over. Dropping `self` closes the rest and restores the terminal.
    pub fn run(mut self) -> io::Result<Exit> {
        let mut events = Events::with_capacity(16);
        self.dispatch(Instant::now());
        loop {
            let now = Instant::now();
            self.serve_signals(now)?;
            // The player goes before the peer, so that a line meets the game that it was typed at,
            // and again after it, so that a script or the computer can reply in the same turn.
            self.serve_player(now);
            self.serve_door(now)?;
            self.serve_peer(now);
            self.serve_timers(now);
            self.serve_player(now);
            self.draw(now)?;
            self.farewell.take_if(|farewell| !farewell.serve(now));
            if let Some(exit) = self.exit() {
                return Ok(exit);
            }
            self.sleep(&mut events)?;
        }
    }

    fn sleep(&mut self, events: &mut Events) -> io::Result<()> {
        loop {
            let now = Instant::now();
            let timeout = self.deadline(now).map(|due| due.saturating_duration_since(now));
            match self.poll.poll(events, timeout) {
                // A signal cuts the sleep short, and so does being stopped and continued. What has
                // happened meanwhile must be collected before any timer is judged.
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        }
        trace!(
            "awake, with events for {:?}",
            events.iter().map(|event| event.token()).collect::<Vec<_>>()
        );
        for event in events.iter() {
            match event.token() {
                SIGNALS => self.signals_ready = true,
                DOOR | WAKER => self.door_ready = true,
                PEER => self.peer.iter_mut().for_each(Link::mark_ready),
                STDIN => self.console.iter_mut().for_each(|console| console.stdin.mark_ready()),
                // Room on stdout needs no flag: each turn tries to write what is left.
                _ => {}
            }
        }
        Ok(())
    }

    /// The nearest time at which there is something to do even if no event comes.
    fn deadline(&self, now: Instant) -> Option<Instant> {
        let left_over = self.player_ready || self.peer.as_ref().is_some_and(Link::is_readable);
        let deadlines = [
            (left_over && !self.is_stdout_full()).then_some(now),
            self.dots.deadline(),
            self.session.deadline(),
            self.console
                .as_ref()
                .filter(|_| self.player.wants_input())
                .and_then(|console| console.deadline(now)),
            self.door.as_ref().and_then(|door| door.deadline()),
            self.farewell.as_ref().map(|farewell| farewell.deadline(now)),
        ];
        deadlines.into_iter().flatten().min()
    }

    /// Signals are served whatever is full, so they always end the program.
    fn serve_signals(&mut self, now: Instant) -> io::Result<()> {
        let Some(console) = &mut self.console else { return Ok(()) };
        let ready = mem::take(&mut self.signals_ready);
        for signal in ready.then(|| console.signals.pending()).into_iter().flatten() {
            info!("signal {signal}");
            match signal {
                SIGWINCH => console.terminal.handle_resize(),
                SIGCONT => console.terminal.handle_continue(),
                SIGTSTP => {
                    self.player.handle_input(Input::Away, self.session.view());
                    self.player.draw(&mut console.stdout.unwritten);
                    console.stdout.flush(self.poll.registry())?;
                    console.terminal.suspend();
                }
                _ => {
                    self.fatal_signal.get_or_insert(signal);
                    self.session.handle_command(Command::Leave);
                }
            }
        }
        if let Some(news) = console.terminal.poll_news() {
            self.player.handle_input(news, self.session.view());
        }
        self.dispatch(now);
        Ok(())
    }

    fn serve_player(&mut self, now: Instant) {
        self.player_ready = true;
        if self.is_stdout_full() {
            return;
        }
        for _ in 0..PLAYER_STEPS {
            if !self.step_player(now) {
                self.player_ready = false;
                return;
            }
        }
    }

    /// Carries out one command, or else feeds the player one piece of input. Tells whether it did.
    fn step_player(&mut self, now: Instant) -> bool {
        if self.session.ending().is_some() {
            return false;
        }
        if let Some(command) = self.player.poll_command(self.session.view()) {
            self.session.handle_command(command);
            self.dispatch(now);
        } else if self.player.wants_input()
            && !self.peer.as_ref().is_some_and(Link::is_congested)
            && let Some(input) = self.console.as_mut().and_then(Console::read)
        {
            self.player.handle_input(input, self.session.view());
        } else {
            return false;
        }
        true
    }

    fn serve_door(&mut self, now: Instant) -> io::Result<()> {
        let Some(door) = &mut self.door else { return Ok(()) };
        if mem::take(&mut self.door_ready) || door.deadline().is_some_and(|due| due <= now) {
            match door.serve(self.poll.registry(), now) {
                Ok(Some(link)) => self.peer.insert(link).reregister(self.poll.registry(), PEER)?,
                Ok(None) => {}
                Err(failure) => self.session.fail(failure),
            }
            self.dispatch(now);
        }
        Ok(())
    }

    /// Reads the peer once, and hands over each whole message that has come.
    fn serve_peer(&mut self, now: Instant) {
        // The handshake prints next to nothing, and the other end will not wait for it for ever.
        if self.is_stdout_full() && self.session.view().is_some() {
            return;
        }
        self.peer.iter_mut().for_each(Link::receive);
        while let Some(peer) = &mut self.peer {
            match peer.poll_message() {
                Ok(Some(message)) => self.session.handle_message(message, now),
                Ok(None) => return,
                Err(fault) => self.session.handle_fault(fault),
            }
            self.dispatch(now);
        }
    }

    /// Timers are checked on every turn, not only when the poll timed out: on a busy link it never
    /// would.
    fn serve_timers(&mut self, now: Instant) {
        self.session.handle_timeout(now);
        self.dispatch(now);
        if self.dots.poll_dot(now) {
            self.player.handle_event(&Event::Dot, self.session.view());
        }
    }

    /// Drains the session. Messages go first, so that a move is on its way before it is drawn.
    fn dispatch(&mut self, now: Instant) {
        if let Some(peer) = &mut self.peer {
            while let Some(message) = self.session.poll_message() {
                peer.send(&message);
            }
            peer.flush();
        }
        while let Some(event) = self.session.poll_event() {
            if self.player.shows_dots() {
                self.dots.handle_event(&event, now);
            }
            self.player.handle_event(&event, self.session.view());
        }
        if self.session.ending().is_some() {
            self.door = None;
            if let Some(peer) = self.peer.take() {
                self.farewell = peer.close(now);
            }
        }
    }

    /// Puts all that this turn has changed on the screen, in one write.
    fn draw(&mut self, now: Instant) -> io::Result<()> {
        let Some(console) = &mut self.console else { return Ok(()) };
        self.player.draw(&mut console.stdout.unwritten);
        console.stdout.flush(self.poll.registry())?;
        match console.stdout.failure() {
            None => return Ok(()),
            // The reader has gone, or the terminal has: nobody is there to play.
            Some(Errno::PIPE | Errno::CONNRESET | Errno::IO) => {
                self.session.handle_command(Command::Leave);
            }
            Some(errno) => self.session.fail(Failure::Output(errno.to_string())),
        }
        self.dispatch(now);
        Ok(())
    }

    /// The loop ends when the goodbye is delivered and, unless a signal cannot wait, all is written.
    fn exit(&self) -> Option<Exit> {
        let ending = self.session.ending().filter(|_| self.farewell.is_none())?;
        match self.fatal_signal {
            Some(signal) => Some(Exit::Signal(signal)),
            None if self.is_stdout_full() => None,
            None => Some(Exit::Ended(ending.clone())),
        }
    }

    fn is_stdout_full(&self) -> bool {
        self.console.as_ref().is_some_and(|console| console.stdout.is_full())
    }
}
