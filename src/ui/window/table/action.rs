//! What a click or a key at the table asks for.

use crate::ui::controller::Intent;
use crate::ui::window::screen::Next;

/// All but the first are the window's own business.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Game(Intent),
    /// Ask, and on a yes leave the match and go there.
    AskToLeave(Next),
    /// That yes.
    Leave,
    /// Go there with no question: nothing is lost by it.
    Go(Next),
    /// Start another match: from where this one stood, or from nothing.
    Resume,
    PlayAgain,
    /// Close the confirmation or the help.
    Dismiss,
    Help,
    Settings,
    NewGame,
    Invitation,
    Chat,
}

impl Action {
    /// Whether a double or triple click counts each time. Where the first click has changed what is
    /// under the pointer, the next would play, answer or leave unseen.
    pub const fn may_repeat(&self) -> bool {
        matches!(self, Self::Game(Intent::ReviewStep(_) | Intent::Undo))
    }
}
