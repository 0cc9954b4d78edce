//! What the game says, in the terminal and in the window alike.
//!
//! Scripts match some of these phrases. `docs/scripting.md` lists the ones that must not change.

mod failure;
mod occasion;

pub use failure::failure;
pub use occasion::*;

use crate::board::{IllegalMove, Mark, Shape, Square};
use crate::computer::{Advice, Proof};
use crate::game::{Foul, Game, Prompt, Verdict, Wait};
use crate::proto::{MAX_CHAT, Offer};
use crate::session::{CHAT_BURST, CHAT_PER_SECOND, Refusal, View};

pub const REALLY_QUIT: &str = "Really quit?";
pub const REALLY_CONCEDE: &str = "Really concede?";
pub const GOODBYE: &str = "Goodbye.";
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

pub fn refusal(refusal: Refusal, view: Option<&View>) -> String {
    let (Refusal::Foul(foul), Some(View { game, their_name })) = (refusal, view) else {
        return match refusal {
            Refusal::ChatTooLong => {
                format!("That is too long: chat is limited to {MAX_CHAT} characters.")
            }
            Refusal::Alone => "There is no other player yet.".into(),
            Refusal::Foul(_) => "Not your turn: there is no other player yet.".into(),
        };
    };
    match foul {
        Foul::Illegal(at, IllegalMove::Taken(mark)) => {
            format!("Square {} is already taken by {mark}.", square(game.board().shape(), at))
        }
        Foul::Illegal(_, why) => format!("That is not a move: {why}."),
        Foul::OutOfTurn => format!("Not your turn: {their_name} is to move."),
        Foul::GameOver => "Not your turn: this game is over.".into(),
        Foul::AwaitingAnswer => {
            format!("Not your turn: {their_name} has yet to answer your offer.")
        }
        Foul::OwingAnswer => format!("Answer the offer from {their_name} first."),
        Foul::NothingToTakeBack => "You have no move to take back.".into(),
        Foul::NothingToAnswer | Foul::StepAhead => "There is no offer to answer.".into(),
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
/// end's options that carry over, each with a space before it.
pub fn continue_command(game: &Game, kept: &str) -> Option<String> {
    let (board, shape) = (game.board(), game.board().shape());
    if game.verdict().is_some() || board.is_empty() {
        return None;
    }
    let line = if shape.has_usual_line() { String::new() } else { format!(" --board {shape}") };
    let first = if game.mark_of(game.me()) == Mark::X { "me" } else { "you" };
    Some(format!("ttts --position {board}{line} --first {first}{kept}"))
}
