//! Lays a plan of the window's, and its settings, over the options. Pure.

use crate::game::{History, Score};
use crate::proto::{MAX_NAME, Password};
use crate::session::printable;
use crate::ui::config::{self, Config, Hosting, Role};
use crate::ui::window::{Kind, Opening, Plan, Settings};

/// `last_port` is where the match before was hosted.
pub fn configure(
    options: &Config,
    plan: &Plan,
    settings: &Settings,
    last_port: Option<u16>,
) -> Config {
    let mut config = options.clone();
    config.level = Some(settings.level);
    if let Some(word) = &plan.password {
        config.password = Password::new(word);
    }
    match plan.kind.clone() {
        Kind::Given => {}
        Kind::Computer { shape, x } => {
            config.role = Role::Solo;
            config.opening = config::Opening::new(shape, x);
        }
        Kind::Local { shape, x, names } => {
            config.role = Role::Local { names: Some(names) };
            config.opening = config::Opening::new(shape, x);
        }
        Kind::Host { shape, x, port, web } => {
            // Whoever confined the first match to an address would not want the next one wider.
            let bind = match &options.role {
                Role::Host(hosting) => hosting.bind.clone(),
                _ => None,
            };
            let port = (port != 0).then_some(port);
            config.role = Role::Host(Hosting { bind, port, stay: true, web, ..Hosting::default() });
            config.opening = config::Opening::new(shape, x);
        }
        Kind::Join(target) => config.role = Role::Join(target),
    }
    if !matches!(config.role, Role::Local { .. }) && settings.name != config.login_name {
        config.name = Some(printable(settings.name.trim(), MAX_NAME));
    }
    match plan.opening.clone() {
        Opening::First => return config,
        Opening::Afresh => {
            config.opening.game.moves.clear();
            config.opening.score = Score::default();
        }
        Opening::Resumed(History { x, start, moves, score, .. }) => {
            config.opening.game.start = start;
            config.opening.game.moves = moves;
            config.opening.score = score;
            config.opening.x = Some(x);
        }
    }
    // The guest's own Play again calls the same port.
    if let Role::Host(hosting) = &mut config.role {
        hosting.last_port = last_port;
    }
    config
}
