//! The row of buttons at the bottom.

use eframe::egui::Ui;

use super::action::{Action, DialogKind, control_buttons};
use crate::ui::controller::{Group, Intent, Snapshot};
use crate::ui::window::widgets::{self, quiet_button};

pub fn show(ui: &mut Ui, state: &Snapshot) -> Option<Action> {
    let controls = state.controls();
    let is_playing = state.view.is_some() && state.summary.is_none();
    // Review and Save are beside the moves.
    let game_controls = controls.group(Group::Game).filter(|control| {
        !matches!(control.intent, Intent::Help | Intent::Quit | Intent::Review | Intent::Save(_))
    });
    widgets::line(ui, |ui| {
        ui.spacing_mut().button_padding.x = 9.0;
        ui.spacing_mut().item_spacing.x = 6.0;
        let mut chosen = if is_playing { control_buttons(ui, game_controls) } else { None };
        widgets::buttons(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            // After the match the one way out is in the banner.
            if is_playing && quiet_button(ui, "Quit") {
                chosen = Some(Action::Send(Intent::Quit));
            }
            if state.view.is_none() && quiet_button(ui, "Back") {
                chosen = Some(Action::StartScreen);
            }
            for (label, kind) in [("Settings", DialogKind::Settings), ("Help", DialogKind::Help)] {
                if quiet_button(ui, label) {
                    chosen = Some(Action::Open(kind));
                }
            }
        });
        chosen
    })
}
