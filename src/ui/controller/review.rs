//! Reviewing a finished game: starting the work, and stepping through its result.

use super::story::line;
use super::{Controller, Note, Progress, Refusal, Seek, Snapshot, Topic};
use crate::board::Mark;
use crate::computer::{Evidence, Review};
use crate::ui::wording::{self, Finding};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReviewState {
    Working {
        judged: usize,
        moves: usize,
    },
    /// `ply` is how many of the game's moves are on show.
    Done {
        review: Review,
        ply: usize,
    },
}

/// One move in the list of a reviewed game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedMove {
    /// The move's number, from 1. [`Seek::Ply`] with it shows the position after the move.
    pub ply: usize,
    pub mark: Mark,
    pub name: String,
    /// How sure it is that the move was a mistake, if the review says that it was.
    pub evidence: Option<Evidence>,
    /// Whether the position on show is the one after this move.
    pub is_shown: bool,
}

impl Snapshot {
    /// How many moves a review under way has judged, and how many there are.
    pub const fn review_progress(&self) -> Option<(usize, usize)> {
        match self.review {
            Some(ReviewState::Working { judged, moves }) => Some((judged, moves)),
            _ => None,
        }
    }

    /// Which position of a finished review is on show, as in `Move 3 of 9`.
    pub fn review_place(&self) -> Option<String> {
        let Some(ReviewState::Done { ply, .. }) = self.review else { return None };
        Some(wording::review_place(ply, self.game()?.moves().len()))
    }

    /// The lines of a finished review.
    pub fn findings(&self) -> Vec<Finding> {
        match &self.review {
            Some(ReviewState::Done { review, .. }) => wording::review_lines(review, self.shape()),
            _ => Vec::new(),
        }
    }

    /// Every move of the game, once its review is finished.
    pub fn listed_moves(&self) -> Vec<ListedMove> {
        let (Some(ReviewState::Done { review, ply }), Some(game)) = (&self.review, self.game())
        else {
            return Vec::new();
        };
        let first = game.board_after(0).turn();
        let listed = game.moves().iter().enumerate().map(|(index, &square)| {
            let mistake = review.mistakes.iter().find(|mistake| mistake.ply == index);
            ListedMove {
                ply: index + 1,
                mark: if index.is_multiple_of(2) { first } else { first.other() },
                name: wording::square(self.shape(), square),
                evidence: mistake.map(|mistake| mistake.evidence),
                is_shown: index + 1 == *ply,
            }
        });
        listed.collect()
    }

    /// The ply that `seek` leads to, unless it leads nowhere new.
    pub(super) fn seek_target(&self, seek: Seek) -> Option<usize> {
        let Some(ReviewState::Done { review, ply }) = &self.review else { return None };
        let last = self.game()?.moves().len();
        let mut after_mistakes = review.mistakes.iter().map(|mistake| mistake.ply + 1);
        let target = match seek {
            Seek::First => 0,
            Seek::Back => ply.saturating_sub(1),
            Seek::Next => ply + 1,
            Seek::Last => last,
            Seek::PreviousMistake => after_mistakes.rfind(|after| after < ply)?,
            Seek::NextMistake => after_mistakes.find(|after| after > ply)?,
            Seek::Ply(target) => target,
        };
        Some(target.min(last)).filter(|target| target != ply)
    }
}

impl Controller {
    pub(super) fn start_review(&mut self) -> Result<(), Refusal> {
        let finished = self.state.game().filter(|game| game.verdict().is_some());
        let game = finished.ok_or(Refusal::ReviewDuringGame)?;
        if !self.state.is_busy() {
            let list = wording::moves(game);
            self.state.review = Some(ReviewState::Working { judged: 0, moves: game.moves().len() });
            self.tell(line(Topic::Review, list));
        }
        Ok(())
    }

    pub(super) fn poll_review(&mut self) {
        let Some((judged, moves)) = self.state.review_progress() else { return };
        let Some(game) = self.state.game() else { return };
        match self.coach.review(&game.board_after(0), game.moves()) {
            Progress::Working(latest) if latest == judged => {}
            Progress::Working(judged) => {
                self.state.review = Some(ReviewState::Working { judged, moves });
                self.tell(Note::Progress);
            }
            Progress::Done(review) => {
                self.coach.abandon_review();
                let ply = review.turning_point().unwrap_or(moves);
                self.state.review = Some(ReviewState::Done { review, ply });
                let findings = self.state.findings().into_iter();
                self.reply(findings.map(|finding| line(Topic::Review, finding.text)));
            }
        }
    }

    pub(super) fn seek(&mut self, seek: Seek) {
        if let Some(target) = self.state.seek_target(seek)
            && let Some(ReviewState::Done { ply, .. }) = &mut self.state.review
        {
            *ply = target;
        }
    }

    pub(super) fn cancel_review(&mut self) {
        let was_working = self.state.review_progress().is_some();
        self.close_review();
        if was_working {
            self.reply([line(Topic::Info, "The review is abandoned.")]);
        }
    }

    pub(super) fn close_review(&mut self) {
        self.coach.abandon_review();
        self.state.review = None;
    }
}
