//! Pseudo-terminals, for the tests and the benchmarks.

use std::fs::File;

use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

/// The end that plays the terminal, and the end that a program is given.
pub fn open(rows: u16, columns: u16) -> (File, File) {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let terminal = File::from(openpt(flags).unwrap());
    unlockpt(&terminal).unwrap();
    resize(&terminal, rows, columns);
    let program = File::from(ioctl_tiocgptpeer(&terminal, flags).unwrap());
    (terminal, program)
}

pub fn resize(terminal: &File, ws_row: u16, ws_col: u16) {
    tcsetwinsize(terminal, Winsize { ws_row, ws_col, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
}
