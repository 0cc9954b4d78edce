//! `--web`: the link to tell, and the page to put in front of the listener.

use std::sync::Arc;

use mio::Waker;

use crate::net::{Invitation, Listener, address};
use crate::ui::config::Config;
use crate::ui::controller::ThreadedCoach;
use crate::ui::web::{BLOCKED_PORTS, Lobby, Site, Web};

/// A warning to go under the link, if it cannot work.
pub fn below_link(invitation: &Invitation) -> String {
    let port = invitation.port;
    if BLOCKED_PORTS.contains(&port) {
        format!("Browsers refuse port {port}. Choose another, or give none.\n")
    } else {
        String::new()
    }
}

pub fn open(listener: Listener, config: &Config, waker: &Arc<Waker>) -> Web {
    let lobby = Lobby { host_name: config.my_name(), needs_password: !config.password.is_empty() };
    let (strength, waker) = (config.strength(), Arc::clone(waker));
    let new_coach = Box::new(move || Box::new(ThreadedCoach::new(strength, &waker)) as _);
    Web {
        listener,
        http: Default::default(),
        site: Site::new(&address::machine_name(), lobby, new_coach),
    }
}
