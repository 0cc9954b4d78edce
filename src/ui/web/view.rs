//! Puts a snapshot into the events that the page draws. All its words are chosen here or above.

use super::json::{self, Object};
use crate::board::{Board, Mark, Shape, Square};
use crate::game::{Prompt, Seat};
use crate::net::http::event;
use crate::session::{Ending, View};
use crate::ui::controller::{Entry, Kind, ReviewState, Snapshot};
use crate::ui::wording;

/// What anyone who loads the page is shown.
pub struct Lobby {
    pub host_name: String,
    pub needs_password: bool,
}

/// The form for joining. `farewell` is for a player who has just left.
pub fn lobby(Lobby { host_name, needs_password }: &Lobby, farewell: &str) -> String {
    let host = if host_name.is_empty() { "The host" } else { host_name };
    let json = Object::default()
        .text("status", &format!("{host} invites you to a game"))
        .text("detail", farewell)
        .value("password", needs_password)
        .end();
    event("lobby", &json)
}

/// The match, or the form again once this player has left it.
pub fn state(state: &Snapshot, revision: u64, form: &Lobby) -> String {
    match (&state.view, &state.summary) {
        (Some(view), Some(summary)) if summary.ending == Ending::Left => {
            lobby(form, &format!("{} {}", summary.headline, wording::score(view)))
        }
        (Some(view), _) => event("snapshot", &snapshot(state, revision, view)),
        (None, _) => lobby(form, ""),
    }
}

fn snapshot(state: &Snapshot, revision: u64, view: &View) -> String {
    let game = &view.game;
    let notice = state.notice.as_ref().map_or("", |notice| &notice.text);
    let mut log = state.log.iter().filter_map(|entry| log_line(entry, view));
    let mut review = review(state, view).into_iter().map(|line| json::string(&line));
    Object::default()
        .value("revision", &revision)
        .value("me", &player(state, view, game.me()))
        .value("them", &player(state, view, game.me().other()))
        .value("game", &game.number())
        .value("ties", &game.score().ties)
        .text("score", &wording::score(view))
        .text("rules", &wording::rules(state.shape()))
        .value("board", &board(game.board(), game.last_move()))
        .text("status", &status(state))
        .text("detail", &detail(state, view).unwrap_or_default())
        .text("notice", notice)
        .value("urgent", &state.is_asking())
        .value("confirming", &state.confirmation.is_some())
        .value("offered", &matches!(state.prompt, Some(Prompt::Accept(_))))
        .value("ended", &state.summary.is_some())
        .value("enabled", &enabled(state))
        .value("review", &json::list(&mut review))
        .value("log", &json::list(&mut log))
        .end()
}

fn player(state: &Snapshot, View { game, their_name, .. }: &View, seat: Seat) -> String {
    let name = match &state.setup.my_name {
        _ if seat != game.me() => their_name,
        mine if mine.is_empty() => "You",
        mine => mine,
    };
    let playing = state.summary.is_none() && game.verdict().is_none();
    Object::default()
        .text("name", name)
        .text("mark", letter(Some(game.mark_of(seat))))
        .value("wins", &game.score().wins(seat))
        .value("toMove", &(playing && game.turn() == seat))
        .end()
}

const fn letter(mark: Option<Mark>) -> &'static str {
    match mark {
        Some(Mark::X) => "X",
        Some(Mark::O) => "O",
        None => ".",
    }
}

/// Squares run across the rows from the top left.
fn board(board: &Board, last_move: Option<Square>) -> String {
    let shape = board.shape();
    let (mut names, mut marks) = (Vec::new(), String::new());
    for square in shape.squares() {
        names.push(wording::square(shape, square));
        marks += letter(board.mark_at(square));
    }
    Object::default()
        .text("shape", &shape.to_string())
        .value("columns", &shape.columns())
        .value("rows", &shape.rows())
        .text("squares", &names.join(" "))
        .text("marks", &marks)
        .value("last", &indices(shape, &mut last_move.into_iter()))
        .value("winning", &indices(shape, &mut board.winning_squares()))
        .end()
}

fn indices(shape: Shape, squares: &mut dyn Iterator<Item = Square>) -> String {
    json::list(&mut squares.filter_map(|square| Some(shape.index_of(square)?.to_string())))
}

/// A game's result stays above whatever is asked or awaited after it.
fn status(state: &Snapshot) -> String {
    let now = state.question().map_or_else(|| state.status(), |question| question.text.into());
    match state.verdict() {
        Some(verdict) => format!("{verdict}\n{now}"),
        None => now,
    }
}

/// The line under the status: what an answer would do, or else what has just happened.
fn detail(state: &Snapshot, view: &View) -> Option<String> {
    let game = &view.game;
    match (&state.summary, state.prompt) {
        (Some(summary), _) => summary.detail.clone(),
        _ if state.confirmation.is_some() => None,
        (_, Some(Prompt::Accept(_))) => state.question()?.detail,
        _ if let Some(offer) = state.my_offer() => Some(offer),
        _ if game.is_rematch_wanted() => Some(wording::rematch_wanted(view)),
        _ => {
            // A result is a headline too, but the status has it already.
            let is_news = |entry: &&Entry| match entry.kind {
                Kind::Move(_) | Kind::Info => true,
                Kind::Headline => game.verdict().is_none(),
                _ => false,
            };
            state.log.iter().rfind(is_news).map(|entry| entry.text.clone())
        }
    }
}

fn enabled(state: &Snapshot) -> String {
    let controls = state.controls();
    Object::default()
        .value("play", &controls.play)
        .value("answer", &state.has_question())
        .value("undo", &controls.undo)
        .value("new", &controls.new_game)
        .value("concede", &controls.concede)
        .value("review", &controls.review)
        .value("send", &controls.chat)
        .value("quit", &state.summary.is_none())
        .end()
}

fn review(state: &Snapshot, view: &View) -> Vec<String> {
    let mut lines = match &state.review {
        None => return Vec::new(),
        Some(ReviewState::Working { judged, moves }) => {
            vec![format!("Reviewing: {judged} of {moves} moves")]
        }
        Some(ReviewState::Done { review, .. }) => wording::findings(review, state.shape()),
    };
    lines.insert(0, wording::moves(&view.game));
    lines
}

/// What the page shows elsewhere is left out, and so is a command for a terminal.
fn log_line(Entry { kind, text }: &Entry, view: &View) -> Option<String> {
    let (kind, who) = match kind {
        Kind::MyChat => ("mine", "You say:".into()),
        Kind::TheirChat => ("theirs", format!("{} says:", view.their_name)),
        Kind::Headline | Kind::Win | Kind::Info | Kind::Score | Kind::Warning | Kind::Presence => {
            ("event", String::new())
        }
        _ => return None,
    };
    Some(Object::default().text("kind", kind).text("who", &who).text("text", text).end())
}
