//! How this end draws X and O: the value of `--marks`.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::board::Mark;
use crate::session::is_printable;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Marks {
    #[default]
    Letters,
    /// Several rows high, where the board fits.
    Big,
    /// For X and for O, each one or two cells wide.
    Symbols([String; 2]),
}

#[derive(Debug, Error, PartialEq, Eq)]
pub enum MarksError {
    #[error("the two symbols must differ")]
    Same,
    #[error("give letters, big, or two visible symbols with nothing between, such as +o")]
    Unknown,
}

impl Marks {
    /// The mark as it is written within one row.
    pub fn symbol(&self, mark: Mark) -> &str {
        match self {
            Self::Symbols(symbols) => &symbols[mark as usize],
            Self::Letters | Self::Big => ["X", "O"][mark as usize],
        }
    }

    /// The width of the wider mark, by this `measure`.
    pub fn widest(&self, measure: fn(&str) -> usize) -> usize {
        measure(self.symbol(Mark::X)).max(measure(self.symbol(Mark::O)))
    }

    /// The first of three symbols that is neither of the marks, to show a free square.
    pub fn unused(&self, [first, second, third]: [&'static str; 3]) -> &'static str {
        let is_unused = |point: &&str| ![Mark::X, Mark::O].map(|m| self.symbol(m)).contains(point);
        [first, second].into_iter().find(is_unused).unwrap_or(third)
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letters => f.write_str("letters"),
            Self::Big => f.write_str("big"),
            Self::Symbols([x, o]) => write!(f, "{x}{o}"),
        }
    }
}

impl FromStr for Marks {
    type Err = MarksError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_visible = |symbol: &str| -> bool {
            matches!(symbol.width(), 1 | 2)
                && symbol.chars().all(|part| is_printable(part) && !part.is_whitespace())
        };
        match text.graphemes(true).collect::<Vec<&str>>()[..] {
            _ if text.eq_ignore_ascii_case("letters") => Ok(Self::Letters),
            _ if text.eq_ignore_ascii_case("big") => Ok(Self::Big),
            [x, o] if x == o => Err(MarksError::Same),
            [x, o] if is_visible(x) && is_visible(o) => Ok(Self::Symbols([x.into(), o.into()])),
            _ => Err(MarksError::Unknown),
        }
    }
}
