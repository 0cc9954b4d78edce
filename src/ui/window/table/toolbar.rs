//! The row of buttons at the bottom. One that cannot work now is disabled.

use eframe::egui::{Button, Ui, vec2};

use super::action::Action;
use crate::game::Opponent;
use crate::ui::controller::{Intent, Snapshot};
use crate::ui::window::screen::Next;
use crate::ui::window::widgets::{self, ROW, quiet_button};

pub fn show(ui: &mut Ui, state: &Snapshot) -> Option<Action> {
    let (controls, has_game) = (state.controls(), state.game().is_some());
    let solo = state.setup.opponent == Opponent::Computer;
    let moves = [
        ("New game", "Ctrl+N", has_game, controls.new_game, Action::NewGame),
        ("Undo", "Ctrl+Z", has_game, controls.undo, Action::Game(Intent::Undo)),
        ("Hint", "Ctrl+H", has_game && solo, controls.hint, Action::Game(Intent::Hint)),
        ("Concede", "C", has_game, controls.concede, Action::Game(Intent::Concede)),
    ];
    let over = state.summary.is_some();
    let leave = |at_once, next| if at_once { Action::Go(next) } else { Action::AskToLeave(next) };
    let ways_out = [
        ("Quit", leave(over, Next::Close)),
        (if has_game { "Leave" } else { "Back" }, leave(over || !has_game, Next::Start)),
        ("Settings", Action::Settings),
        ("Help", Action::Help),
    ];
    let mut chosen = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 9.0;
        ui.spacing_mut().item_spacing.x = 6.0;
        for (label, key, shown, enabled, action) in moves {
            let button = Button::new(label).min_size(vec2(0.0, ROW));
            if shown && ui.add_enabled(enabled, button).on_hover_text(key).clicked() {
                chosen = Some(action);
            }
        }
        widgets::buttons(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (label, action) in ways_out {
                if quiet_button(ui, label) {
                    chosen = Some(action);
                }
            }
        });
    });
    chosen
}
