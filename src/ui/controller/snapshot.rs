//! All that there is to show of a seat at one moment.

use std::collections::VecDeque;

use super::story::Entry;
use crate::board::{Board, Shape, Square};
use crate::computer::{Mistake, Review};
use crate::game::{Game, Opponent, Prompt, Wait};
use crate::session::{Ending, View};
use crate::ui::wording;

/// What is settled before a match starts.
#[derive(Clone, Debug)]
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
    /// To drop a game under way, where no other player has to agree.
    NewGame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    None,
    Thinking,
    Given(Square),
}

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

/// The board to draw: the game's, or an earlier one of a game under review.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub board: Board,
    pub last_move: Option<Square>,
    /// There if the last move was one.
    pub mistake: Option<Mistake>,
}

/// Which controls can work now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    pub play: bool,
    pub concede: bool,
    pub undo: bool,
    pub new_game: bool,
    pub hint: bool,
    pub review: bool,
    pub chat: bool,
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
            && self.game().is_some_and(|game| game.check_my_turn().is_ok())
    }

    /// Whether the computer is working on something that the player asked for.
    pub fn is_busy(&self) -> bool {
        self.hint == Hint::Thinking || matches!(self.review, Some(ReviewState::Working { .. }))
    }

    /// Whether there is a finished game to review. That outlasts the match.
    pub fn can_review(&self) -> bool {
        self.game().is_some_and(|game| game.verdict().is_some()) && !self.is_busy()
    }

    pub fn controls(&self) -> Controls {
        let (Some(game), Some(prompt), None) = (self.game(), self.prompt, self.confirmation) else {
            return Controls::default();
        };
        let (play, opponent) = (self.can_play(), self.setup.opponent);
        let connected =
            !matches!(prompt, Prompt::Wait(Wait::Join | Wait::Connect | Wait::Reconnect));
        let may_offer =
            connected && !matches!(prompt, Prompt::Accept(_) | Prompt::Wait(Wait::Answer));
        Controls {
            play,
            concede: play,
            undo: may_offer && game.takeback(game.me()).is_ok(),
            new_game: may_offer,
            hint: play && opponent == Opponent::Computer,
            review: self.can_review(),
            chat: connected && opponent == Opponent::Remote,
        }
    }

    /// The result of the game on the board, if it is over.
    pub fn verdict(&self) -> Option<String> {
        let view = self.view.as_ref()?;
        Some(wording::verdict(view.game.verdict()?, view))
    }

    /// What is happening, in a few words and with no dots. A [`Snapshot::question`] goes beside it.
    pub fn status(&self) -> String {
        match (&self.summary, self.prompt, &self.view) {
            (Some(summary), ..) => summary.headline.clone(),
            (_, Some(Prompt::Move), Some(view)) => wording::whose_move(view),
            (_, Some(Prompt::Accept(_)), _) => "An offer needs your answer".into(),
            (_, Some(Prompt::PlayAgain), _) => self.verdict().unwrap_or_default(),
            (_, prompt, _) => prompt.map_or("", wording::prompt).into(),
        }
    }

    /// What this player has offered, while another person has yet to answer.
    pub fn my_offer(&self) -> Option<String> {
        let waiting = self.prompt == Some(Prompt::Wait(Wait::Answer));
        wording::my_offer(
            self.view.as_ref().filter(|_| waiting && self.setup.opponent == Opponent::Remote)?,
        )
    }

    /// What a terminal asks, or says that it waits for.
    pub fn prompt_line(&self) -> String {
        match (self.question(), self.prompt, self.game()) {
            (Some(question), ..) => format!("{} (y/n)", question.text),
            (_, Some(Prompt::Move), Some(game)) => {
                format!("{} ({})", self.status(), game.board().turn())
            }
            _ => self.status(),
        }
    }

    /// The offer that goes above [`Snapshot::prompt_line`], whoever has made it.
    pub fn prompt_detail(&self) -> Option<String> {
        self.question().map_or_else(|| self.my_offer(), |question| question.detail)
    }

    pub fn position(&self) -> Option<Position> {
        let game = self.game()?;
        let (ply, mistakes) = match &self.review {
            Some(ReviewState::Done { review, ply }) => (*ply, &review.mistakes[..]),
            _ => (game.moves().len(), &[][..]),
        };
        Some(Position {
            board: game.board_after(ply),
            last_move: game.moves().get(..ply).and_then(<[Square]>::last).copied(),
            mistake: mistakes.iter().find(|mistake| mistake.ply + 1 == ply).cloned(),
        })
    }

    pub fn question(&self) -> Option<Question> {
        let (text, detail) = match (self.confirmation, self.prompt?) {
            (Some(Confirmation::Quit), _) => ("Really quit?", None),
            (Some(Confirmation::Concede), _) => ("Really concede?", None),
            (Some(Confirmation::NewGame), _) => ("Really start afresh?", None),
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
    pub(super) fn new(
        ending: &Ending,
        view: Option<&View>,
        setup: &Setup,
        link_lost: bool,
    ) -> Self {
        let (headline, failure) = match (ending, view) {
            (Ending::Failed(failure), Some(_)) => ("The game broke off".into(), Some(failure)),
            (Ending::Failed(failure), None) => ("The game could not start".into(), Some(failure)),
            (Ending::PeerLeft | Ending::PeerVanished, Some(view)) => {
                (wording::peer_left(view), None)
            }
            _ => ("Goodbye.".into(), None),
        };
        let detail = failure.map(|why| wording::capitalised(&wording::failure(why, &setup.host)));
        let command = view.and_then(|view| {
            wording::continue_command(&view.game, &setup.kept_arguments, link_lost)
        });
        Self { ending: ending.clone(), headline, detail, command }
    }
}
