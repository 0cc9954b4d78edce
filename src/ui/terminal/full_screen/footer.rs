//! The two rows at the bottom: the input row, and below it the buttons and a tip.

use ratatui::layout::{Position, Rect};

use super::canvas::{Canvas, take_rows};
use crate::ui::controller::{Group, Intent, ReviewState, Snapshot};
use crate::ui::terminal::input::LineEditor;
use crate::ui::terminal::style::TextStyle;

/// Draws from row `top` down, and returns the cursor's place.
pub fn draw(
    canvas: &mut Canvas<'_>,
    top: u16,
    state: &Snapshot,
    editor: &mut LineEditor,
    has_board: bool,
) -> Position {
    // The last column stays free: for the cursor, and since writing the last cell may scroll.
    let screen = canvas.buffer.area;
    let mut area = Rect::new(0, top, screen.width - 1, screen.height - top);
    let mut line = take_rows(&mut area, 1);
    canvas.styled(
        &mut line,
        TextStyle::Strong,
        if state.has_question() { " y/n> " } else { " > " },
    );
    let (before, after) = editor.visible(line.width.into());
    canvas.styled(&mut line, TextStyle::Normal, before);
    let cursor = line.as_position();
    canvas.styled(&mut line, TextStyle::Normal, after);

    let arrows = match state.review {
        _ if !has_board => "",
        Some(ReviewState::Done { .. }) => "arrows: step",
        _ if state.is_game_over() || state.has_question() => "",
        _ => "arrows, Enter: play",
    };
    canvas.styled(&mut area, TextStyle::Normal, " ");
    if canvas.has_mouse {
        buttons(canvas, &mut area, state, state.is_game_over());
    } else {
        canvas.styled(&mut area, TextStyle::Faint, "h: help   q: quit   ");
    }
    let width = arrows.len() as u16;
    if width <= area.width {
        canvas.line(Rect { x: area.right() - width, width, ..area }, TextStyle::Faint, arrows);
    }
    cursor
}

/// A hint and a review never apply at once, so they share a place.
fn buttons(canvas: &mut Canvas<'_>, row: &mut Rect, state: &Snapshot, is_over: bool) {
    let hidden = if is_over { Intent::Hint } else { Intent::Review };
    for control in state.controls().group(Group::Game).filter(|control| control.intent != hidden) {
        canvas.button(row, control);
    }
}
