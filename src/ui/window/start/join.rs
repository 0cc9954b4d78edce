//! The form for joining: the games on the network as they appear, and an address to type.

use std::sync::PoisonError;

use eframe::egui::{Button, Frame, ScrollArea, Ui, vec2};

use super::form::FormError;
use crate::net::discovery::Listing;
use crate::net::target::Target;
use crate::ui::window::launcher::{Launcher, Nearby};
use crate::ui::window::preferences::name_box;
use crate::ui::window::settings::Settings;
use crate::ui::window::theme::Colours;
use crate::ui::window::widgets::{self, text_box};
use crate::ui::wording;

const LIST_HEIGHT: f32 = 114.0;
const NONE_YET: &str = "None yet. A game shows here as soon as someone hosts it. A firewall, a VPN \
                        or guest Wi-Fi can hide it: then type its address below.";

/// It has no box for a password. A game that needs one says so, and the retry screen asks for it.
#[derive(Default)]
pub struct JoinForm {
    address: String,
    /// `None` while the form is not on show, which stops the search.
    nearby: Option<Nearby>,
}

impl JoinForm {
    /// Starts with as much of an address as the options gave, to be finished or mended.
    pub fn new(Target { machine, port }: &Target) -> Self {
        let mut address = machine.as_ref().map_or(String::new(), |machine| format!("{machine} "));
        address.extend(port.map(|port| port.to_string()));
        Self { address, nearby: None }
    }

    pub fn stop_searching(&mut self) {
        self.nearby = None;
    }

    /// Returns the listed game that was clicked, if one was.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        settings: &mut Settings,
        launcher: &mut dyn Launcher,
    ) -> Option<Target> {
        let nearby = self.nearby.get_or_insert_with(|| launcher.search(ui.ctx()));
        ui.weak("Games on this network");
        let well = Frame::new().fill(Colours::of(ui).ground).corner_radius(8).inner_margin(6);
        let clicked = well.show(ui, |ui| {
            let area = ScrollArea::vertical().auto_shrink(false).max_height(LIST_HEIGHT);
            area.min_scrolled_height(LIST_HEIGHT).show(ui, |ui| list(ui, nearby)).inner
        });
        widgets::row(ui, "Address", |ui| {
            let hint = "machine and port, or paste the command or link";
            let field = text_box(&mut self.address, hint, 330.0).char_limit(300);
            ui.add(field).accessible_name("Address of the game");
        });
        widgets::row(ui, "Your name", |ui| name_box(ui, settings));
        clicked.inner
    }

    pub fn target(&self) -> Result<Target, FormError> {
        if self.address.trim().is_empty() {
            return Err(FormError::Unfinished);
        }
        match self.address.parse::<Target>() {
            Ok(target) if target.port.is_some() => Ok(target),
            Ok(_) => Err(FormError::NoPort),
            Err(why) => Err(FormError::Address(wording::capitalised(&why.to_string()))),
        }
    }
}

fn list(ui: &mut Ui, nearby: &Nearby) -> Option<Target> {
    let remark = match &*nearby.lock().unwrap_or_else(PoisonError::into_inner) {
        Ok(games) if games.is_empty() => NONE_YET.into(),
        Ok(games) => return game_buttons(ui, games),
        Err(error) => error.to_string(),
    };
    Frame::new().inner_margin(8).show(ui, |ui| ui.weak(remark));
    None
}

fn game_buttons(ui: &mut Ui, games: &[Listing]) -> Option<Target> {
    ui.spacing_mut().item_spacing.y = 4.0;
    let mut clicked = None;
    for game in games {
        let label = wording::listing(game);
        let button = Button::new(&label).right_text("›").truncate();
        let button = button.min_size(vec2(ui.available_width(), 34.0));
        // Its id is the game's, so a click cannot land on one that has just taken its place.
        let response = ui.push_id(&game.advert.instance, |ui| ui.add(button)).inner;
        if response.accessible_name(format!("Join {label}")).clicked() {
            clicked = Some(game.target());
        }
    }
    clicked
}
