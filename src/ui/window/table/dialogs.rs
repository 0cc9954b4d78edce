//! What lies over the table. The player opened each of these: what the game brings up goes in the
//! banner, and leaves the board in full view.

use eframe::egui::Ui;

use super::action::Action;
use super::lobby;
use crate::game::Opponent;
use crate::ui::controller::{Confirmation, Intent, Snapshot};
use crate::ui::window::picker::Picker;
use crate::ui::window::screen::{Next, Overlay};
use crate::ui::window::settings::Settings;
use crate::ui::window::widgets::{self, button, default_button};
use crate::ui::wording::Invitation;

/// The dialogs that are the window's own. A confirmation is the controller's, and lies over them.
pub enum Dialog {
    Overlay(Overlay),
    NewGame { board: Picker, me_first: bool },
    Invitation,
    Close,
}

impl Dialog {
    pub fn new_game(state: &Snapshot) -> Self {
        let me_first = state.game().is_some_and(|game| game.next_x() == game.me());
        Self::NewGame { board: Picker::new(state.shape()), me_first }
    }
}

pub fn show(
    ui: &Ui,
    dialog: &mut Option<Dialog>,
    state: &Snapshot,
    settings: &mut Settings,
    invitation: Option<&Invitation>,
    way_out: &Next,
) -> Option<Action> {
    if let Some((asked, question)) = state.confirmation.zip(state.question()) {
        let yes = Action::Game(Intent::Answer(true));
        return match (asked, way_out) {
            (Confirmation::Quit, Next::Close) => {
                confirm(ui, question.text, "This ends the match.", Action::Leave)
            }
            (Confirmation::Quit, _) => {
                let detail = "This ends the match, and goes to the start screen.";
                confirm(ui, "Really leave?", detail, Action::Leave)
            }
            (Confirmation::Concede, _) => {
                let detail = "It counts as a loss. Click Yes, or press Tab and then Enter.";
                confirm(ui, question.text, detail, yes)
            }
            (Confirmation::NewGame(_), _) => {
                confirm(ui, question.text, "This game is dropped.", yes)
            }
        };
    }
    let open = match dialog.as_mut()? {
        Dialog::Close => {
            return confirm(ui, "Really quit?", "This closes the window.", Action::Leave);
        }
        Dialog::Overlay(overlay) => {
            overlay.show(ui, settings, state.shape(), Some(state.setup.opponent))
        }
        Dialog::Invitation => {
            let done = widgets::dialog(ui, &invitation?.hosting, lobby::WIDTH, |ui| {
                lobby::ways_to_join(ui, invitation?);
                widgets::buttons(ui, |ui| default_button(ui, "Close", true)).then_some(())
            });
            done == Some(None) && !state.controls().chat
        }
        Dialog::NewGame { board, me_first } => {
            let shown =
                widgets::dialog(ui, "New game", 530.0, |ui| new_game(ui, state, board, me_first));
            let action = shown.unwrap_or(Some(Action::Dismiss));
            dialog.take_if(|_| matches!(action, Some(Action::Game(_))));
            return action;
        }
    };
    (!open).then_some(Action::Dismiss)
}

/// No is the button that Enter presses, so that the end of a sentence costs nothing.
fn confirm(ui: &Ui, title: &str, detail: &str, yes: Action) -> Option<Action> {
    let shown = widgets::dialog(ui, title, 280.0, |ui| {
        ui.label(detail);
        widgets::buttons(ui, |ui| {
            let yes = button(ui, "Yes").then_some(yes);
            yes.or(default_button(ui, "No", true).then_some(Action::Dismiss))
        })
    });
    shown.unwrap_or(Some(Action::Dismiss))
}

fn new_game(
    ui: &mut Ui,
    state: &Snapshot,
    board: &mut Picker,
    me_first: &mut bool,
) -> Option<Action> {
    let (view, opponent) = (state.view.as_ref()?, state.setup.opponent);
    board.show(ui);
    let me = if opponent == Opponent::Local { &view.my_name } else { "You" };
    widgets::first_row(ui, me_first, &[(true, me), (false, &view.their_name)]);
    widgets::buttons(ui, |ui| {
        let verb = if opponent == Opponent::Remote { "Offer" } else { "Start" };
        let intent = Intent::NewGame { shape: Some(board.shape), me_first: Some(*me_first) };
        let start = default_button(ui, verb, state.controls().new_game);
        start.then_some(Action::Game(intent)).or(button(ui, "Cancel").then_some(Action::Dismiss))
    })
}
