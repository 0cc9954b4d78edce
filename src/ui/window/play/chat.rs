//! The chat pane, which also keeps the story of the match.

use std::mem;

use eframe::egui::{Frame, Key, Label, Modifiers, Panel, RichText, ScrollArea, Ui, vec2};

use super::action::{Action, DialogKind};
use super::keys;
use crate::proto::MAX_CHAT;
use crate::ui::controller::{Entry, Intent, Refusal, Snapshot, Topic};
use crate::ui::window::theme::Colours;
use crate::ui::window::widgets;
use crate::ui::wording;

pub fn show(ui: &mut Ui, state: &Snapshot, draft: &mut String) -> Option<Action> {
    let bottom = Panel::bottom("draft").frame(Frame::new()).show_separator_line(false);
    let action = bottom.show(ui, |ui| draft_box(ui, state, draft)).inner;
    ui.spacing_mut().item_spacing.y = 6.0;
    let their_name = state.view.as_ref().map_or("", |view| &view.their_name);
    let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    area.id_salt("chat").stick_to_bottom(true).show(ui, |ui| {
        for Entry { kind, text } in &state.log {
            match kind {
                Topic::MyChat => bubble(ui, "You", text, false),
                Topic::TheirChat => bubble(ui, their_name, text, true),
                Topic::Headline
                | Topic::Win
                | Topic::Info
                | Topic::Warning
                | Topic::Loss
                | Topic::Presence => {
                    ui.label(RichText::new(text).small().weak());
                }
                _ => {}
            }
        }
    });
    if let Some(latest) = state.log.iter().rfind(|entry| entry.kind == Topic::TheirChat) {
        widgets::announce(ui, "chat", &format!("{their_name} says: {}", latest.text));
    }
    action
}

/// What cannot be sent stays in the box.
fn draft_box(ui: &mut Ui, state: &Snapshot, draft: &mut String) -> Option<Action> {
    let has_focus = ui.memory(|memory| memory.has_focus(widgets::chat_box()));
    let entered = has_focus && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    ui.spacing_mut().item_spacing.y = 2.0;
    // The line is there even when it is empty, so that the box stays where it is.
    let remark = RichText::new(remark(draft, state)).small().color(Colours::of(ui).warning);
    ui.add(Label::new(remark).wrap());
    let field = widgets::text_box(draft, "Just type to chat", f32::INFINITY);
    let field = ui.add(field.id(widgets::chat_box())).accessible_name("Chat");

    if draft.eq_ignore_ascii_case("qy") {
        return Some(Action::Quit);
    }
    if !entered {
        return None;
    }
    let command = keys::command(draft, state);
    if command.is_some() || draft.trim().is_empty() {
        draft.clear();
        field.surrender_focus();
        return command;
    }
    if obstacle(draft, state).is_some() {
        return None;
    }
    Some(Action::Send(Intent::Say(mem::take(draft).trim().into())))
}

/// What Enter would do, where that is not to send the draft.
fn remark(draft: &str, state: &Snapshot) -> String {
    match keys::command(draft, state) {
        Some(Action::Send(Intent::Play(square))) => {
            format!("Enter plays {}.", wording::square(state.shape(), square))
        }
        Some(Action::Send(Intent::Answer(true))) => "Enter answers yes.".into(),
        Some(Action::Open(DialogKind::Quit)) => "Now y quits.".into(),
        Some(_) => "Enter answers no.".into(),
        None => obstacle(draft, state).map(|why| why.to_string()).unwrap_or_default(),
    }
}

fn obstacle(draft: &str, state: &Snapshot) -> Option<Refusal> {
    match draft.trim().chars().count() {
        0 => None,
        length if length > MAX_CHAT => Some(Refusal::ChatTooLong),
        _ if state.summary.is_some() => Some(Refusal::MatchOver),
        _ if !state.can_chat() && state.confirmation.is_none() => Some(Refusal::Disconnected),
        _ => None,
    }
}

/// Text stays inside its sender's bubble, so it cannot pass for a note or for the other's words.
fn bubble(ui: &mut Ui, sender: &str, text: &str, is_theirs: bool) {
    let colours = Colours::of(ui);
    let fill = if is_theirs { colours.raised } else { colours.ground };
    Frame::new().fill(fill).corner_radius(8).inner_margin(vec2(9.0, 5.0)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(RichText::new(sender).small().color(colours.accent));
        ui.add(Label::new(text).selectable(true));
    });
}
