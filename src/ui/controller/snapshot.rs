//! All that there is to show of a seat at one moment.

use std::collections::VecDeque;

use super::story::Entry;
use crate::board::{Shape, Square};
use crate::game::{Game, Prompt};
use crate::session::{Ending, View};
use crate::ui::wording;

/// What is settled before a match starts.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "the transcript says \"you\""))]
pub struct Setup {
    pub my_name: String,
    pub opponent: Opponent,
    /// The board to explain until there is a game.
    pub first_shape: Shape,
    /// For a guest, what it is joining, such as `attic, port 4000`.
    pub host: String,
    /// The arguments that the command to continue a match keeps, unquoted.
    pub kept_arguments: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    Remote,
    Computer,
}

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub setup: Setup,
    /// Counts the prompts. An intent is stamped with it: see [`super::Seen`].
    pub revision: u64,
    pub view: Option<View>,
    /// `None` before the first prompt and after the end.
    pub prompt: Option<Prompt>,
    pub confirmation: Option<Confirmation>,
    /// How many dots this wait has had.
    pub dots: usize,
    /// The latest refusal, warning or hint, until something else happens.
    pub notice: Option<Entry>,
    /// Where the arrow keys have got to.
    pub chosen: Option<Square>,
    pub hint: Hint,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    None,
    Thinking,
    Given(Square),
}

/// Something to answer with yes or no.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub text: &'static str,
    /// What a yes would do.
    pub detail: Option<String>,
}

/// How a match ended, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub ending: Ending,
    pub headline: String,
    /// For a failure, its cause and what to try.
    pub detail: Option<String>,
    /// The command that continues the match, if there is anything to continue.
    pub command: Option<String>,
}

impl Snapshot {
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            revision: 0,
            view: None,
            prompt: None,
            confirmation: None,
            dots: 0,
            notice: None,
            chosen: None,
            hint: Hint::None,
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
            && self.game().is_some_and(|game| game.check_turn(game.me()).is_ok())
    }

    pub fn question(&self) -> Option<Question> {
        let (text, detail) = match (self.confirmation, self.prompt?) {
            (Some(Confirmation::Quit), _) => ("Really quit?", None),
            (Some(Confirmation::Concede), _) => ("Really concede?", None),
            (None, prompt @ Prompt::Accept(offer)) => {
                (wording::prompt(prompt), Some(wording::offer(offer, self.view.as_ref()?)))
            }
            (None, prompt @ Prompt::PlayAgain) => (wording::prompt(prompt), None),
            (None, Prompt::Move | Prompt::Wait(_)) => return None,
        };
        Some(Question { text, detail })
    }
}

impl Summary {
    pub(super) fn new(ending: &Ending, view: Option<&View>, setup: &Setup) -> Self {
        let (headline, failure) = match (ending, view) {
            (Ending::Failed(failure), Some(_)) => ("The game broke off".into(), Some(failure)),
            (Ending::Failed(failure), None) => ("The game could not start".into(), Some(failure)),
            (Ending::PeerLeft, Some(view)) => (wording::peer_left(view), None),
            _ => ("Goodbye.".into(), None),
        };
        let detail = failure.map(|why| wording::capitalised(&wording::failure(why, &setup.host)));
        let command =
            view.and_then(|view| wording::continue_command(&view.game, &setup.kept_arguments));
        Self { ending: ending.clone(), headline, detail, command }
    }
}
