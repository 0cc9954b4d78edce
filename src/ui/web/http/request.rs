//! Parses a request, and the form in its body. No I/O happens here.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use http::{Method, StatusCode};
use thiserror::Error;

use super::Response;

/// Other programs on the same machine leave cookies, which a browser sends to every port.
const MAX_HEAD: usize = 16 * 1024;
const MAX_HEADERS: usize = 64;
/// The longest chat is 240 characters of four bytes, each escaped as three.
const MAX_BODY: usize = 4 * 1024;

#[derive(Debug, PartialEq, Eq)]
pub struct Request {
    pub method: Method,
    /// Without its query.
    pub path: String,
    pub host: Option<String>,
    pub origin: Option<String>,
    pub form: Form,
}

/// Why a connection is refused before its request is whole.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum RequestError {
    #[error("That is not a well-formed HTTP request.")]
    Malformed,
    #[error("Use GET, HEAD or POST.")]
    Method,
    #[error("A request's head is limited to 16 KiB and {MAX_HEADERS} headers.")]
    HeadTooLarge,
    #[error("A body needs a Content-Length.")]
    NoLength,
    #[error("That is too long: the limit is 4 KiB.")]
    BodyTooLarge,
    #[error("A request must arrive within 10 seconds.")]
    TooSlow,
    #[error("Too many connections: the limit is 64.")]
    Crowded,
}

impl From<RequestError> for Response {
    fn from(error: RequestError) -> Self {
        let status = match error {
            RequestError::Malformed => StatusCode::BAD_REQUEST,
            RequestError::Method => StatusCode::NOT_IMPLEMENTED,
            RequestError::HeadTooLarge => StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE,
            RequestError::NoLength => StatusCode::LENGTH_REQUIRED,
            RequestError::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            RequestError::TooSlow => StatusCode::REQUEST_TIMEOUT,
            RequestError::Crowded => StatusCode::SERVICE_UNAVAILABLE,
        };
        Self::text(status, error)
    }
}

impl Request {
    /// Reads the request at the start of `bytes`. Returns `None` if it is not all there yet.
    pub fn parse(bytes: &[u8]) -> Result<Option<Self>, RequestError> {
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut head = httparse::Request::new(&mut headers);
        let head_length = match head.parse(&bytes[..bytes.len().min(MAX_HEAD)]) {
            Ok(httparse::Status::Complete(length)) => length,
            Ok(httparse::Status::Partial) if bytes.len() < MAX_HEAD => return Ok(None),
            Ok(httparse::Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
                return Err(RequestError::HeadTooLarge);
            }
            Err(_) => return Err(RequestError::Malformed),
        };
        let method = match head.method {
            Some("GET") => Method::GET,
            Some("HEAD") => Method::HEAD,
            Some("POST") => Method::POST,
            _ => return Err(RequestError::Method),
        };
        let host = header(head.headers, "Host")?.map(String::from);
        let origin = header(head.headers, "Origin")?.map(String::from);
        let Some(body) = bytes[head_length..].get(..body_length(head.headers)?) else {
            return Ok(None);
        };
        let target = head.path.unwrap_or_default();
        let path = target.split_once('?').map_or(target, |(path, _query)| path).into();
        Ok(Some(Self { method, path, host, origin, form: Form(body.to_vec()) }))
    }
}

/// The value of a header that may appear only once.
fn header<'a>(
    headers: &[httparse::Header<'a>],
    name: &str,
) -> Result<Option<&'a str>, RequestError> {
    let mut found = headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
    let Some(header) = found.next() else { return Ok(None) };
    match str::from_utf8(header.value) {
        Ok(value) if found.next().is_none() => Ok(Some(value)),
        _ => Err(RequestError::Malformed),
    }
}

fn body_length(headers: &[httparse::Header]) -> Result<usize, RequestError> {
    if header(headers, "Transfer-Encoding")?.is_some() {
        return Err(RequestError::NoLength);
    }
    let digits = header(headers, "Content-Length")?.unwrap_or("0");
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(RequestError::Malformed);
    }
    match digits.parse() {
        Ok(length) if length <= MAX_BODY => Ok(length),
        _ => Err(RequestError::BodyTooLarge),
    }
}

/// A body of the type `application/x-www-form-urlencoded`.
#[derive(PartialEq, Eq)]
pub struct Form(Vec<u8>);

impl Form {
    /// The first field of that name. One that is missing is empty.
    pub fn get(&self, name: &str) -> Cow<'_, str> {
        let mut fields = form_urlencoded::parse(&self.0);
        fields.find(|(key, _)| key == name).map(|(_, value)| value).unwrap_or_default()
    }

    pub fn parse<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name).parse().ok()
    }
}

/// A form holds the link's code and the page's secret, which must never reach a log.
impl fmt::Debug for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Form(..)")
    }
}
