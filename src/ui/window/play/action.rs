//! What a click or a key asks for during a match, and the button for one of the controller's controls.

use eframe::egui::{Button, RichText, Ui, vec2};

use crate::ui::controller::{Control, Intent};
use crate::ui::window::theme::Colours;
use crate::ui::window::widgets::ROW;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Pass this on to the controller.
    Send(Intent),
    Open(DialogKind),
    CloseDialog,
    /// After the match: go on from where it stopped.
    PlayOn,
    /// Leave the match with no further question, and go to the start screen.
    StartScreen,
    /// The same, but close the window.
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialogKind {
    Help,
    Settings,
    NewGame,
    Save,
    Invitation,
    Quit,
}

impl Action {
    /// Some controls need more from the player first, and open a dialog.
    pub fn of(control: &Control) -> Self {
        match &control.intent {
            Intent::Help => Self::Open(DialogKind::Help),
            Intent::NewGame { .. } => Self::Open(DialogKind::NewGame),
            Intent::Save(_) => Self::Open(DialogKind::Save),
            intent => Self::Send(intent.clone()),
        }
    }

    /// Whether a double or triple click counts each time. Where the first click has changed what is
    /// under the pointer, the next would play, answer or leave unseen.
    pub const fn may_repeat(&self) -> bool {
        matches!(self, Self::Send(Intent::Seek(_) | Intent::Undo))
    }
}

/// Draws a button for each control, and returns the action of the one that was pressed.
pub fn control_buttons<'a>(
    ui: &mut Ui,
    controls: impl IntoIterator<Item = &'a Control>,
) -> Option<Action> {
    let mut pressed = None;
    for control in controls {
        let mut button = Button::new(RichText::new(control.label).color(Colours::of(ui).text));
        if control.selected {
            button = button.selected(true);
        }
        if ui.add_enabled(control.enabled, button.min_size(vec2(0.0, ROW))).clicked() {
            pressed = Some(Action::of(control));
        }
    }
    pressed
}
