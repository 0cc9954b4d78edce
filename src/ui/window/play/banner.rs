//! The strip under the board: what is happening, the result, and the question that goes with it.
//!
//! It is always there and always as tall, so the board never moves under the pointer.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Color32, FontId, Frame, Label, Layout, Panel, RichText, Sense, Ui, Vec2, vec2,
};

use super::action::{Action, control_buttons};
use crate::board::Mark;
use crate::game::{Game, Opponent, Prompt, Seat};
use crate::ui::controller::{Group, Intent, Snapshot, Topic};
use crate::ui::marks::Marks;
use crate::ui::window::art;
use crate::ui::window::theme::Colours;
use crate::ui::window::widgets::{self, button, default_button};
use crate::ui::wording;

const HEIGHT: f32 = 68.0;
/// After so many dots the row starts again.
const MOST_DOTS: usize = 12;

pub fn show(ui: &mut Ui, state: &Snapshot, game: &Game, marks: &Marks) -> Option<Action> {
    let colours = Colours::of(ui);
    let tint = tint(state, game, colours);
    let fill = tint.map_or(colours.surface, |tint| colours.surface.lerp_to_gamma(tint, 0.22));
    let frame = Frame::new().fill(fill).inner_margin(vec2(14.0, 2.0));
    let shown = Panel::bottom("banner").frame(frame).exact_size(HEIGHT).show(ui, |ui| {
        if tint.is_some() {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = colours.surface;
        }
        let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let action = buttons(ui, state, game);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if let Some(mark) = mark(state, game) {
                    let (tile, _) = ui.allocate_exact_size(Vec2::splat(40.0), Sense::hover());
                    art::mark(ui.painter(), tile, mark, marks, colours.mark(mark));
                }
                words(ui, state);
            });
            action
        });
        row.inner
    });
    shown.inner
}

/// The mark of the player who is to move or, at one machine, has won.
fn mark(state: &Snapshot, game: &Game) -> Option<Mark> {
    match state.prompt? {
        Prompt::Move => Some(game.board().turn()),
        Prompt::PlayAgain if game.opponent() == Opponent::Local => {
            Some(game.mark_of(game.verdict()?.winner?))
        }
        _ => None,
    }
}

fn tint(state: &Snapshot, game: &Game, colours: &Colours) -> Option<Color32> {
    match state.prompt {
        Some(Prompt::PlayAgain) => Some(match game.verdict()?.winner {
            Some(seat) if game.opponent() == Opponent::Local => colours.mark(game.mark_of(seat)),
            Some(seat) if seat == game.me() => colours.good,
            Some(_) => colours.faint,
            None => colours.accent,
        }),
        Some(Prompt::Accept(_)) | None => Some(colours.accent),
        Some(_) if super::is_interrupted(state) => Some(colours.warning),
        Some(_) => None,
    }
}

/// They are added from right to left.
fn buttons(ui: &mut Ui, state: &Snapshot, game: &Game) -> Option<Action> {
    match state.prompt {
        _ if state.summary.is_some() => {
            let way_out = button(ui, "Start screen").then_some(Action::StartScreen);
            let way_on = match game.verdict() {
                _ if game.me() == Seat::Guest => "Join again",
                None if !game.moves().is_empty() => "Continue",
                _ => "Play again",
            };
            way_out.or(default_button(ui, way_on, true).then_some(Action::PlayOn))
        }
        Some(prompt @ (Prompt::PlayAgain | Prompt::Accept(_))) => {
            // Enter may have been meant for the board, so it never accepts an offer.
            let takes_enter = prompt == Prompt::PlayAgain && state.confirmation.is_none();
            let answer = widgets::yes_or_no(ui, takes_enter.then_some(true));
            ui.label(RichText::new(wording::prompt(prompt)).size(18.0));
            Some(Action::Send(Intent::Answer(answer?)))
        }
        _ => {
            let controls = state.controls();
            let choices: Vec<_> = controls.group(Group::Seat).collect();
            control_buttons(ui, choices.into_iter().rev())
        }
    }
}

/// The status, with a dot for every five seconds of a wait.
pub fn status(state: &Snapshot) -> String {
    let dots = state.dots.checked_sub(1).map_or(0, |earlier| earlier % MOST_DOTS + 1);
    state.status() + &".".repeat(dots)
}

/// The status, and under it a smaller text if there is more to say.
fn words(ui: &mut Ui, state: &Snapshot) {
    let colours = Colours::of(ui);
    let width = ui.available_width();
    let mut lines = Vec::new();
    let mut add = |text, size, colour, rows| {
        let mut job = LayoutJob::simple(text, FontId::proportional(size), colour, width);
        job.wrap.max_rows = rows;
        lines.push(ui.painter().layout_job(job));
    };
    let notice = state.notice.as_ref().map(|notice| match notice.kind {
        Topic::Hint | Topic::Done => (notice.text.clone(), colours.good),
        _ => (notice.text.clone(), colours.warning),
    });
    // A confirmation's own detail is in its dialog.
    let detail = if state.confirmation.is_none() { state.detail() } else { None };
    let mut small = notice.clone().or(detail.clone().map(|text| (text, colours.text)));
    let mut small_rows = 2;
    match (state.prompt, &detail) {
        // An offer takes the status's place, as it must be read whole.
        (Some(Prompt::Accept(_)), Some(offer)) => {
            add(offer.clone(), 14.5, colours.text, if notice.is_some() { 2 } else { 3 });
            small = notice;
            small_rows = 1;
        }
        (Some(Prompt::PlayAgain), _) => {
            add(status(state), 28.0, colours.text, 1);
            small_rows = 1;
        }
        (Some(Prompt::Wait(_)), _) => add(status(state), 18.0, colours.text, 1),
        _ => add(status(state), 20.0, colours.text, 1),
    }
    let mut spoken = vec![state.status()];
    spoken.extend(detail);
    spoken.extend(state.notice.as_ref().map(|notice| notice.text.clone()));
    spoken.extend(state.question().map(|question| question.text.into()));
    widgets::announce(ui, "status", &spoken.join(" "));
    if let Some((text, colour)) = small {
        add(text, 13.5, colour, small_rows);
    }
    let height = lines.iter().map(|line| line.size().y).sum();
    ui.allocate_ui_with_layout(vec2(width, height), Layout::top_down(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for line in lines {
            ui.add(Label::new(line));
        }
    });
}
