//! What the game says, in every front end alike.
//!
//! Scripts match some of these phrases. `docs/reference.md` lists the ones that must not change.

mod failure;
mod finding;
mod invitation;
mod review;
pub mod saved;

pub use failure::failure;
pub use finding::*;
#[cfg(feature = "gui")]
pub use invitation::{Alternative, PASSWORD_NEEDED};
pub use review::*;

use std::time::Duration;

use crate::board::{Mark, Shape, Square};
use crate::computer::{Advice, Proof};
use crate::game::{Game, Offer, Opponent, Prompt, Seat, Verdict, Wait};
use crate::proto::MAX_CHAT;
use crate::session::{CHAT_BURST, CHAT_PER_SECOND, Ending, Failure, Outage, View};

pub const REOPENED: &str = "The ending is taken back, and does not count.";
pub const ONLY_ONE_RUNS_IT: &str =
    "To go on later, only one of you runs this line, and the other joins:";
pub const MAY_COME_BACK: &str =
    "The host keeps this match for now, so to go on just join again. Failing that:";
pub const SEAT_RELEASED: &str =
    "The seat is no longer held: anyone else who joins gets a fresh match.";
pub const SEAT_OPENED: &str = "The next player to join takes over the seat, and this match.";
pub const MORE_MOVES: &str = "The record has more moves, but by our rules the game ends here.";
pub const LAPSED: &str = "Your offer lapsed: the game moved on first.";

pub const fn prompt(prompt: Prompt) -> &'static str {
    match prompt {
        Prompt::Move => "Your move",
        Prompt::Accept(_) => "Accept?",
        Prompt::PlayAgain => "Play again?",
        Prompt::Wait(Wait::Join | Wait::Return) => "Waiting for a player to join",
        Prompt::Wait(Wait::Outage) => "Waiting for the link to come back",
        Prompt::Wait(Wait::Connect) => "Connecting",
        Prompt::Wait(Wait::Reconnect) => "Reconnecting",
        Prompt::Wait(Wait::Turn) => "Waiting for the other player's turn",
        Prompt::Wait(Wait::Answer) => "Waiting for an answer",
    }
}

fn is_one_keyboard(game: &Game) -> bool {
    game.opponent() == Opponent::Local
}

/// `Your move`, or at one keyboard whose it is.
pub fn whose_move(view: &View) -> String {
    if is_one_keyboard(&view.game) {
        format!("{}'s move", view.name_of(view.game.actor()))
    } else {
        prompt(Prompt::Move).into()
    }
}

pub fn square(shape: Shape, square: Square) -> String {
    shape.name_of(square).unwrap_or_else(|| "that square".into())
}

pub fn board(shape: Shape) -> String {
    format!("{}x{}, {} in a line", shape.columns(), shape.rows(), shape.line())
}

pub fn game_start(View { game, my_name, their_name, .. }: &View) -> String {
    let number = game.number();
    let mine = game.mark_of(game.me());
    let shape = game.board().shape();
    let me = if is_one_keyboard(game) { &format!("{my_name} is") } else { "you are" };
    let start = format!("Game {number}: {me} {mine}, and {their_name} is {}", mine.other());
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
pub fn concession(verdict: Verdict, view: &View) -> Option<String> {
    let Verdict { winner: Some(winner), conceded: true } = verdict else { return None };
    let loser = winner.other();
    let mine = loser == view.game.me() && !is_one_keyboard(&view.game);
    Some(format!("{} conceded.", if mine { "You" } else { view.name_of(loser) }))
}

pub fn verdict(verdict: Verdict, view: &View) -> String {
    match verdict.winner {
        Some(winner) if is_one_keyboard(&view.game) => format!("{} wins!", view.name_of(winner)),
        Some(winner) if winner == view.game.me() => "You win!".into(),
        Some(_) => "You lose.".into(),
        None => "It's a tie.".into(),
    }
}

pub fn score(View { game, my_name, their_name, .. }: &View) -> String {
    let score = game.score();
    let mine = score.wins(game.me());
    let theirs = score.wins(game.me().other());
    let you = if is_one_keyboard(game) { my_name } else { "you" };
    format!("Score: {you} {mine}, {their_name} {theirs}, ties {}", score.ties)
}

/// What this end has offered, while it waits for the answer.
pub fn my_offer(View { game, their_name, .. }: &View) -> Option<String> {
    Some(match game.my_offer()? {
        offer if game.is_rematch(offer) => "You offered another game.".into(),
        Offer::NewGame { shape, x } => {
            let starter = if x == game.me() { "you" } else { their_name };
            format!("You offered a new game: {}, with {starter} as X.", board(shape))
        }
        Offer::Takeback => {
            let moves = takeback(game, game.me()).join(", and the reply at ");
            format!("You asked to take back your move at {moves}.")
        }
    })
}

fn takeback(game: &Game, asker: Seat) -> Vec<String> {
    let moves = game.takeback(asker).unwrap_or_default();
    moves.iter().map(|&at| square(game.board().shape(), at)).collect()
}

/// Exactly what accepting the other player's offer would do.
pub fn offer(offer: Offer, View { game, their_name, .. }: &View) -> String {
    match offer {
        Offer::NewGame { shape, x } => {
            let starter = if x == game.me() { "you" } else { their_name };
            let what = if game.verdict().is_some() { "" } else { "to drop this game and start " };
            format!("{their_name} offers {what}a new game: {}, with {starter} as X.", board(shape))
        }
        Offer::Takeback => {
            let moves = takeback(game, game.me().other()).join(", and your reply at ");
            format!("{their_name} asks to take back their move at {moves}.")
        }
    }
}

pub fn taken_back(game: &Game) -> String {
    let agreed = if game.opponent() == Opponent::Remote { "Agreed: " } else { "" };
    format!("{agreed}{}'s last move is taken back.", game.board().turn())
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

/// A host's guest has gone in one way or another, and the seat is perhaps `held` for a time.
pub fn guest_gone(name: &str, how: &Ending, held: Option<Duration>) -> String {
    // A plain host waits a few seconds after a reset, before it takes that for leaving.
    let minutes = held.map_or(0, |time| time.as_secs() / 60);
    let gone = match how {
        Ending::Failed(Failure::Lost(Outage::Reset)) if minutes == 0 => return link_broke(name),
        Ending::Failed(Failure::Lost(Outage::Reset)) => format!("{name} has left, or was cut off."),
        Ending::Failed(why) => format!("{name} is away; {}.", failure(why, "")),
        _ => format!("{name} has left."),
    };
    if minutes == 0 { gone } else { format!("{gone} Their seat is held for {minutes} minutes.") }
}

pub fn link_broke(name: &str) -> String {
    format!("The link to {name} broke.")
}

pub fn chat_lost(count: u32) -> String {
    match count {
        1 => "A chat message of yours may not have arrived.".into(),
        _ => format!("{count} chat messages of yours may not have arrived."),
    }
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

pub fn review_progress(judged: usize, moves: usize) -> String {
    format!("Reviewing: {judged} of {moves} moves")
}

pub fn review_place(ply: usize, moves: usize) -> String {
    if ply == 0 { "The start".into() } else { format!("Move {ply} of {moves}") }
}

pub fn hint(Advice { square: at, proof }: Advice, shape: Shape) -> String {
    let hint = format!("Hint: {}", square(shape, at));
    match proof {
        Some(Proof::WinsIn(moves)) => format!("{hint} (wins in {moves})"),
        Some(Proof::WinsWithin(moves)) => format!("{hint} (wins in at most {moves})"),
        Some(Proof::Ties) => format!("{hint} (holds the tie)"),
        Some(Proof::Loses) => format!("{hint} (holds out longest)"),
        Some(Proof::Resists) => format!("{hint} (loses to best play)"),
        None => hint,
    }
}

/// A failure is worded to follow the program's name on stderr. This lets it start a sentence.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
