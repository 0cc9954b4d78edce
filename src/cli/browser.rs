//! `--web`: the link to tell, and the page to put in front of the listener.

use std::env;
use std::io::{self, IsTerminal};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use mio::Waker;

use super::config::{Config, Host};
use crate::net::target::ZonedIp;
use crate::net::{Listener, address};
use crate::ui::controller::ThreadedCoach;
use crate::ui::qr::Qr;
use crate::ui::web::{BLOCKED_PORTS, Lobby, Site, Web};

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

/// What goes under the link: at a terminal its QR code, or a warning if it cannot work.
pub fn code(link: &str, port: u16, config: &Config<Host>) -> String {
    if BLOCKED_PORTS.contains(&port) {
        return format!("Browsers refuse port {port}. Choose another, or give none.\n");
    }
    let code = Qr::new(link).filter(|_| io::stdout().is_terminal());
    code.map(|code| code.half_blocks(allows_colour(config))).unwrap_or_default()
}

fn allows_colour(config: &Config<Host>) -> bool {
    let variable = |name| env::var_os(name).unwrap_or_default();
    !config.plain && variable("TERM") != "dumb" && variable("NO_COLOR").is_empty()
}

pub fn open(listener: Listener, config: &Config<Host>, waker: &Arc<Waker>) -> Web {
    let lobby =
        Lobby { host_name: config.name.clone(), needs_password: !config.password.is_empty() };
    let (strength, waker) = (config.strength, Arc::clone(waker));
    let new_coach = Box::new(move || Box::new(ThreadedCoach::new(strength, &waker)) as _);
    Web { listener, site: Site::new(&address::machine_name(), lobby, new_coach) }
}
