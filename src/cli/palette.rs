//! How much colour the options and the environment allow on stdout.

use std::env;
use std::io::{self, IsTerminal};

use crate::ui::terminal::Palette;

pub fn palette(plain: bool) -> Palette {
    if plain
        || !io::stdout().is_terminal()
        || env::var_os("TERM").is_some_and(|term| term == "dumb")
    {
        Palette::Plain
    } else if env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        Palette::Monochrome
    } else {
        Palette::Colour
    }
}
