use std::net::{TcpListener, TcpStream};

use mio::Events;
use rustix::io::Errno;
use socket2::{Domain, Socket, Type};

use super::diagnosis::{of_call, of_name, progress};
use super::*;
use crate::session::tests::credentials;

/// A socket that refuses calls until it is told to listen.
fn bound() -> (Socket, SocketAddr) {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.bind(&SocketAddr::from((Ipv4Addr::LOCALHOST, 0)).into()).unwrap();
    let address = socket.local_addr().unwrap().as_socket().unwrap();
    (socket, address)
}

#[test]
fn an_address_that_refuses_or_stays_silent_does_not_keep_the_next_from_being_tried() {
    let (_refusing, refusing_address) = bound();
    let (silent, silent_address) = bound();
    // A listener whose queue is full drops what else comes.
    silent.listen(0).unwrap();
    let _queued = TcpStream::connect(silent_address).unwrap();
    let good = TcpListener::bind("127.0.0.1:0").unwrap();

    let untried = [refusing_address, silent_address, good.local_addr().unwrap()].into();
    let (mut poll, waker) = crate::sys::new_poll().unwrap();
    let mut dialer = Dialer::new(None, 1, false, credentials("Bob", ""), &waker);
    dialer.untried = untried;
    while dialer.dial(poll.registry(), Instant::now()).unwrap().is_none() {
        let timeout = dialer.deadline(Instant::now()).map(|due| due - Instant::now());
        poll.poll(&mut Events::with_capacity(4), timeout).unwrap();
    }
    good.set_nonblocking(true).unwrap();
    assert!(good.accept().is_ok());
}

#[test]
fn a_mistyped_address_is_not_taken_for_another() {
    for name in ["192.168.1.300", "192.168.1", "192.168.001.010"] {
        assert!(of_name(name).is_some(), "{name}");
    }
    assert_eq!(["127.1", "4.example", "1234"].map(of_name), [None, None, None]);
}

#[test]
fn a_missing_ipv6_route_does_not_hide_what_ipv4_met() {
    let of = |errno: Errno, address: &str| {
        progress(&of_call(&errno.into(), address.parse().unwrap(), Duration::ZERO))
    };
    for met in [Errno::CONNREFUSED, Errno::HOSTUNREACH, Errno::NETUNREACH, Errno::TIMEDOUT] {
        assert!(of(met, "10.0.0.1:1") > of(Errno::NETUNREACH, "[fd00::1]:1"), "{met}");
    }
}
