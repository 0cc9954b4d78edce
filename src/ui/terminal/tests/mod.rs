//! What the terminal's tests share.

mod game_list;
mod help;
mod late_answer;
mod text;

use super::{Appearance, Palette};
use crate::board::Shape;
use crate::game::{Opponent, Prompt, Wait};
use crate::player::Size;
use crate::ui::controller::tests::setup;
use crate::ui::controller::{Setup, Snapshot};
use crate::ui::marks::Marks;

/// A seat that has no game yet.
pub fn lobby(opponent: Opponent, first_shape: Shape) -> Snapshot {
    let mut state = Snapshot::new(Setup { first_shape, ..setup(opponent) });
    state.prompt = Some(Prompt::Wait(Wait::Join));
    state
}

pub const fn appearance(palette: Palette, marks: Marks) -> Appearance {
    Appearance { palette, marks, has_full_screen: true, has_mouse: true, has_qr_code: true }
}

pub fn every_board() -> impl Iterator<Item = Shape> {
    (3..=20).flat_map(|columns| (3..=20).map(move |rows| Shape::new(columns, rows, 3).unwrap()))
}

pub fn terminal(size: Size) -> vt100::Parser {
    let side = |cells: usize| (cells as u16).try_into().unwrap();
    vt100::Parser::new(side(size.rows), side(size.columns), 0)
}

/// The contrast of two of xterm's colours, as the Web Content Accessibility Guidelines count it.
pub fn contrast(one: u8, other: u8) -> f64 {
    let luminance = |index: u8| {
        let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        let [red, green, blue] = match index {
            ..16 => [1, 2, 4].map(|bit| if index & bit == 0 { 0 } else { 205 }),
            16..232 => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
            _ => [8 + 10 * (index - 232); 3],
        }
        .map(|level| ((f64::from(level) / 255.0 + 0.055) / 1.055).powf(2.4));
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    };
    let ratio = luminance(one) / luminance(other);
    ratio.max(ratio.recip())
}
