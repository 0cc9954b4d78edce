//! The start screen: whom to play and on what, or which match to continue.

mod form;
mod join;
mod mode;
mod recent;

use std::path::Path;

use eframe::egui::{CentralPanel, Frame, Key, Label, Panel, Rect, RichText, Sense, Ui, Vec2, vec2};
use log::trace;

use super::file_dialog::{FileDialog, Purpose};
use super::launcher::Launcher;
use super::preferences::Preferences;
use super::screen::Next;
use super::settings::Settings;
use super::theme::{Colours, TITLE};
use super::widgets::{self, Reply, quiet_button};
use super::{art, help};
use crate::board::Mark;
use crate::record::{self, LoadError};
use crate::store::Saved;
use crate::ui::config::{Config, Opening};
use crate::ui::wording;
use form::Form;
use mode::Mode;

const WIDTH: f32 = 620.0;
/// Every mode gets the tallest one's room, so that nothing jumps when the mode changes.
const FORM_HEIGHT: f32 = 236.0;
/// A window that is lower than this has no room for the title.
const HEIGHT_FOR_TITLE: f32 = 640.0;

enum Dialog {
    Help,
    Settings(Preferences),
    /// Asks for the record that this match is to start from.
    Record(FileDialog, Box<Config>),
}

pub struct StartScreen {
    form: Form,
    pub recent: Vec<Saved>,
    dialog: Option<Dialog>,
}

impl StartScreen {
    pub fn new(options: Config) -> Self {
        Self { form: Form::new(options), recent: Vec::new(), dialog: None }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        settings: &mut Settings,
        launcher: &mut dyn Launcher,
    ) -> Option<Next> {
        trace!("showing the start screen");
        let has_title = ui.available_height() >= HEIGHT_FOR_TITLE;
        let ground = Frame::new().fill(Colours::of(ui).ground).inner_margin(vec2(12.0, 6.0));
        let corner = Panel::bottom("corner").frame(ground).show_separator_line(false);
        let quit = widgets::tabbed_last(ui, true, |ui| {
            corner.show(ui, |ui| self.corner_buttons(ui)).inner
        });
        let middle = CentralPanel::no_frame().frame(ground).show(ui, |ui| {
            widgets::centred(ui, WIDTH, |ui| {
                if has_title {
                    title(ui, settings);
                }
                mode::tabs(ui, &mut self.form.mode);
                let fresh = widgets::card(ui, |ui| self.card(ui, settings, launcher));
                let resumed = recent::show(ui, &self.recent);
                fresh.or(resumed.map(|id| self.form.config_to_resume(id)))
            })
        });
        let config = self.show_dialog(ui, settings).or(middle.inner);
        if self.form.mode != Mode::Join || config.is_some() {
            self.form.join.stop_searching();
        }
        // The click that left a match may have been a double one.
        if widgets::is_repeated_click(ui) {
            return None;
        }
        if quit { Some(Next::Quit) } else { config.map(|config| Next::Match(config.into())) }
    }

    /// Returns whether Quit was pressed.
    fn corner_buttons(&mut self, ui: &mut Ui) -> bool {
        widgets::buttons(ui, |ui| {
            let quit = quiet_button(ui, "Quit");
            if quiet_button(ui, "Settings") {
                self.open(ui, Dialog::Settings(Preferences::default()));
            }
            if quiet_button(ui, "Help") || ui.input(|input| input.key_pressed(Key::F1)) {
                self.open(ui, Dialog::Help);
            }
            quit
        })
    }

    fn card(
        &mut self,
        ui: &mut Ui,
        settings: &mut Settings,
        launcher: &mut dyn Launcher,
    ) -> Option<Config> {
        let listed_game = ui.vertical(|ui| {
            ui.set_min_height(FORM_HEIGHT);
            self.form.show(ui, settings, launcher)
        });
        let config = self.form.config();
        let submitted = widgets::buttons(ui, |ui| {
            ui.spacing_mut().button_padding.x = 28.0;
            let submitted = widgets::default_button(ui, self.form.mode.verb(), config.is_ok());
            ui.spacing_mut().button_padding.x = 12.0;
            widgets::line(ui, |ui| match &config {
                Ok(config) if self.form.mode != Mode::Join => {
                    if widgets::button(ui, "Open a record…") {
                        let dialog = FileDialog::new(Purpose::Open);
                        self.open(ui, Dialog::Record(dialog, config.clone().into()));
                    }
                }
                Ok(_) => {}
                Err(why) => drop(widgets::warning(ui, &why.to_string())),
            });
            submitted
        });
        if submitted { config.ok() } else { listed_game.inner }
    }

    fn open(&mut self, ui: &Ui, dialog: Dialog) {
        widgets::drop_focus(ui);
        // The key that pressed the button must not also close what it opened.
        ui.input_mut(|input| input.events.clear());
        self.dialog = Some(dialog);
    }

    /// Returns the match to play, once a record has been opened.
    fn show_dialog(&mut self, ui: &Ui, settings: &mut Settings) -> Option<Config> {
        let reply = match self.dialog.as_mut()? {
            Dialog::Help => help::show(ui, self.form.board.shape, None),
            Dialog::Settings(preferences) => preferences.show(ui, settings),
            Dialog::Record(dialog, config) => match dialog.show(ui) {
                Reply::Chosen(Some(path)) => match starting_from(&path, config) {
                    Ok(config) => Reply::Chosen(config),
                    Err(error) => {
                        dialog.problem = Some(wording::capitalised(&error.to_string()));
                        ui.ctx().request_repaint();
                        Reply::Pending
                    }
                },
                Reply::Closed => Reply::Closed,
                Reply::Pending | Reply::Chosen(None) => Reply::Pending,
            },
        };
        let config = match reply {
            Reply::Pending => return None,
            Reply::Closed => None,
            Reply::Chosen(config) => Some(config),
        };
        self.dialog = None;
        config
    }
}

/// The record decides the board.
fn starting_from(path: &Path, config: &Config) -> Result<Config, LoadError> {
    let opening = Opening::of_record(record::load(path, None)?, config.opening.x);
    Ok(Config { opening, ..config.clone() })
}

fn title(ui: &mut Ui, settings: &Settings) {
    let (place, _) = ui.allocate_exact_size(vec2(ui.available_width(), 64.0), Sense::hover());
    ui.put(place, Label::new(RichText::new(TITLE).size(36.0)));
    for (mark, offset) in [(Mark::X, -136.0), (Mark::O, 136.0)] {
        let tile = Rect::from_center_size(place.center() + vec2(offset, 0.0), Vec2::splat(60.0));
        art::mark(ui.painter(), tile, mark, &settings.marks, Colours::of(ui).mark(mark));
    }
}
