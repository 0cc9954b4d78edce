//! The window, `--gui`. It runs on the main thread, and each match's reactor on another.
//!
//! The two meet in `bridge`: the controller's snapshots come one way to be drawn, and intents go
//! the other. Nothing about the game is decided here. To start a match, the window hands a `Config`
//! to its [`Launcher`].

mod app;
mod art;
mod bridge;
mod display;
mod file_dialog;
mod help;
mod launcher;
mod picker;
mod play;
mod preferences;
mod retry;
mod screen;
mod settings;
mod start;
#[cfg(all(test, feature = "gui-tests"))]
mod tests;
mod theme;
mod widgets;

pub use app::App;
pub use bridge::{Remote, bridge};
pub use display::open;
pub use launcher::{Launcher, Nearby, SearchError, StartError};
pub use settings::SettingsFile;
