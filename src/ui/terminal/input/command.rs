//! What a typed line asks for. Whether that is allowed now is judged by the controller.

use crate::board::{Shape, Square};
use crate::game::Prompt;
use crate::session::printable;
use crate::ui::controller::{Intent, Snapshot};
use crate::ui::wording;

#[derive(Debug, PartialEq, Eq)]
pub enum Typed {
    Intent(Intent),
    /// To the full screen, or back from it.
    SwitchScreen,
}

/// Reads a line that has been trimmed.
pub fn parse(line: &str, state: &Snapshot) -> Typed {
    let reply = match state.confirmation {
        Some(_) => yes_or_no(line),
        None => state.prompt.and_then(|prompt| answer(line, prompt)),
    };
    if let Some(yes) = reply {
        return Typed::Intent(Intent::Answer(yes));
    }
    let command = without_slash(line);
    let (word, rest) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
    Typed::Intent(match (folded(word).as_str(), rest.trim_start()) {
        ("say", "") => {
            Intent::Misused("To chat, put your message after the word: say hello".into())
        }
        ("say", text) => Intent::Say(text.into()),
        ("new" | "clear", terms) => parse_new(&folded(terms)),
        ("open", "") => Intent::OpenSeat,
        ("save", "") => Intent::Save(None),
        ("save", file) => Intent::Save(Some(file.into())),
        ("level", level) => match folded(level).parse() {
            Ok(level) => Intent::Level(level),
            Err(_) => {
                Intent::Misused("Name a level: level easy, level medium or level hard".into())
            }
        },
        ("rematch", "") => Intent::Unknown(format!(
            "{} is not a move: it is the yes between two games. To start afresh, type new.",
            quoted(line)
        )),
        ("h" | "?" | "help", "") => Intent::Help,
        ("c" | "concede" | "resign", "") => Intent::Concede,
        ("q" | "quit" | "exit", "") => Intent::Quit,
        ("undo", "") => Intent::Undo,
        ("board" | "score", "") => Intent::ShowBoard,
        ("hint", "") => Intent::Hint,
        ("moves", "") => Intent::Moves,
        ("review", "") => Intent::Review,
        ("stop", "") if state.review_progress().is_some() => Intent::Cancel,
        ("tui", "") if state.confirmation.is_none() => return Typed::SwitchScreen,
        _ => match square(command, state.shape()) {
            Some(square) => Intent::Play(square),
            None => Intent::Unknown(not_a_move(line, state.shape())),
        },
    })
}

/// Whether `line` says yes or no to `prompt`, if that is a question.
pub fn answer(line: &str, prompt: Prompt) -> Option<bool> {
    match prompt {
        Prompt::PlayAgain if folded(without_slash(line)) == "rematch" => Some(true),
        Prompt::PlayAgain | Prompt::Accept(_) => yes_or_no(line),
        Prompt::Move | Prompt::Wait(_) => None,
    }
}

fn yes_or_no(line: &str) -> Option<bool> {
    match folded(without_slash(line)).as_str() {
        "y" | "yes" => Some(true),
        "n" | "no" => Some(false),
        _ => None,
    }
}

fn without_slash(line: &str) -> &str {
    line.strip_prefix(['/', '／']).unwrap_or(line)
}

/// Reads `5`, `b2`, `2b`, `b 2` or `2 b`.
pub fn square(text: &str, shape: Shape) -> Option<Square> {
    let text = folded(text.trim());
    let is_letter = |part: char| part.is_ascii_lowercase();
    let (letter, number) = match (text.strip_prefix(is_letter), text.strip_suffix(is_letter)) {
        (Some(number), _) => (&text[..1], number),
        (_, Some(number)) => (&text[number.len()..], number),
        _ => return shape.parse_square(&text),
    };
    shape.parse_square(&[letter, number.trim()].concat())
}

/// How to name a square, in a few words.
pub fn squares(shape: Shape) -> String {
    let last = Square { column: shape.columns() - 1, row: shape.rows() - 1 };
    let first = if shape == Shape::CLASSIC { "1" } else { "a1" };
    format!("{first} to {}", wording::square(shape, last))
}

/// In lower case, and with ASCII for the full-width forms that East Asian keyboards type.
fn folded(text: &str) -> String {
    let narrow = |part: char| match part {
        '！'..='～' => char::from((part as u32 - '！' as u32) as u8 + b'!'),
        _ => part,
    };
    text.chars().map(|part| narrow(part).to_ascii_lowercase()).collect()
}

fn not_a_move(line: &str, shape: Shape) -> String {
    let is_number = |part: &str| part.trim_matches(['(', ')', ' ']).parse::<u8>().is_ok();
    let typed = quoted(line);
    let squares = squares(shape);
    match folded(line).split_once([',', ' ', ';', '、']) {
        Some((first, second)) if is_number(first) && is_number(second) => format!(
            "{typed} is not a move: either number could be the row. Give the column's letter and \
             then the row, as in b2."
        ),
        _ => format!("{typed} is not a move. Try {squares}, say TEXT to chat, or h for help."),
    }
}

fn parse_new(terms: &str) -> Intent {
    let mut shape = None;
    let mut me_first = None;
    for term in terms.split_whitespace() {
        let is_repeated = match (term, term.parse::<Shape>()) {
            ("me" | "you", _) => me_first.replace(term == "me").is_some(),
            (_, Ok(named)) => shape.replace(named).is_some(),
            (_, Err(why)) => {
                return Intent::Misused(format!("Cannot offer {}: {why}.", quoted(term)));
            }
        };
        if is_repeated {
            let usage = "Name at most one board and one starter, as in: new 7x6:4 you";
            return Intent::Misused(usage.into());
        }
    }
    Intent::NewGame { shape, me_first }
}

/// What was typed, made safe and short enough to repeat in a message.
fn quoted(text: &str) -> String {
    const LONGEST: usize = 24;
    let more = if text.chars().count() > LONGEST { "..." } else { "" };
    format!("\"{}{more}\"", printable(text, LONGEST))
}
