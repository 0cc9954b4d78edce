//! Stepping through a reviewed game.

use ratatui::layout::Rect;

use super::canvas::{Canvas, take_rows};
use crate::ui::controller::{Group, Intent, Seek, Snapshot};
use crate::ui::terminal::input::Key;
use crate::ui::terminal::style::TextStyle;
use crate::ui::wording;

/// Where a key leads in a reviewed game.
pub const fn seek(key: Key) -> Option<Seek> {
    Some(match key {
        Key::Left => Seek::Back,
        Key::Right => Seek::Next,
        Key::Up => Seek::PreviousMistake,
        Key::Down => Seek::NextMistake,
        Key::Home => Seek::First,
        Key::End => Seek::Last,
        _ => return None,
    })
}

/// The buttons come first, so that they stay under the mouse whatever the words below them take.
/// The first and last move have no room there, and are on Home and End.
pub fn draw(canvas: &mut Canvas<'_>, area: &mut Rect, state: &Snapshot, place: &str) {
    let Some(position) = state.position() else { return };
    let mut row = take_rows(area, canvas.has_mouse.into());
    for control in state.controls().group(Group::Review) {
        if !matches!(control.intent, Intent::Seek(Seek::First | Seek::Last)) {
            canvas.button(&mut row, control);
        }
    }

    let mut row = take_rows(area, 1);
    canvas.styled(&mut row, TextStyle::Normal, place);
    if let Some(square) = position.last_move {
        let mark = position.board.turn().other();
        canvas.styled(&mut row, TextStyle::Normal, ": ");
        canvas.styled(
            &mut row,
            TextStyle::Mark(mark),
            &wording::played(mark, state.shape(), square),
        );
    }
    let mistake = position.mistake.map(|mistake| wording::mistake(&mistake, state.shape()));
    canvas.paragraph(area, TextStyle::Warning, &mistake.unwrap_or_default());
}
