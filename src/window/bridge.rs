//! The two ends of the way between the window's thread and the reactor's.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use eframe::egui::Context;
use mio::Waker;

use super::model::Model;
use crate::computer::Hints;
use crate::player::Player;
use crate::session::{Command, Ending, Event, View};
use crate::wording;

pub enum Request {
    /// A command, and the revision of the model that the player was looking at.
    Command(Command, u64),
    Hint,
}

/// Locked only for a moment, and never while drawing, so the reactor is not kept waiting.
#[derive(Default)]
struct Shared {
    model: Model,
    requests: VecDeque<Request>,
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn bridge(
    context: &Context,
    waker: Arc<Waker>,
    hints: Option<Hints>,
    kept_options: String,
) -> (Remote, WindowPlayer) {
    let shared = Arc::<Mutex<Shared>>::default();
    let remote = Remote { shared: Arc::clone(&shared), waker };
    let context = context.clone();
    (remote, WindowPlayer { shared, context, hints, kept_options, for_stdout: String::new() })
}

/// The window's end.
#[derive(Clone)]
pub struct Remote {
    shared: Arc<Mutex<Shared>>,
    waker: Arc<Waker>,
}

impl Remote {
    pub(super) fn model(&self) -> Model {
        lock(&self.shared).model.clone()
    }

    pub(super) fn ending(&self) -> Option<Ending> {
        lock(&self.shared).model.ending.clone()
    }

    pub(super) fn send(&self, request: Request) {
        lock(&self.shared).requests.push_back(request);
        // This can fail only if the reactor has gone, and then there is nobody to wake.
        let _ = self.waker.wake();
    }

    pub fn leave(&self) {
        self.send(Request::Command(Command::Leave, 0));
    }
}

/// The reactor's end.
pub struct WindowPlayer {
    shared: Arc<Mutex<Shared>>,
    context: Context,
    hints: Option<Hints>,
    kept_options: String,
    for_stdout: String,
}

impl WindowPlayer {
    fn update(&self, change: impl FnOnce(&mut Model)) {
        change(&mut lock(&self.shared).model);
        self.context.request_repaint();
    }

    fn next_request(&self) -> Option<(Request, u64)> {
        let mut shared = lock(&self.shared);
        Some((shared.requests.pop_front()?, shared.model.revision))
    }
}

/// A reactor that stops on an error of its own sends no last event. The window must still close.
impl Drop for WindowPlayer {
    fn drop(&mut self) {
        self.update(|model| model.ending = model.ending.take().or(Some(Ending::Left)));
    }
}

impl Player for WindowPlayer {
    fn handle_event(&mut self, event: &Event, view: Option<&View>) {
        self.update(|model| model.handle_event(event, view));
        match (event, view) {
            (Event::Prompt(_), _) => self.hints.iter_mut().for_each(Hints::cancel),
            // The window may be about to close, and the way back into the game must outlive it.
            (Event::Ended(ending), Some(view)) => {
                self.hints.iter_mut().for_each(Hints::cancel);
                if *ending == Ending::PeerLeft {
                    self.for_stdout += &format!("{}\n", wording::peer_left(view));
                }
                if let Some(command) = wording::continue_command(&view.game, &self.kept_options) {
                    self.for_stdout += &format!("{} {command}\n", wording::CONTINUE_WITH);
                }
            }
            _ => {}
        }
    }

    fn poll_command(&mut self, view: Option<&View>) -> Option<Command> {
        while let Some((request, revision)) = self.next_request() {
            let notice = match request {
                Request::Command(command @ (Command::Say(_) | Command::Leave), _) => {
                    return Some(command);
                }
                Request::Command(command, seen) if seen == revision => {
                    self.update(|model| model.notice = None);
                    return Some(command);
                }
                Request::Command(..) => "The game changed just then, so nothing was done.".into(),
                Request::Hint => match self.hints.as_mut().map(|hints| hints.ask(view)) {
                    Some(Ok(())) => "Thinking...".into(),
                    Some(Err(refusal)) => wording::refusal(refusal, view),
                    None => continue,
                },
            };
            self.update(|model| model.notice = Some(notice));
        }
        let advice = self.hints.as_mut()?.poll(view?)?;
        let notice = wording::hint(advice, view?.game.board().shape());
        self.update(|model| (model.notice, model.hinted) = (Some(notice), Some(advice.square)));
        None
    }

    fn draw(&mut self, out: &mut Vec<u8>) {
        out.extend(self.for_stdout.as_bytes());
        self.for_stdout.clear();
    }
}
