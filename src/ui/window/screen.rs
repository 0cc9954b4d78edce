//! Where a screen can lead.

use crate::record::MatchId;
use crate::ui::config::Config;

pub enum Next {
    StartScreen,
    Match(Box<Config>),
    /// Resume the match `id` if it was saved, and otherwise start `config`.
    PlayOn {
        id: MatchId,
        config: Box<Config>,
    },
    /// Leave the match, and close the window.
    Quit,
}
