//! Reviews a game off the poll loop.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use mio::Waker;

use super::Review;
use super::analysis::Analysis;
use crate::board::{Board, Square};
use crate::sys::Job;

/// The time for a whole review. It leaves a busy machine room to finish within five seconds.
const TIME: Duration = Duration::from_secs(4);
/// The least time before each report of progress, so a quick review makes none.
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// A review under way. Dropping it abandons the work.
pub struct Reviewer {
    job: Job<Review>,
    progress: Arc<AtomicUsize>,
}

impl Reviewer {
    /// Starts on the game in which `moves` were played from `start`.
    pub fn spawn(start: &Board, moves: &[Square], waker: &Arc<Waker>) -> Self {
        let began = Instant::now();
        let analysis = Analysis::new(start, moves);
        let progress = Arc::new(AtomicUsize::new(0));
        let reported = Arc::clone(&progress);
        let progress_waker = Arc::clone(waker);
        let job = Job::spawn(waker, move |is_wanted| {
            let next_report = Cell::new(REPORT_INTERVAL);
            analysis.run(&|progress| {
                let elapsed = began.elapsed();
                if elapsed >= next_report.get() && progress > reported.load(Ordering::Relaxed) {
                    reported.store(progress, Ordering::Relaxed);
                    next_report.set(elapsed + REPORT_INTERVAL);
                    // A lost wake-up only leaves an old count on show.
                    let _ = progress_waker.wake();
                }
                if is_wanted() { TIME.saturating_sub(elapsed) } else { Duration::ZERO }
            })
        });
        Self { job, progress }
    }

    /// How far the work has got, from 0 to the number of moves. The waker is woken when it grows.
    pub fn progress(&self) -> usize {
        self.progress.load(Ordering::Relaxed)
    }

    /// Returns the review the first time that it is ready.
    pub fn poll(&mut self) -> Option<Review> {
        self.job.poll()
    }
}
