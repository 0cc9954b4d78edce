//! The parts of the link that a host hands out: a proxy's public address, and the code.

use http::Uri;
use thiserror::Error;

use crate::proto::random;

/// 32 symbols, so that a random byte picks one evenly. It lacks `i`, `l`, `o` and `1`, which are
/// easily misread.
const CODE_SYMBOLS: &[u8; 32] = b"abcdefghjkmnpqrstuvwxyz023456789";
/// That is 40 bits, against ten guesses a minute.
const CODE_LENGTH: usize = 8;

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum UrlError {
    #[error("it must start with https:// or http://, as in https://game.example.org/")]
    Scheme,
    #[error("that is not a web address, such as https://game.example.org/")]
    Malformed,
    #[error("give only the site and its path, with no user name and nothing from ? or # on")]
    Extras,
}

/// Checks the value of `--url`, and writes it as a browser would, so that its origin can be
/// compared as text. It ends in a slash, because the page names its files relative to it.
pub fn parse_url(text: &str) -> Result<String, UrlError> {
    let (scheme, rest) = text.trim().split_once("://").ok_or(UrlError::Scheme)?;
    let scheme = scheme.to_ascii_lowercase();
    let usual_port = match scheme.as_str() {
        "http" => ":80",
        "https" => ":443",
        _ => return Err(UrlError::Scheme),
    };
    let url: Uri = format!("{scheme}://{rest}").parse().map_err(|_| UrlError::Malformed)?;
    let site = url.authority().ok_or(UrlError::Malformed)?;
    if rest.contains(['?', '#']) || site.as_str().contains('@') {
        return Err(UrlError::Extras);
    }
    let has_bad_port = site.as_str() != site.host() && site.port().is_none();
    if site.host().is_empty() || has_bad_port {
        return Err(UrlError::Malformed);
    }
    let site = site.as_str().trim_end_matches(usual_port).to_ascii_lowercase();
    Ok(format!("{scheme}://{site}{}/", url.path().trim_end_matches('/')))
}

/// A random code for the end of the link.
pub fn new_code() -> String {
    let symbol = |byte| char::from(CODE_SYMBOLS[usize::from(byte) % CODE_SYMBOLS.len()]);
    random::<CODE_LENGTH>().into_iter().map(symbol).collect()
}
