//! What a typed line asks for. Whether that is allowed now is judged by the controller.

use crate::board::{Shape, ShapeError, Square};
use crate::game::Prompt;
use crate::session::printable;
use crate::ui::controller::{Intent, ReviewState, Snapshot};
use crate::ui::wording;

#[derive(Debug, PartialEq, Eq)]
pub enum Typed {
    Intent(Intent),
    /// To the full screen, or back from it.
    SwitchScreen,
}

/// Reads a line that has been trimmed.
pub fn parse(line: &str, state: &Snapshot) -> Typed {
    let command = line.strip_prefix(['/', '／']).unwrap_or(line);
    let (word, rest) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
    let is_between_games = state.prompt == Some(Prompt::PlayAgain) && state.confirmation.is_none();
    Typed::Intent(match (folded(word).as_str(), rest.trim_start()) {
        ("say", "") => {
            Intent::Misused("To chat, put your message after the word: say hello".into())
        }
        ("say", text) => Intent::Say(text.into()),
        ("new" | "clear", terms) => parse_new(&folded(terms)).unwrap_or_else(Intent::Misused),
        ("y" | "yes", "") if state.has_question() => Intent::Answer(true),
        ("n" | "no", "") if state.has_question() => Intent::Answer(false),
        ("rematch", "") if is_between_games => Intent::Answer(true),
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
        ("stop", "") if matches!(state.review, Some(ReviewState::Working { .. })) => Intent::Cancel,
        ("tui", "") if state.confirmation.is_none() => return Typed::SwitchScreen,
        _ => match square(command, state.shape()) {
            Some(square) => Intent::Play(square),
            None => Intent::Unknown(not_a_move(line, state.shape())),
        },
    })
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
    let (typed, squares) = (quoted(line), squares(shape));
    match folded(line).split_once([',', ' ', ';', '、']) {
        Some((first, second)) if is_number(first) && is_number(second) => format!(
            "{typed} is not a move: either number could be the row. Give the column's letter and \
             then the row, as in b2."
        ),
        _ => format!("{typed} is not a move. Try {squares}, say TEXT to chat, or h for help."),
    }
}

fn parse_new(terms: &str) -> Result<Intent, String> {
    let (mut shape, mut me_first) = (None, None);
    for term in terms.split_whitespace() {
        let repeated = match term {
            "me" | "you" => me_first.replace(term == "me").is_some(),
            _ => {
                let bad = |why: ShapeError| format!("Cannot offer {}: {why}.", quoted(term));
                shape.replace(term.parse().map_err(bad)?).is_some()
            }
        };
        if repeated {
            return Err("Name at most one board and one starter, as in: new 7x6:4 you".into());
        }
    }
    Ok(Intent::NewGame { shape, me_first })
}

/// What was typed, made safe and short enough to repeat in a message.
fn quoted(text: &str) -> String {
    const LONGEST: usize = 24;
    let more = if text.chars().count() > LONGEST { "..." } else { "" };
    format!("\"{}{more}\"", printable(text, LONGEST))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::controller::Setup;
    use crate::ui::controller::tests::setup;

    /// What `line` means on 19x19 at this prompt.
    fn at(prompt: Prompt, line: &str) -> Intent {
        let mut state = Snapshot::new(Setup {
            first_shape: "19".parse().unwrap(),
            ..setup(crate::game::Opponent::Remote)
        });
        state.prompt = Some(prompt);
        match parse(line, &state) {
            Typed::Intent(intent) => intent,
            other => panic!("{line} is {other:?}"),
        }
    }

    #[test]
    fn a_square_can_be_written_in_any_unambiguous_way() {
        for line in ["h8", "H8", "8h", "h 8", "8  H", "/h8", "141", "１４１", "Ｈ\u{3000}８"] {
            assert_eq!(
                at(Prompt::Move, line),
                Intent::Play(Square { column: 7, row: 7 }),
                "{line}"
            );
        }
    }

    #[test]
    fn case_matters_only_in_chat_and_a_letter_alone_is_never_a_square() {
        let new = |shape: &str, me_first| Intent::NewGame { shape: shape.parse().ok(), me_first };
        for (line, intent) in [
            ("YES", Intent::Answer(true)),
            ("Rematch", Intent::Answer(true)),
            ("ｎ", Intent::Answer(false)),
            ("H", Intent::Help),
            ("/help", Intent::Help),
            ("q", Intent::Quit),
            ("exit", Intent::Quit),
            ("resign", Intent::Concede),
            ("score", Intent::ShowBoard),
            ("SAY \tGood  Game", Intent::Say("Good  Game".into())),
            ("/say /５", Intent::Say("/５".into())),
            ("Clear", new("", None)),
            ("new 7X6:4 ME", new("7x6:4", Some(true))),
            ("new you ４", new("4", Some(false))),
        ] {
            assert_eq!(at(Prompt::PlayAgain, line), intent, "{line}");
        }
        for line in ["say", "new 2", "new him", "new 4 5", "new me you"] {
            assert!(matches!(at(Prompt::Move, line), Intent::Misused(_)), "{line}");
        }
    }

    #[test]
    fn what_is_not_a_move_is_pointed_the_right_way() {
        for (lines, pointer) in [
            (&["2,2", "2 2", "(2, 3)", "２，２"][..], "as in b2"),
            (&["hi there", "undo 2", "sayhello", "t1", "y", "a", "b2b", "/", "a 1 2"], "say TEXT"),
            (&["rematch"], "type new"),
        ] {
            for line in lines {
                let Intent::Unknown(why) = at(Prompt::Move, line) else { panic!("{line}") };
                assert!(why.contains("is not a move") && why.contains(pointer), "{why}");
            }
        }
    }
}
