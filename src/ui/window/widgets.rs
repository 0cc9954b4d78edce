//! The small parts that every screen is made of.

use std::time::Duration;

use eframe::egui::accesskit::Live;
use eframe::egui::{
    Align, Button, FocusDirection, Id, InputState, Key, Label, Layout, Modal, Modifiers,
    PointerButton, Rect, Response, RichText, Role, ScrollArea, Sense, Stroke, TextEdit, Ui,
    UiBuilder, WidgetInfo, vec2,
};

use super::theme::Colours;
use crate::proto::MAX_PASSWORD;
use crate::session::printable;

/// The height of a button, a text box and a form's row.
pub const ROW: f32 = 30.0;
const LABEL_WIDTH: f32 = 84.0;
/// How long a Copy button says that it has copied, in seconds.
const COPIED_FOR: f64 = 2.5;

/// The chat box is the one text box that keeps Enter for itself.
pub fn chat_box() -> Id {
    Id::unique("chat box")
}

pub fn button(ui: &mut Ui, label: &str) -> bool {
    ui.add(Button::new(label).min_size(vec2(64.0, ROW))).clicked()
}

/// A button that shows its frame only under the pointer.
pub fn quiet_button(ui: &mut Ui, label: &str) -> bool {
    ui.add(Button::new(label).frame_when_inactive(false)).clicked()
}

/// The button that Enter presses, from a text box too. It is highlighted exactly while that is so:
/// not under a dialog, nor while another button or the chat box has the focus.
pub fn default_button(ui: &mut Ui, label: &str, enabled: bool) -> bool {
    let focused = ui.memory(|memory| memory.focused());
    let on_top = ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id()));
    let in_form = focused.is_none_or(|id| id != chat_box() && ui.ctx().text_edit_focused());
    let takes_enter = enabled && on_top && in_form;
    let colours = Colours::of(ui);
    let button = if takes_enter {
        Button::new(RichText::new(label).color(colours.surface)).fill(colours.accent)
    } else {
        Button::new(label)
    };
    ui.add_enabled(enabled, button.min_size(vec2(64.0, ROW))).clicked()
        || (takes_enter && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter)))
}

/// `what` completes its accessible name, as in `Copy the link`.
pub fn copy_button(ui: &mut Ui, what: &str, text: &str) {
    let id = Id::unique(("copied", what));
    let now = ui.input(|input| input.time);
    let left = ui.data(|data| data.get_temp(id)).map_or(0.0, |at: f64| at + COPIED_FOR - now);
    let label = if left > 0.0 { "Copied" } else { "Copy" };
    let response = ui.add(Button::new(label).selected(left > 0.0).min_size(vec2(72.0, ROW)));
    if response.accessible_name(format!("{label} {what}")).clicked() {
        ui.ctx().copy_text(text.into());
        ui.data_mut(|data| data.insert_temp(id, now));
    } else if left > 0.0 {
        ui.ctx().request_repaint_after(Duration::from_secs_f64(left));
    }
}

pub fn text_box<'a>(text: &'a mut String, hint: &'static str, width: f32) -> TextEdit<'a> {
    TextEdit::singleline(text).hint_text(hint).margin(vec2(8.0, 6.0)).desired_width(width)
}

pub fn checkbox(ui: &mut Ui, is_checked: &mut bool, label: &str) {
    let colours = Colours::of(ui);
    ui.scope(|ui| {
        let at_rest = &mut ui.visuals_mut().widgets.inactive;
        at_rest.bg_fill = colours.tile;
        at_rest.bg_stroke = Stroke::new(1.0, colours.faint);
        ui.checkbox(is_checked, label);
    });
}

/// What is typed shows as dots, to screen readers too, and cannot be copied out.
pub fn password_box(ui: &mut Ui, word: &mut String, hint: &'static str) -> Response {
    let field = text_box(word, hint, 180.0).password(true).char_limit(MAX_PASSWORD);
    ui.add(field).accessible_name("Password")
}

/// Gives `field` the keyboard while nothing else has it.
pub fn focus_by_default(ui: &Ui, field: &Response) {
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
}

/// Yes and No, always in that order, for a row of [`buttons`]. Enter presses the `default` one.
pub fn yes_or_no(ui: &mut Ui, default: Option<bool>) -> Option<bool> {
    let mut chosen = None;
    for (label, answer) in [("No", false), ("Yes", true)] {
        let is_default = default == Some(answer);
        let pressed = if is_default { default_button(ui, label, true) } else { button(ui, label) };
        if pressed {
            chosen = Some(answer);
        }
    }
    chosen
}

/// Text for screen readers alone, which they speak whenever it changes.
pub fn announce(ui: &Ui, topic: &str, text: &str) {
    let nowhere = Rect::from_min_size(ui.max_rect().min, vec2(0.0, 0.0));
    let response = ui.interact(nowhere, Id::unique(("announcement", topic)), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Status, true, text));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_live(Live::Polite));
}

/// The width at which `count` widgets fill the rest of the row.
pub fn equal_width(ui: &Ui, count: usize) -> f32 {
    let gap = ui.spacing().item_spacing.x;
    ((ui.available_width() + gap) / count as f32 - gap).floor()
}

/// One of a few values, as buttons side by side.
pub fn choice<T: PartialEq + Clone>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) {
    ui.spacing_mut().item_spacing.x = 4.0;
    for (option, label) in options {
        let button = Button::new(RichText::new(*label).color(Colours::of(ui).text))
            .selected(value == option)
            .min_size(vec2(56.0, ROW));
        if ui.add(button.truncate()).clicked() {
            *value = option.clone();
        }
    }
}

/// A row of a form: its label, then its controls.
pub fn row<R>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    line(ui, |ui| {
        let start = ui.cursor().left();
        ui.weak(label);
        ui.add_space((start + LABEL_WIDTH - ui.cursor().left()).max(0.0));
        controls(ui)
    })
}

/// The choice of who is X. Long names are cut, so that the row fits.
pub fn starter_row<T: PartialEq + Clone>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) {
    let names: Vec<String> = options.iter().map(|option| printable(option.1, 14)).collect();
    let options: Vec<(T, &str)> =
        options.iter().zip(&names).map(|(option, name)| (option.0.clone(), &**name)).collect();
    row(ui, "Who starts", |ui| choice(ui, value, &options));
}

/// A pane's heading, with its buttons at the right.
pub fn heading_row<R>(ui: &mut Ui, heading: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    line(ui, |ui| {
        ui.label(RichText::new(heading).size(16.0));
        buttons(ui, contents)
    })
}

/// A row of buttons at the right, the last one first.
pub fn buttons<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let layout = Layout::right_to_left(Align::Center);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), ROW), layout, contents).inner
}

/// A row that is as tall as a button, whatever is in it.
pub fn line<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let layout = Layout::left_to_right(Align::Center);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), ROW), layout, contents).inner
}

pub fn warning(ui: &mut Ui, text: &str) -> Response {
    ui.add(Label::new(RichText::new(text).size(13.5).color(Colours::of(ui).warning)).wrap())
}

/// A column of at most `width` in the middle of `ui`, which scrolls if it is too tall.
pub fn centred<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let all = ui.available_rect_before_wrap();
    let id = ui.scope_id().with("height");
    let known: f32 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let margins = ((all.size() - vec2(width, known)) / 2.0).max(vec2(0.0, 0.0)).floor();
    let place = all.shrink2(vec2(margins.x, 0.0)).with_min_y(all.top() + margins.y);
    let shown = ScrollArea::vertical()
        .auto_shrink([false, true])
        .show(&mut ui.new_child(UiBuilder::new().max_rect(place)), contents);
    // The height is known only once it is laid out, so a change of it costs a second pass.
    if (shown.content_size.y - known).abs() > 1.0 {
        ui.data_mut(|data| data.insert_temp(id, shown.content_size.y));
        ui.ctx().request_discard("centring");
        ui.ctx().request_repaint();
    }
    shown.inner
}

pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = Colours::of(ui).card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    });
    shown.inner
}

/// What has become of a dialog in this frame.
pub enum Reply<T> {
    Pending,
    Closed,
    Chosen(T),
}

impl<T> Reply<T> {
    pub const fn closed_if(is_closed: bool) -> Self {
        if is_closed { Self::Closed } else { Self::Pending }
    }
}

/// A dialog over the window. Esc, or a click beside it, closes it.
pub fn dialog<T>(
    ui: &Ui,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> Reply<T>,
) -> Reply<T> {
    // Each has its own id, or it would be placed by the size of the one before.
    let modal = Modal::new(Id::unique(title)).frame(Colours::of(ui).card().inner_margin(16));
    let shown = modal.show(ui.ctx(), |ui| {
        ui.set_width(width);
        ui.heading(title);
        announce(ui, "dialog", &format!("Dialog: {title}"));
        contents(ui)
    });
    let escaped = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    // The second half of the double click that opened the dialog must not close it.
    let clicked_beside = shown.backdrop_response.clicked() && !is_repeated_click(ui);
    if escaped || clicked_beside { Reply::Closed } else { shown.inner }
}

/// Whether this frame's click is the second or third of a double or triple click.
pub fn is_repeated_click(ui: &Ui) -> bool {
    ui.input(|InputState { pointer, .. }| {
        pointer.button_double_clicked(PointerButton::Primary)
            || pointer.button_triple_clicked(PointerButton::Primary)
    })
}

/// Takes the keyboard's focus from whatever has it.
pub fn drop_focus(ui: &Ui) {
    ui.memory_mut(|memory| {
        if let Some(id) = memory.focused() {
            memory.surrender_focus(id);
        }
    });
}

/// A bar at the bottom is laid out first, so the first Tab would land in it. If there are
/// `other_buttons`, this saves that Tab for them.
pub fn tabbed_last<R>(ui: &mut Ui, other_buttons: bool, bar: impl FnOnce(&mut Ui) -> R) -> R {
    let tab = ui.input(|input| input.key_pressed(Key::Tab) && !input.modifiers.shift);
    if !tab || !other_buttons || ui.memory(|memory| memory.focused().is_some()) {
        return bar(ui);
    }
    ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    let shown = bar(ui);
    ui.memory_mut(|memory| memory.move_focus(FocusDirection::Next));
    shown
}
