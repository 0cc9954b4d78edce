//! The story of a match, told once for every front end.

use crate::board::{Board, Mark, Square};
use crate::game::{Change, Opponent};
use crate::session::View;
use crate::ui::wording;

/// One line of the story.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub kind: Topic,
    pub text: String,
}

/// What a line is about, which decides how and where a front end shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// A game starts or ends, or the other player has gone.
    Headline,
    Win,
    Move(Mark),
    Info,
    Score,
    /// Of little weight, and plain to see on a screen that shows the whole state.
    Aside,
    /// It may or may not come before this player's own answer, as timing has it.
    RematchWanted,
    Warning,
    /// Chat or the match itself may be lost. This can be the last word, so it outlasts the screen.
    Loss,
    /// The other player has gone, or a match has, but the program goes on.
    Presence,
    /// Why the last intent had no effect.
    Refusal,
    Hint,
    /// An intent has had an effect that the board does not show, as when a file is saved.
    Done,
    /// The list of moves, or a finding of the review.
    Review,
    /// How to continue a match that has ended.
    Continue,
    MyChat,
    TheirChat,
}

impl Topic {
    /// Whether such a line is also the [`super::Snapshot::notice`].
    pub(super) const fn is_notice(self) -> bool {
        matches!(
            self,
            Self::Refusal | Self::Warning | Self::Loss | Self::Hint | Self::Done | Self::Presence
        )
    }
}

/// What a transcript prints, in order. Front ends that redraw need only the snapshot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    Entry(Entry),
    /// A blank line.
    Gap,
    Board {
        board: Board,
        last_move: Option<Square>,
    },
    Help,
    /// Show the ways to join again: they have changed.
    Invitation,
    /// Show what the snapshot asks or waits for.
    Prompt,
    /// Another five seconds of waiting have passed.
    Dot,
    /// The review has got further.
    Progress,
    /// The player is asked for something after a long wait.
    Bell,
}

pub fn line(kind: Topic, text: impl Into<String>) -> Note {
    Note::Entry(Entry { kind, text: text.into() })
}

pub fn board(View { game, .. }: &View) -> Note {
    Note::Board { board: game.board().clone(), last_move: game.last_move() }
}

pub fn score(view: &View) -> Note {
    line(Topic::Score, wording::score(view))
}

pub fn rejoined(view: &View) -> Vec<Note> {
    let back = line(Topic::Info, format!("Rejoined: the match with {} goes on.", view.their_name));
    vec![
        back,
        Note::Gap,
        line(Topic::Headline, wording::game_start(view)),
        board(view),
        score(view),
    ]
}

pub fn change(change: &Change, view: &View) -> Vec<Note> {
    let game = &view.game;
    match change {
        Change::Started(board) => {
            let board = Note::Board { board: board.clone(), last_move: None };
            vec![Note::Gap, line(Topic::Headline, wording::game_start(view)), board]
        }
        Change::Moved { mark, square, automatic, board } => {
            let mut notes = vec![Note::Gap];
            notes.extend(automatic.then(|| line(Topic::Aside, "Only one square is left.")));
            notes.push(line(Topic::Move(*mark), wording::played(*mark, board.shape(), *square)));
            notes.push(Note::Board { board: board.clone(), last_move: Some(*square) });
            notes
        }
        Change::TakenBack => {
            vec![Note::Gap, line(Topic::Info, wording::taken_back(game)), board(view)]
        }
        Change::Reopened => {
            vec![Note::Gap, line(Topic::Info, wording::REOPENED), board(view), score(view)]
        }
        Change::Finished(verdict) => {
            let concession =
                wording::concession(*verdict, view).map(|words| line(Topic::Info, words));
            let won_here = |winner| winner == game.me() || game.opponent() == Opponent::Local;
            let kind =
                if verdict.winner.is_some_and(won_here) { Topic::Win } else { Topic::Headline };
            let result = [line(kind, wording::verdict(*verdict, view)), score(view)];
            concession.into_iter().chain(result).collect()
        }
        Change::RematchWanted => vec![line(Topic::RematchWanted, wording::rematch_wanted(view))],
        Change::Declined => vec![line(Topic::Warning, wording::declined(view))],
        Change::Lapsed => vec![line(Topic::Warning, wording::LAPSED)],
    }
}
