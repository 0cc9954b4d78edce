//! The full screen's styles.
//!
//! Text keeps the terminal's own background, in the transcript's inks. Tiles and buttons set both
//! of their colours, so they look the same on light and dark. Without 256 colours, lines and
//! reverse video take their place.

use ratatui::style::{Color, Modifier, Style};

use crate::board::Mark;
use crate::ui::terminal::ink::{Ink, Palette};

pub const TILE: Color = Color::Indexed(236);
pub const CROSS_TILE: Color = Color::Indexed(238);
pub const CHOSEN_TILE: Color = Color::Indexed(222);
pub const ADVISED_TILE: Color = Color::Indexed(114);
pub const MISTAKE_TILE: Color = Color::Indexed(214);
pub const RULE: Color = Color::Indexed(240);
pub const POINT: Color = Color::Indexed(245);
pub const ON_BRIGHT: Color = Color::Indexed(234);
pub const ON_DARK: Color = Color::Indexed(255);

pub const BLACK_ON_WHITE: Style = Style::new().fg(Color::Indexed(16)).bg(Color::Indexed(231));
pub const REVERSED: Style = Style::new().add_modifier(Modifier::REVERSED);

/// A mark's colour on a tile, and the tile's when that mark wins.
pub const fn bright(mark: Mark) -> Color {
    Color::Indexed([210, 81][mark as usize])
}

/// The tile under the last move.
pub const fn deep(mark: Mark) -> Color {
    Color::Indexed([131, 31][mark as usize])
}

pub fn text(palette: Palette, ink: Ink) -> Style {
    // Many terminals do not dim black, and their own red is a stranger beside the tiles' one.
    match (palette, ink) {
        (Palette::Colour, Ink::Faint) => return Style::new().fg(Color::Indexed(244)),
        (Palette::Colour, Ink::Mark(Mark::X)) => {
            return Style::new().fg(Color::Indexed(167)).bold();
        }
        (Palette::Colour, Ink::WinningLine(mark)) => return badge(palette, mark, true),
        _ => {}
    }
    let style = Style::new().add_modifier(match ink {
        Ink::Normal | Ink::Warning | Ink::Chat => Modifier::empty(),
        Ink::Faint => Modifier::DIM,
        Ink::Strong | Ink::Good | Ink::Mark(_) => Modifier::BOLD,
        Ink::LastMove(_) => Modifier::BOLD | Modifier::UNDERLINED,
        Ink::WinningLine(_) => Modifier::BOLD | Modifier::REVERSED,
    });
    palette.colour(ink).map_or(style, |colour| style.fg(Color::Indexed(colour)))
}

/// Dark text on a patch of `colour`.
pub fn chip(palette: Palette, colour: Color) -> Style {
    if palette == Palette::Colour { Style::new().fg(ON_BRIGHT).bg(colour) } else { REVERSED }
}

pub fn button(palette: Palette, enabled: bool) -> Style {
    match (palette, enabled) {
        (Palette::Colour, true) => Style::new().fg(ON_DARK).bg(CROSS_TILE),
        (_, true) => REVERSED,
        (_, false) => text(palette, Ink::Faint),
    }
}

pub fn badge(palette: Palette, mark: Mark, is_lit: bool) -> Style {
    match (palette, is_lit) {
        (Palette::Colour, true) => chip(palette, bright(mark)).add_modifier(Modifier::BOLD),
        (Palette::Colour, false) => Style::new().fg(bright(mark)).bg(TILE),
        (_, true) => text(palette, Ink::WinningLine(mark)),
        (_, false) => text(palette, Ink::Mark(mark)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::terminal::ink::tests::contrast;

    #[test]
    fn what_stands_on_a_tile_can_be_read() {
        let mut pairs = vec![(POINT, TILE), (ON_DARK, CROSS_TILE)];
        pairs.extend([CHOSEN_TILE, ADVISED_TILE, MISTAKE_TILE].map(|tile| (ON_BRIGHT, tile)));
        for mark in [Mark::X, Mark::O] {
            pairs.extend([TILE, CROSS_TILE, ON_BRIGHT].map(|other| (bright(mark), other)));
            pairs.push((ON_DARK, deep(mark)));
        }
        for pair in pairs {
            let (Color::Indexed(ink), Color::Indexed(tile)) = pair else { panic!("{pair:?}") };
            assert!(contrast(ink, tile) >= 3.4, "{pair:?}");
        }
    }
}
