//! A snapshot as the page draws it. `page/match.js` documents the fields.

use serde::Serialize;

use super::intent;
use super::review::ReviewView;
use crate::board::{Mark, Square};
use crate::game::{Game, Seat};
use crate::record;
use crate::session::View;
use crate::ui::controller::{Control, Entry, Group, Snapshot, Topic, sgf};
use crate::ui::wording;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MatchView<'a> {
    id: String,
    stamp: StampView,
    status: String,
    detail: String,
    notice: &'a str,
    me: PlayerView<'a>,
    them: PlayerView<'a>,
    game: u64,
    ties: u64,
    score: String,
    rules: String,
    board: BoardView,
    can_play: bool,
    can_chat: bool,
    is_asking: bool,
    is_confirming: bool,
    is_over: bool,
    controls: Vec<ControlView>,
    review: Option<ReviewView>,
    record: RecordView,
    log: Vec<LineView<'a>>,
}

/// The page sends this back with each intent.
#[derive(Serialize)]
struct StampView {
    seat: u32,
    revision: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PlayerView<'a> {
    name: &'a str,
    note: &'a str,
    mark: char,
    wins: u64,
    to_move: bool,
}

#[derive(Serialize)]
struct BoardView {
    shape: String,
    columns: u8,
    rows: u8,
    names: String,
    marks: String,
    moves: Vec<usize>,
    winning: Vec<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ControlView {
    label: &'static str,
    action: &'static str,
    is_answer: bool,
    enabled: bool,
}

#[derive(Serialize)]
struct RecordView {
    name: &'static str,
    text: String,
}

#[derive(Serialize)]
struct LineView<'a> {
    kind: &'static str,
    who: String,
    text: &'a str,
}

impl<'a> MatchView<'a> {
    /// `seat` tells this seat's revisions from another's. `host_note` goes under the host's name.
    pub fn new(
        state: &'a Snapshot,
        view: &'a View,
        seat: u32,
        host_note: &'a str,
        review: Option<ReviewView>,
    ) -> Self {
        let game = &view.game;
        Self {
            id: view.id.to_string(),
            // The snapshot's own revision grows with each dot, which would wake an idle page.
            stamp: StampView { seat, revision: state.asked_at },
            status: status(state),
            detail: state.detail().or_else(|| latest_news(state)).unwrap_or_default(),
            notice: state.notice.as_ref().map_or("", |notice| &notice.text),
            me: player(state, view, game.me(), ""),
            them: player(state, view, game.me().other(), host_note),
            game: game.number(),
            ties: game.score().ties,
            score: wording::score(view),
            rules: wording::rules(state.shape()),
            board: board(game),
            can_play: state.can_play(),
            can_chat: state.can_chat(),
            is_asking: state.is_asking(),
            is_confirming: state.confirmation.is_some(),
            is_over: state.summary.is_some(),
            controls: state.controls().iter().filter_map(control).collect(),
            review,
            record: RecordView { name: record::FILE_NAME, text: sgf(view) },
            log: state.log.iter().filter_map(|entry| line(entry, view)).collect(),
        }
    }
}

/// A game's result stays in front of whatever is asked or awaited after it.
fn status(state: &Snapshot) -> String {
    let now = state.question().map_or_else(|| state.status(), |question| question.text.into());
    match state.verdict() {
        Some(verdict) => format!("{verdict} {now}"),
        None => now,
    }
}

/// The last move or the like. The status region is where a screen reader hears of it.
fn latest_news(state: &Snapshot) -> Option<String> {
    let is_news = |entry: &&Entry| match entry.kind {
        Topic::Move(_) | Topic::Info => true,
        Topic::Headline => !state.is_game_over() && state.summary.is_none(),
        _ => false,
    };
    state.log.iter().rfind(is_news).map(|entry| entry.text.clone())
}

fn player<'a>(state: &Snapshot, view: &'a View, seat: Seat, note: &'a str) -> PlayerView<'a> {
    let game = &view.game;
    let is_playing = state.summary.is_none() && game.verdict().is_none();
    PlayerView {
        name: view.name_of(seat),
        note,
        mark: letter(Some(game.mark_of(seat))),
        wins: game.score().wins(seat),
        to_move: is_playing && game.turn() == seat,
    }
}

const fn letter(mark: Option<Mark>) -> char {
    match mark {
        Some(Mark::X) => 'X',
        Some(Mark::O) => 'O',
        None => '.',
    }
}

fn board(game: &Game) -> BoardView {
    let board = game.board();
    let shape = board.shape();
    let index = |square: Square| shape.index_of(square);
    let names: Vec<String> = shape.squares().map(|at| wording::square(shape, at)).collect();
    BoardView {
        shape: shape.to_string(),
        columns: shape.columns(),
        rows: shape.rows(),
        names: names.join(" "),
        marks: shape.squares().map(|at| letter(board.mark_at(at))).collect(),
        moves: game.moves().iter().copied().filter_map(index).collect(),
        winning: board.winning_squares().filter_map(index).collect(),
    }
}

fn control(control: &Control) -> Option<ControlView> {
    Some(ControlView {
        label: control.label,
        action: intent::name(&control.intent)?,
        is_answer: control.group == Group::Answer,
        enabled: control.enabled,
    })
}

/// What the page shows elsewhere is left out, and so is a command for a terminal.
fn line<'a>(Entry { kind, text }: &'a Entry, view: &View) -> Option<LineView<'a>> {
    let (kind, who) = match kind {
        Topic::MyChat => ("mine", "You say:".into()),
        Topic::TheirChat => ("theirs", format!("{} says:", view.their_name)),
        Topic::Headline
        | Topic::Win
        | Topic::Info
        | Topic::Score
        | Topic::Warning
        | Topic::Loss
        | Topic::Presence => ("event", String::new()),
        _ => return None,
    };
    Some(LineView { kind, who, text })
}
