//! Keeps other sites out, by a request's `Host` and `Origin`.
//!
//! Any site can make a visitor's browser send a request here, and `Origin` gives that away. A site
//! can also point its own name at this machine (DNS rebinding) and so pass for the page itself.
//! Then `Host` gives it away.

use std::net::IpAddr;

use http::uri::Authority;
use http::{Method, Uri};
use thiserror::Error;

use super::http::Request;

/// Domains in which nobody on the internet can own a name.
const PRIVATE_DOMAINS: [&str; 6] = ["local", "lan", "localdomain", "home", "home.arpa", "internal"];

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Foreign {
    #[error("This game does not answer to that name. Its host can allow it with --url.")]
    Host,
    #[error("Only the game's own page may ask that. Behind a proxy, its host must give --url.")]
    Origin,
}

/// The names that a browser may call this machine by.
pub struct OwnNames {
    machine: String,
    /// From `--url`.
    public: Option<Uri>,
}

impl OwnNames {
    /// `url` is as [`super::parse_url`] writes it.
    pub fn new(machine: &str, url: Option<&str>) -> Self {
        Self { machine: machine.to_ascii_lowercase(), public: url.and_then(|url| url.parse().ok()) }
    }

    pub fn check(&self, request: &Request) -> Result<(), Foreign> {
        let host = request.host.as_deref().unwrap_or_default();
        if !self.includes(host) {
            return Err(Foreign::Host);
        }
        // A browser names its origin when it asks for a module. Behind a proxy that the host was not
        // told of, the page's scripts must still load, to say why all else is refused.
        if request.method == Method::GET && request.path.ends_with(".js") {
            return Ok(());
        }
        let is_own = match &request.origin {
            Some(origin) => origin.strip_prefix("http://") == Some(host) || self.is_public(origin),
            // Browsers leave it out of a page's other GETs, but never out of a POST.
            None => request.method != Method::POST,
        };
        if is_own { Ok(()) } else { Err(Foreign::Origin) }
    }

    fn is_public(&self, origin: &str) -> bool {
        let (Some(public), Ok(origin)) = (&self.public, origin.parse::<Uri>()) else {
            return false;
        };
        public.scheme() == origin.scheme() && public.authority() == origin.authority()
    }

    /// The port is not compared, since a tunnel changes it.
    fn includes(&self, host: &str) -> bool {
        let Ok(authority) = host.to_ascii_lowercase().parse::<Authority>() else { return false };
        let name = authority.host().trim_matches(['[', ']']).trim_end_matches('.');
        let (first_label, domain) = name.split_once('.').unwrap_or((name, ""));
        let is_private = domain.is_empty() || PRIVATE_DOMAINS.contains(&domain);
        // A proxy may put its own name for this machine there, as nginx does with an upstream's.
        let is_proxys =
            self.public.as_ref().is_some_and(|url| is_private || url.host() == Some(name));
        name.parse::<IpAddr>().is_ok()
            || name == "localhost"
            || name == self.machine
            || (is_private && self.machine.split('.').next() == Some(first_label))
            || is_proxys
    }
}
