//! Looking back: the list of moves and, after a game, its review.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Button, FontId, Label, ProgressBar, RichText, ScrollArea, TextFormat, Ui, vec2,
};

use super::action::Action;
use crate::computer::Review;
use crate::game::{Game, Opponent};
use crate::ui::controller::{Intent, ReviewState, Snapshot};
use crate::ui::window::theme::Colours;
use crate::ui::window::widgets::{self, ROW};
use crate::ui::wording;

pub fn moves(ui: &mut Ui, state: &Snapshot, room: f32) -> Option<Action> {
    let (game, top) = (state.game()?, ui.cursor().top());
    ui.spacing_mut().item_spacing.y = 4.0;
    let review = widgets::heading_row(ui, "Moves", |ui| {
        let button = ui.add_enabled(state.can_review(), Button::new("Review"));
        button.on_hover_text("Ctrl+R").on_disabled_hover_text("After a game").clicked()
    });
    let height = (room - (ui.cursor().top() - top)).max(44.0);
    let area = ScrollArea::vertical().id_salt("moves").max_height(height).min_scrolled_height(0.0);
    area.auto_shrink([false, true])
        .stick_to_bottom(true)
        .show(ui, |ui| list(ui, game, state.setup.opponent != Opponent::Remote));
    review.then_some(Action::Game(Intent::Review))
}

/// Each move in its mark's colour: a line to each if `tall`, and else just the squares in a row.
fn list(ui: &mut Ui, game: &Game, tall: bool) {
    let (board, colours) = (game.board(), Colours::of(ui));
    if game.moves().is_empty() {
        ui.label(RichText::new("None yet").size(15.0).weak());
        return;
    }
    let mut job = LayoutJob::default();
    for (ply, &square) in game.moves().iter().enumerate() {
        let Some(mark) = board.mark_at(square) else { continue };
        let ink = |colour| TextFormat::simple(FontId::monospace(14.5), colour);
        let text = if tall {
            job.append(&format!("{:>3}  ", ply + 1), 0.0, ink(colours.faint));
            wording::played(mark, board.shape(), square) + "\n"
        } else {
            wording::square(board.shape(), square) + " "
        };
        job.append(&text, 0.0, ink(colours.mark(mark)));
    }
    ui.add(Label::new(job).selectable(true).wrap());
}

pub fn show(ui: &mut Ui, state: &Snapshot, room: f32) -> Option<Action> {
    let (game, bottom) = (state.game()?, ui.cursor().top() + room);
    ui.spacing_mut().item_spacing.y = 5.0;

    let label = if state.is_busy() { "Stop" } else { "Done" };
    let closed = widgets::heading_row(ui, "Review", |ui| widgets::button(ui, label));
    let step = match state.review.as_ref()? {
        ReviewState::Working { judged, moves } => {
            let bar = ProgressBar::new(*judged as f32 / (*moves).max(1) as f32);
            ui.add(bar.desired_height(8.0).fill(Colours::of(ui).accent));
            ui.weak(format!("Reviewing: {judged} of {moves} moves"));
            None
        }
        ReviewState::Done { review, ply } => {
            let step = stepper(ui, *ply, game.moves().len());
            let area = ScrollArea::vertical().id_salt("findings").min_scrolled_height(0.0);
            let area = area.max_height(bottom - ui.cursor().top());
            step.or(area.show(ui, |ui| findings(ui, review, game, *ply)).inner)
        }
    };
    closed.then_some(Intent::Cancel).or(step.map(Intent::ReviewStep)).map(Action::Game)
}

fn stepper(ui: &mut Ui, ply: usize, moves: usize) -> Option<isize> {
    let steps = [
        ("«", "First move", isize::MIN),
        ("‹", "Previous move", -1),
        ("›", "Next move", 1),
        ("»", "Last move", isize::MAX),
    ];
    let mut chosen = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.y = 2.0;
        let size = vec2(((ui.available_width() - 12.0) / 4.0).floor(), ROW);
        for (sign, name, step) in steps {
            let button = Button::new(RichText::new(sign).size(21.0)).min_size(size);
            let possible = if step < 0 { ply > 0 } else { ply < moves };
            if ui.add_enabled(possible, button).accessible_name(name).clicked() {
                chosen = Some(step);
            }
        }
    });
    ui.weak(if ply == 0 { "The start".into() } else { format!("Move {ply} of {moves}") });
    chosen
}

/// A click on a mistake or a forced win gives the step that leads to it.
fn findings(ui: &mut Ui, review: &Review, game: &Game, ply: usize) -> Option<isize> {
    let mut chosen = None;
    for finding in wording::review_lines(review, game.board().shape()) {
        let line = finding.text;
        let Some(after) = finding.ply else {
            ui.label(line);
            continue;
        };
        let button = Button::new(RichText::new(line).size(13.5).color(Colours::of(ui).text))
            .selected(after == ply)
            .wrap();
        if ui.add(button.min_size(vec2(ui.available_width(), ROW))).clicked() {
            chosen = after.checked_signed_diff(ply);
        }
    }
    chosen
}
