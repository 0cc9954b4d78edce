//! Stepping through a reviewed game.

use ratatui::layout::Rect;

use super::canvas::{Canvas, take_rows};
use super::theme;
use crate::ui::controller::{Intent, ReviewState, Snapshot};
use crate::ui::terminal::ink::Ink;
use crate::ui::terminal::typing::Key;
use crate::ui::wording;

/// Where a key leads, if there is a game to step through: Up and Down go from mistake to mistake.
pub fn step(key: Key, state: &Snapshot) -> Option<Intent> {
    let Some(ReviewState::Done { review, ply }) = &state.review else { return None };
    let mut mistakes = review.mistakes.iter().map(|one| (one.ply + 1) as isize - *ply as isize);
    Some(Intent::ReviewStep(match key {
        Key::Left => -1,
        Key::Right => 1,
        Key::Up => mistakes.rfind(|&step| step < 0).unwrap_or(0),
        Key::Down => mistakes.find(|&step| step > 0).unwrap_or(0),
        Key::Home => isize::MIN,
        Key::End => isize::MAX,
        _ => return None,
    }))
}

/// The buttons come first, so that they stay under the mouse whatever the words below them take.
pub fn draw(canvas: &mut Canvas<'_>, area: &mut Rect, state: &Snapshot, ply: usize) {
    let (Some(game), Some(position)) = (state.game(), state.position()) else { return };
    let moves = game.moves().len();
    let mut row = take_rows(area, canvas.has_mouse.into());
    for (label, intent) in [
        ("Back", step(Key::Left, state).filter(|_| ply > 0)),
        ("Next", step(Key::Right, state).filter(|_| ply < moves)),
        ("Next mistake", step(Key::Down, state).filter(|step| *step != Intent::ReviewStep(0))),
        ("Done", Some(Intent::Cancel)),
    ] {
        canvas.button(&mut row, label, theme::button(canvas.palette, intent.is_some()), intent);
    }

    let mut row = take_rows(area, 1);
    canvas.inked(&mut row, Ink::Normal, &format!("Move {ply} of {moves}"));
    if let Some(square) = position.last_move {
        let mark = position.board.turn().other();
        canvas.inked(&mut row, Ink::Normal, ": ");
        canvas.inked(&mut row, Ink::Mark(mark), &wording::played(mark, state.shape(), square));
    }
    let mistake = position.mistake.map(|mistake| wording::mistake(&mistake, state.shape()));
    canvas.paragraph(area, Ink::Warning, &mistake.unwrap_or_default());
}
