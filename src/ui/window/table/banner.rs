//! The strip under the board: what is happening, the result, and the question that goes with it.
//!
//! It is always there and always as tall, so the board never moves under the pointer.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Color32, FontId, Frame, Label, Layout, Panel, RichText, Sense, Ui, Vec2, vec2,
};

use super::action::Action;
use super::news::has_left;
use crate::board::Mark;
use crate::game::{Opponent, Prompt, Wait};
use crate::ui::controller::{Hint, Intent, Kind, Snapshot};
use crate::ui::marks::Marks;
use crate::ui::window::art;
use crate::ui::window::screen::Next;
use crate::ui::window::theme::Colours;
use crate::ui::window::widgets::{button, default_button};
use crate::ui::wording;

const HEIGHT: f32 = 64.0;
/// After so many dots the row starts again.
const MOST_DOTS: usize = 24;

/// What the window can do for this match.
#[derive(Clone, Copy)]
pub struct Ways {
    pub invite: bool,
    pub resume: bool,
}

pub fn show(ui: &mut Ui, state: &Snapshot, marks: &Marks, ways: Ways) -> Option<Action> {
    let colours = Colours::of(ui);
    let (mark, tint) = look(state, colours);
    let fill = tint.map_or(colours.surface, |tint| colours.surface.lerp_to_gamma(tint, 0.22));
    let frame = Frame::new().fill(fill).inner_margin(vec2(14.0, 4.0));
    let shown = Panel::bottom("banner").frame(frame).exact_size(HEIGHT).show(ui, |ui| {
        if tint.is_some() {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = colours.surface;
        }
        let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let action = buttons(ui, state, ways);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if let Some(mark) = mark {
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

/// The mark of the player who is to move or, at one machine, has won; and the strip's colour.
fn look(state: &Snapshot, colours: &Colours) -> (Option<Mark>, Option<Color32>) {
    match (state.prompt, state.game()) {
        (Some(Prompt::Move), Some(game)) => (Some(game.board().turn()), None),
        (Some(Prompt::PlayAgain), Some(game)) => match game.verdict().and_then(|end| end.winner) {
            Some(seat) if state.setup.opponent == Opponent::Local => {
                (Some(game.mark_of(seat)), Some(colours.mark(game.mark_of(seat))))
            }
            Some(seat) if seat == game.me() => (None, Some(colours.good)),
            Some(_) => (None, Some(colours.faint)),
            None => (None, Some(colours.accent)),
        },
        (Some(Prompt::Wait(Wait::Join | Wait::Reconnect)), _) => (None, Some(colours.warning)),
        (Some(Prompt::Accept(_)) | None, _) => (None, Some(colours.accent)),
        _ => (None, None),
    }
}

/// From right to left.
fn buttons(ui: &mut Ui, state: &Snapshot, ways: Ways) -> Option<Action> {
    if let Some(summary) = &state.summary {
        let home = button(ui, "Start screen").then_some(Action::Go(Next::Start));
        // Enter may have been meant for the board, so it never presses a button that loses anything.
        let next = match (&summary.command, ways.resume) {
            (Some(_), resume) => {
                let again = button(ui, "Play again").then_some(Action::PlayAgain);
                again.or((resume && default_button(ui, "Continue", true)).then_some(Action::Resume))
            }
            // This player's no may have been a stray key, so it does not cost the score.
            (None, true) if has_left(state) => {
                default_button(ui, "Play again", true).then_some(Action::Resume)
            }
            (None, _) => default_button(ui, "Play again", true).then_some(Action::PlayAgain),
        };
        return home.or(next);
    }
    match state.prompt? {
        asked @ (Prompt::PlayAgain | Prompt::Accept(_)) => {
            let no = button(ui, "No");
            // Nor does it accept an offer that has just arrived.
            let yes = match asked {
                Prompt::PlayAgain => default_button(ui, "Yes", state.confirmation.is_none()),
                _ => button(ui, "Yes"),
            };
            ui.label(RichText::new(wording::prompt(asked)).size(18.0));
            (yes || no).then_some(Action::Game(Intent::Answer(yes)))
        }
        Prompt::Wait(Wait::Join) if ways.invite => {
            button(ui, "How to join").then_some(Action::Invitation)
        }
        _ => None,
    }
}

/// The status, with a dot for every five seconds of a wait.
pub fn status(state: &Snapshot) -> String {
    let dots = state.dots.checked_sub(1).map_or(0, |earlier| earlier % MOST_DOTS + 1);
    let words = match state.prompt {
        _ if has_left(state) => "The match is over".into(),
        Some(Prompt::Wait(_)) if state.setup.opponent == Opponent::Computer => {
            "The computer is thinking".into()
        }
        _ => state.status(),
    };
    words + &".".repeat(dots)
}

/// A large line, and under it a small one if there is more to say.
fn words(ui: &mut Ui, state: &Snapshot) {
    let colours = Colours::of(ui);
    let notice = state.notice.as_ref().map(|notice| {
        let colour = if notice.kind == Kind::Hint { colours.good } else { colours.warning };
        (notice.text.clone(), colour)
    });
    let small = notice.or(detail(state).map(|text| (text, colours.text)));
    let (width, mut lines) = (ui.available_width(), Vec::new());
    let mut add = |text, size, colour, rows| {
        let mut job = LayoutJob::simple(text, FontId::proportional(size), colour, width);
        job.wrap.max_rows = rows;
        lines.push(ui.painter().layout_job(job));
    };
    let mut small_rows = 1;
    match (state.prompt, &state.view) {
        // An offer may take all the room: it must be read whole.
        (Some(Prompt::Accept(offer)), Some(view)) => {
            add(wording::offer(offer, view), 14.5, colours.text, 3 - usize::from(small.is_some()));
        }
        (Some(Prompt::PlayAgain), _) => add(status(state), 28.0, colours.text, 1),
        (Some(Prompt::Wait(Wait::Turn | Wait::Answer)), _) => {
            add(status(state), 18.0, colours.faint, 1);
            small_rows = 2;
        }
        _ => add(status(state), 20.0, colours.text, 1),
    }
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

fn detail(state: &Snapshot) -> Option<String> {
    let view = state.view.as_ref()?;
    match state.prompt {
        _ if state.hint == Hint::Thinking => Some("Thinking...".into()),
        None => Some(wording::score(view)),
        Some(Prompt::PlayAgain)
            if view.game.is_rematch_wanted() && state.setup.opponent == Opponent::Remote =>
        {
            Some(wording::rematch_wanted(view))
        }
        Some(Prompt::PlayAgain) => wording::concession(view.game.verdict()?, view),
        _ => state.my_offer(),
    }
}
