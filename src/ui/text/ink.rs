//! Colour and emphasis, as far as the terminal and its user allow.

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
    Colour,
}

impl Palette {
    pub fn write(self, out: &mut String, ink: Ink, text: &str) {
        let hue = |mark: Mark| if mark == Mark::X { "\x1b[31m" } else { "\x1b[36m" };
        let (emphasis, colour) = match ink {
            Ink::Normal => ("", ""),
            Ink::Faint => ("\x1b[2m", ""),
            Ink::Strong => ("\x1b[1m", ""),
            Ink::Good => ("\x1b[1m", "\x1b[32m"),
            Ink::Warning => ("", "\x1b[33m"),
            Ink::Chat => ("", "\x1b[35m"),
            Ink::Mark(mark) => ("\x1b[1m", hue(mark)),
            Ink::LastMove(mark) => ("\x1b[1;4m", hue(mark)),
            Ink::WinningLine(mark) => ("\x1b[1;7m", hue(mark)),
        };
        let on = match self {
            Self::Plain => ["", ""],
            Self::Monochrome => [emphasis, ""],
            Self::Colour => [emphasis, colour],
        };
        out.extend([on[0], on[1], text, if on == ["", ""] { "" } else { "\x1b[m" }]);
    }
}
