//! The screen for a match that could not start: says why, or asks for the password that it needs.

use eframe::egui::{CentralPanel, Frame, Key, Ui};
use log::trace;

use super::launcher::StartError;
use super::screen::Next;
use super::theme::Colours;
use super::widgets::{self, button, default_button};
use crate::proto::Password;
use crate::session::{ConnectError, Ending, Failure};
use crate::ui::config::Config;
use crate::ui::controller::Summary;
use crate::ui::wording;

pub struct RetryScreen {
    config: Config,
    headline: &'static str,
    detail: String,
    /// What is typed in the password box. `None` if a password would not help.
    password: Option<String>,
}

impl RetryScreen {
    pub fn after_start(config: Config, error: &StartError) -> Self {
        match error {
            StartError::NeedsPassword => {
                let detail =
                    "It is never saved. Type the same one or a new one, and tell your guest.";
                Self::asking(config, "This match had a password", detail)
            }
            StartError::Other(why) => Self::explaining(config, wording::capitalised(why)),
        }
    }

    /// For a match that ended before it had a game. Returns `None` unless it failed.
    pub fn after_ending(config: &Config, summary: &Summary) -> Option<Self> {
        let Ending::Failed(failure) = &summary.ending else { return None };
        let config = config.clone();
        let detail = "Ask whoever hosts the game. Case and spaces count.";
        Some(match failure {
            Failure::Connect(ConnectError::PasswordNeeded) => {
                Self::asking(config, "This game needs its password", detail)
            }
            Failure::Connect(ConnectError::WrongPassword) => {
                Self::asking(config, "Wrong password", detail)
            }
            _ => Self::explaining(config, summary.detail.clone().unwrap_or_default()),
        })
    }

    fn explaining(config: Config, detail: String) -> Self {
        Self { config, headline: "The game could not start", detail, password: None }
    }

    fn asking(config: Config, headline: &'static str, detail: &str) -> Self {
        Self { config, headline, detail: detail.into(), password: Some(String::new()) }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Next> {
        trace!("showing {}", self.headline);
        let ground = Frame::new().fill(Colours::of(ui).ground).inner_margin(12);
        let shown = CentralPanel::no_frame()
            .frame(ground)
            .show(ui, |ui| widgets::centred(ui, 440.0, |ui| widgets::card(ui, |ui| self.card(ui))));
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            return Some(Next::StartScreen);
        }
        shown.inner
    }

    fn card(&mut self, ui: &mut Ui) -> Option<Next> {
        ui.heading(self.headline);
        ui.label(&self.detail);
        if let Some(word) = &mut self.password {
            let field = widgets::row(ui, "Password", |ui| widgets::password_box(ui, word, ""));
            widgets::focus_by_default(ui, &field);
        }
        ui.add_space(4.0);
        widgets::buttons(ui, |ui| {
            let back = button(ui, "Back");
            let is_ready = self.password.as_ref().is_none_or(|word| !word.is_empty());
            let label = if self.password.is_some() { "Play" } else { "Try again" };
            if default_button(ui, label, is_ready) {
                if let Some(word) = &self.password {
                    self.config.password = Password::new(word);
                }
                return Some(Next::Match(self.config.clone().into()));
            }
            back.then_some(Next::StartScreen)
        })
    }
}
