//! Slow work, kept off the poll loop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::{io, thread};

use mio::Waker;

/// Work on a thread of its own, which wakes the reactor when it is done.
///
/// Dropping the job abandons it. Nobody ever waits for the thread.
pub struct Job<T>(Arc<Shared<T>>);

struct Shared<T> {
    abandoned: AtomicBool,
    result: Mutex<Option<T>>,
}

impl<T: Send + 'static> Job<T> {
    /// `work` is handed a function that tells whether its result is still wanted.
    pub fn spawn(
        waker: &Arc<Waker>,
        work: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static,
    ) -> io::Result<Self> {
        let shared =
            Arc::new(Shared { abandoned: AtomicBool::new(false), result: Mutex::new(None) });
        let (job, waker) = (Self(Arc::clone(&shared)), Arc::clone(waker));
        thread::Builder::new().spawn(move || {
            let result = work(&|| !shared.abandoned.load(Ordering::Relaxed));
            if let Ok(mut slot) = shared.result.lock() {
                *slot = Some(result);
            }
            waker.wake()
        })?;
        Ok(job)
    }

    /// The result, once.
    pub fn poll(&mut self) -> Option<T> {
        self.0.result.lock().ok()?.take()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.0.abandoned.store(true, Ordering::Relaxed);
    }
}
