//! The full screen's styles.
//!
//! Text keeps the terminal's own background, in the transcript's styles. Tiles and buttons set both
//! of their colours, so they look the same on light and dark. Without colours, lines and
//! reverse video take their place.

use anstyle::Effects;
use ratatui::style::{Color, Modifier, Style};

use crate::board::Mark;
use crate::ui::controller::{Control, Intent};
use crate::ui::terminal::style::{Palette, TextStyle};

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

pub fn text(palette: Palette, style: TextStyle) -> Style {
    // Many terminals do not dim black, and their own red clashes with the tiles' red.
    match (palette, style) {
        (Palette::Colour, TextStyle::Faint) => return Style::new().fg(Color::Indexed(244)),
        (Palette::Colour, TextStyle::Mark(Mark::X)) => {
            return Style::new().fg(Color::Indexed(167)).bold();
        }
        (Palette::Colour, TextStyle::WinningLine(mark)) => return badge(palette, mark, true),
        _ => {}
    }
    let ansi = palette.ansi(style);
    let mut converted = Style::new();
    for (effect, modifier) in [
        (Effects::BOLD, Modifier::BOLD),
        (Effects::DIMMED, Modifier::DIM),
        (Effects::UNDERLINE, Modifier::UNDERLINED),
        (Effects::INVERT, Modifier::REVERSED),
    ] {
        converted.add_modifier.set(modifier, ansi.get_effects().contains(effect));
    }
    match ansi.get_fg_color() {
        Some(anstyle::Color::Ansi256(colour)) => converted.fg(Color::Indexed(colour.index())),
        _ => converted,
    }
}

/// Dark text on a patch of `colour`.
pub fn chip(palette: Palette, colour: Color) -> Style {
    if palette == Palette::Colour { Style::new().fg(ON_BRIGHT).bg(colour) } else { REVERSED }
}

pub fn button(palette: Palette, control: &Control) -> Style {
    match palette {
        _ if control.selected => chip(palette, CHOSEN_TILE).bold().underlined(),
        _ if !control.enabled => text(palette, TextStyle::Faint),
        _ if control.intent == Intent::Answer(true) => chip(palette, ADVISED_TILE),
        Palette::Colour => Style::new().fg(ON_DARK).bg(CROSS_TILE),
        Palette::Plain | Palette::Monochrome => REVERSED,
    }
}

pub fn badge(palette: Palette, mark: Mark, is_lit: bool) -> Style {
    match (palette, is_lit) {
        (Palette::Colour, true) => chip(palette, bright(mark)).add_modifier(Modifier::BOLD),
        (Palette::Colour, false) => Style::new().fg(bright(mark)).bg(TILE),
        (_, true) => text(palette, TextStyle::WinningLine(mark)),
        (_, false) => text(palette, TextStyle::Mark(mark)),
    }
}
