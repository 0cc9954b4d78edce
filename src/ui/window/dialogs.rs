//! The dialogs and the cards. Each draws itself, and gives what the player chose.
//!
//! What the player opened lies over the window. What the game brings up is a card beside the board,
//! which stays in full view.

use eframe::egui::{Button, Grid, Id, Label, Modal, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::action::Action;
use super::theme::Colours;
use crate::board::Shape;
use crate::ui::controller::{Intent, Question, Snapshot, Summary};
use crate::ui::wording::{self, Invitation};

/// The dialogs that are the window's own. A confirmation is the controller's, and lies over them.
pub enum Dialog {
    Help,
    NewGame { board: String, me_first: bool },
}

pub fn modal(ui: &Ui, dialog: Option<&mut Dialog>, state: &Snapshot) -> Option<Action> {
    // Each has its own id, or it would be placed by the size of the one before.
    let show = |id: &str, width: f32, contents: &mut dyn FnMut(&mut Ui) -> Option<Action>| {
        let modal = Modal::new(Id::unique(id)).frame(Colours::of(ui).card().inner_margin(18));
        let shown = modal.show(ui.ctx(), |ui| {
            ui.set_width(width);
            contents(ui)
        });
        shown.inner.or(shown.backdrop_response.clicked().then_some(Action::Cancel))
    };
    if let Some(asked) = state.confirmation.and(state.question()) {
        return show("confirm", 260.0, &mut |ui| question(ui, &asked));
    }
    match dialog? {
        Dialog::Help => show("help", 440.0, &mut |ui| help(ui, state.shape())),
        Dialog::NewGame { board, me_first } => {
            show("new game", 440.0, &mut |ui| new_game(ui, state, board, me_first))
        }
    }
}

/// The game's open question or the end of the match, if there is either.
pub fn card(ui: &mut Ui, state: &Snapshot) -> Option<Action> {
    if let Some(summary) = &state.summary {
        return framed(ui, |ui| ending(ui, summary));
    }
    let (asked, view) =
        (state.question().filter(|_| state.confirmation.is_none())?, state.view.as_ref()?);
    framed(ui, |ui| {
        let choice = question(ui, &asked);
        // The note goes under the buttons, so that they do not move when it appears.
        if view.game.is_rematch_wanted() {
            ui.weak(wording::rematch_wanted(view));
        }
        choice
    })
}

/// What there is to see before the game: how to be joined, or what is being joined.
pub fn lobby(ui: &mut Ui, state: &Snapshot, invitation: Option<&Invitation>) {
    let Some(invitation) = invitation else {
        ui.vertical_centered(|ui| ui.heading(&state.setup.host));
        return;
    };
    framed(ui, |ui| {
        ui.heading(&invitation.hosting);
        ui.weak("The other player joins with:");
        command(ui, &invitation.join);
        if !invitation.alternatives.is_empty() {
            ui.weak("If that name is not found, with one of these:");
        }
        ScrollArea::vertical().max_height(130.0).show(ui, |ui| {
            for alternative in &invitation.alternatives {
                command(ui, alternative);
            }
        });
        if invitation.needs_password {
            ui.weak(wording::PASSWORD_NEEDED);
        }
        None
    });
}

fn framed(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> Option<Action>) -> Option<Action> {
    let shown = Colours::of(ui).card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    });
    shown.inner
}

fn command(ui: &mut Ui, command: &str) {
    ui.horizontal(|ui| {
        if ui.button("Copy").clicked() {
            ui.ctx().copy_text(command.into());
        }
        ui.add(Label::new(RichText::new(command).monospace()).selectable(true).truncate());
    });
}

fn question(ui: &mut Ui, Question { text, detail }: &Question) -> Option<Action> {
    ui.heading(*text);
    if let Some(detail) = detail {
        ui.label(detail);
    }
    answers(ui, "Yes", "No", true)
}

fn answers(ui: &mut Ui, yes: &str, no: &str, possible: bool) -> Option<Action> {
    let size = vec2(76.0, 0.0);
    let shown = ui.horizontal(|ui| {
        let yes =
            ui.add_enabled(possible, Colours::of(ui).main_button(yes).min_size(size)).clicked();
        let no = ui.add(Button::new(no).min_size(size)).clicked();
        (yes || no).then_some(Action::Game(Intent::Answer(yes)))
    });
    shown.inner
}

fn ending(ui: &mut Ui, Summary { headline, detail, command, .. }: &Summary) -> Option<Action> {
    ui.heading(headline);
    if let Some(detail) = detail {
        ui.label(detail);
    }
    if let Some(command) = &command {
        ui.weak(wording::CONTINUE_WITH);
        ScrollArea::vertical().id_salt("command").max_height(64.0).show(ui, |ui| {
            ui.add(Label::new(RichText::new(command).monospace().size(12.0)).selectable(true));
        });
    }
    let shown = ui.horizontal(|ui| {
        let close = ui.add(Colours::of(ui).main_button("Close")).clicked();
        if let Some(command) = command.clone().filter(|_| ui.button("Copy").clicked()) {
            ui.ctx().copy_text(command);
        }
        close.then_some(Action::Game(Intent::Quit))
    });
    shown.inner
}

fn new_game(
    ui: &mut Ui,
    state: &Snapshot,
    board: &mut String,
    me_first: &mut bool,
) -> Option<Action> {
    ui.heading("Offer a new game");
    ui.weak("Board");
    ui.horizontal(|ui| {
        for usual in ["3x3", "4x4", "7x6:4", "15x15", "19x19"] {
            let chosen = board.parse::<Shape>() == usual.parse();
            if ui.add(Button::new(usual).selected(chosen)).clicked() {
                *board = usual.into();
            }
        }
    });
    let shape = ui.horizontal(|ui| {
        let field = TextEdit::singleline(board).margin(vec2(8.0, 6.0)).desired_width(84.0);
        ui.add(field).accessible_name("Any board");
        let shape = board.parse::<Shape>();
        ui.add(
            Label::new(match shape {
                Ok(shape) => RichText::new(wording::board(shape)),
                Err(error) => {
                    RichText::new(error.to_string()).small().color(Colours::of(ui).warning)
                }
            })
            .wrap(),
        );
        shape
    });
    ui.weak("Who starts, as X");
    ui.horizontal(|ui| {
        ui.radio_value(me_first, true, "I start");
        let their_name = state.view.as_ref().map_or("", |view| &view.their_name);
        ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Truncate);
        ui.radio_value(me_first, false, format!("{their_name} starts"));
    });
    ui.add_space(4.0);
    answers(ui, "Offer", "Cancel", shape.inner.is_ok())
}

fn help(ui: &mut Ui, shape: Shape) -> Option<Action> {
    ui.heading("How to play");
    ui.label(wording::rules(shape));
    ui.label("Clear and Undo are offers: they happen only if the other player accepts.");
    let digits = ("1 to 9", "play that square, counting across from the top left");
    let keys = [
        ("Click", "play a square"),
        ("Arrows, Enter", "choose a square, and play it"),
        ("y, n", "answer a question"),
        ("c, q", "concede, quit"),
        ("h, ?", "show this"),
        ("Esc", "close a dialog, or leave the chat box"),
    ];
    Grid::new("keys").spacing(vec2(18.0, 4.0)).show(ui, |ui| {
        for (key, meaning) in (shape == Shape::CLASSIC).then_some(digits).into_iter().chain(keys) {
            ui.label(RichText::new(key).color(Colours::of(ui).accent));
            ui.label(meaning);
            ui.end_row();
        }
    });
    ui.add(Colours::of(ui).main_button("Back to the game")).clicked().then_some(Action::Cancel)
}
