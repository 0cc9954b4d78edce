//! The chat pane, which also keeps the story of the match.

use eframe::egui::{Frame, Key, Label, Modifiers, Panel, RichText, ScrollArea, Ui, vec2};

use crate::proto::MAX_CHAT;
use crate::ui::controller::{Entry, Kind, Snapshot};
use crate::ui::window::theme::Colours;
use crate::ui::window::widgets;

#[derive(Default)]
pub struct Draft {
    text: String,
    /// A sentence is being typed, but not into the box.
    pub astray: bool,
}

/// Gives the message, when the player has pressed Enter on one that can be sent.
pub fn show(ui: &mut Ui, state: &Snapshot, draft: &mut Draft) -> Option<String> {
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
fn draft_box(ui: &mut Ui, state: &Snapshot, Draft { text, astray }: &mut Draft) -> Option<String> {
    let focused = ui.memory(|memory| memory.has_focus(widgets::chat_box()));
    let entered = focused && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    let excess = |text: &str| text.trim().chars().count().saturating_sub(MAX_CHAT);
    let possible = state.controls().chat;
    let remark = match excess(text) {
        0 => (*astray && possible).then(|| "To chat, press Ctrl+T first.".into()),
        excess => Some(format!("It is too long: {} of {MAX_CHAT} characters.", MAX_CHAT + excess)),
    };
    ui.spacing_mut().item_spacing.y = 2.0;
    if let Some(remark) = remark {
        ui.add(Label::new(RichText::new(remark).small().color(Colours::of(ui).warning)).truncate());
    }
    // Taking the focus away when the other player goes would turn the rest of a sentence into keys.
    let field = widgets::text_box(text, "Say something (Ctrl+T)", f32::INFINITY);
    let field = ui.add_enabled(possible || focused, field.id(widgets::chat_box()));
    if entered && text.trim().is_empty() {
        field.surrender_focus();
    }
    field.accessible_name("Chat");
    // It is measured again, since the end of it may have come in the same frame as the Enter.
    let sent = entered && possible && excess(text) == 0;
    sent.then(|| std::mem::take(text).trim().to_owned()).filter(|text| !text.is_empty())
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
