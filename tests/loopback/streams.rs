//! Every kind of stdin and stdout.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::Stdio;

use rustix::fs::{CWD, Mode, OFlags, fcntl_getfl, fcntl_setfl, mkfifoat};
use rustix::io::ioctl_fionread;
use rustix::process::Signal;

use crate::support::*;

const SOLO: &str = "--solo --position XX./OO./...";

fn file_with(bytes: &[u8]) -> File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes).unwrap();
    file.rewind().unwrap();
    file
}

#[test]
fn a_script_may_be_saved_in_any_ordinary_way() {
    for script in ["\u{feff}1\r\n2\r\n3\r\n", "1\r2\r3", "\n 1 \n\n\tB1\n3"] {
        let (mut host, mut guest) = ttts("").stdin(file_with(script.as_bytes())).pair();
        guest.send("4\n5\n");
        host.expect("You win!").expect(AGAIN).expect("The input has ended").exits(0);
        assert!(!host.out.text().contains("is not a move"));
    }
}

#[test]
fn a_socket_or_a_fifo_is_waited_on_and_its_flags_are_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fifo");
    mkfifoat(CWD, &path, Mode::RWXU).unwrap();
    let fifo = File::options().read(true).write(true).open(&path).unwrap();
    let reader = File::open(&path).unwrap();
    let (near, far) = UnixStream::pair().unwrap();
    for (mut writer, stdin) in
        [(fifo, OwnedFd::from(reader)), (OwnedFd::from(near).into(), far.into())]
    {
        let mut solo = ttts(SOLO).stdin(stdin.try_clone().unwrap()).start();
        solo.expect(MY_MOVE);
        writer.write_all(b"3\n").unwrap();
        solo.expect("You win!");
        assert!(!fcntl_getfl(&stdin).unwrap().contains(OFlags::NONBLOCK));
    }
}

#[test]
fn a_stdin_with_nothing_to_give_ends_the_game_when_a_line_is_needed() {
    let closed = ttts("").under(&["sh", "-c", "exec \"$@\" <&-", "sh"]);
    for launch in [closed, ttts("").stdin(Stdio::null()), ttts("").stdin(File::open("/").unwrap())]
    {
        let (mut host, mut guest) = launch.pair();
        host.expect(MY_MOVE).expect("The input has ended").exits(0);
        guest.expect("has left").exits(0);
    }
}

#[test]
fn binary_and_endless_lines_are_refused_in_bounded_memory() {
    let (mut host, mut guest) = ttts("").pair();
    host.send(b"\x80\xc3(\0\xff\n").expect("is not a move");
    let before = host.peak_kilobytes();
    host.send(vec![b'7'; 8 << 20]).line("").expect("too long").expect("4096");
    play(&mut host, &mut guest, "5");
    assert!(host.peak_kilobytes() < before + 1000);
}

#[test]
fn an_input_that_never_ends_does_not_starve_the_peer() {
    let (mut host, guest) = ttts("").stdin(File::open("/dev/zero").unwrap()).pair();
    host.expect("too long");
    drop(guest);
    host.expect("has left").exits(0);
}

#[test]
fn a_script_saved_as_utf16_plays() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let script: Vec<u8> = "\u{feff}3\r\nn".encode_utf16().flat_map(to_bytes).collect();
        let mut solo = ttts(SOLO).stdin(file_with(&script)).start();
        solo.expect("You win!").exits(0);
        assert!(!solo.out.text().contains("The input has ended"));
    }
}

#[test]
fn a_staying_host_s_late_answer_does_not_reach_the_next_guest_s_game() {
    for (late, ends_it) in [("y\n", false), ("", false), ("n\n", true)] {
        let (mut host, mut guest) = ttts("--stay").pair();
        host.line("c").expect(AGAIN);
        guest.line("n").exits(0);
        host.expect("Waiting for a player to join").send(late);
        if ends_it {
            host.exits(0);
        } else {
            let mut next = tttc(&host.port.to_string()).start();
            host.line("5");
            next.expect("X plays 5");
            assert!(!host.until("X plays 5").contains("is not a move"));
        }
    }
}

#[test]
fn when_stdout_closes_the_player_leaves() {
    let (reader, writer) = io::pipe().unwrap();
    let mut host = ttts("").stdout(writer).start();
    let mut lines = BufReader::new(reader).lines().map(Result::unwrap);
    let join = lines.find(|line| line.starts_with("Join with")).unwrap();
    let mut guest = tttc(join.rsplit(' ').next().unwrap()).start();
    lines.find(|line| line.starts_with(MY_MOVE)).unwrap();
    drop(lines);
    // Another test's child may hold the pipe for a moment, so one write need not be enough.
    host.send("h\n".repeat(1000));
    assert_eq!(host.exits(0), "");
    guest.expect("has left");
}

#[test]
fn a_full_disk_is_an_error() {
    ttts(SOLO)
        .stdout(File::create("/dev/full").unwrap())
        .start()
        .fails(1, "cannot write to stdout");
}

/// A game that has far more to print than its stdout holds, and has filled it.
fn stalled(flags: OFlags) -> (Program, io::PipeReader) {
    let (reader, writer) = io::pipe().unwrap();
    let size = rustix::pipe::fcntl_setpipe_size(&writer, 4096).unwrap();
    fcntl_setfl(&writer, flags).unwrap();
    let mut solo = ttts(SOLO).stdout(writer).start();
    solo.send("h\n".repeat(500) + "3\nn\n");
    eventually("it sleeps on a pipe with something in it", || {
        (ioctl_fionread(&reader).unwrap() > 0 && solo.status("State") == "S").then_some(())
    });
    assert!(size < 100_000, "the pipe would hold all of the output");
    (solo, reader)
}

#[test]
fn a_slow_reader_loses_nothing() {
    for flags in [OFlags::empty(), OFlags::NONBLOCK] {
        let (mut solo, reader) = stalled(flags);
        solo.out = Output::of(reader);
        solo.exits(0);
        assert_eq!(solo.expect("You win!").out.text().matches("Take turns").count(), 500);
    }
}

#[test]
fn a_signal_ends_it_even_while_stdout_is_full() {
    for flags in [OFlags::empty(), OFlags::NONBLOCK] {
        let (mut solo, _reader) = stalled(flags);
        solo.signal(Signal::TERM);
        solo.exits(143);
    }
}
