//! The start screen: whom to play, and on what.

mod join;
mod mode;

use eframe::egui::{
    Align, CentralPanel, Frame, Key, Label, Layout, Panel, Rect, RichText, Sense, Ui, Vec2, vec2,
};

use super::art;
use super::picker::Picker;
use super::plan::{Kind, Launcher, Plan};
use super::screen::{Next, Overlay};
use super::settings::Settings;
use super::theme::{Colours, TITLE};
use super::widgets::{self, text_box};
use crate::board::{Mark, Shape};
use crate::computer::Level;
use crate::game::Seat;
use crate::proto::{MAX_NAME, MAX_PASSWORD};
use crate::session::printable;
use crate::ui::web::BLOCKED_PORTS;
use join::Join;
use mode::Mode;

const WIDTH: f32 = 620.0;
/// Every form gets the tallest one's room, so that nothing jumps when the mode changes.
const FORM_HEIGHT: f32 = 268.0;
const PLAYERS: [&str; 2] = ["Player 1", "Player 2"];

/// It outlives the matches, so what was chosen and typed is still there after one.
pub struct Start {
    mode: Mode,
    board: Picker,
    x: Option<Seat>,
    names: [String; 2],
    password: String,
    port: String,
    web: bool,
    join: Join,
    overlay: Option<Overlay>,
    /// The match that was left, to be taken up again.
    pub last_match: Option<Plan>,
}

impl Start {
    pub fn new() -> Self {
        Self {
            mode: Mode::Computer,
            board: Picker::new(Shape::CLASSIC),
            x: Some(Seat::Host),
            names: Default::default(),
            password: String::new(),
            port: String::new(),
            web: false,
            join: Join::default(),
            overlay: None,
            last_match: None,
        }
    }

    pub fn suggest_joining(&mut self, address: String) {
        (self.mode, self.join.address) = (Mode::Join, address);
    }

    pub const fn suggest_hosting(&mut self) {
        self.mode = Mode::Host;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        settings: &mut Settings,
        launcher: &mut dyn Launcher,
    ) -> Option<Next> {
        let ground = Frame::new().fill(Colours::of(ui).ground).inner_margin(vec2(12.0, 6.0));
        let corner = Panel::bottom("corner").frame(ground).show_separator_line(false);
        let roomy = ui.available_height() > 560.0;
        let aside = widgets::tabbed_last(ui, true, |ui| {
            corner.show(ui, |ui| self.corner_buttons(ui)).inner
        });
        let form = CentralPanel::no_frame().frame(ground).show(ui, |ui| {
            widgets::centred(ui, WIDTH, |ui| {
                if roomy {
                    title(ui, settings);
                }
                mode::tabs(ui, &mut self.mode);
                widgets::card(ui, |ui| self.form(ui, settings, launcher))
            })
        });
        if self.mode != Mode::Join || form.inner.is_some() {
            self.join.stop_browsing();
        }
        self.overlay.take_if(|overlay| !overlay.show(ui, settings, self.board.shape, None));
        form.inner.map(Next::Match).or(aside)
    }

    fn corner_buttons(&mut self, ui: &mut Ui) -> Option<Next> {
        widgets::buttons(ui, |ui| {
            let quit = widgets::quiet_button(ui, "Quit");
            let settings = widgets::quiet_button(ui, "Settings");
            let help = widgets::quiet_button(ui, "Help") || ui.input(|i| i.key_pressed(Key::F1));
            let resumed = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                self.last_match
                    .as_ref()
                    .filter(|_| widgets::button(ui, "Continue the last match"))
                    .cloned()
            });
            if settings || help {
                widgets::drop_focus(ui);
                // The key that pressed the button must not also close what it opened.
                ui.input_mut(|input| input.events.clear());
                self.overlay =
                    Some(if help { Overlay::Help } else { Overlay::Settings(Default::default()) });
            }
            resumed.inner.map(Next::Match).or(quit.then_some(Next::Close))
        })
    }

    fn form(
        &mut self,
        ui: &mut Ui,
        settings: &mut Settings,
        launcher: &mut dyn Launcher,
    ) -> Option<Plan> {
        let fields = ui.vertical(|ui| {
            ui.set_min_height(FORM_HEIGHT);
            match self.mode {
                Mode::Computer => self.computer(ui, settings),
                Mode::Local => self.local(ui),
                Mode::Host => self.host(ui, settings),
                Mode::Join => return self.join.show(ui, settings, launcher),
            }
            None
        });
        let plan = self.plan();
        let go = widgets::buttons(ui, |ui| {
            ui.spacing_mut().button_padding.x = 28.0;
            let go = widgets::default_button(ui, self.mode.verb(), plan.is_ok());
            if let Err(why) = &plan {
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    widgets::warning(ui, why)
                });
            }
            go
        });
        fields.inner.or(plan.ok().filter(|_| go))
    }

    fn computer(&mut self, ui: &mut Ui, settings: &mut Settings) {
        self.board.show(ui);
        self.first_row(ui, "You", "The computer");
        let levels = [(Level::Easy, "Easy"), (Level::Medium, "Medium"), (Level::Hard, "Hard")];
        widgets::row(ui, "Level", |ui| widgets::choice(ui, &mut settings.level, &levels));
        let manner = match settings.level {
            Level::Easy => "Often misses a threat. For a first game.",
            Level::Medium => "Blocks what it sees. Think ahead to beat it.",
            Level::Hard => "Searches, and gives nothing away.",
        };
        widgets::row(ui, "", |ui| ui.weak(manner));
    }

    fn local(&mut self, ui: &mut Ui) {
        self.board.show(ui);
        let [one, other] = self.players();
        self.first_row(ui, &one, &other);
        widgets::row(ui, "Names", |ui| {
            for (name, usual) in self.names.iter_mut().zip(PLAYERS) {
                let field = ui.add(text_box(name, usual, 180.0).char_limit(MAX_NAME));
                field.accessible_name(format!("Name of {usual}"));
            }
        });
    }

    fn host(&mut self, ui: &mut Ui, settings: &mut Settings) {
        self.board.show(ui);
        self.first_row(ui, "You", "Your guest");
        widgets::row(ui, "Your name", |ui| {
            let name = text_box(&mut settings.name, "", 180.0).char_limit(MAX_NAME);
            ui.add(name).accessible_name("Name");
            ui.add_space(8.0);
            ui.visuals_mut().widgets.inactive.bg_fill = Colours::of(ui).rule;
            ui.checkbox(&mut self.web, "Invite a phone or a browser");
        });
        widgets::row(ui, "Password", |ui| {
            let word = text_box(&mut self.password, "optional", 180.0).password(true);
            ui.add(word.char_limit(MAX_PASSWORD)).accessible_name("Password");
            ui.add_space(8.0);
            ui.weak("Port");
            ui.add(text_box(&mut self.port, "any free one", 110.0)).accessible_name("Port number");
        });
    }

    fn first_row(&mut self, ui: &mut Ui, me: &str, you: &str) {
        let choices = [(Some(Seat::Host), me), (Some(Seat::Guest), you), (None, "Toss a coin")];
        widgets::first_row(ui, &mut self.x, &choices);
    }

    fn players(&self) -> [String; 2] {
        [0, 1].map(|seat| match self.names[seat].trim() {
            "" => PLAYERS[seat].into(),
            name => printable(name, MAX_NAME),
        })
    }

    /// What the form describes, or what is wrong with it. That is empty if it is merely unfinished.
    fn plan(&self) -> Result<Plan, String> {
        let (shape, x) = (self.board.shape, self.x);
        match (self.mode, self.players()) {
            (Mode::Computer, _) => Ok(Plan::new(Kind::Computer { shape, x }, "")),
            (Mode::Local, [one, other]) if one == other => Err("The two names must differ.".into()),
            (Mode::Local, names) if names.concat().contains(',') => {
                Err("A name cannot hold a comma.".into())
            }
            (Mode::Local, names) => Ok(Plan::new(Kind::Local { shape, x, names }, "")),
            (Mode::Host, _) => {
                let kind = Kind::Host { shape, x, port: self.port()?, web: self.web };
                Ok(Plan::new(kind, &self.password))
            }
            (Mode::Join, _) => self.join.plan(),
        }
    }

    fn port(&self) -> Result<u16, String> {
        match self.port.trim().parse() {
            _ if self.port.trim().is_empty() => Ok(0),
            Ok(port) if self.web && BLOCKED_PORTS.contains(&port) => {
                Err(format!("Browsers refuse port {port}. Choose another."))
            }
            Ok(port) => Ok(port),
            Err(_) => Err("A port is a number up to 65535.".into()),
        }
    }
}

fn title(ui: &mut Ui, settings: &Settings) {
    let (place, _) = ui.allocate_exact_size(vec2(ui.available_width(), 76.0), Sense::hover());
    ui.put(place, Label::new(RichText::new(TITLE).size(36.0)));
    for (mark, side) in [(Mark::X, -136.0), (Mark::O, 136.0)] {
        let centre = place.center() + vec2(side, 0.0);
        let tile = Rect::from_center_size(centre, Vec2::splat(60.0));
        art::mark(ui.painter(), tile, mark, &settings.marks, Colours::of(ui).mark(mark));
    }
}
