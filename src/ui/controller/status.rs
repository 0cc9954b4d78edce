//! A snapshot in words: what is happening, what is asked, and the line of detail under both.

use super::{Confirmation, Hint, Snapshot};
use crate::game::{Opponent, Prompt, Wait};
use crate::session::Ending;
use crate::ui::wording;

const SAVED: &str = "The match is saved.";

/// Something to answer with yes or no.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub text: &'static str,
    /// What a yes would do.
    pub detail: Option<String>,
}

/// For a screen.
impl Snapshot {
    /// What is happening, in a few words and with no dots. A [`Snapshot::question`] goes beside it.
    pub fn status(&self) -> String {
        if let Some(summary) = &self.summary {
            let has_left = summary.ending == Ending::Left;
            return if has_left { "The match is over".into() } else { summary.headline.clone() };
        }
        let is_solo = self.setup.opponent == Opponent::Computer;
        match (self.prompt, &self.view) {
            (Some(Prompt::Move), Some(view)) => wording::whose_move(view),
            (Some(Prompt::Accept(_)), _) => "An offer needs your answer".into(),
            (Some(Prompt::PlayAgain), _) => self.verdict().unwrap_or_default(),
            (Some(Prompt::Wait(_)), _) if is_solo => "The computer is thinking".into(),
            (prompt, _) => prompt.map_or("", wording::prompt).into(),
        }
    }

    /// The result of the game on the board, if it is over.
    pub fn verdict(&self) -> Option<String> {
        let view = self.view.as_ref()?;
        Some(wording::verdict(view.game.verdict()?, view))
    }

    pub fn question(&self) -> Option<Question> {
        if let Some(confirmation) = self.confirmation {
            let (text, detail) = match confirmation {
                Confirmation::Quit if self.is_saved => ("Really quit?", SAVED),
                Confirmation::Quit => ("Really quit?", "You will leave this match."),
                Confirmation::Concede => ("Really concede?", "It counts as a loss."),
                Confirmation::NewGame(_) => ("Really start afresh?", "This game is dropped."),
            };
            return Some(Question { text, detail: Some(detail.into()) });
        }
        let prompt = self.prompt?;
        let detail = match prompt {
            Prompt::Accept(offer) => Some(wording::offer(offer, self.view.as_ref()?)),
            Prompt::PlayAgain => None,
            Prompt::Move | Prompt::Wait(_) => return None,
        };
        Some(Question { text: wording::prompt(prompt), detail })
    }

    /// The small line under the status: the most pressing thing that there is to add.
    pub fn detail(&self) -> Option<String> {
        if let Some((judged, moves)) = self.review_progress() {
            return Some(wording::review_progress(judged, moves));
        }
        if self.hint == Hint::Thinking {
            return Some("Thinking...".into());
        }
        if let Some(summary) = &self.summary {
            let is_kept = self.is_saved && !self.is_game_over();
            return summary.detail.clone().or(is_kept.then(|| SAVED.into()));
        }
        if let Some(detail) = self.question().and_then(|question| question.detail) {
            return Some(detail);
        }
        let view = self.view.as_ref()?;
        match self.prompt? {
            Prompt::PlayAgain if view.game.is_rematch_wanted() && self.faces_remote_person() => {
                Some(wording::rematch_wanted(view))
            }
            Prompt::PlayAgain => wording::concession(view.game.verdict()?, view),
            Prompt::Wait(Wait::Return) => {
                Some(format!("The seat is held for {}.", view.their_name))
            }
            _ => self.my_offer(),
        }
    }

    /// What this player has offered, while the other end has yet to answer.
    pub fn my_offer(&self) -> Option<String> {
        let is_waiting = self.prompt == Some(Prompt::Wait(Wait::Answer));
        if is_waiting && self.setup.opponent == Opponent::Remote {
            wording::my_offer(self.view.as_ref()?)
        } else {
            None
        }
    }
}

/// For a terminal.
impl Snapshot {
    /// What is asked, or waited for.
    pub fn prompt_line(&self) -> String {
        match (self.question(), self.prompt, self.game()) {
            (Some(question), ..) => format!("{} (y/n)", question.text),
            (_, Some(Prompt::Move), Some(game)) => {
                format!("{} ({})", self.status(), game.board().turn())
            }
            (_, Some(prompt), _) => wording::prompt(prompt).into(),
            _ => self.summary.as_ref().map(|summary| summary.headline.clone()).unwrap_or_default(),
        }
    }

    /// The offer that goes above [`Snapshot::prompt_line`], whoever has made it.
    pub fn prompt_detail(&self) -> Option<String> {
        if self.confirmation.is_some() {
            return None;
        }
        self.question().map_or_else(|| self.my_offer(), |question| question.detail)
    }

    /// How to begin, for the start of a match.
    pub fn tip(&self) -> String {
        let extra = match self.setup.opponent {
            Opponent::Remote => "say TEXT to chat",
            Opponent::Computer => "hint for advice",
            Opponent::Local => "undo to take it back",
        };
        format!("Type a square to play it, {extra}, or h for help.")
    }
}
