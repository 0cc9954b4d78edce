//! The saved matches, each one click from play.

use std::time::SystemTime;

use eframe::egui::{Button, RichText, Ui, vec2};

use crate::game::Opponent;
use crate::record::MatchId;
use crate::store::Saved;
use crate::ui::window::widgets::ROW;
use crate::ui::wording::saved as wording;

/// Returns the match that was clicked, if one was.
pub fn show(ui: &mut Ui, matches: &[Saved]) -> Option<MatchId> {
    if matches.is_empty() {
        return None;
    }
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.weak("Recent matches");
    let now = SystemTime::now();
    let mut clicked = None;
    for saved in matches {
        let age = RichText::new(wording::age(saved, now)).weak();
        let button = Button::new(label(saved)).right_text(age).truncate();
        if ui.add(button.min_size(vec2(ui.available_width(), ROW))).clicked() {
            clicked = Some(saved.id);
        }
    }
    clicked
}

/// Whoever resumes a network match hosts it, which a former guest would not expect.
fn label(saved: &Saved) -> String {
    let role = if saved.opponent == Opponent::Remote { ", as the host" } else { "" };
    format!(
        "Continue {}{role}: {}, {}, {}",
        wording::opponent(saved),
        wording::board(saved),
        wording::score(saved),
        wording::state(saved)
    )
}
