//! The poll loop. It carries bytes and time between the parts, and knows no rule and no wording.
//!
//! ```text
//!  ┌─────────┐ stdin ──▶ ┌──────────┐ commands ──▶ ┌─────────┐ messages ──▶ ┌──────┐
//!  │ console │           │ frontend │              │ session │              │ peer │
//!  └─────────┘ ◀─ stdout └──────────┘ ◀──── events └─────────┘ ◀── messages └──────┘
//!                                                       ▲    ┌──────────┐      ▲
//!                                      who may join? ───┴────│ endpoint │──────┴─── a new peer
//!                                                            └──────────┘
//! ```
//!
//! Five habits keep it from wedging, spinning or growing:
//!
//! 1. **One place sleeps**: [`Reactor::poll`], until an event or the nearest deadline. It has no
//!    tick of its own, so an idle game costs nothing.
//! 2. **An event only sets a flag.** `mio` is edge-triggered: it tells of a change once. The flag
//!    stays set until the source has run dry, so a source can be left half read and not forgotten.
//! 3. **Each source gets a bounded share of a turn.** Work left over is a deadline that is due now,
//!    so a flood on one source cannot starve the others, or the timers.
//! 4. **Every input is followed by [`Reactor::dispatch`]**, which drains the session's outputs.
//!    Nothing is ever left waiting in it for some later event.
//! 5. **A full output stops the inputs that feed it.** That is what bounds the buffers.

#[cfg(test)]
mod tests;

use std::io::{self, ErrorKind};
use std::time::Instant;

use log::trace;
use mio::event::Event;
use mio::{Events, Poll};

use crate::console::Console;
use crate::net::{Endpoint, Peer};
use crate::player::Frontend;
use crate::session::{Command, Ending, Output, Session};
use crate::sys::{SIGNALS, STDIN, STDOUT, WAKER};

/// The share of a turn that stdin gets, in lines.
const LINES_PER_TURN: usize = 256;

pub struct Reactor<'a> {
    poll: Poll,
    session: Session,
    frontend: Box<dyn Frontend>,
    console: &'a mut Console,
    /// The listener or the dialer. It is closed when the session ends.
    endpoint: Option<Box<dyn Endpoint>>,
    /// The connection to the other player. It comes and goes, and the session outlives it.
    peer: Option<Box<dyn Peer>>,
}

impl<'a> Reactor<'a> {
    pub fn new(
        poll: Poll,
        session: Session,
        frontend: Box<dyn Frontend>,
        console: &'a mut Console,
        endpoint: Option<Box<dyn Endpoint>>,
    ) -> Self {
        Self { poll, session, frontend, console, endpoint, peer: None }
    }

    /// Runs until the session is over and all is written.
    pub fn run(mut self) -> io::Result<Ending> {
        let mut events = Events::with_capacity(64);
        loop {
            self.poll(&mut events)?;
            if let Some(ending) = self.turn(&events, Instant::now())? {
                return Ok(ending);
            }
        }
    }

    fn poll(&mut self, events: &mut Events) -> io::Result<()> {
        loop {
            let now = Instant::now();
            let timeout = self.deadline(now).map(|due| due.saturating_duration_since(now));
            match self.poll.poll(events, timeout) {
                // A signal cuts the sleep short, and so does being stopped and continued. Poll
                // again: what has arrived meanwhile must be seen before any timer is judged.
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }

    /// The nearest time at which there is something to do even if no event comes.
    fn deadline(&self, now: Instant) -> Option<Instant> {
        let peer = self.peer.as_deref();
        let left_over = (self.takes_input() && self.console.has_input())
            || (self.takes_messages() && peer.is_some_and(Peer::is_readable));
        let deadlines = [
            left_over.then_some(now),
            self.session.deadline(),
            self.frontend.deadline(),
            self.console.deadline(now),
            self.endpoint.as_ref().and_then(|endpoint| endpoint.deadline(now)),
            peer.and_then(Peer::deadline),
        ];
        deadlines.into_iter().flatten().min()
    }

    /// Mark, serve, flush. Time is passed in, so a test can run a turn at any hour that it likes.
    fn turn(&mut self, events: &Events, now: Instant) -> io::Result<Option<Ending>> {
        trace!("awake, with {} events", events.iter().count());
        for event in events {
            self.mark(event);
        }

        self.serve_console(now)?;
        // The player goes before the peer, so that a line meets the game that it was typed at,
        // and again after it, so that a script or the computer can reply in the same turn.
        self.serve_player(now);
        self.serve_peer(now);
        self.serve_timers(now);
        self.serve_endpoint(now);
        self.serve_player(now);

        self.flush(now)?;
        let closed = self.peer.is_none() && self.endpoint.is_none() && self.console.is_drained();
        Ok(if closed { self.session.ending().cloned() } else { None })
    }

    /// Hands an event to the source that its token names.
    fn mark(&mut self, event: &Event) {
        match event.token() {
            token @ (SIGNALS | STDIN | STDOUT) => self.console.mark(token),
            // Waking up was the point: each turn asks after the work of other threads.
            WAKER => {}
            // A socket. The peer and the endpoint each ignore a token that is not theirs.
            _ => {
                if let Some(peer) = &mut self.peer {
                    peer.mark(event);
                }
                if let Some(endpoint) = &mut self.endpoint {
                    endpoint.mark(event);
                }
            }
        }
    }

    /// The console is served whatever is full, so a signal always ends the program.
    fn serve_console(&mut self, now: Instant) -> io::Result<()> {
        self.console.serve(self.frontend.as_mut(), self.poll.registry(), now)?;
        if let Some(length) = self.console.poll_pause(now) {
            self.session.handle_pause(length, now);
        }
        if self.console.poll_interrupt() {
            self.session.handle_command(Command::Interrupt, now);
        }
        self.dispatch(now);
        Ok(())
    }

    fn serve_player(&mut self, now: Instant) {
        self.run_commands(now);
        for _ in 0..LINES_PER_TURN {
            if !self.takes_input() {
                break;
            }
            let Some(input) = self.console.read() else { break };
            self.frontend.handle_input(input, now);
            self.run_commands(now);
        }
    }

    fn run_commands(&mut self, now: Instant) {
        while let Some(command) = self.frontend.poll_command() {
            self.session.handle_command(command, now);
            self.dispatch(now);
        }
    }

    /// Reads a share of what the peer sent, and hands over each whole message that has come.
    fn serve_peer(&mut self, now: Instant) {
        if self.takes_messages()
            && let Some(peer) = &mut self.peer
        {
            peer.receive();
        }
        while let Some(received) = self.peer.as_deref_mut().and_then(Peer::poll_received) {
            match received {
                Ok(received) => self.session.handle_received(received, now),
                Err(error) => self.session.handle_disconnect(error, now),
            }
            self.dispatch(now);
        }
    }

    /// Timers are checked on every turn, not only when the poll timed out: on a busy link it never
    /// would.
    fn serve_timers(&mut self, now: Instant) {
        self.session.handle_timeout(now);
        self.dispatch(now);
        self.frontend.handle_timeout(now);
    }

    /// A new peer takes the place of the old one, which closes as it is dropped.
    fn serve_endpoint(&mut self, now: Instant) {
        let Some(endpoint) = &mut self.endpoint else { return };
        match endpoint.serve(&mut self.session, self.poll.registry(), now) {
            Some(peer) => {
                self.peer = Some(peer);
                self.dispatch(now);
                // Messages right behind its Hello have been read, and no event will tell of them.
                self.serve_peer(now);
            }
            None => self.dispatch(now),
        }
    }

    fn dispatch(&mut self, now: Instant) {
        while let Some(output) = self.session.poll_output() {
            match (output, &mut self.peer) {
                (Output::Event(event), peer) => {
                    // A move leaves before it is drawn, unless more input may add to that write.
                    if let Some(peer) = peer
                        && !self.console.has_input()
                    {
                        peer.flush();
                    }
                    self.frontend.handle_event(&event, self.session.view(), now);
                }
                (Output::Send(message), Some(peer)) => peer.send(&message),
                (Output::Close, Some(peer)) => {
                    peer.close(now);
                    peer.flush();
                }
                (_, None) => {}
            }
        }
    }

    /// Writes what the turn has queued. What the kernel does not take is kept, until a writable event
    /// lets a later turn try again.
    fn flush(&mut self, now: Instant) -> io::Result<()> {
        if let Some(peer) = &mut self.peer {
            peer.flush();
        }
        self.peer.take_if(|peer| peer.is_closed(now));
        if self.session.ending().is_some() {
            self.endpoint.take_if(|endpoint| !endpoint.is_lingering());
        }
        self.console.flush(self.frontend.as_mut(), self.poll.registry())
    }

    /// Input feeds both outputs.
    fn takes_input(&self) -> bool {
        self.frontend.wants_input()
            && !self.session.is_closing()
            && !self.console.is_congested()
            && !self.peer.as_deref().is_some_and(Peer::is_congested)
    }

    /// Messages feed stdout, but only during play. A handshake, a goodbye or the end of a link
    /// cannot wait for it.
    fn takes_messages(&self) -> bool {
        !self.console.is_congested()
            || !self.session.is_connected()
            || self.peer.as_deref().is_some_and(Peer::has_hung_up)
    }
}
