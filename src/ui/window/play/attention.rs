//! What a player who is looking elsewhere should learn: the title, and when to call them back.

use std::mem;

use crate::game::{Prompt, Wait};
use crate::session::Ending;
use crate::ui::controller::{Entry, Snapshot, Topic};

/// The title's first words, unless the window is only waiting for the other player.
pub fn headline(state: &Snapshot) -> Option<String> {
    let is_waiting = matches!(state.prompt, Some(Prompt::Wait(Wait::Turn | Wait::Answer)));
    let status = state.status();
    if is_waiting || status.is_empty() { None } else { Some(status) }
}

/// Remembers what had happened at the last look.
#[derive(Default)]
pub struct News {
    asked_at: u64,
    last_message: Option<Entry>,
}

impl News {
    /// Whether the player has since been asked something, been written to, or been left.
    pub fn poll(&mut self, state: &Snapshot) -> bool {
        let message = state.log.iter().rfind(|entry| entry.kind == Topic::TheirChat);
        let has_message = message.is_some() && message != self.last_message.as_ref();
        if has_message {
            self.last_message = message.cloned();
        }
        let has_new_prompt = mem::replace(&mut self.asked_at, state.asked_at) != state.asked_at;
        let was_left = state.summary.as_ref().is_some_and(|end| end.ending != Ending::Left);
        has_message || (has_new_prompt && (state.is_asking() || was_left))
    }
}
