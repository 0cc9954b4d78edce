//! What the game says, in every front end alike.
//!
//! Scripts match some of these phrases. `docs/scripting.md` lists the ones that must not change.

mod failure;
mod invitation;

pub use failure::failure;
pub use invitation::*;

use crate::board::{IllegalMove, Mark, Shape, Square};
use crate::computer::{Advice, Proof};
use crate::game::{Game, IllegalAction, Prompt, Verdict, Wait};
use crate::proto::{MAX_CHAT, Offer};
use crate::session::{CHAT_BURST, CHAT_PER_SECOND, CommandError, View};

pub const CONTINUE_WITH: &str = "Continue with:";
pub const LAPSED: &str = "Your offer lapsed: the game moved on first.";

pub const fn prompt(prompt: Prompt) -> &'static str {
    match prompt {
        Prompt::Move => "Your move",
        Prompt::Accept(_) => "Accept?",
        Prompt::PlayAgain => "Play again?",
        Prompt::Wait(Wait::Join) => "Waiting for a player to join",
        Prompt::Wait(Wait::Connect) => "Connecting",
        Prompt::Wait(Wait::Turn) => "Waiting for the other player's turn",
        Prompt::Wait(Wait::Answer) => "Waiting for an answer",
    }
}

pub fn square(shape: Shape, square: Square) -> String {
    shape.name_of(square).unwrap_or_else(|| "that square".into())
}

pub fn board(shape: Shape) -> String {
    format!("{}x{}, {} in a line", shape.columns(), shape.rows(), shape.line())
}

pub fn game_start(View { game, their_name }: &View) -> String {
    let (number, mine, shape) = (game.number(), game.mark_of(game.me()), game.board().shape());
    let start = format!("Game {number}: you are {mine}, and {their_name} is {}", mine.other());
    if shape == Shape::CLASSIC {
        format!("{start}.")
    } else {
        format!("{start} ({}).", board(shape))
    }
}

pub fn rules(shape: Shape) -> String {
    let line = shape.line();
    let longer = if line < shape.columns().max(shape.rows()) { " or more" } else { "" };
    format!(
        "Take turns marking a free square. X starts. The first to get {line}{longer} in a line, \
         across, down or diagonally, wins. The last free square is played automatically. The \
         loser starts the next game, or after a tie whoever was O."
    )
}

pub fn played(mark: Mark, shape: Shape, at: Square) -> String {
    format!("{mark} plays {}", square(shape, at))
}

/// Who conceded, if someone did.
pub fn concession(verdict: Verdict, View { game, their_name }: &View) -> Option<String> {
    let loser = if verdict.winner == Some(game.me()) { their_name } else { "You" };
    verdict.conceded.then(|| format!("{loser} conceded."))
}

pub fn verdict(verdict: Verdict, game: &Game) -> &'static str {
    match verdict.winner {
        Some(winner) if winner == game.me() => "You win!",
        Some(_) => "You lose.",
        None => "It's a tie.",
    }
}

pub fn score(View { game, their_name }: &View) -> String {
    let (score, me) = (game.score(), game.me());
    let (mine, theirs) = (score.wins(me), score.wins(me.other()));
    format!("Score: you {mine}, {their_name} {theirs}, ties {}", score.ties)
}

/// Exactly what accepting the other player's offer would do.
pub fn offer(offer: Offer, View { game, their_name }: &View) -> String {
    match offer {
        Offer::NewGame { shape, x } => {
            let starter = if x == game.me() { "you" } else { their_name };
            let what = if game.verdict().is_some() { "" } else { "to drop this game and start " };
            format!("{their_name} offers {what}a new game: {}, with {starter} as X.", board(shape))
        }
        Offer::Takeback => {
            let name = |at: &Square| square(game.board().shape(), *at);
            let moves = game.takeback(game.me().other()).unwrap_or_default();
            let moves: Vec<String> = moves.iter().map(name).collect();
            format!(
                "{their_name} asks to take back their move at {}.",
                moves.join(", and your reply at ")
            )
        }
        Offer::Unknown(_) => format!("{their_name} offers something that this version lacks."),
    }
}

pub const fn taken_back(game: &Game) -> &'static str {
    match game.board().turn() {
        Mark::X => "Agreed: X's last move is taken back.",
        Mark::O => "Agreed: O's last move is taken back.",
    }
}

pub fn declined(view: &View) -> String {
    format!("{} declined your offer.", view.their_name)
}

pub fn rematch_wanted(view: &View) -> String {
    format!("{} is ready for another game.", view.their_name)
}

pub fn peer_left(view: &View) -> String {
    format!("{} has left.", view.their_name)
}

pub fn chat_cut() -> String {
    format!("That message was too long, and was cut at {MAX_CHAT} characters.")
}

pub fn chat_flood() -> String {
    format!(
        "Too much chat: past {CHAT_BURST} messages at once, then {CHAT_PER_SECOND} a second, the \
         rest is dropped."
    )
}

pub fn refusal(refusal: CommandError, view: Option<&View>) -> String {
    let (CommandError::Illegal(illegal), Some(View { game, their_name })) = (refusal, view) else {
        return match refusal {
            CommandError::ChatTooLong => {
                format!("That is too long: chat is limited to {MAX_CHAT} characters.")
            }
            CommandError::Alone => "There is no other player yet.".into(),
            CommandError::Illegal(_) => "Not your turn: there is no other player yet.".into(),
        };
    };
    match illegal {
        IllegalAction::Move(at, IllegalMove::Taken(mark)) => {
            format!("Square {} is already taken by {mark}.", square(game.board().shape(), at))
        }
        IllegalAction::Move(_, why) => format!("That is not a move: {why}."),
        IllegalAction::OutOfTurn => format!("Not your turn: {their_name} is to move."),
        IllegalAction::GameOver => "Not your turn: this game is over.".into(),
        IllegalAction::AwaitingAnswer => {
            format!("Not your turn: {their_name} has yet to answer your offer.")
        }
        IllegalAction::OwingAnswer => format!("Answer the offer from {their_name} first."),
        IllegalAction::NothingToTakeBack => "You have no move to take back.".into(),
        IllegalAction::NothingToAnswer | IllegalAction::StepAhead => {
            "There is no offer to answer.".into()
        }
    }
}

pub fn hint(Advice { square: at, proof }: Advice, shape: Shape) -> String {
    let hint = format!("Hint: {}", square(shape, at));
    match proof {
        Some(Proof::WinsIn(moves)) => format!("{hint} (wins in {moves})"),
        Some(Proof::Ties) => format!("{hint} (holds the tie)"),
        Some(Proof::Loses) => format!("{hint} (holds out longest)"),
        None => hint,
    }
}

/// The command that resumes an unfinished game with this player on the same side. `kept` is this
/// end's arguments that carry over.
pub fn continue_command(game: &Game, kept: &[String]) -> Option<String> {
    let (board, shape) = (game.board(), game.board().shape());
    if game.verdict().is_some() || board.is_empty() {
        return None;
    }
    let line = if shape.has_usual_line() { String::new() } else { format!(" --board {shape}") };
    let first = if game.mark_of(game.me()) == Mark::X { "me" } else { "you" };
    let kept: String = kept.iter().flat_map(|argument| [" ", argument]).collect();
    Some(format!("ttts --position {board}{line} --first {first}{kept}"))
}

/// A failure is worded to follow the program's name on stderr. This lets it start a sentence.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
