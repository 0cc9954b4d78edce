//! `RUST_LOG`. A thread of its own writes the lines, so a stderr that nobody reads blocks only that.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use env_logger::{Builder, Env, Logger};
use log::{LevelFilter, Log, Metadata, Record};

/// The most lines that wait to be written. Further ones are counted and dropped.
const BACKLOG: usize = 4096;
/// How long the end of the program waits for the last lines.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(1);

struct QueuedLogger {
    filter: Logger,
    start: Instant,
    lines: SyncSender<String>,
}

/// The lines that have been logged but not yet written, and those that never will be.
static PENDING: AtomicUsize = AtomicUsize::new(0);
static DROPPED: AtomicUsize = AtomicUsize::new(0);

/// Without `RUST_LOG` nothing is logged, not even the errors of other crates, and there is no thread.
pub fn start() {
    let filter = Builder::from_env(Env::new().default_filter_or("off")).build();
    let level = filter.filter();
    if level == LevelFilter::Off {
        return;
    }
    let (lines, queue) = mpsc::sync_channel::<String>(BACKLOG);
    crate::sys::spawn(move || {
        for line in queue {
            let _ = io::stderr().write_all(line.as_bytes());
            if let dropped @ 1.. = DROPPED.swap(0, Ordering::Relaxed) {
                let _ = writeln!(io::stderr(), "[{dropped} lines dropped: stderr is too slow]");
            }
            PENDING.fetch_sub(1, Ordering::Relaxed);
        }
    });
    // Setting it fails only if the caller has a logger of its own, which serves as well.
    let logger = Box::new(QueuedLogger { filter, start: Instant::now(), lines });
    if log::set_boxed_logger(logger).is_ok() {
        log::set_max_level(level);
    }
}

impl Log for QueuedLogger {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        self.filter.enabled(metadata)
    }

    fn log(&self, record: &Record<'_>) {
        if !self.filter.matches(record) {
            return;
        }
        let seconds = self.start.elapsed().as_secs_f64();
        let line =
            format!("[{seconds:.3} {} {}] {}\n", record.level(), record.target(), record.args());
        PENDING.fetch_add(1, Ordering::Relaxed);
        if self.lines.try_send(line).is_err() {
            PENDING.fetch_sub(1, Ordering::Relaxed);
            DROPPED.fetch_add(1, Ordering::Relaxed);
        }
    }

    fn flush(&self) {
        let deadline = Instant::now() + FLUSH_TIMEOUT;
        while PENDING.load(Ordering::Relaxed) > 0 && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
    }
}
