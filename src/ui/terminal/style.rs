//! Colour and emphasis, as far as the terminal and its user allow.

use std::fmt::Write;

use anstyle::{Ansi256Color, Style};

use crate::board::Mark;

/// What a piece of text is, which decides how it looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextStyle {
    Normal,
    Faint,
    Strong,
    Good,
    Warning,
    Chat,
    Mark(Mark),
    LastMove(Mark),
    WinningLine(Mark),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    /// No escape sequences at all.
    Plain,
    /// Bold, underline and the like, but no colour.
    Monochrome,
    /// 256 colours.
    Colour,
}

impl Palette {
    /// The colours are middle tones, which can be read on both white and black.
    pub fn ansi(self, style: TextStyle) -> Style {
        let coloured = |index: u8| Ansi256Color(index).on_default();
        let marked = |mark: Mark| coloured(if mark == Mark::X { 1 } else { 32 }).bold();
        let full = match style {
            TextStyle::Normal => Style::new(),
            TextStyle::Faint => Style::new().dimmed(),
            TextStyle::Strong => Style::new().bold(),
            TextStyle::Good => coloured(28).bold(),
            TextStyle::Warning => coloured(166),
            TextStyle::Chat => coloured(133),
            TextStyle::Mark(mark) => marked(mark),
            TextStyle::LastMove(mark) => marked(mark).underline(),
            TextStyle::WinningLine(mark) => marked(mark).invert(),
        };
        match self {
            Self::Plain => Style::new(),
            Self::Monochrome => full.fg_color(None),
            Self::Colour => full,
        }
    }

    pub fn write(self, out: &mut String, style: TextStyle, text: &str) {
        let style = self.ansi(style);
        let _ = write!(out, "{style}{text}{style:#}");
    }
}
