//! The link and the listener within this process, on a clock that the test sets.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use mio::event::Event;
use mio::{Events, Poll, Registry};

use super::*;
use crate::proto::{ByeReason, Message};
use crate::session::tests::host;
use crate::session::{LinkError, Session};

pub fn listen(registry: &Registry) -> (Listener, u16) {
    let bound = Bound::new(Some(Ipv4Addr::LOCALHOST.into()), 0).unwrap();
    let port = bound.port().unwrap();
    (bound.listen(registry).unwrap(), port)
}

/// Connects, and sends a Hello of version 1.
pub fn hello(port: u16) -> TcpStream {
    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.write_all(b"\0\x0b\x01TTT!\x01\x01\0\0\0\0").unwrap();
    stream
}

fn await_events(poll: &mut Poll, mark: impl FnMut(&Event)) {
    let mut events = Events::with_capacity(256);
    poll.poll(&mut events, Some(Duration::from_secs(30))).unwrap();
    assert!(!events.is_empty(), "no event came");
    events.iter().for_each(mark);
}

fn link() -> (Poll, Link, UnixStream) {
    let (poll, (near, far)) = (Poll::new().unwrap(), UnixStream::pair().unwrap());
    near.set_nonblocking(true).unwrap();
    let link = Link::new(near, poll.registry()).unwrap();
    (poll, link, far)
}

fn chat() -> Message {
    Message::Chat("x".repeat(995))
}

#[test]
fn what_the_kernel_refuses_is_sent_after_a_writable_event() {
    let (mut poll, mut link, mut far) = link();
    let mut unread = 0;
    while !link.is_congested() {
        link.send(&chat());
        link.flush();
        unread += 1000;
    }
    unread -= far.read(&mut vec![0; unread]).unwrap();
    link.flush();
    assert!(link.is_congested(), "it wrote without being told that there is room");
    await_events(&mut poll, |event| link.mark(event));
    link.flush();
    far.read_exact(&mut vec![0; unread]).unwrap();
}

#[test]
fn a_peer_that_never_reads_is_given_up() {
    let (_poll, mut link, _far) = link();
    let error = (0..10_000).find_map(|_| {
        link.send(&chat());
        link.flush();
        link.poll_message()
    });
    assert!(matches!(error, Some(Err(LinkError::Lost(_)))), "{error:?}");
}

#[test]
fn their_goodbye_is_read_before_our_failed_write_is_told() {
    let (_poll, mut link, mut far) = link();
    far.write_all(&[0, 2, 0x07, 0]).unwrap();
    far.shutdown(Shutdown::Both).unwrap();
    link.send(&chat());
    link.flush();
    for expected in [Ok(Message::Bye(ByeReason::Leaving)), Err(LinkError::Closed)] {
        link.receive();
        assert_eq!(link.poll_message(), Some(expected));
    }
}

#[test]
fn after_a_goodbye_it_stays_open_until_the_other_end_closes() {
    let ((mut poll, mut link, mut far), now) = (link(), Instant::now());
    link.send(&Message::Bye(ByeReason::Leaving));
    link.close(now);
    link.flush();
    assert_eq!(far.read_to_end(&mut Vec::new()).unwrap(), 4);
    link.receive();
    assert!(!link.is_closed(now + Duration::from_millis(999)));
    far.shutdown(Shutdown::Both).unwrap();
    await_events(&mut poll, |event| link.mark(event));
    link.receive();
    assert!(link.is_closed(now));
}

/// Waits for events, then serves the listener until it is idle.
fn serve(
    poll: &mut Poll,
    listener: &mut Listener,
    session: &mut Session,
    now: Instant,
) -> Option<Link> {
    await_events(poll, |event| listener.mark(event));
    let mut seated = None;
    while listener.deadline(now) == Some(now) {
        seated = listener.serve(session, poll.registry(), now).or(seated);
    }
    seated
}

#[test]
fn a_silent_caller_is_dropped_after_ten_seconds() {
    let (mut poll, mut session, now) = (Poll::new().unwrap(), host(".../.../..."), Instant::now());
    let (mut listener, port) = listen(poll.registry());
    let mut silent = TcpStream::connect(("127.0.0.1", port)).unwrap();
    assert!(serve(&mut poll, &mut listener, &mut session, now).is_none());
    let expiry = now + Duration::from_secs(10);
    assert_eq!(listener.deadline(now), Some(expiry));
    listener.serve(&mut session, poll.registry(), expiry);
    assert_eq!((silent.read(&mut [0]).unwrap(), listener.deadline(expiry)), (0, None));
}

#[test]
fn a_crowd_of_silent_callers_loses_its_oldest_and_does_not_keep_a_guest_out() {
    let (mut poll, mut session, now) = (Poll::new().unwrap(), host(".../.../..."), Instant::now());
    let (mut listener, port) = listen(poll.registry());
    let mut crowd: Vec<_> =
        (0..64).map(|_| TcpStream::connect(("127.0.0.1", port)).unwrap()).collect();
    let _guest = hello(port);
    while serve(&mut poll, &mut listener, &mut session, now).is_none() {}
    assert!(session.is_connected());
    assert_eq!(crowd[0].read(&mut [0]).unwrap(), 0);
    assert!(!crate::sys::is_ready(&crowd[1], rustix::event::PollFlags::IN));
}
