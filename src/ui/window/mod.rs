//! The window. It has the main thread, and each match's reactor another.
//!
//! They meet in the `bridge`: the controller's snapshots come one way to be drawn, and intents go
//! the other. Nothing about the game is decided here. To start a match, the window hands a [`Plan`]
//! to its [`Launcher`].

mod app;
mod art;
mod bridge;
mod display;
mod help;
mod picker;
mod plan;
mod preferences;
mod screen;
mod setback;
mod settings;
mod start;
mod table;
#[cfg(all(test, feature = "gui-tests"))]
mod tests;
mod theme;
mod widgets;

pub use app::App;
pub use bridge::{Remote, bridge};
pub use display::open;
pub use plan::{Kind, Launcher, Nearby, Opening, Plan, Started};
pub use settings::{Settings, SettingsFile as Store};
