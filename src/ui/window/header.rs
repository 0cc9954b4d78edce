//! The names, the score and whose turn it is.

use eframe::egui::{
    Align, Label, Layout, Rect, RichText, Sense, Stroke, Ui, UiBuilder, Vec2, vec2,
};

use super::board::paint_mark;
use super::theme::Colours;
use crate::board::Mark;
use crate::game::Prompt;
use crate::session::View;
use crate::ui::controller::{Hint, Snapshot};
use crate::ui::marks::Marks;
use crate::ui::wording;

/// The width of the score, between the two players.
const MIDDLE: f32 = 150.0;
/// After so many dots the row starts again.
const MOST_DOTS: usize = 24;

pub fn scoreboard(ui: &mut Ui, view: &View, state: &Snapshot, marks: &Marks) {
    let (setup, live) = (&state.setup, state.summary.is_none());
    let (game, me, all) = (&view.game, view.game.me(), ui.available_rect_before_wrap());
    let to_move = (live && game.verdict().is_none()).then(|| game.turn());
    let side = vec2((all.width() - MIDDLE) / 2.0, all.height());
    let mut within =
        |place: Rect, layout: Layout| ui.new_child(UiBuilder::new().max_rect(place).layout(layout));

    let my_name =
        if setup.my_name.is_empty() { "You".into() } else { format!("{} (you)", setup.my_name) };
    let mut left = within(Rect::from_min_size(all.min, side), Layout::left_to_right(Align::Center));
    player(&mut left, &my_name, game.mark_of(me), marks, to_move == Some(me));
    let mut right =
        within(Rect::from_min_size(all.max - side, side), Layout::right_to_left(Align::Center));
    player(
        &mut right,
        &view.their_name,
        game.mark_of(me.other()),
        marks,
        to_move == Some(me.other()),
    );

    let mut middle = within(all.shrink2(vec2(side.x, 0.0)), Layout::top_down(Align::Center));
    middle.spacing_mut().item_spacing.y = 0.0;
    let score = game.score();
    middle.label(
        RichText::new(format!("{} : {}", score.wins(me), score.wins(me.other()))).size(24.0),
    );
    middle.label(
        RichText::new(format!("Game {}, ties {}", game.number(), score.ties)).small().weak(),
    );
}

/// A mark and a name, underlined while it is that player's move.
fn player(ui: &mut Ui, name: &str, mark: Mark, marks: &Marks, to_move: bool) {
    let colours = Colours::of(ui);
    let (tile, _) = ui.allocate_exact_size(Vec2::splat(34.0), Sense::hover());
    paint_mark(ui.painter(), tile, mark, marks, colours.mark(mark));
    let label = ui.add(Label::new(RichText::new(name).size(17.0)).truncate());
    if to_move {
        let both = tile.union(label.rect);
        ui.painter().hline(
            both.x_range(),
            both.bottom() + 2.0,
            Stroke::new(3.0, colours.mark(mark)),
        );
    }
}

/// What is asked or waited for, and under it the notice.
pub fn status(ui: &mut Ui, state: &Snapshot) {
    let verdict = state.verdict();
    let words = match state.prompt {
        Some(wait @ Prompt::Wait(_)) => {
            let dots = state.dots.checked_sub(1).map_or(0, |earlier| earlier % MOST_DOTS + 1);
            format!("{}{}", wording::prompt(wait), ".".repeat(dots))
        }
        Some(Prompt::Move) => wording::prompt(Prompt::Move).into(),
        Some(Prompt::Accept(_)) => "An offer needs your answer".into(),
        Some(Prompt::PlayAgain) | None => verdict.unwrap_or_default(),
    };
    ui.vertical_centered(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let waiting = matches!(state.prompt, Some(Prompt::Wait(_)));
        let colour = if waiting { Colours::of(ui).faint } else { Colours::of(ui).text };
        ui.add(Label::new(RichText::new(words).size(17.0).color(colour)).truncate());
        let thinking = (state.hint == Hint::Thinking).then_some("Thinking...");
        if let Some(notice) = state.notice.as_ref().map(|entry| entry.text.as_str()).or(thinking) {
            ui.add(
                Label::new(RichText::new(notice).size(13.5).color(Colours::of(ui).warning))
                    .truncate(),
            );
        }
    });
}
