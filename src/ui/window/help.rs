//! The Help dialog: the rules, the table of squares and the keys.

use eframe::egui::{Align2, FontId, Grid, Rect, RichText, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::theme::Colours;
use super::widgets::{self, Reply};
use crate::board::Shape;
use crate::game::Opponent;
use crate::ui::wording;

const CELL: f32 = 34.0;

/// On the start screen there is no `opponent` yet.
pub fn show<T>(ui: &Ui, shape: Shape, opponent: Option<Opponent>) -> Reply<T> {
    widgets::dialog(ui, "How to play", 530.0, |ui| {
        ui.label(wording::rules(shape));
        let has_chat = opponent == Some(Opponent::Remote);
        if has_chat {
            ui.label(
                "New game and Undo are offers: they happen if the other player accepts. What you \
                 type goes to the chat box, and Enter sends it. A square, y or n alone is played instead.",
            );
        }
        ui.add_space(2.0);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| squares(ui, shape));
            ui.add_space(12.0);
            keys(ui, shape, has_chat);
        });
        Reply::closed_if(widgets::buttons(ui, |ui| widgets::default_button(ui, "Close", true)))
    })
}

/// The names of the squares or, on a larger board, of those in its top left corner.
fn squares(ui: &mut Ui, shape: Shape) {
    let (place, _) = ui.allocate_exact_size(Vec2::splat(CELL * 3.0), Sense::hover());
    let colours = Colours::of(ui);
    for square in shape.squares().filter(|square| square.column < 3 && square.row < 3) {
        let corner = place.min + vec2(square.column.into(), square.row.into()) * CELL;
        let cell = Rect::from_min_size(corner, Vec2::splat(CELL - 3.0));
        let name = wording::square(shape, square);
        let font = FontId::proportional(15.0);
        ui.painter().rect_filled(cell, 5, colours.raised);
        ui.painter().text(cell.center(), Align2::CENTER_CENTER, &name, font, colours.text);
        ui.interact(cell, ui.scope_id().with(square), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(Role::Cell, true, format!("Name {name}")));
    }
    let last = shape.squares().last().map(|last| wording::square(shape, last)).unwrap_or_default();
    let caption = if shape == Shape::CLASSIC {
        "The squares".into()
    } else {
        format!("and so on, to {last}")
    };
    ui.label(RichText::new(caption).small().weak());
}

fn keys(ui: &mut Ui, shape: Shape, has_chat: bool) {
    let is_classic = shape == Shape::CLASSIC;
    let mut keys = Vec::new();
    if has_chat {
        keys.push((if is_classic { "5, Enter" } else { "c2, Enter" }, "play that square"));
        keys.push(("y or n, Enter", "answer a question"));
    } else {
        keys.extend(is_classic.then_some(("1 to 9", "play that square")));
        keys.push(("y, n", "answer a question"));
    }
    keys.push(("q then y, Ctrl+Q", "quit, and close the window"));
    keys.push(("Arrows, Enter", "choose a square, and play it"));
    keys.push(("Ctrl+Z, Ctrl+N", "undo, new game"));
    keys.extend((!has_chat).then_some(("Ctrl+H", "hint")));
    keys.push(("Ctrl+R, Ctrl+S", "review a finished game, save it"));
    keys.push(("F1, Ctrl+comma", "this help, the settings"));
    Grid::new("keys").spacing(vec2(16.0, 3.0)).min_row_height(0.0).show(ui, |ui| {
        for (key, meaning) in keys {
            ui.label(RichText::new(key).color(Colours::of(ui).accent));
            ui.label(meaning);
            ui.end_row();
        }
    });
}
