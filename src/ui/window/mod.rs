//! The window player. The window has the main thread, and its reactor another.
//!
//! The two share only the controller's latest snapshot, which the window draws, and a queue of
//! intents that goes the other way. Nothing about the game is decided here.

mod action;
mod app;
mod board;
mod bridge;
mod chat;
mod dialogs;
mod header;
mod keys;
#[cfg(all(test, feature = "gui-tests"))]
mod tests;
mod theme;

use eframe::egui::{Context, IconData, ViewportBuilder};

pub use app::App;
pub use bridge::{Remote, bridge};

const TITLE: &str = "Tic-tac-toe";
const USUAL_SIZE: [f32; 2] = [860.0, 680.0];
const SMALLEST_SIZE: [f32; 2] = [600.0, 480.0];

/// Opens the window, only then calls `start`, and returns when the window has closed.
/// It closes at once if `start` gives nothing.
pub fn open(start: impl FnOnce(&Context) -> Option<App>) -> eframe::Result {
    let viewport = ViewportBuilder::default()
        .with_title(TITLE)
        .with_app_id("ttt")
        .with_icon(IconData::default())
        .with_inner_size(USUAL_SIZE)
        .with_min_inner_size(SMALLEST_SIZE);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        theme::install(&creation.egui_ctx);
        Ok(Box::new(start(&creation.egui_ctx).ok_or("the game could not start")?))
    });
    eframe::run_native(TITLE, options, create)
}
