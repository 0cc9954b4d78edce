//! What a typed line asks for. Whether that is allowed now is judged elsewhere.

use crate::board::{Shape, ShapeError, Square};
use crate::session::printable;

#[derive(Debug, PartialEq, Eq)]
pub enum Typed<'a> {
    Square(Square),
    Answer(bool),
    Help,
    Concede,
    Quit,
    Say(&'a str),
    /// `me_first` tells whether the typist or the other player is to be X, if that was said.
    New {
        shape: Option<Shape>,
        me_first: Option<bool>,
    },
    Undo,
    Board,
    Hint,
    Moves,
    Review,
    /// A known command that was used wrongly, and how to use it.
    Misused(String),
    Unknown,
}

/// Reads a line that has been trimmed. Squares are looked for on a board of this `shape`.
pub fn parse(line: &str, shape: Shape) -> Typed<'_> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    match (word.to_ascii_lowercase().as_str(), rest.trim_start()) {
        ("say", "") => Typed::Misused("To chat, put your message after the word: say hello".into()),
        ("say", text) => Typed::Say(text),
        ("new" | "clear", terms) => parse_new(terms).unwrap_or_else(Typed::Misused),
        ("y" | "yes", "") => Typed::Answer(true),
        ("n" | "no", "") => Typed::Answer(false),
        ("h" | "?" | "help", "") => Typed::Help,
        ("c" | "concede", "") => Typed::Concede,
        ("q" | "quit", "") => Typed::Quit,
        ("undo", "") => Typed::Undo,
        ("board", "") => Typed::Board,
        ("hint", "") => Typed::Hint,
        ("moves", "") => Typed::Moves,
        ("review", "") => Typed::Review,
        _ => shape.parse_square(line).map_or(Typed::Unknown, Typed::Square),
    }
}

fn parse_new(terms: &str) -> Result<Typed<'static>, String> {
    let (mut shape, mut me_first) = (None, None);
    for term in terms.split_whitespace() {
        let repeated = match term.to_ascii_lowercase().as_str() {
            who @ ("me" | "you") => me_first.replace(who == "me").is_some(),
            _ => {
                let bad = |why: ShapeError| format!("Cannot offer {}: {why}.", quoted(term));
                shape.replace(term.parse().map_err(bad)?).is_some()
            }
        };
        if repeated {
            return Err("Name at most one board and one starter, as in: new 7x6:4 you".into());
        }
    }
    Ok(Typed::New { shape, me_first })
}

/// What was typed, made safe and short enough to repeat in a message.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 24;
    let more = if text.chars().count() > LONGEST { "..." } else { "" };
    format!("\"{}{more}\"", printable(text, LONGEST))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_matters_only_in_chat_and_a_letter_alone_is_never_a_square() {
        let shape: Shape = "19".parse().unwrap();
        let new = |shape: &str, me_first| Typed::New { shape: shape.parse().ok(), me_first };
        for (line, typed) in [
            ("YES", Typed::Answer(true)),
            ("H", Typed::Help),
            ("H8", Typed::Square(Square { column: 7, row: 7 })),
            ("q", Typed::Quit),
            ("q1", Typed::Square(Square { column: 16, row: 0 })),
            ("SAY \tGood  Game", Typed::Say("Good  Game")),
            ("Clear", new("", None)),
            ("new 7X6:4 ME", new("7x6:4", Some(true))),
            ("new you 4", new("4", Some(false))),
            ("undo 2", Typed::Unknown),
            ("sayhello", Typed::Unknown),
            ("t1", Typed::Unknown),
        ] {
            assert_eq!(parse(line, shape), typed, "{line}");
        }
        for line in ["say", "new 2", "new him", "new 4 5", "new me you"] {
            assert!(matches!(parse(line, shape), Typed::Misused(_)), "{line}");
        }
    }
}
