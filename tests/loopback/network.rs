//! Strangers, passwords, and the ways in which joining fails.

use std::net::{Shutdown, SocketAddr, TcpStream};
use std::time::Duration;

use rustix::process::Signal;
use socket2::{Domain, SockRef, Socket, Type};

use crate::support::mock::{MOVE, Mock, hello};
use crate::support::*;

#[test]
fn strangers_neither_take_the_seat_nor_bother_the_host() {
    for launch in [ttts(""), ttts("").under(&["sh", "-c", "ulimit -n 20; exec \"$@\"", "sh"])] {
        let mut host = launch.host();
        host.expect("Waiting for a player to join");
        drop(Mock::connect(host.port));
        Mock::connect(host.port).write(b"ssh\r\n").expect_dropped();
        Mock::connect(host.port).send(&[MOVE, 1, 1]).expect_dropped();
        let mut silent: Vec<_> = (0..100).map(|_| Mock::connect(host.port)).collect();
        silent[100 - 64 - 1].expect_dropped();

        let mut guest = tttc(&host.port.to_string()).start();
        assert_eq!(host.until("Type a square").replace('.', ""), "\n");
        play(&mut host, &mut guest, "5");
        tttc(&host.port.to_string()).start().fails(1, "game in progress");
        guest.line("1");
        host.expect("O plays 1");
        assert_eq!(host.err.text(), "");
    }
}

#[test]
fn a_guest_that_gave_up_while_the_host_was_stopped_does_not_take_the_seat() {
    let mut host = ttts("").env("RUST_LOG", "info").host();
    let mut gone = Mock::secured(host.port, "").unwrap();
    host.signal(Signal::STOP);
    eventually("it is stopped", || (host.status("State") == "T").then_some(()));
    // Closing alone could come late: another test's child may hold the socket for a moment.
    gone.send(&hello("gone")).stream.shutdown(Shutdown::Both).unwrap();
    host.signal(Signal::CONT);
    host.expect_logged("has given up");
    Mock::join(&mut host);
}

#[test]
fn only_the_password_gets_the_seat_and_it_is_never_shown() {
    let mut host = ttts("--password sesame").env("RUST_LOG", "trace").host();
    let guest = |args: &str| tttc(&host.port.to_string()).args(args);
    guest("").start().fails(1, "wrong password");
    guest("--password sesam").start().fails(1, "wrong password");
    let mut guest = guest("").env("TTT_PASSWORD", "sesame").env("RUST_LOG", "trace").start();
    play(&mut host, &mut guest, "5");
    host.signal(Signal::TERM);
    let logs = host.exits(143) + &guest.exits(0);
    assert!(logs.contains("received Hello") && logs.contains("send Hello"), "{logs}");
    let all = (logs + &host.out.text() + &guest.out.text()).replace([',', ' '], "");
    for spelling in ["sesam", "736573616d", "11510111597109"] {
        assert!(!all.contains(spelling), "{spelling}");
    }
}

#[test]
fn a_guest_with_a_password_refuses_a_host_that_has_none() {
    let open = ttts("").host();
    tttc(&format!("{} --password sesame", open.port)).start().fails(1, "no password");
}

#[test]
fn the_eleventh_guess_is_told_the_limit() {
    let host = ttts("--password sesame").host();
    for _ in 0..10 {
        assert_eq!(Mock::secured(host.port, "guess").err().unwrap(), [0x07, 2]);
    }
    tttc(&format!("{} --password sesame", host.port)).start().fails(1, "10 a minute");
}

#[test]
fn bind_listens_there_only() {
    let host = ttts("--bind 127.0.0.2").host();
    assert!(host.out.text().contains("Join with: tttc -m 127.0.0.2 "));
    assert!(TcpStream::connect(("127.0.0.3", host.port)).is_err());
    tttc(&format!("127.0.0.2:{}", host.port)).start().expect("Game 1");
}

#[test]
fn the_guest_explains_a_refusal_and_an_unknown_name() {
    let unheard = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    unheard.bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
    let address = unheard.local_addr().unwrap().as_socket().unwrap();
    tttc(&address.to_string()).start().fails(1, "refused. Check that ttts is running");
    // An empty label is no name at all, so no name server is asked.
    tttc("-m no..such 4000").start().fails(1, "unknown name");
}

#[test]
fn the_guest_explains_an_answer_that_is_no_welcome() {
    for (answer, words) in [
        (&b"SSH-2.0-OpenSSH\r\n"[..], "is not a tic-tac-toe server"),
        (&[0, 3, 0x03, 1, 1], "is not a tic-tac-toe server"),
        (b"", "hung up"),
        (&[0, 2, 0x07, 4], "protocol version"),
        (&[0, 2, 0x07, 99], "is not a tic-tac-toe server"),
    ] {
        let (mut mock, mut guest) = Mock::called_by("");
        mock.receive();
        mock.write(answer);
        drop(mock);
        guest.fails(1, words);
    }
}

#[test]
fn a_port_is_busy_during_a_game_and_free_right_after_it() {
    // An address of its own keeps other tests from being given the port in between.
    let mut host = ttts("--bind 127.0.0.9").host();
    let mut guest = tttc(&format!("127.0.0.9:{}", host.port)).start();
    let again = format!("{} --bind 127.0.0.9", host.port);
    ttts(&again).start().fails(1, "already in use");
    host.send("q\ny\n").exits(0);
    guest.exits(0);
    assert_eq!(ttts(&again).host().port, host.port);
}

#[test]
fn a_reset_is_leaving_if_no_call_follows() {
    let mut host = ttts("").host();
    let mock = Mock::join(&mut host);
    SockRef::from(&mock.stream).set_linger(Some(Duration::ZERO)).unwrap();
    drop(mock);
    host.expect("mock has left").exits(0);
}
