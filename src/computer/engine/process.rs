//! Runs an engine so that it cannot outlive this program.
//!
//! A program that is killed cleans nothing up, so the engine joins the process group of a watchdog.
//! The watchdog reads a pipe that only this program holds. When the pipe closes, however that
//! comes about, it kills the group, and with it any processes that a wrapper script has started.
//! The group also keeps the terminal's Ctrl-C and Ctrl-Z from the engine.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};

use super::pipes::Pipes;

/// The watchdog's whole program. The engine's name never passes through this shell.
const WATCHDOG: &str = "read -r line; kill -s KILL 0";

pub struct Process {
    _engine: Reaped,
    _watchdog: Reaped,
}

impl Process {
    pub fn spawn(program: &Path) -> io::Result<(Self, Pipes)> {
        let watchdog = Command::new("/bin/sh")
            .args(["-c", WATCHDOG])
            .env_clear()
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map(Reaped)?;
        let (engines_stdin, to_engine) = io::pipe()?;
        let (from_engine, engines_stdout) = io::pipe()?;
        let engine = Command::new(program)
            .env_remove("TTT_PASSWORD")
            .process_group(Pid::from_child(&watchdog.0).as_raw_pid())
            .stdin(engines_stdin)
            .stdout(engines_stdout)
            .stderr(Stdio::null())
            .spawn()
            .map(Reaped)?;
        Ok((Self { _engine: engine, _watchdog: watchdog }, Pipes::new(to_engine, from_engine)?))
    }
}

/// A child that is killed and waited for when dropped, along with the group that it leads, if any.
struct Reaped(Child);

impl Drop for Reaped {
    fn drop(&mut self) {
        // Each fails only if there is nothing left to kill.
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
