//! What a player who is looking elsewhere should learn: the title, and when to call them back.

use std::mem;

use crate::game::{Prompt, Wait};
use crate::session::Ending;
use crate::ui::controller::{Entry, Kind, Snapshot};

/// The title's first words, unless the window is only waiting for the other player.
pub fn headline(state: &Snapshot) -> Option<String> {
    let quiet =
        matches!(state.prompt, Some(Prompt::Wait(Wait::Turn | Wait::Answer))) || has_left(state);
    Some(state.status()).filter(|words| !quiet && !words.is_empty())
}

/// Whether this player has ended the match.
pub fn has_left(state: &Snapshot) -> bool {
    state.summary.as_ref().is_some_and(|summary| summary.ending == Ending::Left)
}

/// What had happened at the last look.
#[derive(Default)]
pub struct News {
    revision: u64,
    last_message: Option<Entry>,
}

impl News {
    /// Whether the player has since been asked something, been written to, or been left.
    pub fn poll(&mut self, state: &Snapshot) -> bool {
        let moved_on = mem::replace(&mut self.revision, state.revision) != state.revision;
        let message = state.log.iter().rfind(|entry| entry.kind == Kind::TheirChat);
        let written_to = message.is_some() && message != self.last_message.as_ref();
        if written_to {
            self.last_message = message.cloned();
        }
        let needed = state.is_asking() || (state.summary.is_some() && !has_left(state));
        written_to || (moved_on && needed)
    }
}
