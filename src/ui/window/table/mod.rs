//! The screen of a match: lays it out, and turns what the player does in it into intents.

mod action;
mod banner;
mod board;
mod chat;
mod dialogs;
mod header;
mod keys;
mod lobby;
mod news;
mod review;
mod side;
mod toolbar;

use std::sync::Arc;

use eframe::egui::{CentralPanel, Frame, InputState, Key, Panel, PointerButton, Ui, vec2};
use log::trace;

use super::bridge::Remote;
use super::plan::{Opening, Plan, Started};
use super::screen::{Next, Overlay};
use super::setback::Setback;
use super::settings::Settings;
use super::theme::Colours;
use super::widgets;
use crate::board::Board;
use crate::game::{History, Seat};
use crate::proto::ByeReason;
use crate::session::{ConnectError, Ending, Failure};
use crate::ui::controller::{Hint, Intent, Snapshot};
use crate::ui::marks::Marks;
use crate::ui::wording::Invitation;
use action::Action;
use banner::Ways;
use board::BoardView;
use chat::Draft;
use dialogs::Dialog;
use keys::{Keys, Scene};
use news::News;

pub struct Table {
    plan: Plan,
    remote: Remote,
    invitation: Option<Invitation>,
    /// The snapshot as it was last drawn, which is what the player has seen.
    state: Arc<Snapshot>,
    /// The revision that was on the screen when the mouse button went down.
    pressed_on: u64,
    keys: Keys,
    /// A text box had the focus after the last frame, so this frame's keys are its own, Esc too.
    in_text_box: bool,
    dialog: Option<Dialog>,
    /// Where a yes to leaving leads.
    way_out: Next,
    draft: Draft,
    news: News,
}

/// What the window around it asks, even while it is hidden.
impl Table {
    pub fn new(plan: Plan, Started { remote, invitation }: Started) -> Self {
        Self {
            plan,
            state: remote.snapshot(),
            remote,
            invitation,
            pressed_on: 0,
            keys: Keys::default(),
            in_text_box: false,
            dialog: None,
            way_out: Next::Close,
            draft: Draft::default(),
            news: News::default(),
        }
    }

    /// Puts the question, unless the match is over and there is nothing to lose.
    pub fn asks_before_closing(&mut self) -> bool {
        let live = self.remote.snapshot().summary.is_none();
        if live {
            self.ask_to_leave(Next::Close);
            self.keys.let_y_leave();
        }
        live
    }

    /// Whether something has happened that the player would want to be called back for.
    pub fn poll_news(&mut self) -> bool {
        self.news.poll(&self.remote.snapshot())
    }

    pub fn headline(&self) -> Option<String> {
        news::headline(&self.remote.snapshot())
    }

    pub fn has_game(&self) -> bool {
        self.state.game().is_some()
    }

    /// The plan that takes this match up where it stands, if it has begun and this end runs it.
    pub fn resumption(&self) -> Option<Plan> {
        let game = self.state.game().filter(|game| game.me() == Seat::Host)?;
        let history = match game.verdict() {
            None if game.moves().is_empty() && game.score().games() == 0 => return None,
            None => game.history(),
            Some(_) => {
                let next = History::new(game.next_x(), Board::new(game.board().shape()));
                History { score: game.score(), ..next }
            }
        };
        Some(Plan { opening: Opening::Resumed(history), ..self.plan.clone() })
    }

    /// The screen to show instead, if the match has failed before it began.
    pub fn setback(&self) -> Option<Setback> {
        let summary = self.state.summary.as_ref().filter(|_| self.state.view.is_none())?;
        let plan = self.plan.clone();
        let tried = match summary.ending {
            Ending::Failed(Failure::Connect(ConnectError::PasswordNeeded)) => false,
            Ending::Failed(Failure::Connect(ConnectError::WrongPassword)) => true,
            _ => return Some(Setback::new(plan, summary.detail.as_ref()?)),
        };
        Some(Setback::wrong_password(plan, &self.state.setup.host, tried))
    }
}

/// A frame.
impl Table {
    pub fn show(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<Next> {
        // Input was aimed at the frame before this one, however the game has moved on since.
        let seen = self.state.revision;
        if ui.input(|input| input.pointer.primary_pressed()) {
            self.pressed_on = seen;
        }
        let in_dialog = self.dialog.is_some() || self.state.confirmation.is_some();
        let scene = Scene { state: &self.state, in_dialog, in_text_box: self.in_text_box };
        let mut actions = self.keys.read(ui, scene);
        let on_board = !in_dialog && !self.in_text_box && ui.memory(|m| m.focused().is_none());

        let before = std::mem::replace(&mut self.state, self.remote.snapshot());
        trace!("showing revision {}", self.state.revision);
        // After the match there is no reactor to be woken by the review's thread.
        if self.state.is_busy() && self.state.summary.is_some() {
            ui.ctx().request_repaint_after_secs(0.1);
        }
        if self.state.confirmation.is_some() && before.confirmation.is_none() {
            widgets::drop_focus(ui);
        }
        let chosen = self.lay_out(ui, settings);
        self.in_text_box = ui.ctx().text_edit_focused();

        // These keys are the board's only if no button or dialog has taken them.
        for (key, intent) in [(Key::Enter, Intent::PlayChosen), (Key::Escape, Intent::Cancel)] {
            if on_board && ui.input(|input| input.key_pressed(key)) {
                actions.push((Action::Game(intent), seen));
            }
        }
        let (clicked, repeated) = ui.input(|InputState { pointer, .. }| {
            let repeated = pointer.button_double_clicked(PointerButton::Primary)
                || pointer.button_triple_clicked(PointerButton::Primary);
            (pointer.primary_released(), repeated)
        });
        let chosen = chosen.filter(|action| !repeated || action.may_repeat());
        if let Some(Action::AskToLeave(_)) = chosen {
            self.keys.let_y_leave();
        }
        actions.extend(chosen.map(|action| (action, if clicked { self.pressed_on } else { seen })));
        actions.into_iter().find_map(|(action, seen)| self.act(ui, action, seen))
    }

    fn lay_out(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<Action> {
        let (state, colours) = (&*self.state, Colours::of(ui));
        let bar = Frame::new().fill(colours.surface).inner_margin(vec2(12.0, 7.0));
        let mut actions = Vec::new();
        let toolbar = Panel::bottom("toolbar").frame(bar);
        let asking = state.has_question() || state.summary.is_some();
        actions.push(widgets::tabbed_last(ui, asking, |ui| {
            toolbar.show(ui, |ui| toolbar::show(ui, state)).inner
        }));
        if let Some(view) = &state.view {
            let top = Panel::top("scoreboard").frame(bar).exact_size(56.0);
            top.show(ui, |ui| header::scoreboard(ui, view, state, &settings.marks));
            let ways =
                Ways { invite: self.invitation.is_some(), resume: self.resumption().is_some() };
            actions.push(banner::show(ui, state, &settings.marks, ways));
            let width = (ui.available_width() * 0.3).clamp(224.0, 340.0);
            let side = Panel::right("side").frame(bar.inner_margin(10)).resizable(false);
            self.draft.astray = self.keys.is_in_sentence();
            let side = side.exact_size(width).show(ui, |ui| side::show(ui, state, &mut self.draft));
            actions.push(side.inner);
        }
        let ground = Frame::new().fill(colours.ground).inner_margin(vec2(12.0, 8.0));
        let middle = CentralPanel::no_frame().frame(ground);
        actions.push(middle.show(ui, |ui| self.middle(ui, &settings.marks)).inner);

        let (invitation, way_out) = (self.invitation.as_ref(), &self.way_out);
        let answer = dialogs::show(ui, &mut self.dialog, state, settings, invitation, way_out);
        answer.or(actions.into_iter().flatten().next())
    }

    /// The board or, before there is one, the lobby.
    fn middle(&self, ui: &mut Ui, marks: &Marks) -> Option<Action> {
        let state = &self.state;
        let Some(position) = state.position() else {
            lobby::show(ui, state, self.invitation.as_ref());
            return None;
        };
        let playable = state.controls().play;
        let cursor = state.chosen.filter(|_| state.verdict().is_none());
        let hinted = if let Hint::Given(square) = state.hint { Some(square) } else { None };
        let clicked = BoardView { position: &position, marks, playable, cursor, hinted }.show(ui);
        Some(Action::Game(Intent::Play(clicked?)))
    }

    /// `seen` is the revision that the player was looking at.
    fn act(&mut self, ui: &Ui, action: Action, seen: u64) -> Option<Next> {
        ui.ctx().request_repaint();
        let mut open = |dialog: Dialog| {
            widgets::drop_focus(ui);
            self.dialog = Some(dialog);
        };
        match action {
            Action::Help => open(Dialog::Overlay(Overlay::Help)),
            Action::Settings => open(Dialog::Overlay(Overlay::Settings(Default::default()))),
            Action::Invitation => open(Dialog::Invitation),
            Action::NewGame if self.state.controls().new_game => {
                open(Dialog::new_game(&self.state))
            }
            Action::Chat if self.state.controls().chat => {
                ui.memory_mut(|memory| memory.request_focus(widgets::chat_box()));
            }
            Action::NewGame | Action::Chat => {}
            Action::Game(intent) => self.remote.send(intent, seen),
            Action::Dismiss => {
                if self.dialog.take().is_none() {
                    self.remote.send(Intent::Cancel, seen);
                }
            }
            Action::AskToLeave(next) => self.ask_to_leave(next),
            Action::Leave => return Some(self.way_out.clone()),
            Action::Go(next) => return Some(next),
            Action::Resume => return self.resumption().map(Next::Match),
            Action::PlayAgain => {
                return Some(Next::Match(Plan { opening: Opening::Afresh, ..self.plan.clone() }));
            }
        }
        None
    }

    /// The controller asks while there is a match to leave, and after that the window does.
    fn ask_to_leave(&mut self, next: Next) {
        self.way_out = next;
        self.dialog = self.state.summary.is_some().then_some(Dialog::Close);
        self.remote.send(Intent::Quit, self.state.revision);
    }
}
