//! Shares a match's controller between the window's thread and the reactor's.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use eframe::egui::Context;
use mio::Waker;

use crate::player::{Frontend, Input, Player};
use crate::session::{Command, Ending, Event, Failure, View};
use crate::ui::controller::{Controller, Intent, Snapshot, Source, Stamp, Topic};

/// Locked only for a moment, and never while drawing, so the reactor is not kept waiting.
struct Shared {
    controller: Controller,
    /// They wait for the reactor's turn, so that each is judged against the very latest events.
    intents: VecDeque<(Intent, Stamp)>,
    /// A copy of the controller's snapshot, for the window to draw without the lock.
    published: Arc<Snapshot>,
}

impl Shared {
    fn poll_command(&mut self) -> Option<Command> {
        loop {
            if let Some(command) = self.controller.poll_command() {
                return Some(command);
            }
            let (intent, stamp) = self.intents.pop_front()?;
            self.controller.handle_intent(intent, stamp);
        }
    }

    /// Returns whether the snapshot had changed.
    fn publish(&mut self) -> bool {
        let latest = self.controller.snapshot();
        let has_changed = latest.revision != self.published.revision;
        if has_changed {
            self.published = Arc::new(latest.clone());
        }
        has_changed
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Returns the window's end and the reactor's.
pub fn bridge(
    context: &Context,
    waker: Arc<Waker>,
    mut controller: Controller,
) -> (Remote, Bridge) {
    controller.set_paced(true);
    let published = Arc::new(controller.snapshot().clone());
    let shared = Arc::new(Mutex::new(Shared { controller, intents: VecDeque::new(), published }));
    (Remote { shared: Arc::clone(&shared), waker }, Bridge { shared, context: context.clone() })
}

/// The window's end.
#[derive(Clone)]
pub struct Remote {
    shared: Arc<Mutex<Shared>>,
    waker: Arc<Waker>,
}

impl Remote {
    /// The reactor stops with the match. From then on this call polls the controller, so that the
    /// last game can still be reviewed and saved.
    pub(super) fn snapshot(&self) -> Arc<Snapshot> {
        let mut shared = lock(&self.shared);
        if shared.published.summary.is_some() {
            while shared.poll_command().is_some() {}
            shared.publish();
        }
        Arc::clone(&shared.published)
    }

    /// `revision` is that of the snapshot which the player was looking at.
    pub fn send(&self, intent: Intent, revision: u64) {
        let stamp = Stamp { revision, source: Source::Pointer };
        lock(&self.shared).intents.push_back((intent, stamp));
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
        let was_over = shared.published.summary.is_some();
        if !shared.publish() {
            return;
        }
        // The window may be about to close, so stdout is told how the match ended.
        if !was_over && let Some(summary) = &shared.published.summary {
            if matches!(summary.ending, Ending::PeerLeft | Ending::PeerVanished) {
                out.extend(format!("{}\n", summary.headline).bytes());
            }
            let log = shared.published.log.iter();
            for entry in log.filter(|it| matches!(it.kind, Topic::Continue | Topic::Loss)) {
                out.extend(format!("{}\n", entry.text).bytes());
            }
        }
        drop(shared);
        self.context.request_repaint();
    }
}
