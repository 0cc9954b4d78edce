//! Keeps other sites out, by a request's `Host` and `Origin`.
//!
//! Any site can make a visitor's browser send a request here, and `Origin` gives that away. A site
//! can also point its own name at this machine (DNS rebinding) and so pass for the page itself.
//! Then `Host` gives it away.

use std::net::{Ipv4Addr, Ipv6Addr};

use super::request::{Method, Request};
use super::response::{Response, Status};

/// Domains in which nobody on the internet can own a name.
const PRIVATE_DOMAINS: [&str; 6] = ["local", "lan", "localdomain", "home", "home.arpa", "internal"];

/// The names that a browser may call this machine by.
pub struct OwnNames {
    machine: String,
}

impl OwnNames {
    pub fn new(machine: &str) -> Self {
        Self { machine: machine.to_ascii_lowercase() }
    }

    /// An error is the refusal to send.
    pub fn check(&self, request: &Request) -> Result<(), Response> {
        let Some(host) = request.host.as_deref().filter(|host| self.includes(host)) else {
            let advice = "This game does not answer to that name. Use its host's link.\n";
            return Err(Response::text(Status::Forbidden, advice));
        };
        // Browsers leave `Origin` out of a page's own GETs, but never out of a POST.
        match (&request.origin, request.method) {
            (None, Method::Get | Method::Head) => Ok(()),
            (Some(origin), _) if origin.strip_prefix("http://") == Some(host) => Ok(()),
            _ => Err(Response::text(Status::Forbidden, "Only the game's own page may ask that.\n")),
        }
    }

    /// The port is not compared, since a tunnel changes it.
    fn includes(&self, host: &str) -> bool {
        let host = host.to_ascii_lowercase();
        let name = match host.rsplit_once(':') {
            Some((name, port)) if port.parse::<u16>().is_ok() => name,
            _ => &host,
        };
        if let Some(address) = name.strip_prefix('[').and_then(|name| name.strip_suffix(']')) {
            return address.parse::<Ipv6Addr>().is_ok();
        }
        let name = name.strip_suffix('.').unwrap_or(name);
        let short = self.machine.split('.').next().unwrap_or_default();
        let domain = name.strip_prefix(short).and_then(|rest| rest.strip_prefix('.'));
        name.parse::<Ipv4Addr>().is_ok()
            || ["localhost", &self.machine, short].contains(&name)
            || domain.is_some_and(|domain| PRIVATE_DOMAINS.contains(&domain))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(method: &str, headers: &str) -> bool {
        let request = format!("{method} / HTTP/1.1\r\n{headers}\r\n");
        let request = Request::parse(request.as_bytes()).unwrap().unwrap();
        OwnNames::new("Attic.example.org").check(&request).is_ok()
    }

    #[test]
    fn only_addresses_and_this_machines_names_are_answered() {
        for host in [
            "10.0.0.7:80",
            "[::1]:9",
            "[::1]",
            "localhost:1",
            "ATTIC",
            "attic.local.:5",
            "attic.example.org",
        ] {
            assert!(passes("GET", &format!("Host: {host}\r\n")), "{host}");
        }
        for host in [
            "",
            "other.example",
            "attic.other.example",
            "10.0.0.7.example",
            "[attic]",
            "attic:x",
            "a.local",
        ] {
            assert!(!passes("GET", &format!("Host: {host}\r\n")), "{host}");
        }
        assert!(!passes("GET", ""));
    }

    #[test]
    fn only_the_pages_own_origin_may_act_or_read() {
        for method in ["GET", "POST"] {
            let from = |origin| passes(method, &format!("Host: attic:7\r\nOrigin: {origin}\r\n"));
            assert!(from("http://attic:7"));
            assert!(!from("http://attic:8") && !from("http://other.example") && !from("null"));
        }
        assert!(!passes("POST", "Host: attic:7\r\n"));
    }
}
