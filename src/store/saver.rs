//! Writes matches on a thread of its own, so that a slow disk never delays a move.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;
use std::{io, iter};

use super::{OpenMatch, Saved, Store, StoreError};
use crate::game::Seat;

pub struct Saver {
    /// `None` closes the open match.
    states: Sender<Option<Saved>>,
    thread: JoinHandle<()>,
}

impl Saver {
    /// `open` is the match that is being resumed. `report` is called for the first failure only,
    /// and each later state is still tried.
    pub fn start(
        store: Store,
        seat: Seat,
        open: Option<OpenMatch>,
        report: impl FnOnce(StoreError) + Send + 'static,
    ) -> io::Result<Self> {
        let (states, queue) = mpsc::channel();
        let writer = Writer { store, seat, open };
        let thread = thread::Builder::new().spawn(move || writer.run(&queue, report))?;
        Ok(Self { states, thread })
    }

    /// Queues the match's latest state, and returns at once. The time is set as it is written.
    pub fn save(&self, saved: Saved) {
        let _ = self.states.send(Some(saved));
    }

    /// Lets other programs have the match, once its last state is written.
    pub fn close_match(&self) {
        let _ = self.states.send(None);
    }

    /// Waits until all is written.
    pub fn finish(self) {
        drop(self.states);
        let _ = self.thread.join();
    }
}

struct Writer {
    store: Store,
    seat: Seat,
    open: Option<OpenMatch>,
}

impl Writer {
    fn run(mut self, queue: &Receiver<Option<Saved>>, report: impl FnOnce(StoreError)) {
        let id = |state: &Option<Saved>| state.as_ref().map(|saved| saved.id);
        let mut report = Some(report);
        while let Ok(first) = queue.recv() {
            let states: Vec<_> = iter::once(first).chain(queue.try_iter()).collect();
            // Of each match, only the latest state is written.
            for same_match in states.chunk_by(|one, next| id(one) == id(next)) {
                let Some(Some(latest)) = same_match.last() else {
                    self.open = None;
                    continue;
                };
                if let Err(error) = self.write(latest)
                    && let Some(report) = report.take()
                {
                    report(error);
                }
            }
        }
    }

    fn write(&mut self, saved: &Saved) -> Result<(), StoreError> {
        self.open.take_if(|open| open.id != saved.id);
        let open = self.open.get_or_insert_with(|| OpenMatch::new(self.store.clone(), saved.id));
        open.write(self.seat, &Saved { time: SystemTime::now(), ..saved.clone() })
    }
}
