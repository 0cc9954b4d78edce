//! The pane beside the board: how the match ended, the moves or their review, and the chat.

use eframe::egui::{Label, RichText, ScrollArea, Ui};

use super::action::Action;
use super::{chat, review};
use crate::game::Opponent;
use crate::ui::controller::{Intent, Snapshot, Summary};
use crate::ui::window::widgets;
use crate::ui::wording;

/// What the chat keeps for itself beside a review or an ending: its box, and little more.
const CHAT_HEIGHT: f32 = 48.0;
/// What the moves get beside the chat.
const MOVES_HEIGHT: f32 = 50.0;

pub fn show(ui: &mut Ui, state: &Snapshot, draft: &mut chat::Draft) -> Option<Action> {
    let remote = state.setup.opponent == Opponent::Remote;
    let room = ui.available_height() - if remote { CHAT_HEIGHT } else { 0.0 };
    let mut action = None;
    match &state.summary {
        _ if state.review.is_some() => action = review::show(ui, state, room),
        Some(summary) if summary.detail.is_some() || summary.command.is_some() => {
            ending(ui, summary, remote, room);
        }
        _ => action = review::moves(ui, state, if remote { MOVES_HEIGHT } else { room }),
    }
    if remote {
        ui.separator();
        let said = chat::show(ui, state, draft).map(Intent::Say).map(Action::Game);
        action = action.or(said);
    }
    action
}

/// The command comes first and is wrapped whole. If it is long, all of it scrolls.
fn ending(ui: &mut Ui, Summary { detail, command, .. }: &Summary, remote: bool, room: f32) {
    ScrollArea::vertical().id_salt("ending").max_height(room).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 5.0;
        if let Some(command) = command {
            widgets::heading_row(ui, wording::CONTINUE_WITH, |ui| {
                widgets::copy_button(ui, "the line", command);
            });
            if remote {
                ui.label(RichText::new("One of you runs it; the other joins.").small().weak());
            }
            let text = RichText::new(command).monospace().size(12.5);
            ui.add(Label::new(text).selectable(true).wrap());
        }
        if let Some(detail) = detail {
            widgets::warning(ui, detail);
        }
    });
}
