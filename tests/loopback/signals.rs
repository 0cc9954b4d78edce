//! Nothing blocks the loop, a fatal signal always ends it, and the terminal is handed back clean.

use std::io::{self, BufRead, BufReader, Write};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionread;
use rustix::process::Signal;
use rustix::termios::{Action, tcflow};
use rustix::termios::{LocalModes, tcgetattr};

use crate::support::*;

fn is_full(output: impl std::os::fd::AsFd) -> bool {
    poll(&mut [PollFd::new(&output, PollFlags::OUT)], Some(&Timespec::default())) == Ok(0)
}

#[test]
fn a_host_whose_terminal_is_not_read_still_answers_callers_and_signals() {
    let (terminal, program) = pty::open(24, 80);
    let mut host = ttts("--board 19").stdout(program.try_clone().unwrap()).start();
    let mut lines = BufReader::new(&terminal).lines().map(Result::unwrap);
    let join = lines.find(|line| line.starts_with("Join with")).unwrap();
    let port = join.rsplit(' ').next().unwrap();
    let mut guest = tttc(port).start();
    lines.find(|line| line.contains(MY_MOVE)).unwrap();
    tcflow(&program, Action::OOff).unwrap();
    host.line("j10");
    guest.expect("X plays j10");
    tttc(port).start().fails(1, "game in progress");
    host.signal(Signal::TERM);
    host.exits(143);
    guest.expect("has left");
}

#[test]
fn a_log_that_is_not_read_holds_up_neither_the_game_nor_a_signal() {
    let (_unread, mut log) = io::pipe().unwrap();
    while !is_full(&log) {
        log.write_all(&[b'.'; 4096]).unwrap();
    }
    let (mut host, mut guest) = ttts("").env("RUST_LOG", "trace").stderr(log).pair();
    play(&mut host, &mut guest, "5 1");
    host.signal(Signal::TERM);
    host.exits(143);
}

#[test]
fn under_nohup_every_kind_of_player_outlives_the_hangup() {
    for player in ["--bot", ""] {
        let (mut host, mut guest) = ttts("--first you").args(player).under(&["nohup"]).pair();
        host.signal(Signal::HUP);
        host.line("1");
        guest.line("5").expect("O plays");
        drop(guest);
        host.exits(0);
    }
}

#[test]
fn lines_typed_at_a_frozen_game_are_not_left_for_the_shell() {
    let (mut terminal, program) = pty::open(24, 80);
    let out = Output::of(terminal.try_clone().unwrap());
    let stream = || program.try_clone().unwrap();
    let mut solo = ttts("--solo").stdin(stream()).stdout(stream()).under(&["setsid", "-c"]).start();
    out.wait(PATIENCE, |out| out.text.ends_with(b"> ").then_some(())).unwrap();
    // Ctrl-S, and something to print, after which nothing more is read.
    terminal.write_all(b"\x13h\n").unwrap();
    eventually("lines are left unread", || {
        let unread = ioctl_fionread(&program).unwrap();
        terminal.write_all(b"ls\n").unwrap();
        (unread > 300).then_some(())
    });
    terminal.write_all(b"\x03").unwrap();
    solo.exits(130);
    assert_eq!(ioctl_fionread(&program).unwrap(), 0);
}

/// Unlike bash, dash does not reset the modes when a job stops or dies.
#[test]
fn under_a_wrapper_script_ctrl_z_and_ctrl_c_still_restore_the_terminal() {
    for key in ["\x1a", "\x03"] {
        let shell = Launch::new("sh", "-c").arg("exec sh -i 2>&1");
        let mut shell = shell.env("PS1", "ready$ ").tty().start();
        shell.expect("ready$ ").line(&format!("sh -c '\"{TTTS}\" --solo; true'")).expect(MY_MOVE);
        shell.send(key).expect("ready$ ");
        eventually("the terminal is cooked", || {
            let modes = tcgetattr(shell.input.as_ref().unwrap()).unwrap().local_modes;
            modes.contains(LocalModes::ICANON | LocalModes::ECHO).then_some(())
        });
    }
}
