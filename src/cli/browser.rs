//! `--web`: the link to tell, and the page to put in front of the listener.

use std::io::{self, IsTerminal};
use std::sync::Arc;

use mio::Waker;

use super::palette::palette;
use crate::net::{Invitation, Listener, address};
use crate::ui::config::Config;
use crate::ui::controller::ThreadedCoach;
use crate::ui::qr::Qr;
use crate::ui::web::{BLOCKED_PORTS, Lobby, Site, Web};

/// A 24-row terminal, less the line that names the port, the wait and the input row.
const ROWS_TO_INVITE: usize = 21;

/// What goes under the link: a warning if it cannot work, or at a terminal its QR code.
pub fn below_link(invitation: &Invitation, plain: bool) -> String {
    let port = invitation.port;
    let mut lines = String::new();
    if BLOCKED_PORTS.contains(&port) {
        lines += &format!("Browsers refuse port {port}. Choose another, or give none.\n");
    } else if io::stdout().is_terminal()
        && let Some(code) = invitation.link().as_deref().and_then(Qr::new)
    {
        let room = ROWS_TO_INVITE.saturating_sub(invitation.join_lines().lines().count());
        lines += &code.within(room).half_blocks(palette(plain));
    }
    lines
}

pub fn open(listener: Listener, config: &Config, waker: &Arc<Waker>) -> Web {
    let lobby = Lobby { host_name: config.my_name(), needs_password: !config.password.is_empty() };
    let (strength, waker) = (config.strength(), Arc::clone(waker));
    let new_coach = Box::new(move || Box::new(ThreadedCoach::new(strength, &waker)) as _);
    Web { listener, site: Site::new(&address::machine_name(), lobby, new_coach) }
}
