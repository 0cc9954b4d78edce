//! The loop within this process: real sockets and pipes, and a clock that the test sets.

use std::io::{PipeReader, PipeWriter, Read, Write};
use std::net::{Shutdown, TcpListener};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::*;
use crate::net::Dialer;
use crate::net::tests::{Remote, listen};
use crate::player::{Input, Player};
use crate::proto::{ByeReason, Message, Received};
use crate::session::tests::{EMPTY, credentials, guest, host};
use crate::session::{self, ConnectError, View};
use crate::sys;

/// What the front end has been through.
#[derive(Default)]
struct Log {
    lines: usize,
    events: Vec<session::Event>,
    to_draw: Vec<u8>,
}

struct Recorder(Arc<Mutex<Log>>);

impl Player for Recorder {
    fn handle_event(&mut self, event: &session::Event, _: Option<&View>, _: Instant) {
        self.0.lock().unwrap().events.push(event.clone());
    }

    fn poll_command(&mut self) -> Option<Command> {
        None
    }
}

impl Frontend for Recorder {
    fn deadline(&self) -> Option<Instant> {
        None
    }

    fn handle_timeout(&mut self, _: Instant) {}

    fn wants_input(&self) -> bool {
        true
    }

    fn handle_input(&mut self, _: Input<'_>, _: Instant) {
        self.0.lock().unwrap().lines += 1;
    }

    fn draw(&mut self, out: &mut Vec<u8>) {
        out.append(&mut self.0.lock().unwrap().to_draw);
    }
}

struct Rig {
    reactor: Reactor<'static>,
    log: Arc<Mutex<Log>>,
    keyboard: PipeWriter,
    screen: PipeReader,
    now: Instant,
    ending: Option<Ending>,
}

impl Rig {
    fn new(poll: Poll, session: Session, endpoint: impl Endpoint + 'static) -> Self {
        let ((stdin, keyboard), (screen, stdout)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let console = Box::leak(Box::new(Console::over(stdin, stdout, poll.registry())));
        let log = Arc::default();
        let frontend = Box::new(Recorder(Arc::clone(&log)));
        let reactor = Reactor::new(poll, session, frontend, console, Some(Box::new(endpoint)));
        Self { reactor, log, keyboard, screen, now: Instant::now(), ending: None }
    }

    /// A host with a guest seated, that guest's end, and the host's port.
    fn playing() -> (Self, Remote, u16) {
        let poll = Poll::new().unwrap();
        let (listener, port) = listen(poll.registry());
        let mut rig = Self::new(poll, host(EMPTY), listener);
        let call = Remote::call(port, "Bob");
        rig.until(|rig| rig.reactor.session.is_connected() && rig.is_idle());
        (rig, call.join().unwrap().0, port)
    }

    fn is_idle(&self) -> bool {
        self.reactor.deadline(self.now).is_none_or(|due| due > self.now)
    }

    /// One turn, with the clock standing still. With nothing due, an event must come.
    fn turn(&mut self) {
        let (mut events, idle) = (Events::with_capacity(64), self.is_idle());
        self.reactor
            .poll
            .poll(&mut events, Some(Duration::from_secs(if idle { 30 } else { 0 })))
            .unwrap();
        assert!(!idle || !events.is_empty(), "the loop would sleep for ever");
        self.ending = self.reactor.turn(&events, self.now).unwrap();
    }

    fn until(&mut self, done: impl Fn(&Self) -> bool) {
        while !done(self) {
            self.turn();
        }
    }

    fn lines(&self) -> usize {
        self.log.lock().unwrap().lines
    }

    fn chats(&self) -> usize {
        let events = &self.log.lock().unwrap().events;
        events.iter().filter(|event| matches!(event, session::Event::Chat { .. })).count()
    }
}

fn chat() -> Message {
    Message::Chat("hi".into())
}

#[test]
fn an_idle_game_has_no_deadline() {
    let (rig, _peer, _) = Rig::playing();
    assert_eq!(rig.reactor.deadline(rig.now), None);
}

#[test]
fn a_flood_of_input_is_taken_in_shares_with_no_further_event_and_starves_nobody() {
    let (mut rig, mut peer, _) = Rig::playing();
    rig.keyboard.write_all(&b"h\n".repeat(30_000)).unwrap();
    rig.turn();
    assert_eq!(rig.lines(), 2 * LINES_PER_TURN);
    peer.send(&chat());
    rig.until(|rig| rig.chats() == 1);
    assert!(rig.lines() < 30_000);
    rig.until(|rig| rig.lines() == 30_000);
}

#[test]
fn a_full_stdout_stops_input_and_messages_but_not_the_listener() {
    let (mut rig, mut peer, port) = Rig::playing();
    rig.log.lock().unwrap().to_draw = vec![b'.'; 200_000];
    rig.reactor.flush(rig.now).unwrap();
    rig.keyboard.write_all(b"h\n").unwrap();
    peer.send(&chat());
    let third = Remote::call(port, "Cy");
    // A refused caller has a second to read its answer.
    rig.until(|rig| rig.reactor.deadline(rig.now) == Some(rig.now + Duration::from_secs(1)));
    assert_eq!(third.join().unwrap().1, Received::Message(Message::Bye(ByeReason::Busy)));
    assert_eq!((rig.lines(), rig.chats()), (0, 0));

    let mut unread = 200_000;
    while rig.reactor.console.is_congested() {
        unread -= rig.screen.read(&mut vec![0; 1 << 20]).unwrap();
        rig.turn();
    }
    rig.screen.read_exact(&mut vec![0; unread]).unwrap();
    rig.until(|rig| (rig.lines(), rig.chats()) == (1, 1));
}

#[test]
fn a_broken_link_is_noticed_behind_a_full_stdout() {
    let (mut rig, peer, _) = Rig::playing();
    rig.log.lock().unwrap().to_draw = vec![b'.'; 200_000];
    rig.reactor.flush(rig.now).unwrap();
    peer.socket.shutdown(Shutdown::Write).unwrap();
    rig.until(|rig| rig.reactor.session.ending().is_some());
    assert!(rig.reactor.console.is_congested());
}

#[test]
fn the_end_of_the_stream_ends_the_loop_and_closes_everything() {
    let (mut rig, peer, _) = Rig::playing();
    peer.socket.shutdown(Shutdown::Write).unwrap();
    rig.until(|rig| rig.ending.is_some());
    assert_eq!(rig.ending, Some(Ending::PeerVanished));
}

#[test]
fn a_goodbye_that_is_not_acknowledged_holds_the_loop_for_one_second() {
    let (mut rig, _peer, _) = Rig::playing();
    rig.reactor.session.handle_command(Command::Leave, rig.now);
    assert_eq!(rig.reactor.turn(&Events::with_capacity(1), rig.now).unwrap(), None);
    rig.now += Duration::from_secs(1);
    assert_eq!(rig.reactor.deadline(rig.now), Some(rig.now));
    rig.turn();
    assert_eq!(rig.ending, Some(Ending::Left));
}

#[test]
fn a_guest_gives_up_on_a_silent_host_after_ten_seconds() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let (poll, waker) = sys::new_poll().unwrap();
    let dialer = Dialer::new(
        None,
        silent.local_addr().unwrap().port(),
        false,
        credentials("Bob", ""),
        &waker,
    );
    let mut rig = Rig::new(poll, guest("Bob"), dialer);
    rig.until(|rig| rig.reactor.peer.is_some() && rig.is_idle());
    rig.now += Duration::from_secs(10);
    rig.turn();
    assert_eq!(rig.ending, Some(ConnectError::Silent.into()));
}
