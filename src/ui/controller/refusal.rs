//! Why an intent had no effect, in the words that the player is told.

use thiserror::Error;

use crate::board::{IllegalMove, Mark};
use crate::game::{IllegalAction, Opponent};
use crate::proto::MAX_CHAT;
use crate::record::SaveError;
use crate::session::{CommandError, View};
use crate::ui::wording;

#[derive(Debug, Error)]
pub enum Refusal {
    /// The front end could not read the input, and says why.
    #[error("{0}")]
    Unreadable(String),
    #[error("Please answer y or n.")]
    AnswerDue,

    #[error("The question changed just then, so nothing was done.")]
    QuestionChanged,
    #[error("The game changed just then, so nothing was done.")]
    GameChanged,
    #[error("Not your turn: that move was typed too early.")]
    TypedTooEarly,

    #[error("There is no game yet.")]
    NoGame,
    #[error("There is no other player yet.")]
    Alone,
    #[error("Not your turn: there is no other player yet.")]
    MoveWhileAlone,
    #[error("Not your turn: the other player is not connected just now.")]
    MoveWhileDisconnected,
    #[error("Chat and offers are not sent while the other player is disconnected.")]
    Disconnected,
    #[error("Chat is not sent once the match is over.")]
    MatchOver,
    #[error("No seat is being held.")]
    NoSeatHeld,

    #[error("Square {square} is already taken by {mark}.")]
    Taken { square: String, mark: Mark },
    #[error("That is not a move: {0}.")]
    Illegal(IllegalMove),
    #[error("Not your turn: {other} is to move.")]
    OutOfTurn { other: String },
    #[error("Not your turn until the next game: this one is over.")]
    GameOver,
    #[error("Not your turn until the next game: a result cannot be taken back.")]
    ResultIsFinal,
    #[error("Not your turn: {other} has yet to answer your offer.")]
    AwaitingAnswer { other: String },
    #[error("Answer the offer from {other} first.")]
    OwingAnswer { other: String },
    #[error("There is no offer to answer.")]
    NoOffer,
    #[error("There is no move to take back.")]
    NoMove,
    #[error("You have no move to take back.")]
    NoMoveOfYours,

    #[error("That is too long: chat is limited to {MAX_CHAT} characters.")]
    ChatTooLong,
    #[error("There is no chat at one keyboard.")]
    ChatAtOneKeyboard,
    #[error("Sorry, hints are only for --solo and --local games.")]
    HintOverNetwork,
    #[error("This game is over: review looks back on it, and undo reopens it.")]
    HintAfterGame,
    #[error("A review comes only after the game.")]
    ReviewDuringGame,
    #[error("Only the built-in computer of a --solo game has a level to change.")]
    NoLevel,
    #[error("A game cannot be saved from here.")]
    NoExport,
    #[error(transparent)]
    Export(#[from] SaveError),
}

impl Refusal {
    /// Adds the names from `view` to what the session has refused.
    pub(super) fn of(error: CommandError, view: Option<&View>) -> Self {
        match (error, view) {
            (CommandError::Illegal(action), Some(view)) => Self::illegal(action, view),
            (CommandError::Illegal(_), None) => Self::MoveWhileAlone,
            (CommandError::Alone, _) => Self::Alone,
            (CommandError::Suspended, _) => Self::MoveWhileDisconnected,
            (CommandError::Disconnected, _) => Self::Disconnected,
            (CommandError::NoSeatHeld, _) => Self::NoSeatHeld,
            (CommandError::ChatTooLong, _) => Self::ChatTooLong,
        }
    }

    pub(super) fn illegal(action: IllegalAction, View { game, their_name, .. }: &View) -> Self {
        let other = their_name.clone();
        match action {
            IllegalAction::Move(square, IllegalMove::Taken(mark)) => {
                Self::Taken { square: wording::square(game.board().shape(), square), mark }
            }
            IllegalAction::Move(_, why) => Self::Illegal(why),
            IllegalAction::OutOfTurn => Self::OutOfTurn { other },
            IllegalAction::GameOver => Self::GameOver,
            IllegalAction::Final => Self::ResultIsFinal,
            IllegalAction::AwaitingAnswer => Self::AwaitingAnswer { other },
            IllegalAction::OwingAnswer => Self::OwingAnswer { other },
            IllegalAction::NothingToTakeBack if game.opponent() == Opponent::Local => Self::NoMove,
            IllegalAction::NothingToTakeBack => Self::NoMoveOfYours,
            IllegalAction::NothingToAnswer | IllegalAction::StepAhead => Self::NoOffer,
        }
    }
}
