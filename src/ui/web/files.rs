//! The page's files, which are built into the program.

use crate::net::http::{Response, Status};

const FILES: [(&str, &str, &str); 7] = [
    ("/", "text/html", include_str!("page/index.html")),
    ("/style.css", "text/css", include_str!("page/style.css")),
    ("/app.js", "text/javascript", include_str!("page/app.js")),
    ("/board.js", "text/javascript", include_str!("page/board.js")),
    ("/link.js", "text/javascript", include_str!("page/link.js")),
    ("/log.js", "text/javascript", include_str!("page/log.js")),
    ("/icon.svg", "image/svg+xml", include_str!("page/icon.svg")),
];

pub fn get(path: &str) -> Response {
    match FILES.iter().find(|file| file.0 == path) {
        Some((_, media_type, body)) => Response::new(media_type, body),
        None => not_found(),
    }
}

pub fn not_found() -> Response {
    Response::text(Status::NotFound, "There is nothing here. The game is at /.\n")
}
