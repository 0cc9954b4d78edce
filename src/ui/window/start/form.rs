//! The start screen's form, and the `Config` that it describes.

use eframe::egui::Ui;

use super::join::JoinForm;
use super::mode::Mode;
use crate::computer::Level;
use crate::game::Seat;
use crate::net::target::Target;
use crate::proto::{MAX_NAME, Password};
use crate::record::MatchId;
use crate::session::printable;
use crate::ui::config::{Config, Hosting, Opening, Role};
use crate::ui::web::BLOCKED_PORTS;
use crate::ui::window::launcher::Launcher;
use crate::ui::window::picker::Picker;
use crate::ui::window::preferences::name_box;
use crate::ui::window::settings::Settings;
use crate::ui::window::widgets::{self, text_box};

const USUAL_NAMES: [&str; 2] = ["Player 1", "Player 2"];

#[derive(Debug, thiserror::Error)]
pub enum FormError {
    /// Nothing is wrong, so nothing is said.
    #[error("")]
    Unfinished,
    #[error("The two names must differ.")]
    SameNames,
    #[error("A port is a number up to 65535.")]
    BadPort,
    #[error("Browsers refuse port {0}. Choose another.")]
    BlockedPort(u16),
    #[error("Add the port that the host shows, as in: attic 4000")]
    NoPort,
    #[error("{0}")]
    Address(String),
}

pub struct Form {
    /// The command line, which supplies all that the form does not ask.
    options: Config,
    pub mode: Mode,
    pub board: Picker,
    /// Who starts, or `None` for a toss.
    x: Option<Seat>,
    names: [String; 2],
    password: String,
    port: String,
    web: bool,
    pub join: JoinForm,
}

impl Form {
    pub fn new(options: Config) -> Self {
        let mut form = Self {
            mode: Mode::Computer,
            board: Picker::new(options.opening.shape()),
            x: Some(Seat::Host),
            names: Default::default(),
            password: String::new(),
            port: String::new(),
            web: false,
            join: JoinForm::default(),
            options,
        };
        match &form.options.role {
            Role::Join(target) if *target != Target::default() => {
                form.mode = Mode::Join;
                form.join = JoinForm::new(target);
            }
            Role::Host(hosting) => {
                form.mode = Mode::Host;
                form.web = hosting.web;
            }
            Role::Local { .. } => form.mode = Mode::Local,
            Role::Join(_) | Role::Solo => {}
        }
        form
    }

    /// Returns the match to join, if a listed game was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        settings: &mut Settings,
        launcher: &mut dyn Launcher,
    ) -> Option<Config> {
        match self.mode {
            Mode::Computer => self.computer_fields(ui, settings),
            Mode::Local => self.local_fields(ui),
            Mode::Host => self.host_fields(ui, settings),
            Mode::Join => {
                let target = self.join.show(ui, settings, launcher)?;
                return Some(self.config_for(Role::Join(target)));
            }
        }
        None
    }

    fn computer_fields(&mut self, ui: &mut Ui, settings: &mut Settings) {
        self.board_and_starter(ui, "You", "The computer");
        let levels = [(Level::Easy, "Easy"), (Level::Medium, "Medium"), (Level::Hard, "Hard")];
        widgets::row(ui, "Level", |ui| {
            widgets::choice(ui, &mut settings.level, &levels);
            ui.add_space(6.0);
            ui.weak(match settings.level {
                Level::Easy => "For a small child.",
                Level::Medium => "Think ahead to beat it.",
                Level::Hard => "It gives nothing away.",
            });
        });
    }

    fn local_fields(&mut self, ui: &mut Ui) {
        let [first, second] = self.player_names();
        self.board_and_starter(ui, &first, &second);
        widgets::row(ui, "Names", |ui| {
            for (name, usual) in self.names.iter_mut().zip(USUAL_NAMES) {
                let field = ui.add(text_box(name, usual, 180.0).char_limit(MAX_NAME));
                field.accessible_name(format!("Name of {usual}"));
            }
        });
    }

    fn host_fields(&mut self, ui: &mut Ui, settings: &mut Settings) {
        self.board_and_starter(ui, "You", "Your guest");
        widgets::row(ui, "Your name", |ui| {
            name_box(ui, settings);
            ui.add_space(8.0);
            widgets::checkbox(ui, &mut self.web, "Invite a phone or a browser");
        });
        widgets::row(ui, "Password", |ui| {
            let hint = if self.options.password.is_empty() { "optional" } else { "as given" };
            widgets::password_box(ui, &mut self.password, hint);
            ui.add_space(8.0);
            ui.weak("Port");
            ui.add(text_box(&mut self.port, "any free one", 110.0)).accessible_name("Port number");
        });
    }

    fn board_and_starter(&mut self, ui: &mut Ui, me: &str, you: &str) {
        self.board.show(ui);
        let choices = [(Some(Seat::Host), me), (Some(Seat::Guest), you), (None, "Toss a coin")];
        widgets::starter_row(ui, &mut self.x, &choices);
    }

    pub fn config(&self) -> Result<Config, FormError> {
        let role = match self.mode {
            Mode::Computer => Role::Solo,
            Mode::Local => match self.player_names() {
                [first, second] if first == second => return Err(FormError::SameNames),
                names => Role::Local { names: Some(names) },
            },
            Mode::Host => Role::Host(self.hosting()?),
            Mode::Join => Role::Join(self.join.target()?),
        };
        let mut config = self.config_for(role);
        if self.mode == Mode::Host && !self.password.is_empty() {
            config.password = Password::new(&self.password);
        }
        Ok(config)
    }

    /// The name, the level and the role are left open, so the match keeps those that it had.
    pub fn config_to_resume(&self, id: MatchId) -> Config {
        let role = Role::Host(Hosting::default());
        Config { resume: Some(id), name: None, level: None, ..self.config_for(role) }
    }

    fn config_for(&self, role: Role) -> Config {
        let opening = Opening::new(self.board.shape, self.x);
        // An outside engine takes the computer's place, and no other.
        let engine = if role == Role::Solo { self.options.engine.clone() } else { None };
        Config { role, opening, engine, resume: None, ..self.options.clone() }
    }

    fn player_names(&self) -> [String; 2] {
        [0, 1].map(|seat| match self.names[seat].trim() {
            "" => USUAL_NAMES[seat].into(),
            name => printable(name, MAX_NAME),
        })
    }

    fn hosting(&self) -> Result<Hosting, FormError> {
        let port = match self.port.trim() {
            "" => None,
            digits => Some(digits.parse().map_err(|_| FormError::BadPort)?),
        };
        if let Some(port) = port
            && self.web
            && BLOCKED_PORTS.contains(&port)
        {
            return Err(FormError::BlockedPort(port));
        }
        let mut hosting = Hosting { port, stay: true, web: self.web, ..Hosting::default() };
        // Whoever confined the first match to one address would not want the next one on all.
        if let Role::Host(given) = &self.options.role {
            hosting.bind = given.bind.clone();
            hosting.url = if self.web { given.url.clone() } else { None };
        }
        Ok(hosting)
    }
}
