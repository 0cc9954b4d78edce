//! The chat pane, which also keeps the story of the match.

use eframe::egui::{Frame, Key, Label, Modifiers, Panel, RichText, ScrollArea, Ui, vec2};

use crate::proto::MAX_CHAT;
use crate::ui::controller::{Entry, Kind, Snapshot};
use crate::ui::window::theme::Colours;
use crate::ui::window::widgets;

/// Gives the message, when the player has pressed Enter on one that can be sent.
pub fn show(ui: &mut Ui, state: &Snapshot, draft: &mut String) -> Option<String> {
    let entry = Panel::bottom("draft").frame(Frame::new()).show_separator_line(false);
    let message = entry.show(ui, |ui| draft_box(ui, state, draft)).inner;
    ui.spacing_mut().item_spacing.y = 6.0;
    let their_name = state.view.as_ref().map_or("", |view| &view.their_name);
    let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    area.id_salt("chat").stick_to_bottom(true).show(ui, |ui| {
        for Entry { kind, text } in &state.log {
            match kind {
                Kind::MyChat => bubble(ui, "You", text, false),
                Kind::TheirChat => bubble(ui, their_name, text, true),
                Kind::Headline | Kind::Win | Kind::Info | Kind::Warning | Kind::Presence => {
                    ui.label(RichText::new(text).small().weak());
                }
                // The way back into a match that a newer one has replaced. The last match's has a card.
                Kind::Continue if state.summary.is_none() => {
                    ui.add(Label::new(RichText::new(text).small().weak()).selectable(true));
                }
                _ => {}
            }
        }
    });
    message
}

/// What cannot be sent stays in the box. The reason is drawn from the draft itself, so it goes the
/// moment that the draft is mended.
fn draft_box(ui: &mut Ui, state: &Snapshot, draft: &mut String) -> Option<String> {
    let focused = ui.memory(|memory| memory.has_focus(widgets::chat_box()));
    let entered = focused && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    let excess = draft.trim().chars().count().saturating_sub(MAX_CHAT);
    ui.spacing_mut().item_spacing.y = 2.0;
    if excess > 0 {
        let words = RichText::new(format!("{excess} too long: the limit is {MAX_CHAT}.")).small();
        ui.add(Label::new(words.color(Colours::of(ui).warning)).truncate());
    }
    // Taking the focus away when the other player goes would turn the rest of a sentence into keys.
    let possible = state.controls().chat;
    let field = widgets::text_box(draft, "Say something (Ctrl+T)", f32::INFINITY);
    let field = ui.add_enabled(possible || focused, field.id(widgets::chat_box()));
    if entered && draft.trim().is_empty() {
        field.surrender_focus();
    }
    field.accessible_name("Chat");
    let sent = entered && possible && excess == 0;
    sent.then(|| std::mem::take(draft).trim().to_owned()).filter(|text| !text.is_empty())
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
