//! The chat pane, which also keeps the story of the match.

use eframe::egui::{Frame, Id, Key, Panel, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::theme::Colours;
use crate::ui::controller::{Entry, Kind, Snapshot};

/// Gives true when the player has pressed Enter on the `draft`.
pub fn show(ui: &mut Ui, state: &Snapshot, draft: &mut String) -> bool {
    let entry = Panel::bottom("draft")
        .frame(Frame::new().outer_margin(vec2(0.0, 2.0)))
        .show_separator_line(false);
    let entered = entry.show(ui, |ui| {
        let field = TextEdit::singleline(draft).id(Id::unique("draft")).hint_text("Say something");
        let field = field.margin(vec2(8.0, 7.0)).desired_width(f32::INFINITY);
        // Taking the focus away when the match ends would turn the rest of a sentence into keys.
        let enabled =
            state.summary.is_none() || ui.memory(|memory| memory.has_focus(Id::unique("draft")));
        let response = ui.add_enabled(enabled, field).accessible_name("Chat");
        let pressed = |key: Key| ui.input(|input| input.key_pressed(key));
        let entered = response.lost_focus() && pressed(Key::Enter);
        if entered && !draft.trim().is_empty() && !pressed(Key::Escape) {
            response.request_focus();
        }
        entered
    });

    let their_name = state.view.as_ref().map_or("", |view| &view.their_name);
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(true).show(
        ui,
        |ui| {
            for Entry { kind, text } in &state.log {
                match kind {
                    Kind::MyChat => bubble(ui, "You", text, false),
                    Kind::TheirChat => bubble(ui, their_name, text, true),
                    Kind::Headline | Kind::Win | Kind::Info | Kind::Warning => {
                        ui.label(RichText::new(text).small().weak());
                    }
                    _ => {}
                }
            }
        },
    );
    entered.inner
}

/// Text stays inside its sender's bubble, so it cannot pass for a note or for the other's words.
fn bubble(ui: &mut Ui, sender: &str, text: &str, theirs: bool) {
    let colours = Colours::of(ui);
    let fill = if theirs { colours.raised } else { colours.ground };
    Frame::new().fill(fill).corner_radius(8).inner_margin(vec2(9.0, 5.0)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(RichText::new(sender).small().color(colours.accent));
        ui.label(text);
    });
}
