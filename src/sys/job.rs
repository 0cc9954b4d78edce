//! Slow work, kept off the poll loop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use mio::Waker;

/// Work on a thread of its own, which wakes the reactor when it is done.
///
/// Dropping the job abandons it. Nobody ever waits for the thread.
pub struct Job<T> {
    result: mpsc::Receiver<T>,
    is_wanted: Arc<AtomicBool>,
}

impl<T: Send + 'static> Job<T> {
    /// Starts `work`, and hands it a function that tells whether its result is still wanted.
    pub fn spawn(
        waker: &Arc<Waker>,
        work: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static,
    ) -> Self {
        let (sender, result) = mpsc::channel();
        let is_wanted = Arc::new(AtomicBool::new(true));
        let job = Self { result, is_wanted: Arc::clone(&is_wanted) };
        let waker = Arc::clone(waker);
        super::spawn(move || {
            let result = work(&|| is_wanted.load(Ordering::Relaxed));
            if sender.send(result).is_ok() {
                // Waking fails only if the poll is gone, and then nobody is waiting.
                let _ = waker.wake();
            }
        });
        job
    }

    /// Returns the result the first time that it is ready, and `None` before and after.
    pub fn poll(&mut self) -> Option<T> {
        self.result.try_recv().ok()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
    }
}
