//! Parses a request, and the form in its query or body. No I/O happens here.

use super::response::{Response, Status};

/// Other programs on the same machine leave cookies, which a browser sends to every port.
const MAX_HEAD: usize = 16 * 1024;
const MAX_HEADERS: usize = 64;
/// The longest chat is 240 characters of four bytes, each escaped as three.
const MAX_BODY: usize = 4 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Get,
    Head,
    Post,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Request {
    pub method: Method,
    pub path: String,
    pub host: Option<String>,
    pub origin: Option<String>,
    /// The body of a POST, or else the query.
    pub form: Form,
}

impl Request {
    /// Reads the request at the start of `bytes`. `None` asks for more of them, and an error is
    /// the refusal to send.
    pub fn parse(bytes: &[u8]) -> Result<Option<Self>, Response> {
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut head = httparse::Request::new(&mut headers);
        let head_length = match head.parse(&bytes[..bytes.len().min(MAX_HEAD)]) {
            Ok(httparse::Status::Complete(length)) => length,
            Ok(httparse::Status::Partial) if bytes.len() < MAX_HEAD => return Ok(None),
            Ok(httparse::Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
                let limit = "A request's head is limited to 16 KiB and 64 headers.\n";
                return Err(Response::text(Status::HeadersTooLarge, limit));
            }
            Err(_) => return Err(malformed()),
        };
        let method = match head.method {
            Some("GET") => Method::Get,
            Some("HEAD") => Method::Head,
            Some("POST") => Method::Post,
            _ => return Err(Response::text(Status::NotImplemented, "Use GET, HEAD or POST.\n")),
        };
        let (host, origin) = (header(head.headers, "Host")?, header(head.headers, "Origin")?);
        let Some(body) = bytes[head_length..].get(..body_length(head.headers)?) else {
            return Ok(None);
        };
        let target = head.path.unwrap_or_default();
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        Ok(Some(Self {
            method,
            path: path.into(),
            host: host.map(String::from),
            origin: origin.map(String::from),
            form: Form(if method == Method::Post { body } else { query.as_bytes() }.to_vec()),
        }))
    }
}

fn malformed() -> Response {
    Response::text(Status::BadRequest, "That is not a well-formed HTTP request.\n")
}

/// The value of a header that may appear only once.
fn header<'a>(headers: &[httparse::Header<'a>], name: &str) -> Result<Option<&'a str>, Response> {
    let mut found = headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
    match (found.next(), found.next()) {
        (None, _) => Ok(None),
        (Some(header), None) => str::from_utf8(header.value).map(Some).map_err(|_| malformed()),
        (Some(_), Some(_)) => Err(malformed()),
    }
}

fn body_length(headers: &[httparse::Header]) -> Result<usize, Response> {
    if header(headers, "Transfer-Encoding")?.is_some() {
        return Err(Response::text(Status::LengthRequired, "A body needs a Content-Length.\n"));
    }
    let digits = header(headers, "Content-Length")?.unwrap_or("0");
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(malformed());
    }
    match digits.parse() {
        Ok(length) if length <= MAX_BODY => Ok(length),
        _ => Err(Response::text(Status::ContentTooLarge, "That is too long: the limit is 4 KiB.")),
    }
}

/// Fields in the form `name=value&name=value`, with percent escapes.
#[derive(PartialEq, Eq)]
pub struct Form(Vec<u8>);

impl Form {
    /// The first field of that name. One that is missing is empty.
    pub fn get(&self, name: &str) -> String {
        let mut fields = self.0.split(|&byte| byte == b'&');
        let value =
            fields.find_map(|field| field.strip_prefix(name.as_bytes())?.strip_prefix(b"="));
        unescape(value.unwrap_or_default())
    }
}

/// A form holds the password or the seat's key, which must never reach a log.
impl std::fmt::Debug for Form {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("Form(..)")
    }
}

fn unescape(mut escaped: &[u8]) -> String {
    let hex = |at: Option<&u8>| char::from(*at?).to_digit(16);
    let mut bytes = Vec::new();
    while let Some(&byte) = escaped.split_off_first() {
        match (byte, hex(escaped.first()), hex(escaped.get(1))) {
            (b'%', Some(high), Some(low)) => {
                bytes.push((high * 16 + low) as u8);
                escaped = &escaped[2..];
            }
            (b'+', ..) => bytes.push(b' '),
            _ => bytes.push(byte),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_is_whole_only_with_its_last_byte() {
        let bytes = b"POST /act?a=1 HTTP/1.1\r\nhost: attic\r\nContent-Length: 3\r\n\r\na=2";
        for length in 0..bytes.len() {
            assert_eq!(Request::parse(&bytes[..length]), Ok(None));
        }
        let request = Request::parse(bytes).unwrap().unwrap();
        assert_eq!((request.method, request.path.as_str()), (Method::Post, "/act"));
        assert_eq!((request.host.as_deref(), request.origin), (Some("attic"), None));
        assert_eq!(request.form.get("a"), "2");
    }

    #[test]
    fn each_fault_has_its_refusal() {
        for (headers, status) in [
            ("Content-Length: 4097\r\n", Status::ContentTooLarge),
            ("Content-Length: 99999999999999999999999\r\n", Status::ContentTooLarge),
            ("Content-Length: +1\r\n", Status::BadRequest),
            ("Content-Length: 1\r\nContent-Length: 2\r\n", Status::BadRequest),
            ("Host: a\r\nHost: b\r\n", Status::BadRequest),
            ("no colon\r\n", Status::BadRequest),
            ("Transfer-Encoding: chunked\r\n", Status::LengthRequired),
            (&"A: b\r\n".repeat(MAX_HEADERS + 1), Status::HeadersTooLarge),
            (&format!("A: {}\r\n", "b".repeat(MAX_HEAD)), Status::HeadersTooLarge),
        ] {
            let request = format!("POST / HTTP/1.1\r\n{headers}\r\n");
            assert_eq!(Request::parse(request.as_bytes()).unwrap_err().status, status, "{headers}");
        }
        let refusal = Request::parse(b"PUT / HTTP/1.1\r\n\r\n").unwrap_err();
        assert_eq!(refusal.status, Status::NotImplemented);
    }

    #[test]
    fn a_form_is_unescaped_and_never_printed() {
        let form = Form(b"textual=no&text=caf%C3%a9+%26+100%&bad=%ff%4".to_vec());
        assert_eq!(form.get("text"), "café & 100%");
        assert_eq!(form.get("bad"), "\u{fffd}%4");
        assert_eq!(form.get("missing"), "");
        assert_eq!(format!("{form:?}"), "Form(..)");
    }
}
