//! The screen of a match: lays it out, and turns what the player does in it into intents.

mod action;
mod attention;
mod banner;
mod board;
mod chat;
mod dialogs;
mod header;
mod keys;
mod lobby;
mod moves;
mod side;
mod toolbar;

use std::sync::Arc;

use eframe::egui::{CentralPanel, Frame, Key, Panel, Ui, vec2};
use log::trace;

use super::bridge::Remote;
use super::retry::RetryScreen;
use super::screen::Next;
use super::settings::Settings;
use super::theme::Colours;
use super::widgets;
use crate::game::{Game, Opponent, Prompt, Wait};
use crate::record::{LoadedGame, Record};
use crate::ui::config::{Config, Opening, Role};
use crate::ui::controller::{Entry, Intent, Snapshot, Topic};
use action::Action;
use attention::News;
use board::BoardView;
use dialogs::Dialog;
use keys::{Keyboard, Target};
use side::Side;

pub struct PlayScreen {
    config: Config,
    remote: Remote,
    /// The snapshot as it was last drawn, which is what the player has seen.
    state: Arc<Snapshot>,
    /// The revision that was on the screen when the mouse button went down.
    revision_at_press: u64,
    keyboard: Keyboard,
    dialog: Option<Dialog>,
    side: Side,
    news: News,
}

impl PlayScreen {
    pub fn new(config: Config, remote: Remote) -> Self {
        Self {
            config,
            state: remote.snapshot(),
            remote,
            revision_at_press: 0,
            keyboard: Keyboard::default(),
            dialog: None,
            side: Side::default(),
            news: News::default(),
        }
    }

    /// Whether something has happened that the player would want to be called back for.
    pub fn poll_news(&mut self) -> bool {
        self.news.poll(&self.remote.snapshot())
    }

    pub fn headline(&self) -> Option<String> {
        attention::headline(&self.remote.snapshot())
    }

    /// What the player has not been shown to have lost, such as chat typed just before quitting.
    pub fn unseen_loss(&self) -> Option<String> {
        let is_loss = |entry: &&Entry| entry.kind == Topic::Loss;
        let seen = self.state.log.iter().filter(is_loss).count();
        self.remote.snapshot().log.iter().filter(is_loss).nth(seen).map(|entry| entry.text.clone())
    }

    /// The screen to show instead, if the match has failed before it began.
    pub fn failed_start(&self) -> Option<RetryScreen> {
        match (&self.state.summary, &self.state.view) {
            (Some(summary), None) => RetryScreen::after_ending(&self.config, summary),
            _ => None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<Next> {
        // Input was aimed at the frame before this one, however the game has moved on since.
        let seen = self.state.revision;
        if ui.input(|input| input.pointer.primary_pressed()) {
            self.revision_at_press = seen;
        }
        let by_key = self.read_keys(ui);
        let is_on_board = !self.has_dialog() && ui.memory(|memory| memory.focused().is_none());

        self.refresh(ui);
        let mut by_widget = self.lay_out(ui, settings);
        // Enter is the board's only if no default button has taken it.
        if is_on_board && self.state.chosen.is_some() && ui.input(|it| it.key_pressed(Key::Enter)) {
            by_widget = by_widget.or(Some(Action::Send(Intent::PlayChosen)));
        }
        if widgets::is_repeated_click(ui) {
            by_widget = by_widget.filter(Action::may_repeat);
        }
        let is_click = ui.input(|input| input.pointer.primary_released());
        let widget_revision = if is_click { self.revision_at_press } else { seen };
        let next = by_widget.and_then(|action| self.act(ui, action, widget_revision));
        next.or_else(|| self.act(ui, by_key?, seen))
    }

    fn has_dialog(&self) -> bool {
        self.dialog.is_some() || self.state.confirmation.is_some()
    }

    fn read_keys(&mut self, ui: &Ui) -> Option<Action> {
        let target = match (self.state.confirmation, &self.dialog) {
            (Some(confirmation), _) => Target::Question(&dialogs::confirming(confirmation)),
            (None, Some(Dialog::Quit)) => Target::Question(&Action::Quit),
            (None, Some(_)) => Target::OtherDialog,
            (None, None) if has_chat(&self.state) => Target::BoardAndChat(&self.side.draft),
            (None, None) => Target::Board,
        };
        self.keyboard.read(ui, &self.state, target)
    }

    fn refresh(&mut self, ui: &Ui) {
        let latest = self.remote.snapshot();
        if latest.confirmation.is_some() && self.state.confirmation.is_none() {
            widgets::drop_focus(ui);
        }
        // After the match there is no reactor to be woken by the review's thread.
        if latest.is_busy() && latest.summary.is_some() {
            ui.ctx().request_repaint_after_secs(0.1);
        }
        trace!("showing {} moves: {}", latest.shown_moves().len(), latest.status());
        self.state = latest;
    }

    fn lay_out(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<Action> {
        let state = &*self.state;
        let colours = Colours::of(ui);
        let bar = Frame::new().fill(colours.surface).inner_margin(vec2(12.0, 7.0));
        let ground = Frame::new().fill(colours.ground).inner_margin(vec2(12.0, 8.0));
        let middle = CentralPanel::no_frame().frame(ground);

        let banner_has_buttons = state.has_question() || state.summary.is_some();
        let mut action = widgets::tabbed_last(ui, banner_has_buttons, |ui| {
            Panel::bottom("toolbar").frame(bar).show(ui, |ui| toolbar::show(ui, state)).inner
        });
        if let Some(view) = &state.view {
            let marks = &settings.marks;
            let top = Panel::top("scoreboard").frame(bar).exact_size(56.0);
            top.show(ui, |ui| header::scoreboard(ui, view, state, marks));
            action = action.or(banner::show(ui, state, &view.game, marks));

            let width = (ui.available_width() * 0.3).clamp(224.0, 340.0);
            let side = Panel::right("side").frame(bar.inner_margin(10)).resizable(false);
            action =
                action.or(side.exact_size(width).show(ui, |ui| self.side.show(ui, state)).inner);

            let board = BoardView::new(state, marks, &self.side);
            let clicked = middle.show(ui, |ui| board?.show(ui)).inner;
            action = action.or(clicked.map(|square| Action::Send(Intent::Play(square))));
        } else {
            middle.show(ui, |ui| lobby::show(ui, state));
        }
        let in_dialog = match &mut self.dialog {
            Some(dialog) if state.confirmation.is_none() => dialog.show(ui, state, settings),
            _ => dialogs::show_confirmation(ui, state),
        };
        in_dialog.or(action)
    }

    /// `revision` is that of the snapshot which the player was looking at.
    fn act(&mut self, ui: &Ui, action: Action, revision: u64) -> Option<Next> {
        ui.ctx().request_repaint();
        // Whatever is chosen in a dialog closes it.
        let had_dialog = self.dialog.take().is_some();
        match action {
            Action::Send(intent) => self.remote.send(intent, revision),
            Action::Open(kind) => {
                widgets::drop_focus(ui);
                self.dialog = Some(Dialog::new(kind, &self.state));
            }
            Action::CloseDialog if had_dialog => {}
            Action::CloseDialog => self.remote.send(Intent::Cancel, revision),
            Action::PlayOn => return self.play_on(),
            Action::StartScreen => return Some(Next::StartScreen),
            Action::Quit => {
                self.remote.send(Intent::Leave, revision);
                return Some(Next::Quit);
            }
        }
        None
    }

    /// A guest calls the same address again, so a host goes on at the same port.
    fn play_on(&self) -> Option<Next> {
        let mut config = Box::new(self.config.clone());
        match &mut config.role {
            Role::Join(_) => return Some(Next::Match(config)),
            Role::Host(hosting) => {
                hosting.last_port = self.state.invitation.as_ref().map(|it| it.port)
            }
            Role::Solo | Role::Local { .. } => {}
        }
        let view = self.state.view.as_ref()?;
        config.opening = opening_after(&view.game);
        config.resume = self.state.is_saved.then_some(view.id);
        config.level = self.state.level();
        Some(Next::Match(config))
    }
}

/// Where a match goes on if it has no file: in this game or, if that is over, in the next.
fn opening_after(game: &Game) -> Opening {
    let Record { x, start, moves, score, .. } = Record::to_go_on(game);
    let game = LoadedGame { start, moves, conceded: false, has_more_moves: false };
    Opening { game, score, x: Some(x) }
}

fn has_chat(state: &Snapshot) -> bool {
    state.view.is_some() && state.setup.opponent == Opponent::Remote
}

/// Whether the match is waiting for a connection, rather than for a player's move or answer.
const fn is_interrupted(state: &Snapshot) -> bool {
    matches!(state.prompt, Some(Prompt::Wait(wait)) if !matches!(wait, Wait::Turn | Wait::Answer))
}
