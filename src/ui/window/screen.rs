//! What the screens share: where one can lead, and the dialogs that any of them can open.

use eframe::egui::Ui;

use super::help;
use super::plan::Plan;
use super::preferences::Preferences;
use super::settings::Settings;
use crate::board::Shape;
use crate::game::Opponent;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Next {
    Start,
    Match(Plan),
    Close,
}

pub enum Overlay {
    Help,
    Settings(Preferences),
}

impl Overlay {
    /// Gives false once it is closed.
    pub fn show(
        &mut self,
        ui: &Ui,
        settings: &mut Settings,
        shape: Shape,
        opponent: Option<Opponent>,
    ) -> bool {
        match self {
            Self::Help => help::show(ui, shape, opponent),
            Self::Settings(preferences) => preferences.show(ui, settings),
        }
    }
}
