//! The dialogs and the cards. Each draws itself, and gives what the player chose.
//!
//! What the player opened lies over the window. What the game brings up is a card beside the board,
//! which stays in full view.

use eframe::egui::{Button, Grid, Id, Label, Modal, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::app::Intent;
use super::model::{Model, Setup};
use super::theme::Colours;
use crate::board::Shape;
use crate::game::Prompt;
use crate::session::Ending;
use crate::wording;

pub enum Dialog {
    Help,
    Quit,
    Concede,
    NewGame { board: String, me_first: bool },
}

impl Dialog {
    pub fn show(&mut self, ui: &Ui, model: &Model, shape: Shape) -> Option<Intent> {
        // Each has its own id, or it would be placed by the size of the one before.
        let modal = Modal::new(Id::unique(std::mem::discriminant(self)))
            .frame(Colours::of(ui).card().inner_margin(18));
        let shown = modal.show(ui.ctx(), |ui| {
            ui.set_width(if matches!(self, Self::Quit | Self::Concede) { 260.0 } else { 440.0 });
            match self {
                Self::Help => help(ui, shape),
                Self::Quit => question(ui, wording::REALLY_QUIT, None),
                Self::Concede => question(ui, wording::REALLY_CONCEDE, None),
                Self::NewGame { board, me_first } => new_game(ui, model, board, me_first),
            }
        });
        shown.inner.or(shown.backdrop_response.clicked().then_some(Intent::Cancel))
    }
}

/// The game's open question or the end of the match, if there is either.
pub fn card(ui: &mut Ui, model: &Model, setup: &Setup) -> Option<Intent> {
    let view = model.view.as_ref();
    match (&model.ending, model.prompt, view) {
        (Some(ending), ..) => framed(ui, |ui| farewell(ui, ending, model, setup)),
        (_, Some(prompt @ Prompt::Accept(offer)), Some(view)) => framed(ui, |ui| {
            question(ui, wording::prompt(prompt), Some(wording::offer(offer, view)))
        }),
        (_, Some(prompt @ Prompt::PlayAgain), Some(view)) => {
            let wanted = view.game.is_rematch_wanted().then(|| wording::rematch_wanted(view));
            // The note goes under the buttons, so that they do not move when it appears.
            framed(ui, |ui| {
                let choice = question(ui, wording::prompt(prompt), None);
                wanted.into_iter().for_each(|wanted| drop(ui.weak(wanted)));
                choice
            })
        }
        _ => None,
    }
}

/// What there is to see before the game: how to be joined, or what is being joined.
pub fn lobby(ui: &mut Ui, setup: &Setup) {
    let Some(invitation) = &setup.occasion.invitation else {
        ui.vertical_centered(|ui| ui.heading(&setup.occasion.host));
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
            invitation.alternatives.iter().for_each(|alternative| command(ui, alternative));
        });
        if invitation.needs_password {
            ui.weak(wording::PASSWORD_NEEDED);
        }
        None
    });
}

fn framed(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> Option<Intent>) -> Option<Intent> {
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

fn question(ui: &mut Ui, question: &str, detail: Option<String>) -> Option<Intent> {
    ui.heading(question);
    detail.into_iter().for_each(|detail| drop(ui.label(detail)));
    answers(ui, "Yes", "No", true)
}

fn answers(ui: &mut Ui, yes: &str, no: &str, possible: bool) -> Option<Intent> {
    let size = vec2(76.0, 0.0);
    let shown = ui.horizontal(|ui| {
        let yes =
            ui.add_enabled(possible, Colours::of(ui).main_button(yes).min_size(size)).clicked();
        let no = ui.add(Button::new(no).min_size(size)).clicked();
        (yes || no).then_some(Intent::Answer(yes))
    });
    shown.inner
}

fn farewell(ui: &mut Ui, ending: &Ending, model: &Model, setup: &Setup) -> Option<Intent> {
    match (ending, &model.view) {
        (Ending::Failed(failure), view) => {
            ui.heading(if view.is_some() {
                "The game broke off"
            } else {
                "The game could not start"
            });
            ui.label(capitalised(&wording::failure(failure, &setup.occasion.host)))
        }
        (Ending::PeerLeft, Some(view)) => ui.heading(wording::peer_left(view)),
        _ => ui.heading(wording::GOODBYE),
    };
    let game = model.view.as_ref().map(|view| &view.game);
    let command =
        game.and_then(|game| wording::continue_command(game, &setup.occasion.kept_options));
    if let Some(command) = &command {
        ui.weak(wording::CONTINUE_WITH);
        ScrollArea::vertical().id_salt("command").max_height(64.0).show(ui, |ui| {
            ui.add(Label::new(RichText::new(command).monospace().size(12.0)).selectable(true));
        });
    }
    let shown = ui.horizontal(|ui| {
        let close = ui.add(Colours::of(ui).main_button("Close")).clicked();
        if let Some(command) = command.filter(|_| ui.button("Copy").clicked()) {
            ui.ctx().copy_text(command);
        }
        close.then_some(Intent::Quit)
    });
    shown.inner
}

/// A failure is worded to follow the program's name on stderr. Here it starts a sentence.
fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn new_game(ui: &mut Ui, model: &Model, board: &mut String, me_first: &mut bool) -> Option<Intent> {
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
        let their_name = model.view.as_ref().map_or("", |view| &view.their_name);
        ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Truncate);
        ui.radio_value(me_first, false, format!("{their_name} starts"));
    });
    ui.add_space(4.0);
    answers(ui, "Offer", "Cancel", shape.inner.is_ok())
}

fn help(ui: &mut Ui, shape: Shape) -> Option<Intent> {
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
    ui.add(Colours::of(ui).main_button("Back to the game")).clicked().then_some(Intent::Cancel)
}
