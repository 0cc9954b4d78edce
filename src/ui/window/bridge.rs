//! The two ends of the way between the window's thread and the reactor's.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use eframe::egui::Context;
use mio::Waker;

use crate::player::{Frontend, Input, Player};
use crate::session::{Command, Ending, Event, View};
use crate::ui::controller::{Controller, Intent, Seen, Snapshot};
use crate::ui::wording;

/// Locked only for a moment, and never while drawing, so the reactor is not kept waiting.
struct Shared {
    snapshot: Arc<Snapshot>,
    intents: VecDeque<(Intent, Seen)>,
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn bridge(context: &Context, waker: Arc<Waker>, controller: Controller) -> (Remote, Bridge) {
    let snapshot = Arc::new(controller.snapshot().clone());
    let shared = Arc::new(Mutex::new(Shared { snapshot, intents: VecDeque::new() }));
    let remote = Remote { shared: Arc::clone(&shared), waker };
    (remote, Bridge { shared, context: context.clone(), controller, published: 0 })
}

/// The window's end.
#[derive(Clone)]
pub struct Remote {
    shared: Arc<Mutex<Shared>>,
    waker: Arc<Waker>,
}

impl Remote {
    pub(super) fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&lock(&self.shared).snapshot)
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
    controller: Controller,
    /// The controller's edition that the window has.
    published: u64,
}

/// A reactor that stops on an error of its own sends no last event. The window must still close.
impl Drop for Bridge {
    fn drop(&mut self) {
        if self.controller.snapshot().summary.is_none() {
            self.handle_event(&Event::Ended(Ending::Left), None, Instant::now());
            self.draw(&mut Vec::new());
        }
    }
}

impl Player for Bridge {
    fn handle_event(&mut self, event: &Event, view: Option<&View>, now: Instant) {
        self.controller.handle_event(event, view, now);
    }

    fn poll_command(&mut self) -> Option<Command> {
        loop {
            if let Some(command) = self.controller.poll_command() {
                return Some(command);
            }
            let (intent, seen) = lock(&self.shared).intents.pop_front()?;
            self.controller.handle_intent(intent, seen);
        }
    }
}

impl Frontend for Bridge {
    fn deadline(&self) -> Option<Instant> {
        self.controller.deadline()
    }

    fn handle_timeout(&mut self, now: Instant) {
        self.controller.handle_timeout(now);
    }

    fn wants_input(&self) -> bool {
        false
    }

    fn handle_input(&mut self, _: Input<'_>, _: Instant) {}

    fn draw(&mut self, out: &mut Vec<u8>) {
        if self.published == self.controller.edition() {
            return;
        }
        self.published = self.controller.edition();
        let snapshot = self.controller.snapshot();
        let before =
            std::mem::replace(&mut lock(&self.shared).snapshot, Arc::new(snapshot.clone()));
        self.context.request_repaint();
        // The window may be about to close, and the way back into the game must outlive it.
        if let (None, Some(summary)) = (&before.summary, &snapshot.summary) {
            if matches!(summary.ending, Ending::PeerLeft | Ending::PeerVanished) {
                out.extend(format!("{}\n", summary.headline).bytes());
            }
            if let Some(command) = &summary.command {
                out.extend(format!("{} {command}\n", wording::CONTINUE_WITH).bytes());
            }
        }
    }
}
