//! The names by which the page knows intents.

use super::http::Form;
use crate::board::Shape;
use crate::ui::controller::Intent;

/// The page carries out `help`, `review` and `save` by itself, and posts the rest.
const CONTROLS: [(&str, Intent); 9] = [
    ("yes", Intent::Answer(true)),
    ("no", Intent::Answer(false)),
    ("undo", Intent::Undo),
    ("new", Intent::NEW_GAME),
    ("concede", Intent::Concede),
    ("quit", Intent::Quit),
    ("help", Intent::Help),
    ("review", Intent::Review),
    ("save", Intent::Save(None)),
];

/// The name of a control's intent, if the page has such a control.
pub fn name(intent: &Intent) -> Option<&'static str> {
    CONTROLS.into_iter().find(|(_, known)| known == intent).map(|(name, _)| name)
}

/// Returns `None` for a form that the page would never send.
pub fn parse(form: &Form, shape: Shape) -> Option<Intent> {
    match &*form.get("intent") {
        "play" => Some(match shape.parse_square(&form.get("square")) {
            Some(square) => Intent::Play(square),
            None => Intent::Misused("That is not a move on this board.".into()),
        }),
        "new" => Some(new_game(form.get("board").trim(), &form.get("first"))),
        "say" => Some(Intent::Say(form.get("text").trim().into())),
        "help" | "review" | "save" => None,
        name => CONTROLS.into_iter().find(|(known, _)| *known == name).map(|(_, intent)| intent),
    }
}

fn new_game(board: &str, first: &str) -> Intent {
    let me_first = match first {
        "me" => Some(true),
        "you" => Some(false),
        _ => None,
    };
    match board.parse() {
        Ok(shape) => Intent::NewGame { shape: Some(shape), me_first },
        Err(_) if board.is_empty() => Intent::NewGame { shape: None, me_first },
        Err(why) => Intent::Misused(format!("That is not a board: {why}.")),
    }
}
