//! The two rows at the bottom: the input row, and below it the buttons and a tip.

use ratatui::layout::{Position, Rect};

use super::canvas::{Canvas, take_rows};
use super::theme;
use crate::game::Opponent;
use crate::ui::controller::{Intent, ReviewState, Snapshot};
use crate::ui::terminal::ink::Ink;
use crate::ui::terminal::typing::Row;

/// Draws from row `top` down, and gives the cursor's place.
pub fn draw(
    canvas: &mut Canvas<'_>,
    top: u16,
    state: &Snapshot,
    row: &mut Row,
    has_board: bool,
) -> Position {
    // The last column stays free: for the cursor, and since writing the last cell may scroll.
    let screen = canvas.buffer.area;
    let mut area = Rect::new(0, top, screen.width - 1, screen.height - top);
    canvas.clear(area);
    let mut line = take_rows(&mut area, 1);
    canvas.inked(&mut line, Ink::Strong, if state.has_question() { " y/n> " } else { " > " });
    let (before, after) = row.visible(line.width.into());
    canvas.inked(&mut line, Ink::Normal, before);
    let cursor = line.as_position();
    canvas.inked(&mut line, Ink::Normal, after);

    let is_over = state.game().is_some_and(|game| game.verdict().is_some());
    let arrows = match state.review {
        _ if !has_board => "",
        Some(ReviewState::Done { .. }) => "arrows: step",
        _ if is_over || state.has_question() => "",
        _ => "arrows, Enter: play",
    };
    canvas.inked(&mut area, Ink::Normal, " ");
    if canvas.has_mouse {
        buttons(canvas, &mut area, state, is_over);
    } else {
        canvas.inked(&mut area, Ink::Faint, "h: help   q: quit   ");
    }
    let width = arrows.len() as u16;
    if width <= area.width {
        canvas.line(Rect { x: area.right() - width, width, ..area }, Ink::Faint, arrows);
    }
    cursor
}

fn buttons(canvas: &mut Canvas<'_>, row: &mut Rect, state: &Snapshot, is_over: bool) {
    let can = state.controls();
    let last = if is_over {
        Some(("Review", Intent::Review, can.review))
    } else {
        (state.setup.opponent == Opponent::Computer).then_some(("Hint", Intent::Hint, can.hint))
    };
    let always = [
        ("Help", Intent::Help, true),
        ("Undo", Intent::Undo, can.undo),
        ("New game", Intent::NewGame { shape: None, me_first: None }, can.new_game),
        ("Concede", Intent::Concede, can.concede),
        ("Quit", Intent::Quit, true),
    ];
    for (label, intent, enabled) in always.into_iter().chain(last) {
        let style = theme::button(canvas.palette, enabled);
        canvas.button(row, label, style, enabled.then_some(intent));
    }
}
