//! Signals as events of the poll.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::{fs, io, mem};

use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::flag::register_conditional_default;
use signal_hook_mio::v1_0::Signals as Source;

/// A handler cannot be uninstalled, so this flag stands in for that: while it is set, a fatal signal
/// does what it would have done with no handler.
static UNCAUGHT: OnceLock<Arc<AtomicBool>> = OnceLock::new();

pub struct Signals {
    pub source: Source,
    readable: bool,
}

impl Signals {
    /// Catches the signals that end a program or concern its terminal, until it is dropped.
    /// An ignored SIGHUP stays ignored, as `nohup` means it to.
    pub fn catch(with_ctrl_z: bool) -> io::Result<Self> {
        let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
        let fatal = || [SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hang_up);
        let source =
            Source::new(fatal().chain([SIGCONT, SIGWINCH]).chain(with_ctrl_z.then_some(SIGTSTP)))?;
        if let Some(uncaught) = UNCAUGHT.get() {
            uncaught.store(false, Ordering::SeqCst);
        } else {
            for signal in fatal() {
                register_conditional_default(
                    signal,
                    Arc::clone(UNCAUGHT.get_or_init(Arc::default)),
                )?;
            }
        }
        Ok(Self { source, readable: false })
    }

    #[cfg(test)]
    pub fn none() -> Self {
        Self { source: Source::new([0; 0]).unwrap(), readable: false }
    }

    pub const fn mark(&mut self) {
        self.readable = true;
    }

    pub fn take(&mut self) -> Vec<c_int> {
        if mem::take(&mut self.readable) { self.source.pending().collect() } else { Vec::new() }
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        if let Some(uncaught) = UNCAUGHT.get() {
            uncaught.store(true, Ordering::SeqCst);
        }
    }
}

/// `sigaction` would tell too, but only through `unsafe`.
fn is_ignored(signal: c_int) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|hex| u64::from_str_radix(hex.trim(), 16).ok());
    mask.is_some_and(|mask| mask & (1 << (signal - 1)) != 0)
}
