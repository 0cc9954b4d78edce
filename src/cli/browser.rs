//! `--web`: the link to tell, and the page to put in front of the listener.

use std::io::{self, IsTerminal};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use mio::Waker;

use super::palette::palette;
use crate::net::target::ZonedIp;
use crate::net::{Listener, address};
use crate::ui::config::Config;
use crate::ui::controller::ThreadedCoach;
use crate::ui::qr::Qr;
use crate::ui::web::{BLOCKED_PORTS, Lobby, Site, Web};
use crate::ui::wording::Invitation;

/// A 24-row terminal, less the line that names the port, the wait and the input row.
const ROWS_TO_INVITE: usize = 21;

/// The link with the best address. A link cannot hold the zone that a link-local IPv6 one needs.
pub fn link(bind: Option<&ZonedIp>, port: u16) -> String {
    let bind = bind.map(|address| address.ip);
    let mut ranked = address::for_guests(bind).into_iter().map(|own| own.ip);
    let best = match (bind, ranked.find(|&ip| ip.is_ipv4() || !address::is_link_local(ip))) {
        (Some(only), _) if !only.is_unspecified() => only.to_canonical(),
        (_, Some(best)) => best,
        (Some(IpAddr::V6(_)), None) => Ipv6Addr::LOCALHOST.into(),
        (_, None) => Ipv4Addr::LOCALHOST.into(),
    };
    format!("http://{}/", SocketAddr::new(best, port))
}

/// The link's line, and under it a warning if it cannot work, or at a terminal its QR code.
pub fn lines(invitation: &Invitation, port: u16, plain: bool) -> String {
    let mut lines = invitation.browser_line();
    if BLOCKED_PORTS.contains(&port) {
        lines += &format!("Browsers refuse port {port}. Choose another, or give none.\n");
    } else if io::stdout().is_terminal()
        && let Some(code) = invitation.link.as_deref().and_then(Qr::new)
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
