//! Responses, with the headers that confine the page to its own origin.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ok,
    BadRequest,
    Forbidden,
    NotFound,
    RequestTimeout,
    Conflict,
    LengthRequired,
    ContentTooLarge,
    HeadersTooLarge,
    NotImplemented,
    ServiceUnavailable,
}

impl Status {
    const fn line(self) -> &'static str {
        match self {
            Self::Ok => "200 OK",
            Self::BadRequest => "400 Bad Request",
            Self::Forbidden => "403 Forbidden",
            Self::NotFound => "404 Not Found",
            Self::RequestTimeout => "408 Request Timeout",
            Self::Conflict => "409 Conflict",
            Self::LengthRequired => "411 Length Required",
            Self::ContentTooLarge => "413 Content Too Large",
            Self::HeadersTooLarge => "431 Request Header Fields Too Large",
            Self::NotImplemented => "501 Not Implemented",
            Self::ServiceUnavailable => "503 Service Unavailable",
        }
    }
}

/// The page loads nothing from elsewhere, and no other site may frame it or embed a part of it.
const COMMON_HEADERS: &str = "\
    Content-Security-Policy: default-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\n\
    Referrer-Policy: same-origin\r\n\
    Cache-Control: no-store\r\n\
    Connection: close\r\n";

#[derive(Debug, PartialEq, Eq)]
pub struct Response {
    pub status: Status,
    pub media_type: &'static str,
    pub body: String,
}

impl Response {
    pub fn new(media_type: &'static str, body: &str) -> Self {
        Self { status: Status::Ok, media_type, body: body.into() }
    }

    pub fn text(status: Status, body: &str) -> Self {
        Self { status, media_type: "text/plain", body: body.into() }
    }

    pub(super) fn head(&self) -> String {
        head(self.status, self.media_type, &format!("Content-Length: {}\r\n", self.body.len()))
    }
}

pub(super) fn head(status: Status, media_type: &str, more_headers: &str) -> String {
    format!(
        "HTTP/1.1 {}\r\nContent-Type: {media_type}; charset=utf-8\r\n{more_headers}{COMMON_HEADERS}\r\n",
        status.line()
    )
}
