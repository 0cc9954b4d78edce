//! The page's files, which are built into the program.

use super::http::Response;

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &files![
    "index.html",
    "style.css",
    "icon.svg",
    "app.js",
    "board.js",
    "card.js",
    "controls.js",
    "dom.js",
    "guard.js",
    "keys.js",
    "link.js",
    "lobby.js",
    "log.js",
    "match.js",
    "review.js"
];

pub fn get(name: &str) -> Option<Response> {
    let name = if name.is_empty() { "index.html" } else { name };
    let &(_, body) = FILES.iter().find(|(known, _)| *known == name)?;
    let media_type = match name.rsplit_once('.')? {
        (_, "html") => "text/html",
        (_, "css") => "text/css",
        (_, "svg") => "image/svg+xml",
        _ => "text/javascript",
    };
    Some(Response::new(media_type, body))
}
