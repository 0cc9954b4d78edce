//! Reviews each game of a page's as soon as it ends.
//!
//! The other front ends review on request. A page cannot, because most matches end with the host's
//! program exiting. So it is sent the whole review unasked, and steps through it by itself.

use serde::Serialize;

use crate::board::Square;
use crate::computer::Review;
use crate::game::Game;
use crate::ui::controller::{Coach, Progress};
use crate::ui::wording;

pub struct Reviewing {
    coach: Box<dyn Coach>,
    /// The finished game's number and moves, and how far its review has got.
    current: Option<(Subject, Progress)>,
}

type Subject = (u64, Vec<Square>);

/// The `Review` of `page/review.js`.
#[derive(Default, Serialize)]
pub struct ReviewView {
    progress: String,
    start: usize,
    places: Vec<String>,
    findings: Vec<FindingView>,
    mistakes: Vec<MistakeView>,
}

#[derive(Serialize)]
struct FindingView {
    text: String,
    ply: Option<usize>,
}

#[derive(Serialize)]
struct MistakeView {
    ply: usize,
    played: Option<usize>,
    better: Option<usize>,
}

impl Reviewing {
    pub fn new(coach: Box<dyn Coach>) -> Self {
        Self { coach, current: None }
    }

    pub const fn is_working(&self) -> bool {
        matches!(self.current, Some((_, Progress::Working(_))))
    }

    /// Follows the game on the board, and returns whether there is anything new to show.
    pub fn follow(&mut self, game: &Game) -> bool {
        let is_current = |(number, moves): &Subject| {
            game.verdict().is_some() && *number == game.number() && moves == game.moves()
        };
        if self.current.take_if(|(subject, _)| !is_current(subject)).is_some() {
            self.coach.abandon_review();
        }
        let judged_before = match self.current {
            Some((_, Progress::Working(judged))) => Some(judged),
            None if game.verdict().is_some() => None,
            _ => return false,
        };
        let progress = self.coach.review(&game.board_after(0), game.moves());
        let is_news = !matches!(progress, Progress::Working(now) if Some(now) == judged_before);
        self.current = Some(((game.number(), game.moves().to_vec()), progress));
        is_news
    }

    pub fn view(&self, game: &Game) -> Option<ReviewView> {
        let moves = game.moves().len();
        Some(match &self.current.as_ref()?.1 {
            Progress::Working(judged) => {
                let progress = wording::review_progress(*judged, moves);
                ReviewView { progress, ..ReviewView::default() }
            }
            Progress::Done(review) => finished(review, game),
        })
    }
}

fn finished(review: &Review, game: &Game) -> ReviewView {
    let shape = game.board().shape();
    let moves = game.moves().len();
    let findings = wording::review_lines(review, shape).into_iter();
    let mistakes = review.mistakes.iter().map(|mistake| MistakeView {
        ply: mistake.ply + 1,
        played: shape.index_of(mistake.played),
        better: shape.index_of(mistake.better),
    });
    ReviewView {
        progress: String::new(),
        start: review.turning_point().unwrap_or(moves),
        places: (0..=moves).map(|ply| wording::review_place(ply, moves)).collect(),
        findings: findings.map(|line| FindingView { text: line.text, ply: line.ply }).collect(),
        mistakes: mistakes.collect(),
    }
}
