//! The list of moves and, after a game, its review.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Button, FontId, Label, ProgressBar, RichText, ScrollArea, TextFormat, Ui, vec2,
};

use super::action::{Action, control_buttons};
use crate::board::Shape;
use crate::computer::Evidence;
use crate::game::Game;
use crate::ui::controller::{Group, Intent, ListedMove, ReviewState, Seek, Snapshot};
use crate::ui::window::theme::Colours;
use crate::ui::window::widgets::{self, ROW};
use crate::ui::wording;

/// Takes at most `height`, and scrolls beyond it.
pub fn show(ui: &mut Ui, state: &Snapshot, height: f32, is_numbered: &mut bool) -> Option<Action> {
    let game = state.game()?;
    let bottom = ui.cursor().top() + height;
    let controls = state.controls();
    let (heading, intents) = match state.review {
        None => ("Moves", &[Intent::Save(None), Intent::Review][..]),
        Some(_) => ("Review", &[Intent::Cancel][..]),
    };
    let mut action = widgets::heading_row(ui, heading, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        control_buttons(ui, controls.iter().filter(|control| intents.contains(&control.intent)))
    });
    if state.shape() != Shape::CLASSIC {
        widgets::checkbox(ui, is_numbered, "Number the marks");
    }
    if let Some((judged, moves)) = state.review_progress() {
        let bar = ProgressBar::new(judged as f32 / moves.max(1) as f32);
        ui.add(bar.desired_height(8.0).fill(Colours::of(ui).accent)).accessible_name("Progress");
    }
    if let Some(place) = state.review_place() {
        action = action.or(step_buttons(ui, state));
        ui.weak(place);
    }
    let area = ScrollArea::vertical().id_salt(heading).min_scrolled_height(0.0);
    let area = area.max_height((bottom - ui.cursor().top()).max(ROW)).auto_shrink([false, true]);
    let shown = area.stick_to_bottom(state.review.is_none()).show(ui, |ui| match state.review {
        Some(ReviewState::Done { ply, .. }) => findings(ui, state, ply).or(move_buttons(ui, state)),
        _ => {
            plain_list(ui, game);
            None
        }
    });
    action.or(shown.inner.map(|ply| Action::Send(Intent::Seek(Seek::Ply(ply)))))
}

/// The squares in the order of play, each in its mark's colour.
fn plain_list(ui: &mut Ui, game: &Game) {
    if game.moves().is_empty() {
        ui.weak("None yet");
        return;
    }
    let board = game.board();
    let mut job = LayoutJob::default();
    for &square in game.moves() {
        let Some(mark) = board.mark_at(square) else { continue };
        let format = TextFormat::simple(FontId::monospace(14.5), Colours::of(ui).mark(mark));
        job.append(&(wording::square(board.shape(), square) + " "), 0.0, format);
    }
    ui.add(Label::new(job).selectable(true).wrap());
}

/// The pane is too narrow for their labels, so they show signs.
fn step_buttons(ui: &mut Ui, state: &Snapshot) -> Option<Action> {
    let controls = state.controls();
    let steps: Vec<_> = (controls.group(Group::Review))
        .filter_map(|control| match control.intent {
            Intent::Seek(Seek::First) => Some(("«", control)),
            Intent::Seek(Seek::Back) => Some(("‹", control)),
            Intent::Seek(Seek::Next) => Some(("›", control)),
            Intent::Seek(Seek::Last) => Some(("»", control)),
            Intent::Seek(Seek::NextMistake) => Some(("›?", control)),
            _ => None,
        })
        .collect();
    let mut chosen = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding = vec2(2.0, 2.0);
        let size = vec2(widgets::equal_width(ui, steps.len()), ROW);
        for (sign, control) in steps {
            let button = Button::new(RichText::new(sign).size(21.0)).min_size(size);
            let response = ui.add_enabled(control.enabled, button).on_hover_text(control.label);
            if response.accessible_name(control.label).clicked() {
                chosen = Some(Action::of(control));
            }
        }
    });
    chosen
}

/// Returns the ply of the finding that was clicked.
fn findings(ui: &mut Ui, state: &Snapshot, shown_ply: usize) -> Option<usize> {
    let mut clicked = None;
    for finding in state.findings() {
        let text = RichText::new(finding.text).size(13.5).color(Colours::of(ui).text);
        let Some(ply) = finding.ply else {
            ui.label(text);
            continue;
        };
        let button = Button::new(text).selected(ply == shown_ply).wrap();
        if ui.add(button.min_size(vec2(ui.available_width(), ROW))).clicked() {
            clicked = Some(ply);
        }
    }
    clicked
}

/// Returns the ply of the move that was clicked. As in chess, `?` marks a mistake and `?!` a likely one.
fn move_buttons(ui: &mut Ui, state: &Snapshot) -> Option<usize> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.spacing_mut().button_padding = vec2(4.0, 3.0);
        for ListedMove { ply, mark, name, evidence, is_shown } in state.listed_moves() {
            let (sign, remark) = match evidence {
                Some(Evidence::Proven { .. }) => ("?", ", a mistake"),
                Some(Evidence::Likely) => ("?!", ", a likely mistake"),
                None => ("", ""),
            };
            let colours = Colours::of(ui);
            let number = RichText::new(ply.to_string()).size(10.5).color(colours.faint);
            let square = RichText::new(format!("{name}{sign}")).color(colours.mark(mark));
            let button = Button::new((number, square)).selected(is_shown);
            let response = ui.add(button.min_size(vec2(62.0, 24.0)));
            if response.accessible_name(format!("Move {ply}: {mark} at {name}{remark}")).clicked() {
                clicked = Some(ply);
            }
        }
    });
    clicked
}
