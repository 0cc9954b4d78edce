//! A script's answer to a question that was withdrawn before the script had been read.
//!
//! With `--stay`, a guest can leave between `Play again?` and the host's reply. The reply is still
//! taken for that question, so that the script plays the same whichever comes first.

use super::input::{self, Typed};
use crate::game::{Prompt, Wait};
use crate::ui::controller::{Intent, Snapshot};

#[derive(Default)]
pub struct LateAnswer {
    withdrawn: Option<Prompt>,
    /// A move that was read in place of the answer, and waits for its turn.
    early_move: Option<String>,
}

/// What to do with a script's line.
pub enum Handling {
    /// Act on it as usual.
    Ordinary,
    /// Nothing, for now.
    Taken,
    /// It was a no to `Play again?`.
    Leave,
}

impl LateAnswer {
    pub const fn handle_prompt(&mut self, old: Option<Prompt>, new: Prompt) {
        match (old, new) {
            (
                Some(Prompt::PlayAgain | Prompt::Accept(_)),
                Prompt::Wait(Wait::Join | Wait::Return),
            ) => {
                self.withdrawn = old;
            }
            // An answer that has still not come by now will be meant for this question.
            (_, Prompt::PlayAgain | Prompt::Accept(_)) => self.withdrawn = None,
            _ => {}
        }
    }

    /// The match goes on, so its question is asked again.
    pub const fn handle_rejoin(&mut self) {
        self.withdrawn = None;
    }

    /// Whether to read the answer now. While the seat is held, the question may yet come back.
    pub fn is_due(&self, state: &Snapshot) -> bool {
        self.withdrawn.is_some() && state.prompt.is_some() && !state.is_seat_held()
    }

    pub fn judge(&mut self, line: &str, state: &Snapshot) -> Handling {
        let Some(question) = self.withdrawn else { return Handling::Ordinary };
        if state.confirmation.is_some() {
            return Handling::Ordinary;
        }
        let handling = match (input::answer(line, question), input::parse(line, state)) {
            (Some(false), _) if question == Prompt::PlayAgain => Handling::Leave,
            (Some(_), _) | (_, Typed::Intent(Intent::NewGame { .. })) => Handling::Taken,
            // A program that follows the output has seen the question go, and does not answer it.
            (_, Typed::Intent(Intent::Play(_) | Intent::Concede)) => {
                self.early_move = Some(line.into());
                Handling::Taken
            }
            _ => return Handling::Ordinary,
        };
        self.withdrawn = None;
        handling
    }

    pub fn poll_move(&mut self, state: &Snapshot) -> Option<String> {
        if state.is_asking() { self.early_move.take() } else { None }
    }
}
