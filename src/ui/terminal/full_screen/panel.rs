//! The words beside the board: who plays, the score, what has just happened and what is asked.

use ratatui::layout::Rect;

use super::canvas::{Canvas, take_rows};
use super::{review, theme};
use crate::board::Mark;
use crate::session::View;
use crate::ui::controller::{Entry, Group, Snapshot, Topic};
use crate::ui::terminal::style::TextStyle;
use crate::ui::terminal::width::cells;
use crate::ui::wording;

/// The rows kept for the status, so that the chat below it seldom has to move.
const STATUS_ROWS: u16 = 6;
/// The width for two of the longest moves, side by side.
const TWO_MOVES: u16 = 24;
/// A lower panel has no room for the players' badges.
const LOWEST_WITH_BADGES: u16 = 18;

/// Draws from the top of `area`, and leaves in it what is free for the chat.
pub fn draw(canvas: &mut Canvas<'_>, area: &mut Rect, state: &Snapshot, view: &View) {
    let roomy = area.height >= LOWEST_WITH_BADGES;
    if roomy {
        badges(canvas, take_rows(area, 2), view);
    }
    clauses(canvas, area, &wording::game_start(view));
    clauses(canvas, area, &wording::score(view));
    level(canvas, area, state);
    take_rows(area, roomy.into());

    let end = area.y + if roomy { STATUS_ROWS } else { 0 };
    latest(canvas, area, state, view);
    status(canvas, area, state);
    take_rows(area, end.saturating_sub(area.y));
}

/// The computer's strength, as buttons where they can be clicked and fit.
fn level(canvas: &mut Canvas<'_>, area: &mut Rect, state: &Snapshot) {
    let Some(level) = state.level() else { return };
    let mut row = take_rows(area, 1);
    canvas.styled(&mut row, TextStyle::Normal, "Level: ");
    let controls = state.controls();
    let width: usize = controls.group(Group::Level).map(|control| control.label.len() + 3).sum();
    if canvas.has_mouse && (1..=row.width.into()).contains(&width) {
        controls.group(Group::Level).for_each(|control| canvas.button(&mut row, control));
    } else {
        canvas.line(row, TextStyle::Normal, &level.to_string());
    }
}

/// Wraps `text` at its commas and before an aside in brackets, so that no name loses its number.
pub fn clauses(canvas: &mut Canvas<'_>, area: &mut Rect, text: &str) {
    let (main, aside) = text.split_at(text.rfind(" (").map_or(text.len(), |space| space + 1));
    let mut rest = Rect::ZERO;
    for clause in main.split_inclusive(", ").chain([aside]) {
        if cells(clause.trim_end()) <= rest.width.into() {
            canvas.styled(&mut rest, TextStyle::Normal, clause);
        } else {
            rest = canvas.paragraph(area, TextStyle::Normal, clause.trim_end());
            canvas.styled(&mut rest, TextStyle::Normal, " ");
        }
    }
}

/// The two players, with the one to move lit.
fn badges(canvas: &mut Canvas<'_>, area: Rect, view: &View) {
    let game = &view.game;
    let half = area.width / 2;
    for seat in [game.me(), game.me().other()] {
        let mark = game.mark_of(seat);
        let name = view.name_of(seat);
        let x = area.x + if mark == Mark::X { 0 } else { half };
        let is_lit = match game.verdict() {
            Some(verdict) => verdict.winner == Some(seat),
            None => game.board().turn() == mark,
        };
        let style = theme::badge(canvas.palette, mark, is_lit);
        let mut row = Rect::new(x, area.y, half - 1, 1);
        canvas.buffer.set_style(row, style);
        canvas.span(&mut row, style, &format!(" {mark}  {name}"));
    }
}

/// The last moves, and the result if there is one. Under review, the move that is being looked at.
pub fn latest(canvas: &mut Canvas<'_>, area: &mut Rect, state: &Snapshot, view: &View) {
    let game = &view.game;
    if let Some(place) = state.review_place() {
        return review::draw(canvas, area, state, &place);
    }
    // Each side's last move stands under its badge, the older one faint.
    let row = take_rows(area, (!game.moves().is_empty()).into());
    let mut mark = game.board().turn();
    let half = if row.width >= TWO_MOVES { row.width / 2 } else { 0 };
    for (age, &square) in game.moves().iter().rev().take(1 + usize::from(half > 0)).enumerate() {
        mark = mark.other();
        let indent = if mark == Mark::X { 0 } else { half };
        let place = Rect { x: row.x + indent, width: row.width - indent, ..row };
        let style = if age == 0 { TextStyle::Mark(mark) } else { TextStyle::Faint };
        canvas.line(place, style, &wording::played(mark, state.shape(), square));
    }
    if let Some(verdict) = game.verdict() {
        if let Some(concession) = wording::concession(verdict, view) {
            canvas.paragraph(area, TextStyle::Normal, &concession);
        }
        let words = wording::verdict(verdict, view);
        match verdict.winner.map(|seat| game.mark_of(seat)) {
            Some(mark) => {
                // Wrapping would trim an ordinary space from the end.
                canvas.paragraph(area, TextStyle::WinningLine(mark), &format!(" {words}\u{a0}"))
            }
            None => canvas.paragraph(area, TextStyle::Strong, &words),
        };
    }
}

/// What is asked or waited for, and what came of the last line.
pub fn status(canvas: &mut Canvas<'_>, area: &mut Rect, state: &Snapshot) {
    if let Some(detail) = state.prompt_detail() {
        canvas.paragraph(area, TextStyle::Normal, &detail);
    }
    let style = if state.is_asking() { TextStyle::Strong } else { TextStyle::Normal };
    let rest = canvas.paragraph(area, style, &state.prompt_line());
    if !state.has_question() {
        dots(canvas, rest, area, state.dots);
    } else if canvas.has_mouse {
        yes_and_no(canvas, rest, area, state);
    }
    if let Some(Entry { kind, text }) = &state.notice {
        let is_good = matches!(kind, Topic::Hint | Topic::Done);
        canvas.paragraph(area, if is_good { TextStyle::Good } else { TextStyle::Warning }, text);
    } else if let Some(detail) = further_detail(state) {
        canvas.paragraph(area, TextStyle::Faint, &detail);
    }
}

/// The snapshot's line of detail, unless it stands above the prompt already.
fn further_detail(state: &Snapshot) -> Option<String> {
    let concession =
        state.view.as_ref().and_then(|view| wording::concession(view.game.verdict()?, view));
    let detail = state.detail();
    if detail == state.prompt_detail() || detail == concession { None } else { detail }
}

/// They go on the `rest` of the question's row if they fit there, and else on a row of `area`.
fn yes_and_no(canvas: &mut Canvas<'_>, mut rest: Rect, area: &mut Rect, state: &Snapshot) {
    if usize::from(rest.width) < "   Yes   No ".len() {
        rest = take_rows(area, 1);
    } else {
        canvas.styled(&mut rest, TextStyle::Normal, "  ");
    }
    state.controls().group(Group::Answer).for_each(|control| canvas.button(&mut rest, control));
}

/// They fill the `rest` of the prompt's row and a row of `area`, and then start again.
fn dots(canvas: &mut Canvas<'_>, rest: Rect, area: &mut Rect, count: usize) {
    let Some(earlier) = count.checked_sub(1) else { return };
    let dots = ".".repeat(earlier % usize::from(rest.width + area.width).max(1) + 1);
    canvas.line(rest, TextStyle::Normal, &dots);
    if dots.len() > rest.width.into() {
        canvas.line(take_rows(area, 1), TextStyle::Normal, &dots[rest.width.into()..]);
    }
}
