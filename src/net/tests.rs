//! The link and the listener within this process, on a clock that the test sets.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use mio::event::Event;
use mio::{Events, Poll, Registry};
use socket2::SockRef;

use super::link::Link;
use super::*;
use crate::proto::tests::secured;
use crate::proto::{ByeReason, Channel, Message, Received};
use crate::session::tests::{EMPTY, credentials, guest, host};
use crate::session::{LinkError, Outage, Session};

pub fn listen(registry: &Registry) -> (Listener, u16) {
    let bound = Bound::at((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    let port = bound.port().unwrap();
    (bound.listen(credentials("Ada", ""), registry).unwrap(), port)
}

/// The far end of a connection, on a blocking socket.
pub struct Remote {
    pub socket: TcpStream,
    channel: Channel,
}

impl Remote {
    /// Calls on another thread, and sends a Hello. Gives the host's answer too.
    pub fn call(port: u16, name: &'static str) -> JoinHandle<(Self, Received)> {
        let socket = TcpStream::connect(("127.0.0.1", port)).unwrap();
        thread::spawn(move || {
            let mut remote = Self { socket, channel: Channel::guest(credentials(name, "")) };
            remote.receive();
            remote.send(&Message::Hello(guest(name).greet(None).unwrap()));
            let answer = remote.receive();
            (remote, answer)
        })
    }

    pub fn send(&mut self, message: &Message) {
        self.channel.send(message);
        self.socket.write_all(&self.channel.take_outgoing()).unwrap();
    }

    pub fn receive(&mut self) -> Received {
        loop {
            if let Some(received) = self.channel.poll_received().unwrap() {
                return received;
            }
            self.socket.write_all(&self.channel.take_outgoing()).unwrap();
            let mut buffer = [0; 4096];
            let count = self.socket.read(&mut buffer).unwrap();
            assert_ne!(count, 0, "the stream has ended");
            self.channel.handle_bytes(&buffer[..count]);
        }
    }
}

fn await_events(poll: &mut Poll, mark: impl FnMut(&Event)) {
    let mut events = Events::with_capacity(256);
    poll.poll(&mut events, Some(Duration::from_secs(30))).unwrap();
    assert!(!events.is_empty(), "no event came");
    events.iter().for_each(mark);
}

/// A link with small kernel buffers and its handshake done.
fn link() -> (Poll, Link, Remote) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let near = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    near.set_nonblocking(true).unwrap();
    SockRef::from(&near).set_send_buffer_size(16_384).unwrap();
    let (poll, [ours, theirs]) = (Poll::new().unwrap(), secured());
    let link = Link::new(Stream::new(near, poll.registry()).unwrap(), ours).unwrap();
    (poll, link, Remote { socket: listener.accept().unwrap().0, channel: theirs })
}

fn next_received(poll: &mut Poll, link: &mut Link) -> Result<Received, LinkError> {
    loop {
        link.receive();
        match link.poll_received() {
            Some(received) => return received,
            None => await_events(poll, |event| link.mark(event)),
        }
    }
}

fn chat() -> Message {
    Message::Chat("x".repeat(960))
}

const BYE: Message = Message::Bye(ByeReason::Quit);

#[test]
fn what_the_kernel_refuses_is_sent_after_a_writable_event() {
    let (mut poll, mut link, mut far) = link();
    while !link.is_congested() {
        link.send(&chat());
        link.flush();
    }
    link.send(&BYE);
    let reader = thread::spawn(move || while far.receive() != Received::Message(BYE) {});
    link.flush();
    assert!(link.is_congested(), "it wrote without being told that there is room");
    let mut stream = link.into_stream();
    while stream.unsent() > 0 {
        await_events(&mut poll, |event| stream.mark(event));
        stream.flush().unwrap();
    }
    reader.join().unwrap();
}

#[test]
fn a_peer_that_never_reads_is_given_up() {
    let (_poll, mut link, _far) = link();
    let error = (0..10_000).find_map(|_| {
        link.send(&chat());
        link.flush();
        link.poll_received()
    });
    assert_eq!(error, Some(Err(Outage::Unread.into())));
}

#[test]
fn their_goodbye_is_read_before_our_failed_write_is_told() {
    let (mut poll, mut link, mut far) = link();
    far.send(&BYE);
    SockRef::from(&far.socket).set_linger(Some(Duration::ZERO)).unwrap();
    drop(far);
    while !link.has_hung_up() {
        await_events(&mut poll, |event| link.mark(event));
    }
    link.send(&chat());
    link.flush();
    for expected in [Ok(Received::Message(BYE)), Err(Outage::Reset.into())] {
        assert_eq!(next_received(&mut poll, &mut link), expected);
    }
}

#[test]
fn after_a_goodbye_it_stays_open_until_the_other_end_closes() {
    let ((mut poll, mut link, mut far), now) = (link(), Instant::now());
    link.send(&BYE);
    link.close(now);
    link.flush();
    assert_eq!(far.receive(), Received::Message(BYE));
    assert_eq!(far.socket.read(&mut [0]).unwrap(), 0);
    link.receive();
    assert!(!link.is_closed(now + Duration::from_millis(999)));
    far.socket.shutdown(Shutdown::Write).unwrap();
    while !link.is_closed(now) {
        await_events(&mut poll, |event| link.mark(event));
        link.receive();
    }
}

#[test]
fn closing_with_no_goodbye_is_a_reset() {
    let (_poll, mut link, mut far) = link();
    link.close(Instant::now());
    drop(link);
    assert_eq!(far.socket.read(&mut [0]).unwrap_err().kind(), std::io::ErrorKind::ConnectionReset);
}

/// Waits for events, then serves the listener until it is idle.
fn serve(poll: &mut Poll, listener: &mut Listener, session: &mut Session, now: Instant) {
    await_events(poll, |event| listener.mark(event));
    while listener.deadline(now) == Some(now) {
        if let Some(mut seated) = listener.serve(session, poll.registry(), now) {
            seated.send(&BYE);
            seated.flush();
        }
    }
}

#[test]
fn a_silent_caller_is_dropped_after_ten_seconds() {
    let (mut poll, mut session, now) = (Poll::new().unwrap(), host(EMPTY), Instant::now());
    let (mut listener, port) = listen(poll.registry());
    let mut silent = TcpStream::connect(("127.0.0.1", port)).unwrap();
    serve(&mut poll, &mut listener, &mut session, now);
    let expiry = now + Duration::from_secs(10);
    assert_eq!(listener.deadline(now), Some(expiry));
    listener.serve(&mut session, poll.registry(), expiry);
    assert_eq!((silent.read(&mut [0]).unwrap(), listener.deadline(expiry)), (0, None));
}

#[test]
fn a_crowd_of_silent_callers_loses_its_oldest_and_does_not_keep_a_guest_out() {
    let (mut poll, mut session, now) = (Poll::new().unwrap(), host(EMPTY), Instant::now());
    let (mut listener, port) = listen(poll.registry());
    let mut crowd: Vec<_> =
        (0..64).map(|_| TcpStream::connect(("127.0.0.1", port)).unwrap()).collect();
    let guest = Remote::call(port, "Bob");
    while !session.is_connected() {
        serve(&mut poll, &mut listener, &mut session, now);
    }
    guest.join().unwrap();
    assert_eq!(crowd[0].read(&mut [0]).unwrap(), 0);
    assert!(!crate::sys::is_ready(&crowd[1], rustix::event::PollFlags::IN));
}

#[test]
fn a_turn_takes_one_step_of_one_handshake() {
    let (mut poll, mut session, now) = (Poll::new().unwrap(), host(EMPTY), Instant::now());
    let (mut listener, port) = listen(poll.registry());
    let crowd: Vec<_> = (0..8).map(|_| TcpStream::connect(("127.0.0.1", port)).unwrap()).collect();
    for mut caller in &crowd {
        caller.write_all(&Channel::guest(credentials("Cy", "")).take_outgoing()).unwrap();
    }
    await_events(&mut poll, |event| listener.mark(event));
    let is_answered =
        |caller: &&TcpStream| crate::sys::is_ready(caller, rustix::event::PollFlags::IN);
    let mut turns = 0;
    while listener.deadline(now) == Some(now) {
        listener.serve(&mut session, poll.registry(), now);
        turns += 1;
        assert!(crowd.iter().filter(is_answered).count() <= turns);
    }
}
