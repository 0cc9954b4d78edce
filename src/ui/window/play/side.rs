//! The pane beside the board: the level or the way to join, the moves or their review, and the chat.

use eframe::egui::{Label, RichText, Ui};

use super::action::{Action, DialogKind, control_buttons};
use super::{chat, moves};
use crate::ui::controller::{Group, Snapshot};
use crate::ui::window::widgets;

/// The least that the chat keeps, beside a review: its box, and little more.
const CHAT_HEIGHT: f32 = 72.0;
/// The most that the list of moves takes from the chat.
const MOVES_HEIGHT: f32 = 112.0;

/// What the player has typed or chosen in the pane.
#[derive(Default)]
pub struct Side {
    pub draft: String,
    /// Whether the board shows each mark's number in the order of play.
    pub is_numbered: bool,
}

impl Side {
    pub fn show(&mut self, ui: &mut Ui, state: &Snapshot) -> Option<Action> {
        ui.spacing_mut().item_spacing.y = 5.0;
        let top = level(ui, state).or(way_to_join(ui, state));
        let has_chat = super::has_chat(state);
        let height = match state.review {
            _ if !has_chat => ui.available_height(),
            Some(_) => ui.available_height() - CHAT_HEIGHT,
            None => MOVES_HEIGHT,
        };
        let moves = moves::show(ui, state, height, &mut self.is_numbered);
        let mut chat = None;
        if has_chat {
            ui.separator();
            chat = chat::show(ui, state, &mut self.draft);
        }
        top.or(moves).or(chat)
    }
}

fn level(ui: &mut Ui, state: &Snapshot) -> Option<Action> {
    state.level()?;
    ui.weak("The computer's level");
    let action = widgets::line(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        control_buttons(ui, state.controls().group(Group::Level))
    });
    ui.separator();
    action
}

/// For a host that has a board to show, but no guest.
fn way_to_join(ui: &mut Ui, state: &Snapshot) -> Option<Action> {
    let invitation = state.invitation.as_ref()?;
    if !super::is_interrupted(state) {
        return None;
    }
    let more = widgets::heading_row(ui, "Join with", |ui| widgets::button(ui, "More ways"));
    ui.add(Label::new(RichText::new(invitation.join()).monospace().size(13.0)).selectable(true));
    ui.separator();
    more.then_some(Action::Open(DialogKind::Invitation))
}
