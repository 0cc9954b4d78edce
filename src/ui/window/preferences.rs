//! The Settings dialog.

use eframe::egui::{ThemePreference, Ui};

use super::settings::Settings;
use super::widgets::{self, Reply, text_box};
use crate::proto::MAX_NAME;
use crate::ui::marks::Marks;

const SYMBOLS: [&str; 3] = ["♥♠", "★☾", "●○"];

#[derive(Default)]
pub struct Preferences {
    /// What is typed for the marks, which may not be two symbols yet.
    symbols: String,
}

impl Preferences {
    /// Each change takes effect as it is made, so there is nothing to choose at the end.
    pub fn show<T>(&mut self, ui: &Ui, settings: &mut Settings) -> Reply<T> {
        widgets::dialog(ui, "Settings", 440.0, |ui| {
            widgets::row(ui, "Your name", |ui| {
                name_box(ui, settings);
                ui.weak("used in new matches");
            });
            widgets::row(ui, "Theme", |ui| {
                let themes = [
                    (ThemePreference::System, "Like the desktop"),
                    (ThemePreference::Light, "Light"),
                    (ThemePreference::Dark, "Dark"),
                ];
                widgets::choice(ui, &mut settings.theme, &themes);
            });
            self.marks(ui, &mut settings.marks);
            Reply::closed_if(widgets::buttons(ui, |ui| widgets::default_button(ui, "Done", true)))
        })
    }

    fn marks(&mut self, ui: &mut Ui, marks: &mut Marks) {
        widgets::row(ui, "Marks", |ui| {
            let mut choices = vec![(Marks::Letters, "X O")];
            choices.extend(SYMBOLS.iter().filter_map(|&pair| Some((pair.parse().ok()?, pair))));
            let before = marks.clone();
            widgets::choice(ui, marks, &choices);
            if *marks != before {
                self.symbols.clear();
            }
            let typed = ui.add(text_box(&mut self.symbols, "or type two", 108.0).char_limit(32));
            if typed.accessible_name("Your own marks").changed()
                && let Ok(symbols) = self.symbols.trim().parse()
            {
                *marks = symbols;
            }
        });
        if !self.symbols.is_empty() && self.symbols.trim().parse::<Marks>().is_err() {
            widgets::warning(ui, "Type two different symbols with nothing between, such as +o.");
        }
    }
}

pub fn name_box(ui: &mut Ui, settings: &mut Settings) {
    let field = text_box(&mut settings.name, "your login name", 180.0).char_limit(MAX_NAME);
    ui.add(field).accessible_name("Name");
}
