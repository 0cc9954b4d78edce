//! The saved matches, each one click from play.

use std::time::SystemTime;

use eframe::egui::{Button, RichText, ScrollArea, Ui, vec2};

use crate::record::MatchId;
use crate::store::Saved;
use crate::ui::window::widgets::ROW;
use crate::ui::wording::saved as wording;

/// Three rows, and enough of a fourth to show that the list scrolls.
const HEIGHT: f32 = 114.0;

/// Returns the match that was clicked, if one was.
pub fn show(ui: &mut Ui, matches: &[Saved]) -> Option<MatchId> {
    if matches.is_empty() {
        return None;
    }
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.weak("Recent matches");
    let now = SystemTime::now();
    let mut clicked = None;
    let area = ScrollArea::vertical().id_salt("recent").max_height(HEIGHT);
    area.min_scrolled_height(HEIGHT).show(ui, |ui| {
        for saved in matches {
            let label = format!(
                "Continue {}: {}, {}, {}",
                wording::opponent(saved),
                wording::board(saved),
                wording::score(saved),
                wording::state(saved)
            );
            let age = RichText::new(wording::age(saved, now)).weak();
            let button = Button::new(label).right_text(age).truncate();
            if ui.add(button.min_size(vec2(ui.available_width(), ROW))).clicked() {
                clicked = Some(saved.id);
            }
        }
    });
    clicked
}
