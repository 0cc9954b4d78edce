//! Reads what the page posts as an intent for the controller.

use crate::board::Shape;
use crate::net::http::Form;
use crate::ui::controller::Intent;

/// `None` is a form that the page would never send.
pub fn parse(form: &Form, shape: Shape) -> Option<Intent> {
    Some(match form.get("intent").as_str() {
        "play" => match shape.parse_square(&form.get("square")) {
            Some(square) => Intent::Play(square),
            None => Intent::Misused("That is not a move on this board.".into()),
        },
        "yes" => Intent::Answer(true),
        "no" => Intent::Answer(false),
        "concede" => Intent::Concede,
        "undo" => Intent::Undo,
        "new" => new_game(form.get("board").trim(), &form.get("first")),
        "say" => Intent::Say(form.get("text").trim().into()),
        "review" => Intent::Review,
        "close" => Intent::Cancel,
        "quit" => Intent::Quit,
        _ => return None,
    })
}

fn new_game(board: &str, first: &str) -> Intent {
    let me_first = (!first.is_empty()).then_some(first == "me");
    match (!board.is_empty()).then(|| board.parse()).transpose() {
        Ok(shape) => Intent::NewGame { shape, me_first },
        Err(why) => Intent::Misused(format!("That is not a board: {why}.")),
    }
}
