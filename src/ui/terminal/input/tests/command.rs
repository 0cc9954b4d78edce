use crate::board::Square;
use crate::computer::Level;
use crate::game::{Opponent, Prompt};
use crate::ui::controller::Intent;
use crate::ui::terminal::input::{Typed, parse};
use crate::ui::terminal::tests::lobby;

/// What `line` means on 19x19 at this prompt.
fn at(prompt: Prompt, line: &str) -> Intent {
    let mut state = lobby(Opponent::Remote, "19".parse().unwrap());
    state.prompt = Some(prompt);
    match parse(line, &state) {
        Typed::Intent(intent) => intent,
        Typed::SwitchScreen => panic!("{line} switches the screen"),
    }
}

#[test]
fn a_square_can_be_written_in_any_unambiguous_way() {
    for line in ["h8", "H8", "8h", "h 8", "8  H", "/h8", "141", "１４１", "Ｈ\u{3000}８"] {
        assert_eq!(at(Prompt::Move, line), Intent::Play(Square { column: 7, row: 7 }), "{line}");
    }
}

#[test]
fn case_matters_only_in_chat_and_file_names_and_a_letter_alone_is_never_a_square() {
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
        ("Open", Intent::OpenSeat),
        ("level HARD", Intent::Level(Level::Hard)),
        ("save", Intent::Save(None)),
        ("/Save  My game.SGF", Intent::Save(Some("My game.SGF".into()))),
        ("new 7X6:4 ME", new("7x6:4", Some(true))),
        ("new you ４", new("4", Some(false))),
    ] {
        assert_eq!(at(Prompt::PlayAgain, line), intent, "{line}");
    }
    for line in ["say", "level", "level 9", "new 2", "new him", "new 4 5", "new me you"] {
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
