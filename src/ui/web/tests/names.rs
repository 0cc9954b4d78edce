//! The link, and the names and origins that the site answers to.

use crate::ui::web::http::Request;
use crate::ui::web::link::{UrlError, new_code, parse_url};
use crate::ui::web::origin::OwnNames;

fn passes(url: Option<&str>, method: &str, headers: &str) -> bool {
    let request = format!("{method} / HTTP/1.1\r\n{headers}\r\n");
    let request = Request::parse(request.as_bytes()).unwrap().unwrap();
    OwnNames::new("Attic.example.org", url).check(&request).is_ok()
}

#[test]
fn only_addresses_and_this_machines_names_are_answered() {
    let answers = |host| passes(None, "GET", &format!("Host: {host}\r\n"));
    for host in [
        "10.0.0.7:80",
        "[::1]:9",
        "[::1]",
        "localhost:1",
        "ATTIC",
        "attic.local.:5",
        "attic.example.org",
    ] {
        assert!(answers(host), "{host}");
    }
    for host in ["", "other", "other.example", "attic.other.example", "10.0.0.7.example", "a.local"]
    {
        assert!(!answers(host), "{host}");
    }
    assert!(!passes(None, "GET", ""));
}

#[test]
fn only_the_pages_own_origin_may_act_or_read() {
    for method in ["GET", "POST"] {
        let from = |origin| passes(None, method, &format!("Host: attic:7\r\nOrigin: {origin}\r\n"));
        assert!(from("http://attic:7"));
        assert!(!from("http://attic:8") && !from("http://other.example") && !from("null"));
    }
    assert!(!passes(None, "POST", "Host: attic:7\r\n"));
}

#[test]
fn a_public_address_adds_its_own_name_and_origin() {
    for (host, origin, expected) in [
        ("game.example.org", "https://game.example.org", true),
        ("127.0.0.1:4000", "https://game.example.org", true),
        ("upstream", "https://game.example.org", true),
        ("127.0.0.1:4000", "http://127.0.0.1:4000", true),
        ("127.0.0.1:4000", "http://game.example.org", false),
        ("127.0.0.1:4000", "https://game.example.org:8443", false),
        ("game.example.org", "https://other.example.org", false),
        ("other.example.org", "http://other.example.org", false),
    ] {
        let headers = format!("Host: {host}\r\nOrigin: {origin}\r\n");
        assert_eq!(
            passes(Some("https://game.example.org/ttt/"), "POST", &headers),
            expected,
            "{headers}"
        );
    }
}

#[test]
fn a_url_is_written_as_a_browser_would() {
    for (typed, expected) in [
        ("https://game.example.org", Ok("https://game.example.org/")),
        (" HTTPS://Game.Example.org:443/Ttt ", Ok("https://game.example.org/Ttt/")),
        ("http://[::1]:8080/a/b/", Ok("http://[::1]:8080/a/b/")),
        ("http://attic:443", Ok("http://attic:443/")),
        ("game.example.org", Err(UrlError::Scheme)),
        ("ftp://game.example.org", Err(UrlError::Scheme)),
        ("https://", Err(UrlError::Malformed)),
        ("https://a b/", Err(UrlError::Malformed)),
        ("https://attic:99999/", Err(UrlError::Malformed)),
        ("https://attic/#code", Err(UrlError::Extras)),
        ("https://me@attic/", Err(UrlError::Extras)),
    ] {
        assert_eq!(parse_url(typed), expected.map(String::from), "{typed}");
    }
}

#[test]
fn each_code_is_new() {
    assert_ne!(new_code(), new_code());
}
