//! The dialogs of a match. The player opened each of them: what the game brings up goes in the
//! banner, and leaves the board in full view.

use eframe::egui::Ui;

use super::action::{Action, DialogKind};
use super::lobby;
use crate::game::Opponent;
use crate::ui::controller::{Confirmation, Intent, Snapshot};
use crate::ui::window::file_dialog::{FileDialog, Purpose};
use crate::ui::window::help;
use crate::ui::window::picker::Picker;
use crate::ui::window::preferences::Preferences;
use crate::ui::window::settings::Settings;
use crate::ui::window::widgets::{self, Reply, button, default_button};

/// The window's own dialogs. A [`Confirmation`] is the controller's.
pub enum Dialog {
    Help,
    Settings(Preferences),
    NewGame {
        board: Picker,
        me_first: bool,
    },
    Save(FileDialog),
    Invitation,
    /// Closing the window can be asked for after the match too, when the controller asks nothing.
    Quit,
}

impl Dialog {
    pub fn new(kind: DialogKind, state: &Snapshot) -> Self {
        match kind {
            DialogKind::Help => Self::Help,
            DialogKind::Settings => Self::Settings(Preferences::default()),
            DialogKind::NewGame => {
                let me_first = state.game().is_some_and(|game| game.next_x() == game.me());
                Self::NewGame { board: Picker::new(state.shape()), me_first }
            }
            DialogKind::Save => Self::Save(FileDialog::new(Purpose::Save)),
            DialogKind::Invitation => Self::Invitation,
            DialogKind::Quit => Self::Quit,
        }
    }

    pub fn show(&mut self, ui: &Ui, state: &Snapshot, settings: &mut Settings) -> Option<Action> {
        action_of(match self {
            Self::Help => help::show(ui, state.shape(), Some(state.setup.opponent)),
            Self::Settings(preferences) => preferences.show(ui, settings),
            Self::NewGame { board, me_first } => new_game(ui, state, board, me_first),
            Self::Save(dialog) => match dialog.show(ui) {
                Reply::Chosen(path) => Reply::Chosen(Action::Send(Intent::Save(path))),
                Reply::Closed => Reply::Closed,
                Reply::Pending => Reply::Pending,
            },
            Self::Invitation => invitation(ui, state),
            Self::Quit => ask(ui, "Really quit?", "This closes the window.", Action::Quit),
        })
    }
}

/// What a yes to the controller's confirmation does.
pub const fn confirming(confirmation: Confirmation) -> Action {
    match confirmation {
        Confirmation::Quit => Action::StartScreen,
        _ => Action::Send(Intent::Answer(true)),
    }
}

pub fn show_confirmation(ui: &Ui, state: &Snapshot) -> Option<Action> {
    let yes = confirming(state.confirmation?);
    let question = state.question()?;
    action_of(ask(ui, question.text, &question.detail.unwrap_or_default(), yes))
}

fn action_of(reply: Reply<Action>) -> Option<Action> {
    match reply {
        Reply::Pending => None,
        Reply::Closed => Some(Action::CloseDialog),
        Reply::Chosen(action) => Some(action),
    }
}

/// Enter presses No, so that one Enter too many costs nothing.
fn ask(ui: &Ui, question: &str, detail: &str, yes: Action) -> Reply<Action> {
    widgets::dialog(ui, question, 280.0, |ui| {
        ui.label(detail);
        match widgets::buttons(ui, |ui| widgets::yes_or_no(ui, Some(false))) {
            Some(true) => Reply::Chosen(yes),
            Some(false) => Reply::Closed,
            None => Reply::Pending,
        }
    })
}

/// It closes by itself when someone joins.
fn invitation(ui: &Ui, state: &Snapshot) -> Reply<Action> {
    match &state.invitation {
        Some(invitation) if super::is_interrupted(state) => {
            widgets::dialog(ui, &invitation.hosting(), lobby::WIDTH, |ui| {
                lobby::ways_to_join(ui, invitation);
                Reply::closed_if(widgets::buttons(ui, |ui| default_button(ui, "Close", true)))
            })
        }
        _ => Reply::Closed,
    }
}

fn new_game(ui: &Ui, state: &Snapshot, board: &mut Picker, me_first: &mut bool) -> Reply<Action> {
    let Some(view) = &state.view else { return Reply::Closed };
    let (me, verb) = match state.setup.opponent {
        Opponent::Remote => ("You", "Offer"),
        Opponent::Computer => ("You", "Start"),
        Opponent::Local => (view.my_name.as_str(), "Start"),
    };
    widgets::dialog(ui, "New game", 530.0, |ui| {
        board.show(ui);
        widgets::starter_row(ui, me_first, &[(true, me), (false, &view.their_name)]);
        widgets::buttons(ui, |ui| {
            let cancelled = button(ui, "Cancel");
            if default_button(ui, verb, state.controls().allows(&Intent::NEW_GAME)) {
                let intent =
                    Intent::NewGame { shape: Some(board.shape), me_first: Some(*me_first) };
                return Reply::Chosen(Action::Send(intent));
            }
            Reply::closed_if(cancelled)
        })
    })
}
