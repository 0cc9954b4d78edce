//! `--web`: the link to tell, and the page to put in front of the listener.

use std::sync::Arc;

use mio::Waker;

use crate::net::{Invitation, Listener, Page};
use crate::ui::config::{Config, Interface};
use crate::ui::controller::ThreadedCoach;
use crate::ui::web::{BLOCKED_PORTS, Computer, Lobby, OwnNames, Site, Web};

/// A warning to go under the link, if it cannot work.
pub fn below_link(invitation: &Invitation) -> String {
    let port = invitation.port;
    let has_url = invitation.page.as_ref().is_some_and(|page| page.url.is_some());
    if BLOCKED_PORTS.contains(&port) && !has_url {
        format!("Browsers refuse port {port}. Choose another, or give none.\n")
    } else {
        String::new()
    }
}

pub fn open(
    listener: Listener,
    config: &Config,
    invitation: &Invitation,
    waker: &Arc<Waker>,
) -> Web {
    let Page { url, code } = invitation.page.clone().unwrap_or_default();
    let names = OwnNames::new(&invitation.machine, url.as_deref());
    let lobby = Lobby { host_name: config.name.clone(), computer: computer(config), code };
    let strength = config.strength();
    let waker = Arc::clone(waker);
    let new_coach = Box::new(move || Box::new(ThreadedCoach::new(strength, &waker)) as _);
    Web::new(listener, Site::new(names, lobby, new_coach))
}

/// What plays the host's seat, if no person does.
fn computer(config: &Config) -> Option<Computer> {
    match (config.interface, &config.engine) {
        (Interface::Bot { .. }, None) => Some(Computer::Own(config.strength().level)),
        (Interface::Bot { .. }, Some(_)) => Some(Computer::Engine),
        _ => None,
    }
}
