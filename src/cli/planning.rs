//! Lays a plan of the window's, and its settings, over the options. Pure.

use super::config::{Against, Config, Guest, Host};
use crate::board::{Board, Shape};
use crate::game::{History, Score, Seat};
use crate::proto::{MAX_NAME, Password};
use crate::session::printable;
use crate::ui::window::{Kind, Opening, Plan, Settings};

/// A window may host one match and join the next.
#[derive(Clone)]
pub enum AnyRole {
    Host(Host),
    Guest(Guest),
}

impl From<Host> for AnyRole {
    fn from(host: Host) -> Self {
        Self::Host(host)
    }
}

impl From<Guest> for AnyRole {
    fn from(guest: Guest) -> Self {
        Self::Guest(guest)
    }
}

impl AnyRole {
    /// At one keyboard the name in the options is a seat's, and not the user's own.
    pub const fn is_local(&self) -> bool {
        matches!(self, Self::Host(Host { against: Against::Local { .. }, .. }))
    }
}

/// `last_port` is where the match before was hosted.
pub fn configure(
    options: &Config<AnyRole>,
    plan: &Plan,
    settings: &Settings,
    last_port: Option<u16>,
) -> Config<AnyRole> {
    let mut config = options.clone();
    config.strength.level = settings.level;
    if let Some(word) = &plan.password {
        config.password = Password::new(word);
    }
    if let Some((role, kept)) = describe(&plan.kind, options, settings) {
        (config.role, config.kept_arguments) = (role, kept);
    }
    match &plan.kind {
        Kind::Local { names: [first, _], .. } => config.name.clone_from(first),
        _ if config.role.is_local() => {}
        _ => config.name = own_name(settings),
    }
    if let AnyRole::Host(host) = &mut config.role {
        match plan.opening.clone() {
            Opening::First => return config,
            Opening::Afresh => (host.moves, host.score) = (Vec::new(), Score::default()),
            Opening::Resumed(History { x, start, moves, score, .. }) => {
                (host.x, host.start, host.moves, host.score) = (Some(x), start, moves, score);
            }
        }
        // The guest's own Play again calls the same port.
        if let Against::Network { port: port @ 0, .. } = &mut host.against {
            *port = last_port.unwrap_or(0);
        }
    }
    config
}

/// The role in a match chosen on the start screen, and the arguments that would continue it.
fn describe(
    kind: &Kind,
    options: &Config<AnyRole>,
    settings: &Settings,
) -> Option<(AnyRole, Vec<String>)> {
    let (role, mut kept) = match kind.clone() {
        Kind::Given => return None,
        Kind::Computer { shape, x } => {
            let level = format!("--level={}", settings.level_name());
            (host(Against::Computer, shape, x), vec!["--solo".into(), level])
        }
        Kind::Local { shape, x, names: [one, other] } => {
            let kept = vec!["--local".into(), format!("--names={one},{other}")];
            (host(Against::Local { name: other }, shape, x), kept)
        }
        Kind::Host { shape, x, port, web } => {
            // Whoever confined the first match to an address would not want the next one wider.
            let bind = match &options.role {
                AnyRole::Host(Host { against: Against::Network { bind, .. }, .. }) => bind.clone(),
                _ => None,
            };
            let mut kept = vec![if web { "--web" } else { "--stay" }.into()];
            kept.extend(bind.iter().map(|address| format!("--bind={address}")));
            kept.extend((port != 0).then(|| format!("--port={port}")));
            (host(Against::Network { bind, port, stay: true, web }, shape, x), kept)
        }
        Kind::Join(target) => (Guest { target }.into(), Vec::new()),
    };
    let name = own_name(settings);
    let keeps_name = options.explicit.name && !name.is_empty() && !role.is_local();
    kept.extend(keeps_name.then(|| format!("--name={name}")));
    kept.extend(options.explicit.marks.then(|| format!("--marks={}", settings.marks)));
    kept.extend((!options.lan).then(|| "--no-lan".into()));
    kept.push("--gui".into());
    Some((role, kept))
}

fn own_name(settings: &Settings) -> String {
    printable(settings.name.trim(), MAX_NAME)
}

fn host(against: Against, shape: Shape, x: Option<Seat>) -> AnyRole {
    Host { against, start: Board::new(shape), moves: Vec::new(), score: Score::default(), x }.into()
}
