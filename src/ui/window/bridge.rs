//! The two ends of the way between the window's thread and the reactor's.

use std::collections::VecDeque;
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use eframe::egui::Context;
use mio::Waker;

use crate::player::{Frontend, Input, Player};
use crate::session::{Command, Ending, Event, Failure, View};
use crate::ui::controller::{Controller, Intent, Seen, Snapshot};
use crate::ui::wording;

/// Locked only for a moment, and never while drawing, so the reactor is not kept waiting.
struct Shared {
    controller: Controller,
    intents: VecDeque<(Intent, Seen)>,
    snapshot: Arc<Snapshot>,
    /// The controller's edition that `snapshot` is a copy of.
    published: u64,
}

impl Shared {
    fn poll_command(&mut self) -> Option<Command> {
        loop {
            if let Some(command) = self.controller.poll_command() {
                return Some(command);
            }
            let (intent, seen) = self.intents.pop_front()?;
            self.controller.handle_intent(intent, seen);
        }
    }

    /// Gives the snapshot that it has replaced, if anything had changed.
    fn publish(&mut self) -> Option<Arc<Snapshot>> {
        let edition = self.controller.edition();
        (mem::replace(&mut self.published, edition) != edition)
            .then(|| mem::replace(&mut self.snapshot, Arc::new(self.controller.snapshot().clone())))
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn bridge(context: &Context, waker: Arc<Waker>, controller: Controller) -> (Remote, Bridge) {
    let snapshot = Arc::new(controller.snapshot().clone());
    let shared = Shared { controller, intents: VecDeque::new(), snapshot, published: 0 };
    let shared = Arc::new(Mutex::new(shared));
    (Remote { shared: Arc::clone(&shared), waker }, Bridge { shared, context: context.clone() })
}

/// The window's end.
#[derive(Clone)]
pub struct Remote {
    shared: Arc<Mutex<Shared>>,
    waker: Arc<Waker>,
}

impl Remote {
    /// The reactor stops with the match. From then on the window works the controller itself, so
    /// that the last game can still be reviewed.
    pub(super) fn snapshot(&self) -> Arc<Snapshot> {
        let mut shared = lock(&self.shared);
        if shared.snapshot.summary.is_some() {
            while shared.poll_command().is_some() {}
            shared.publish();
        }
        Arc::clone(&shared.snapshot)
    }

    /// `seen` is the revision that the player was looking at.
    pub fn send(&self, intent: Intent, seen: u64) {
        lock(&self.shared).intents.push_back((intent, Seen::Pointing(seen)));
        // This can fail only if the reactor has gone, and then there is nobody to wake.
        let _ = self.waker.wake();
    }
}

/// The reactor's end.
pub struct Bridge {
    shared: Arc<Mutex<Shared>>,
    context: Context,
}

/// A reactor that stops on an error of its own sends no last event. The window must still be told.
impl Drop for Bridge {
    fn drop(&mut self) {
        let last = lock(&self.shared).controller.snapshot().clone();
        if last.summary.is_none() {
            let ending = Ending::Failed(Failure::Lost(crate::session::Outage::Other(
                "this end stopped on an error".into(),
            )));
            self.handle_event(&Event::Ended(ending), last.view.as_ref(), Instant::now());
        }
        self.draw(&mut Vec::new());
    }
}

impl Player for Bridge {
    fn handle_event(&mut self, event: &Event, view: Option<&View>, now: Instant) {
        lock(&self.shared).controller.handle_event(event, view, now);
    }

    fn poll_command(&mut self) -> Option<Command> {
        lock(&self.shared).poll_command()
    }
}

impl Frontend for Bridge {
    fn deadline(&self) -> Option<Instant> {
        lock(&self.shared).controller.deadline()
    }

    fn handle_timeout(&mut self, now: Instant) {
        lock(&self.shared).controller.handle_timeout(now);
    }

    fn wants_input(&self) -> bool {
        false
    }

    fn handle_input(&mut self, _: Input<'_>, _: Instant) {}

    fn draw(&mut self, out: &mut Vec<u8>) {
        let mut shared = lock(&self.shared);
        let Some(before) = shared.publish() else { return };
        // The window may be about to close, and the way back into the game must outlive it.
        if let (None, Some(summary)) = (&before.summary, &shared.snapshot.summary) {
            if matches!(summary.ending, Ending::PeerLeft | Ending::PeerVanished) {
                out.extend(format!("{}\n", summary.headline).bytes());
            }
            if let Some(command) = &summary.command {
                out.extend(format!("{} {command}\n", wording::CONTINUE_WITH).bytes());
            }
        }
        drop(shared);
        self.context.request_repaint();
    }
}
