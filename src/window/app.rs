//! Lays the window out, and turns what the player does in it into requests.

use eframe::egui::{
    Align, Button, CentralPanel, Context, Frame, Layout, Panel, Theme, Ui, UiBuilder,
    ViewportCommand, vec2,
};
use log::trace;

use super::board::BoardView;
use super::bridge::{Remote, Request};
use super::dialogs::{self, Dialog};
use super::model::{Model, Setup};
use super::theme::Colours;
use super::{chat, header, keys};
use crate::board::{Shape, Square};
use crate::game::Game;
use crate::player::must_confirm_concession;
use crate::proto::{MAX_CHAT, Offer};
use crate::session::{Command, Ending};

/// What the player means, whether by a click or by a key.
#[derive(Clone, Copy)]
pub enum Intent {
    Play(Square),
    /// Move the cursor by so many columns and rows.
    Step((i8, i8)),
    Enter,
    Answer(bool),
    Cancel,
    Help,
    Concede,
    Clear,
    Undo,
    Hint,
    Quit,
    Say,
}

pub struct App {
    remote: Remote,
    setup: Setup,
    /// The model as it was last drawn, which is what the player has seen.
    model: Model,
    /// The revision that was on the screen when the mouse button went down.
    pressed_on: u64,
    dialog: Option<Dialog>,
    cursor: Option<Square>,
    draft: String,
    /// A text box had the focus after the last frame, so this frame's keys are its own, Esc too.
    typing: bool,
    closing: bool,
}

impl eframe::App for App {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.watch_for_closing(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

impl App {
    pub fn new(remote: Remote, setup: Setup) -> Self {
        let (model, draft) = (Model::default(), String::new());
        Self {
            remote,
            setup,
            model,
            pressed_on: 0,
            dialog: None,
            cursor: None,
            draft,
            typing: false,
            closing: false,
        }
    }

    /// This runs even while the window is hidden.
    pub(super) fn watch_for_closing(&mut self, context: &Context) {
        let ending = self.remote.ending();
        if self.closing || ending == Some(Ending::Left) {
            context.send_viewport_cmd(ViewportCommand::Close);
        } else if ending.is_none() && context.input(|input| input.viewport().close_requested()) {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.dialog = Some(Dialog::Quit);
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        // Input was aimed at the frame before this one, however the game has moved on since.
        let seen = self.model.revision;
        if ui.input(|input| input.pointer.primary_pressed()) {
            self.pressed_on = seen;
        }
        let typed = if self.typing { Vec::new() } else { keys::intents(ui, self.shape()) };
        self.model = self.remote.model();
        trace!("showing revision {}", self.model.revision);
        if self.model.ending.is_some() {
            self.dialog.take_if(|dialog| !matches!(dialog, Dialog::Help));
        }

        let chosen = self.lay_out(ui);
        self.typing = ui.ctx().text_edit_focused();
        let aimed_at =
            if ui.input(|input| input.pointer.primary_released()) { self.pressed_on } else { seen };
        let intents = typed.into_iter().map(|intent| (intent, seen));
        for (intent, revision) in intents.chain(chosen.map(|intent| (intent, aimed_at))) {
            self.act(intent, revision);
            ui.ctx().request_repaint();
        }
    }

    fn game(&self) -> Option<&Game> {
        self.model.view.as_ref().map(|view| &view.game)
    }

    fn shape(&self) -> Shape {
        self.game().map_or(self.setup.occasion.first_shape, |game| game.board().shape())
    }

    fn lay_out(&mut self, ui: &mut Ui) -> Option<Intent> {
        let colours = Colours::of(ui);
        let bar = Frame::new().fill(colours.surface).inner_margin(vec2(14.0, 9.0));
        let mut intent = Panel::bottom("buttons").frame(bar).show(ui, |ui| self.buttons(ui)).inner;
        if let Some(view) = &self.model.view {
            Panel::top("scoreboard").frame(bar).exact_size(62.0).show(ui, |ui| {
                header::scoreboard(ui, view, &self.setup, self.model.ending.is_none())
            });
            let width = (ui.available_width() * 0.3).clamp(224.0, 340.0);
            Panel::right("side")
                .frame(bar.inner_margin(10))
                .resizable(false)
                .exact_size(width)
                .show(ui, |ui| {
                    intent = intent.or(dialogs::card(ui, &self.model, &self.setup));
                    intent = intent
                        .or(chat::show(ui, &self.model, &mut self.draft).then_some(Intent::Say));
                });
        }
        let ground = Frame::new().fill(colours.ground).inner_margin(vec2(12.0, 6.0));
        let middle = CentralPanel::no_frame().frame(ground).show(ui, |ui| self.middle(ui));
        let shape = self.shape();
        let answer = self.dialog.as_mut().and_then(|dialog| dialog.show(ui, &self.model, shape));
        answer.or(intent).or(middle.inner)
    }

    /// The board or, before there is one, the lobby.
    fn middle(&self, ui: &mut Ui) -> Option<Intent> {
        let Some(game) = self.game() else {
            let all = ui.available_rect_before_wrap();
            let place = all.shrink2(vec2((all.width() - 460.0) / 2.0, 0.0));
            let mut ui = ui.new_child(UiBuilder::new().max_rect(place));
            ui.add_space(((all.height() - 340.0) / 2.0).max(0.0));
            if self.model.ending.is_none() {
                dialogs::lobby(&mut ui, &self.setup);
                header::status(&mut ui, &self.model);
            }
            return dialogs::card(&mut ui, &self.model, &self.setup);
        };
        ui.add_space(6.0);
        let status = Panel::bottom("status").frame(Frame::new().inner_margin(vec2(0.0, 4.0)));
        status
            .show_separator_line(false)
            .exact_size(48.0)
            .show(ui, |ui| header::status(ui, &self.model));
        let playable = self.model.ending.is_none() && game.check_turn(game.me()).is_ok();
        let (marks, cursor, hinted) = (&self.setup.marks, self.cursor, self.model.hinted);
        BoardView { game, marks, playable, cursor, hinted }.show(ui).map(Intent::Play)
    }

    fn buttons(&self, ui: &mut Ui) -> Option<Intent> {
        let playing = self.game().is_some() && self.model.ending.is_none();
        let mut chosen = None;
        let mut button = |ui: &mut Ui, label: &str, enabled: bool, intent: Intent| {
            chosen =
                chosen.or(ui.add_enabled(enabled, Button::new(label)).clicked().then_some(intent));
        };
        ui.horizontal(|ui| {
            button(ui, "Help", true, Intent::Help);
            button(ui, "Concede", playing, Intent::Concede);
            button(ui, "Clear", playing, Intent::Clear);
            button(ui, "Undo", playing, Intent::Undo);
            if self.setup.occasion.solo {
                button(ui, "Hint", playing, Intent::Hint);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                button(ui, "Quit", true, Intent::Quit);
                // Many desktops do not say which they prefer.
                let (label, other) = if ui.visuals().dark_mode {
                    ("Light", Theme::Light)
                } else {
                    ("Dark", Theme::Dark)
                };
                if ui.add(Button::new(label).frame_when_inactive(false)).clicked() {
                    ui.ctx().set_theme(other);
                }
            });
        });
        chosen
    }

    /// `seen` is the revision of the model that the player was looking at.
    fn act(&mut self, intent: Intent, seen: u64) {
        let over = self.model.ending.is_some();
        let command = match (intent, &self.dialog) {
            (Intent::Quit, _) | (Intent::Cancel, None) if over => {
                return self.closing = true;
            }
            // With a cursor out, Enter was more likely meant for a square.
            (Intent::Enter, None) if over && self.cursor.is_none() => return self.closing = true,
            (Intent::Quit, _) => return self.dialog = Some(Dialog::Quit),
            (Intent::Cancel | Intent::Answer(false), Some(_))
            | (Intent::Enter | Intent::Help, Some(Dialog::Help)) => {
                return self.dialog = None;
            }
            (Intent::Answer(true), Some(_)) | (Intent::Enter, Some(Dialog::NewGame { .. })) => {
                self.confirm()
            }
            (Intent::Help, None) => return self.dialog = Some(Dialog::Help),
            (_, Some(_)) | (Intent::Cancel, _) => None,
            _ if over => None,
            (Intent::Play(square), _) => Some(Command::Play(square)),
            (Intent::Enter, _) if let Some(square) = self.cursor_on_board() => {
                Some(Command::Play(square))
            }
            (Intent::Enter, _) => return self.cursor = Some(self.centre()),
            (Intent::Step(step), _) => {
                let from = self.cursor_on_board().unwrap_or(self.centre());
                return self.cursor = self.shape().ray(from, step).take(2).last();
            }
            (Intent::Answer(yes), _) => Some(Command::Answer(yes)),
            (Intent::Concede, _) if self.game().is_some_and(must_confirm_concession) => {
                return self.dialog = Some(Dialog::Concede);
            }
            (Intent::Concede, _) => Some(Command::Concede),
            (Intent::Clear, _) => return self.dialog = self.game().map(new_game_dialog),
            (Intent::Undo, _) => Some(Command::Offer(Offer::Takeback)),
            (Intent::Hint, _) => return self.remote.send(Request::Hint),
            (Intent::Say, _) => self.take_draft(),
        };
        command.into_iter().for_each(|command| self.remote.send(Request::Command(command, seen)));
    }

    /// Says yes to the open dialog.
    fn confirm(&mut self) -> Option<Command> {
        let command = match self.dialog.as_ref()? {
            Dialog::Help => None,
            Dialog::Quit => Some(Command::Leave),
            Dialog::Concede => Some(Command::Concede),
            Dialog::NewGame { board, me_first } => {
                let me = self.game()?.me();
                let x = if *me_first { me } else { me.other() };
                Some(Command::Offer(Offer::NewGame { shape: board.parse().ok()?, x }))
            }
        };
        self.dialog = None;
        command
    }

    /// A draft that will be refused as too long stays in the box, to be shortened.
    fn take_draft(&mut self) -> Option<Command> {
        let text = self.draft.trim().to_owned();
        if text.chars().count() <= MAX_CHAT {
            self.draft.clear();
        }
        (!text.is_empty()).then_some(Command::Say(text))
    }

    fn cursor_on_board(&self) -> Option<Square> {
        self.cursor.filter(|&square| self.shape().index_of(square).is_some())
    }

    fn centre(&self) -> Square {
        Square { column: self.shape().columns() / 2, row: self.shape().rows() / 2 }
    }
}

fn new_game_dialog(game: &Game) -> Dialog {
    Dialog::NewGame {
        board: game.board().shape().to_string(),
        me_first: game.next_x() == game.me(),
    }
}
