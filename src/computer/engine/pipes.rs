//! Lines to and from an engine, with a limit on every wait.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::mem;
use std::time::Instant;

use log::debug;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{ioctl_fionbio, retry_on_intr};

use super::EngineError;

/// The rest of a longer line is dropped. No answer in the protocol comes near it.
const LONGEST_LINE: usize = 200;
/// A pipe's capacity, so that one read takes all that is waiting.
const READ_SIZE: usize = 1 << 16;

pub struct Pipes {
    to_engine: PipeWriter,
    from_engine: PipeReader,
    /// Whole lines that have been read and not yet taken.
    lines: VecDeque<String>,
    unfinished: Vec<u8>,
    last_read: Instant,
}

impl Pipes {
    pub fn new(to_engine: PipeWriter, from_engine: PipeReader) -> io::Result<Self> {
        // Only an engine that has stopped reading lets its pipe fill. That is then an error.
        ioctl_fionbio(&to_engine, true)?;
        Ok(Self {
            to_engine,
            from_engine,
            lines: VecDeque::new(),
            unfinished: Vec::new(),
            last_read: Instant::now(),
        })
    }

    pub fn send(&mut self, line: &str) -> Result<(), EngineError> {
        debug!("to the engine: {line}");
        self.to_engine.write_all(format!("{line}\r\n").as_bytes()).map_err(|error| {
            match error.kind() {
                ErrorKind::BrokenPipe => EngineError::Exited,
                _ => EngineError::Io(error),
            }
        })
    }

    /// The next line that is not empty, trimmed. It may end in CR, LF or both.
    pub fn receive(&mut self, deadline: Instant) -> Result<String, EngineError> {
        loop {
            if let Some(line) = self.lines.pop_front() {
                debug!("from the engine: {line:?}");
                return Ok(line);
            }
            self.read(deadline)?;
        }
    }

    /// One read is allowed after the deadline, for an answer that came while this program was
    /// stopped. A second is not, or an engine that never stops talking would never be late.
    fn read(&mut self, deadline: Instant) -> Result<(), EngineError> {
        if self.last_read > deadline || !self.wait(deadline).map_err(EngineError::Io)? {
            return Err(EngineError::TimedOut);
        }
        self.last_read = Instant::now();
        let mut buffer = [0; READ_SIZE];
        let count = self.from_engine.read(&mut buffer).map_err(EngineError::Io)?;
        if count == 0 {
            return Err(EngineError::Exited);
        }
        for &byte in &buffer[..count] {
            match byte {
                b'\r' | b'\n' if self.unfinished.is_empty() => {}
                b'\r' | b'\n' => {
                    let line = mem::take(&mut self.unfinished);
                    self.lines.push_back(String::from_utf8_lossy(&line).trim().to_owned());
                }
                _ if self.unfinished.len() < LONGEST_LINE => self.unfinished.push(byte),
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether there is something to read by the deadline.
    fn wait(&self, deadline: Instant) -> io::Result<bool> {
        let ready = retry_on_intr(|| {
            let left = Timespec::try_from(deadline.saturating_duration_since(Instant::now())).ok();
            poll(&mut [PollFd::new(&self.from_engine, PollFlags::IN)], left.as_ref())
        })?;
        Ok(ready > 0)
    }
}
