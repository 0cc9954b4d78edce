//! Writes matches on a thread of its own, so that a slow disk never delays a move.

use std::iter;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};

use mio::Waker;

use super::{OpenMatch, Saved, Store, StoreError};
use crate::game::Seat;
use crate::sys;

/// How long a program that is ending waits for a disk that does not answer.
const FINISH_TIME: Duration = Duration::from_secs(5);

/// Writing has begun to fail, or works again.
pub type Report = Result<(), StoreError>;

pub struct Saver {
    /// A `None` that is sent closes the open match.
    states: Sender<Option<Saved>>,
    reports: Receiver<Report>,
}

impl Saver {
    /// `store` is `None` with no home folder, and `open` is the match that is being resumed.
    /// `waker` is woken for each report.
    pub fn start(
        store: Option<Store>,
        seat: Seat,
        open: Option<OpenMatch>,
        waker: &Arc<Waker>,
    ) -> Self {
        let (states, queue) = mpsc::channel();
        let (reporter, reports) = mpsc::channel();
        let waker = Arc::clone(waker);
        let writer = Writer { store, seat, open, is_failing: false, reporter, waker };
        sys::spawn(move || writer.run(&queue));
        Self { states, reports }
    }

    /// Queues the match's latest state, and returns at once. The time is set as it is written.
    pub fn save(&self, saved: Saved) {
        let _ = self.states.send(Some(saved));
    }

    /// Lets other programs have the match, once its last state is written.
    pub fn close_match(&self) {
        let _ = self.states.send(None);
    }

    pub fn poll_report(&self) -> Option<Report> {
        self.reports.try_recv().ok()
    }

    /// Waits until all is written and unlocked, and returns the reports not yet polled.
    pub fn finish(self) -> Vec<Report> {
        drop(self.states);
        let mut reports = Vec::new();
        loop {
            match self.reports.recv_timeout(FINISH_TIME) {
                Ok(report) => reports.push(report),
                Err(RecvTimeoutError::Disconnected) => return reports,
                Err(RecvTimeoutError::Timeout) => return vec![Err(StoreError::Stalled)],
            }
        }
    }
}

struct Writer {
    store: Option<Store>,
    seat: Seat,
    open: Option<OpenMatch>,
    is_failing: bool,
    /// Dropped after `open`, so that [`Saver::finish`] returns only once the lock is released.
    reporter: Sender<Report>,
    waker: Arc<Waker>,
}

impl Writer {
    fn run(mut self, queue: &Receiver<Option<Saved>>) {
        let id = |state: &Option<Saved>| state.as_ref().map(|saved| saved.id);
        while let Ok(first) = queue.recv() {
            let states: Vec<_> = iter::once(first).chain(queue.try_iter()).collect();
            // Of each match, only the latest state is written.
            for same_match in states.chunk_by(|one, next| id(one) == id(next)) {
                match same_match.last() {
                    Some(Some(latest)) => self.write_and_report(latest),
                    _ => self.open = None,
                }
            }
        }
    }

    fn write_and_report(&mut self, saved: &Saved) {
        let result = self.write(saved);
        if result.is_err() != self.is_failing {
            self.is_failing = result.is_err();
            // These fail only if the program has given up waiting.
            let _ = self.reporter.send(result);
            let _ = self.waker.wake();
        }
    }

    fn write(&mut self, saved: &Saved) -> Result<(), StoreError> {
        let store = self.store.as_ref().ok_or(StoreError::NoHome)?;
        self.open.take_if(|open| open.id != saved.id);
        let open = self.open.get_or_insert_with(|| OpenMatch::new(store.clone(), saved.id));
        open.write(self.seat, &Saved { time: SystemTime::now(), ..saved.clone() })
    }
}
