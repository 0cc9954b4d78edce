//! Colour and emphasis, as far as the terminal and its user allow.

use std::fmt::Write;

use crate::board::Mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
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
    /// No escapes at all.
    Plain,
    /// Bold, underline and the like, but no colour.
    Monochrome,
    /// The eight colours of the Linux console and of old terminals.
    Basic,
    /// 256 colours.
    Colour,
}

impl Palette {
    pub const fn has_colours(self) -> bool {
        matches!(self, Self::Basic | Self::Colour)
    }

    /// The colours of the terminal that `TERM` names. Most that say `xterm` or `screen` have 256.
    pub fn of_terminal(name: &str) -> Self {
        let is_old =
            ["linux", "vt", "ansi", "cons", "rxvt"].iter().any(|old| name.starts_with(old));
        if is_old && !name.contains("256") { Self::Basic } else { Self::Colour }
    }

    /// The ink's index among the terminal's colours. Few of the first eight can be read on both
    /// white and black, so middle tones take their place where there are any.
    pub const fn colour(self, ink: Ink) -> Option<u8> {
        let [basic, middle_tone] = match ink {
            Ink::Normal | Ink::Faint | Ink::Strong => return None,
            Ink::Good => [2, 28],
            Ink::Warning => [1, 166],
            Ink::Chat => [5, 133],
            Ink::Mark(mark) | Ink::LastMove(mark) | Ink::WinningLine(mark) => match mark {
                Mark::X => [1, 1],
                Mark::O => [4, 32],
            },
        };
        match self {
            Self::Plain | Self::Monochrome => None,
            Self::Basic => Some(basic),
            Self::Colour => Some(middle_tone),
        }
    }

    pub fn write(self, out: &mut String, ink: Ink, text: &str) {
        let start = out.len();
        out.push_str(match ink {
            _ if self == Self::Plain => "",
            Ink::Normal | Ink::Warning | Ink::Chat => "",
            Ink::Faint => "\x1b[2m",
            Ink::Strong | Ink::Good | Ink::Mark(_) => "\x1b[1m",
            Ink::LastMove(_) => "\x1b[1;4m",
            Ink::WinningLine(_) => "\x1b[1;7m",
        });
        let _ = match self.colour(ink) {
            Some(index @ ..8) => write!(out, "\x1b[3{index}m"),
            Some(index) => write!(out, "\x1b[38;5;{index}m"),
            None => Ok(()),
        };
        let is_inked = out.len() > start;
        out.push_str(text);
        if is_inked {
            out.push_str("\x1b[m");
        }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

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

    #[test]
    fn every_ink_can_be_read_on_black_and_on_white() {
        for ink in [Ink::Good, Ink::Warning, Ink::Chat, Ink::Mark(Mark::X), Ink::Mark(Mark::O)] {
            let colour = Palette::Colour.colour(ink).unwrap();
            assert!(contrast(colour, 16).min(contrast(colour, 231)) >= 3.5, "{ink:?}");
        }
    }

    #[test]
    fn old_terminals_get_eight_colours() {
        assert_eq!(["linux", "vt220", "rxvt"].map(Palette::of_terminal), [Palette::Basic; 3]);
        let modern = ["xterm", "tmux-256color", "rxvt-unicode-256color"];
        assert_eq!(modern.map(Palette::of_terminal), [Palette::Colour; 3]);
    }
}
