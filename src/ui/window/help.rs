//! The Help dialog: the rules, the table of squares and the keys.

use eframe::egui::{Align2, FontId, Grid, Rect, RichText, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::theme::Colours;
use super::widgets;
use crate::board::Shape;
use crate::game::Opponent;
use crate::ui::wording;

const CELL: f32 = 34.0;

/// Gives false once it is closed. On the start screen there is no `opponent` yet.
pub fn show(ui: &Ui, shape: Shape, opponent: Option<Opponent>) -> bool {
    let done = widgets::dialog(ui, "How to play", 530.0, |ui| {
        ui.label(wording::rules(shape));
        if opponent == Some(Opponent::Remote) {
            ui.label("New game and Undo are offers: they happen if the other player accepts.");
        }
        ui.add_space(2.0);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| squares(ui, shape));
            ui.add_space(12.0);
            keys(ui, shape, opponent);
        });
        widgets::buttons(ui, |ui| widgets::default_button(ui, "Close", true))
    });
    done == Some(false)
}

/// The names of the squares or, on a larger board, of those in its top left corner.
fn squares(ui: &mut Ui, shape: Shape) {
    let (place, _) = ui.allocate_exact_size(Vec2::splat(CELL * 3.0), Sense::hover());
    let colours = Colours::of(ui);
    for square in shape.squares().filter(|square| square.column < 3 && square.row < 3) {
        let corner = place.min + vec2(square.column.into(), square.row.into()) * CELL;
        let cell = Rect::from_min_size(corner, Vec2::splat(CELL - 3.0));
        let (name, font) = (wording::square(shape, square), FontId::proportional(15.0));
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

fn keys(ui: &mut Ui, shape: Shape, opponent: Option<Opponent>) {
    let against = |kind| opponent.is_none_or(|opponent| opponent == kind);
    let keys = [
        ("Click, or 1 to 9", "play a square", shape == Shape::CLASSIC),
        ("Click", "play a square", shape != Shape::CLASSIC),
        ("Arrows, Enter", "choose a square, and play it", true),
        ("Ctrl+Z, Ctrl+N", "undo, new game", true),
        ("Ctrl+H", "hint", against(Opponent::Computer)),
        ("Ctrl+T", "chat; Esc leaves the box", against(Opponent::Remote)),
        ("Ctrl+R", "review a finished game; arrows step", true),
        ("y, n", "answer a question", true),
        ("c, q", "concede, quit; both ask first", true),
        ("Ctrl+comma", "settings", true),
        ("F1, h, ?", "show this", true),
    ];
    Grid::new("keys").spacing(vec2(16.0, 3.0)).min_row_height(0.0).show(ui, |ui| {
        for (key, meaning, _) in keys.into_iter().filter(|key| key.2) {
            ui.label(RichText::new(key).color(Colours::of(ui).accent));
            ui.label(meaning);
            ui.end_row();
        }
    });
}
