//! Responses, with the headers that confine the page to its own origin.

use std::fmt::Display;

use http::StatusCode;

/// The page loads nothing from elsewhere, and no other site may frame it or embed a part of it.
/// `Ttt-Host` lets the page tell our refusals from the error pages of a proxy whose host has gone.
const COMMON_HEADERS: &str = "\
    Content-Security-Policy: default-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\n\
    Cache-Control: no-store\r\n\
    Connection: close\r\n\
    Ttt-Host: 1\r\n";

#[derive(Debug, PartialEq, Eq)]
pub struct Response {
    pub status: StatusCode,
    media_type: &'static str,
    pub body: String,
}

impl Response {
    pub fn new(media_type: &'static str, body: impl Into<String>) -> Self {
        Self { status: StatusCode::OK, media_type, body: body.into() }
    }

    pub fn empty() -> Self {
        Self::new("text/plain", "")
    }

    pub fn text(status: StatusCode, body: impl Display) -> Self {
        Self { status, media_type: "text/plain", body: body.to_string() }
    }

    pub(super) fn head(&self) -> String {
        let Self { status, media_type, body } = self;
        let length = body.len();
        format!(
            "HTTP/1.1 {status}\r\nContent-Type: {media_type}; charset=utf-8\r\n\
             Content-Length: {length}\r\n{COMMON_HEADERS}\r\n"
        )
    }
}
