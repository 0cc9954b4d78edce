//! The form for joining: the games on the network as they appear, and an address to type.

use std::sync::PoisonError;

use eframe::egui::{Button, Frame, ScrollArea, Ui, vec2};

use crate::net::discovery::Listing;
use crate::net::target::Target;
use crate::proto::MAX_PASSWORD;
use crate::ui::window::plan::{Kind, Launcher, Nearby, Plan};
use crate::ui::window::preferences::name_row;
use crate::ui::window::settings::Settings;
use crate::ui::window::theme::Colours;
use crate::ui::window::widgets::{self, text_box};
use crate::ui::wording;

const LIST_HEIGHT: f32 = 114.0;
const NONE_YET: &str = "None yet. A game shows here as soon as someone hosts it. A firewall, a VPN \
                        or guest Wi-Fi can hide it: then type its address below.";

#[derive(Default)]
pub struct Join {
    pub address: String,
    password: String,
    nearby: Option<Nearby>,
}

impl Join {
    pub fn stop_browsing(&mut self) {
        self.nearby = None;
    }

    /// Gives the listed game that was clicked, if one was.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        settings: &mut Settings,
        launcher: &mut dyn Launcher,
    ) -> Option<Plan> {
        let nearby = self.nearby.get_or_insert_with(|| launcher.browse(ui.ctx()));
        let games = nearby.lock().unwrap_or_else(PoisonError::into_inner).clone();
        ui.weak("Games on this network");
        let well = Frame::new().fill(Colours::of(ui).ground).corner_radius(8).inner_margin(6);
        let clicked = well.show(ui, |ui| {
            let area = ScrollArea::vertical().auto_shrink(false).max_height(LIST_HEIGHT);
            area.min_scrolled_height(LIST_HEIGHT).show(ui, |ui| list(ui, games)).inner
        });
        widgets::row(ui, "Address", |ui| {
            let field = text_box(
                &mut self.address,
                "machine and port, or paste the command or link",
                330.0,
            );
            ui.add(field.char_limit(300)).accessible_name("Address of the game");
        });
        widgets::row(ui, "Password", |ui| {
            let field = text_box(&mut self.password, "if it has one", 180.0).password(true);
            ui.add(field.char_limit(MAX_PASSWORD)).accessible_name("Password");
        });
        name_row(ui, settings, "");
        clicked.inner.map(|game| self.plan_for(game.target()))
    }

    pub fn plan(&self) -> Result<Plan, String> {
        if self.address.trim().is_empty() {
            return Err(String::new());
        }
        match self.address.parse::<Target>() {
            Ok(target) if target.port.is_some() => Ok(self.plan_for(target)),
            Ok(_) => Err("Add the port that the host shows, as in: attic 4000".into()),
            Err(why) => Err(wording::capitalised(&why.to_string().replace("tttc ", ""))),
        }
    }

    fn plan_for(&self, target: Target) -> Plan {
        Plan::new(Kind::Join(target), &self.password)
    }
}

fn list(ui: &mut Ui, games: Result<Vec<Listing>, String>) -> Option<Listing> {
    let games = match games {
        Ok(games) if !games.is_empty() => games,
        none => {
            let why = none.err().unwrap_or(NONE_YET.into());
            Frame::new().inner_margin(8).show(ui, |ui| ui.weak(why));
            return None;
        }
    };
    ui.spacing_mut().item_spacing.y = 4.0;
    let mut clicked = None;
    for game in games {
        let button = Button::new(wording::listing(&game)).right_text("›").truncate();
        let button = button.min_size(vec2(ui.available_width(), 34.0));
        // Its id is the game's, so a click cannot land on one that has just taken its place.
        if ui.push_id(&game.advert.instance, |ui| ui.add(button)).inner.clicked() {
            clicked = Some(game);
        }
    }
    clicked
}
