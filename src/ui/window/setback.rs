//! A match that could not start, and the ways on from there.

use eframe::egui::{CentralPanel, Frame, Key, Ui};

use super::plan::Plan;
use super::screen::Next;
use super::theme::Colours;
use super::widgets::{self, text_box};
use crate::proto::MAX_PASSWORD;
use crate::ui::wording;

pub struct Setback {
    plan: Plan,
    headline: &'static str,
    detail: String,
    /// What is being typed, if it was the password that failed.
    password: Option<String>,
}

impl Setback {
    pub fn new(plan: Plan, why: &str) -> Self {
        let detail = wording::capitalised(why);
        Self { plan, headline: "The game could not start", detail, password: None }
    }

    pub fn wrong_password(plan: Plan, host: &str, tried: bool) -> Self {
        let headline = if tried { "Wrong password" } else { "This game needs its password" };
        let detail = format!("Ask whoever hosts the game on {host}.");
        Self { plan, headline, detail, password: Some(String::new()) }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Next> {
        let ground = Frame::new().fill(Colours::of(ui).ground).inner_margin(12);
        let shown = CentralPanel::no_frame()
            .frame(ground)
            .show(ui, |ui| widgets::centred(ui, 440.0, |ui| widgets::card(ui, |ui| self.card(ui))));
        shown.inner.or(ui.input(|input| input.key_pressed(Key::Escape)).then_some(Next::Start))
    }

    fn card(&mut self, ui: &mut Ui) -> Option<Next> {
        ui.heading(self.headline);
        ui.label(&self.detail);
        if let Some(word) = &mut self.password {
            let field = text_box(word, "", 220.0).password(true).char_limit(MAX_PASSWORD);
            let field = widgets::row(ui, "Password", |ui| ui.add(field));
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            field.accessible_name("Password");
        }
        ui.add_space(4.0);
        widgets::buttons(ui, |ui| {
            let ready = self.password.as_ref().is_none_or(|word| !word.is_empty());
            if widgets::default_button(ui, "Try again", ready) {
                let password = self.password.clone().or(self.plan.password.clone());
                return Some(Next::Match(Plan { password, ..self.plan.clone() }));
            }
            widgets::button(ui, "Back").then_some(Next::Start)
        })
    }
}
