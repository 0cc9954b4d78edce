//! All that there is to show of a seat at one moment.

use std::collections::VecDeque;

use super::{Entry, ReviewState};
use crate::board::{Board, Mark, Shape, Square};
use crate::computer::{Level, Mistake};
use crate::game::{Game, Offer, Opponent, Prompt, Wait};
use crate::net::Invitation;
use crate::record::{self, Record};
use crate::session::{Ending, View};
use crate::ui::wording;

/// What is known before a match starts.
#[derive(Clone, Debug)]
pub struct Setup {
    pub opponent: Opponent,
    /// The board to explain until there is a game.
    pub first_shape: Shape,
    /// For a guest, what it is joining, such as `attic, port 4000`.
    pub host: String,
}

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub setup: Setup,
    /// Grows with every change, so a front end draws when it differs. Intents are stamped with it.
    pub revision: u64,
    /// The revision at which the present prompt or confirmation was put. A move or an answer with
    /// an earlier stamp was meant for another one.
    pub asked_at: u64,
    /// How to join, if this end is hosting.
    pub invitation: Option<Invitation>,
    pub view: Option<View>,
    /// `None` before the first prompt and after the end.
    pub prompt: Option<Prompt>,
    pub confirmation: Option<Confirmation>,
    /// Whether the match could be resumed, as of the last confirmation or the end.
    pub is_saved: bool,
    /// How many dots this wait has had.
    pub dots: usize,
    /// The latest refusal, warning or hint, until something else happens.
    pub notice: Option<Entry>,
    /// Where the arrow keys have got to.
    pub chosen: Option<Square>,
    pub hint: Hint,
    pub(super) level: Option<Level>,
    pub review: Option<ReviewState>,
    /// The latest lines of the story, oldest first.
    pub log: VecDeque<Entry>,
    pub summary: Option<Summary>,
}

/// A question of this end's own. While open it hides the game's prompt and owns the next answer, so
/// that its yes cannot accept an offer that has just arrived.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confirmation {
    Quit,
    Concede,
    /// To drop a game under way, where no other person has to agree.
    NewGame(Offer),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    None,
    Thinking,
    Given(Square),
}

/// The board to draw: the game's, or an earlier one of a game under review.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub board: Board,
    pub last_move: Option<Square>,
    /// What the review has against the last move.
    pub mistake: Option<Mistake>,
}

/// How a match ended, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub ending: Ending,
    pub headline: String,
    /// For a failure, its cause and what to try.
    pub detail: Option<String>,
}

impl Snapshot {
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            revision: 0,
            asked_at: 0,
            invitation: None,
            view: None,
            prompt: None,
            confirmation: None,
            is_saved: false,
            dots: 0,
            notice: None,
            chosen: None,
            hint: Hint::None,
            level: None,
            review: None,
            log: VecDeque::new(),
            summary: None,
        }
    }

    pub fn game(&self) -> Option<&Game> {
        self.view.as_ref().map(|view| &view.game)
    }

    pub fn shape(&self) -> Shape {
        self.game().map_or(self.setup.first_shape, |game| game.board().shape())
    }

    pub const fn has_question(&self) -> bool {
        self.confirmation.is_some()
            || matches!(self.prompt, Some(Prompt::Accept(_) | Prompt::PlayAgain))
    }

    /// Whether the player is asked for a move or an answer.
    pub const fn is_asking(&self) -> bool {
        self.has_question() || matches!(self.prompt, Some(Prompt::Move))
    }

    /// Whether a free square would be played now.
    pub fn can_play(&self) -> bool {
        matches!(self.prompt, Some(Prompt::Move | Prompt::Accept(_)))
            && self.confirmation.is_none()
            && self.game().is_some_and(|game| game.check_my_turn().is_ok())
    }

    pub fn can_chat(&self) -> bool {
        self.is_connected()
            && self.confirmation.is_none()
            && self.setup.opponent == Opponent::Remote
    }

    /// Whether there is a finished game to review. That outlasts the match.
    pub fn can_review(&self) -> bool {
        self.is_game_over() && !self.is_busy()
    }

    pub(super) const fn can_offer(&self) -> bool {
        matches!(self.prompt, Some(Prompt::Move | Prompt::PlayAgain | Prompt::Wait(Wait::Turn)))
    }

    const fn is_connected(&self) -> bool {
        self.can_offer()
            || matches!(self.prompt, Some(Prompt::Accept(_) | Prompt::Wait(Wait::Answer)))
    }

    pub fn is_game_over(&self) -> bool {
        self.game().is_some_and(|game| game.verdict().is_some())
    }

    pub const fn is_seat_held(&self) -> bool {
        matches!(self.prompt, Some(Prompt::Wait(Wait::Return)))
    }

    /// Whether this host has a match whose guest has gone, whether or not the seat is still held.
    pub(super) const fn awaits_guest(&self) -> bool {
        self.view.is_some()
            && matches!(self.prompt, Some(Prompt::Wait(Wait::Join | Wait::Return | Wait::Outage)))
    }

    /// Whether the computer is working on something that the player asked for.
    pub fn is_busy(&self) -> bool {
        self.hint == Hint::Thinking || self.review_progress().is_some()
    }

    /// Whether an offer needs another person's consent.
    pub(super) fn faces_remote_person(&self) -> bool {
        self.setup.opponent == Opponent::Remote
            && self.view.as_ref().is_some_and(|view| !view.their_is_bot)
    }

    /// The computer's level, if this player can change it.
    pub const fn level(&self) -> Option<Level> {
        self.level
    }

    /// The game on the board, as SGF.
    pub fn sgf(&self) -> Option<String> {
        self.view.as_ref().map(sgf)
    }

    /// The moves that led to [`Snapshot::position`]. Marks of the starting position have none.
    pub fn shown_moves(&self) -> &[Square] {
        let moves = self.game().map(Game::moves).unwrap_or_default();
        match self.review {
            Some(ReviewState::Done { ply, .. }) => moves.get(..ply).unwrap_or(moves),
            _ => moves,
        }
    }

    pub fn position(&self) -> Option<Position> {
        let moves = self.shown_moves();
        let mistakes = match &self.review {
            Some(ReviewState::Done { review, .. }) => &review.mistakes[..],
            _ => &[],
        };
        Some(Position {
            board: self.game()?.board_after(moves.len()),
            last_move: moves.last().copied(),
            mistake: mistakes.iter().find(|mistake| mistake.ply + 1 == moves.len()).cloned(),
        })
    }
}

/// The game of `view`, as SGF.
pub fn sgf(view: &View) -> String {
    let names = [Mark::X, Mark::O].map(|mark| view.name_of(view.game.seat_of(mark)));
    record::to_sgf(&Record::of(&view.game), names)
}

impl Summary {
    pub(super) fn new(ending: &Ending, view: Option<&View>, setup: &Setup) -> Self {
        let (headline, failure) = match (ending, view) {
            (Ending::Failed(failure), Some(_)) => ("The game broke off".into(), Some(failure)),
            (Ending::Failed(failure), None) => ("The game could not start".into(), Some(failure)),
            (Ending::PeerLeft | Ending::PeerVanished, Some(view)) => {
                (wording::peer_left(view), None)
            }
            _ => ("Goodbye.".into(), None),
        };
        let detail = failure.map(|why| wording::capitalised(&wording::failure(why, &setup.host)));
        Self { ending: ending.clone(), headline, detail }
    }
}
