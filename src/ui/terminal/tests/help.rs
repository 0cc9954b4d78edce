use super::{every_board, lobby};
use crate::board::Shape;
use crate::game::Opponent;
use crate::ui::terminal::help::{Place, help};

const OPPONENTS: [Opponent; 3] = [Opponent::Remote, Opponent::Computer, Opponent::Local];

fn text(opponent: Opponent, shape: Shape, columns: usize) -> String {
    help(&lobby(opponent, shape), Place::Transcript { has_full_screen: true }, columns)
}

#[test]
fn help_lists_what_works_against_this_opponent() {
    for opponent in OPPONENTS {
        let text = text(opponent, Shape::CLASSIC, 80);
        assert!(["moves", "review", "save"].iter().all(|word| text.contains(word)), "{text}");
        let is_remote = opponent == Opponent::Remote;
        assert_eq!(["say", "offer", "ask to"].map(|word| text.contains(word)), [is_remote; 3]);
        assert_eq!(text.contains("hint"), !is_remote);
        assert_eq!(text.contains("level"), opponent == Opponent::Computer);
    }
}

#[test]
fn help_has_none_of_the_phrases_that_scripts_wait_for() {
    let phrases = "your move|waiting for|plays|already|not a move|not your turn|too long|you win|\
        you lose|it's a tie|score:|conceded|(y/n)|declined|lapsed|says:|hint:|level:|has left|\
        moves:|mistake:|no mistakes|after the game|saved|continue with|join with";
    for opponent in OPPONENTS {
        for shape in [Shape::CLASSIC, "15".parse().unwrap()] {
            let text = text(opponent, shape, 80).to_lowercase();
            assert_eq!(phrases.split('|').find(|phrase| text.contains(phrase)), None, "{text}");
        }
    }
}

#[test]
fn in_a_narrow_terminal_help_is_wrapped_and_loses_no_word() {
    for (columns, shape) in (32..80).flat_map(|columns| [(columns, "3"), (columns, "12x4")]) {
        let text = text(Opponent::Local, shape.parse().unwrap(), columns);
        assert!(text.lines().all(|line| line.len() < columns), "{text}");
        assert!(text.contains("O.") && text.ends_with("show this\n"), "{text}");
    }
}

#[test]
fn help_fits_a_screen_on_every_board_and_names_its_last_square() {
    for shape in every_board() {
        let text = text(Opponent::Remote, shape, 80);
        assert!(text.lines().count() <= 21, "{text}");
        assert!(text.lines().all(|line| line.len() < 80), "{text}");
        let last = format!("{}{}\n", Shape::column_letter(shape.columns() - 1), shape.rows());
        let is_named = text.contains(&last) && text.contains("bare number");
        assert_eq!(is_named, shape != Shape::CLASSIC, "{text}");
    }
}
