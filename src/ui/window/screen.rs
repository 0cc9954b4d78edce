//! Where a screen can lead.

use crate::ui::config::Config;

pub enum Next {
    StartScreen,
    Match(Box<Config>),
    /// Leave the match, and close the window.
    Quit,
}
