//! Lays the window out, and turns what the player does in it into intents.

use std::sync::Arc;

use eframe::egui::{
    Align, Button, CentralPanel, Context, Frame, Layout, Panel, Theme, Ui, UiBuilder,
    ViewportCommand, vec2,
};
use log::trace;

use super::action::Action;
use super::board::BoardView;
use super::bridge::Remote;
use super::dialogs::{self, Dialog};
use super::theme::Colours;
use super::{chat, header, keys};
use crate::proto::MAX_CHAT;
use crate::session::Ending;
use crate::ui::controller::{Hint, Intent, Opponent, Snapshot};
use crate::ui::marks::Marks;
use crate::ui::wording::Invitation;

pub struct App {
    remote: Remote,
    marks: Marks,
    invitation: Option<Invitation>,
    /// The snapshot as it was last drawn, which is what the player has seen.
    state: Arc<Snapshot>,
    /// The revision that was on the screen when the mouse button went down.
    pressed_on: u64,
    dialog: Option<Dialog>,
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
    pub fn new(remote: Remote, marks: Marks, invitation: Option<Invitation>) -> Self {
        let (state, draft) = (remote.snapshot(), String::new());
        Self {
            remote,
            marks,
            invitation,
            state,
            pressed_on: 0,
            dialog: None,
            draft,
            typing: false,
            closing: false,
        }
    }

    /// This runs even while the window is hidden.
    pub(super) fn watch_for_closing(&mut self, context: &Context) {
        let state = self.remote.snapshot();
        let ending = state.summary.as_ref().map(|summary| &summary.ending);
        if self.closing || ending == Some(&Ending::Left) {
            context.send_viewport_cmd(ViewportCommand::Close);
        } else if ending.is_none() && context.input(|input| input.viewport().close_requested()) {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.act(Action::Game(Intent::Quit), state.revision);
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        // Input was aimed at the frame before this one, however the game has moved on since.
        let seen = self.state.revision;
        if ui.input(|input| input.pointer.primary_pressed()) {
            self.pressed_on = seen;
        }
        let typed = if self.typing { Vec::new() } else { keys::actions(ui, self.state.shape()) };
        self.state = self.remote.snapshot();
        trace!("showing revision {}", self.state.revision);
        if self.state.summary.is_some() {
            self.dialog.take_if(|dialog| !matches!(dialog, Dialog::Help));
        }

        let chosen = self.lay_out(ui);
        self.typing = ui.ctx().text_edit_focused();
        let aimed_at =
            if ui.input(|input| input.pointer.primary_released()) { self.pressed_on } else { seen };
        let actions = typed.into_iter().map(|action| (action, seen));
        for (action, revision) in actions.chain(chosen.map(|action| (action, aimed_at))) {
            self.act(action, revision);
            ui.ctx().request_repaint();
        }
    }

    fn lay_out(&mut self, ui: &mut Ui) -> Option<Action> {
        let colours = Colours::of(ui);
        let bar = Frame::new().fill(colours.surface).inner_margin(vec2(14.0, 9.0));
        let mut action = Panel::bottom("buttons").frame(bar).show(ui, |ui| self.buttons(ui)).inner;
        if let Some(view) = &self.state.view {
            Panel::top("scoreboard")
                .frame(bar)
                .exact_size(62.0)
                .show(ui, |ui| header::scoreboard(ui, view, &self.state, &self.marks));
            let width = (ui.available_width() * 0.3).clamp(224.0, 340.0);
            Panel::right("side")
                .frame(bar.inner_margin(10))
                .resizable(false)
                .exact_size(width)
                .show(ui, |ui| {
                    let card = dialogs::card(ui, &self.state);
                    let said = chat::show(ui, &self.state, &mut self.draft).then_some(Action::Say);
                    action = action.take().or(card).or(said);
                });
        }
        let ground = Frame::new().fill(colours.ground).inner_margin(vec2(12.0, 6.0));
        let middle = CentralPanel::no_frame().frame(ground).show(ui, |ui| self.middle(ui));
        let answer = dialogs::modal(ui, self.dialog.as_mut(), &self.state);
        answer.or(action).or(middle.inner)
    }

    /// The board or, before there is one, the lobby.
    fn middle(&self, ui: &mut Ui) -> Option<Action> {
        let Some(game) = self.state.game() else {
            let all = ui.available_rect_before_wrap();
            let place = all.shrink2(vec2((all.width() - 460.0) / 2.0, 0.0));
            let mut ui = ui.new_child(UiBuilder::new().max_rect(place));
            ui.add_space(((all.height() - 340.0) / 2.0).max(0.0));
            if self.state.summary.is_none() {
                dialogs::lobby(&mut ui, &self.state, self.invitation.as_ref());
                header::status(&mut ui, &self.state);
            }
            return dialogs::card(&mut ui, &self.state);
        };
        ui.add_space(6.0);
        let status = Panel::bottom("status").frame(Frame::new().inner_margin(vec2(0.0, 4.0)));
        status
            .show_separator_line(false)
            .exact_size(48.0)
            .show(ui, |ui| header::status(ui, &self.state));
        let (marks, playable, cursor) = (&self.marks, self.state.can_play(), self.state.chosen);
        let hinted = if let Hint::Given(square) = self.state.hint { Some(square) } else { None };
        BoardView { game, marks, playable, cursor, hinted }
            .show(ui)
            .map(Intent::Play)
            .map(Action::Game)
    }

    fn buttons(&self, ui: &mut Ui) -> Option<Action> {
        let playing = self.state.game().is_some() && self.state.summary.is_none();
        let mut chosen = None;
        let mut button = |ui: &mut Ui, label: &str, enabled: bool, action: Action| {
            if ui.add_enabled(enabled, Button::new(label)).clicked() {
                chosen = Some(action);
            }
        };
        ui.horizontal(|ui| {
            button(ui, "Help", true, Action::Help);
            button(ui, "Concede", playing, Action::Game(Intent::Concede));
            button(ui, "Clear", playing, Action::NewGame);
            button(ui, "Undo", playing, Action::Game(Intent::Undo));
            if self.state.setup.opponent == Opponent::Computer {
                button(ui, "Hint", playing, Action::Game(Intent::Hint));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                button(ui, "Quit", true, Action::Game(Intent::Quit));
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

    /// `seen` is the revision that the player was looking at.
    fn act(&mut self, action: Action, seen: u64) {
        let (over, confirming) = (self.state.summary.is_some(), self.state.confirmation.is_some());
        // With a square chosen, Enter was more likely meant for that.
        let dismisses = match (&action, &self.dialog) {
            (Action::Game(Intent::Quit), _) | (Action::Cancel, None) => true,
            (Action::Enter, None) => self.state.chosen.is_none(),
            _ => false,
        };
        if over && dismisses {
            self.closing = true;
            return;
        }
        let intent = match (action, self.dialog.take()) {
            (Action::Game(Intent::Quit), _) => Some(Intent::Quit),
            (Action::Cancel, _) if confirming => Some(Intent::Answer(false)),
            (Action::Game(answer @ Intent::Answer(_)), None) => Some(answer),
            _ if confirming => None,
            (Action::Cancel | Action::Game(Intent::Answer(false)), _)
            | (
                Action::Enter | Action::Help | Action::Game(Intent::Answer(true)),
                Some(Dialog::Help),
            ) => None,
            (
                Action::Enter | Action::Game(Intent::Answer(true)),
                Some(Dialog::NewGame { board, me_first }),
            ) if let Ok(shape) = board.parse() => {
                Some(Intent::NewGame { shape: Some(shape), me_first: Some(me_first) })
            }
            (_, Some(dialog)) => self.open(dialog),
            (Action::Help, None) => self.open(Dialog::Help),
            (Action::NewGame, None) => {
                let me_first = self.state.game().is_some_and(|game| game.next_x() == game.me());
                self.open(Dialog::NewGame { board: self.state.shape().to_string(), me_first })
            }
            (Action::Game(intent), None) => Some(intent),
            (Action::Enter, None) => Some(Intent::PlayChosen),
            (Action::Say, None) => self.take_draft(),
        };
        if let Some(intent) = intent {
            self.remote.send(intent, seen);
        }
    }

    fn open(&mut self, dialog: Dialog) -> Option<Intent> {
        self.dialog = Some(dialog);
        None
    }

    /// A draft that will be refused as too long stays in the box, to be shortened.
    fn take_draft(&mut self) -> Option<Intent> {
        let text = self.draft.trim().to_owned();
        if text.chars().count() <= MAX_CHAT {
            self.draft.clear();
        }
        (!text.is_empty()).then_some(Intent::Say(text))
    }
}
