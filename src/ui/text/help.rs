//! The text of `help`. It fits a screen, and avoids the phrases that scripts wait for.

use super::picture::Picture;
use crate::board::{Board, Shape, Square};
use crate::player::Size;
use crate::ui::controller::{Opponent, Snapshot};
use crate::ui::ink::Palette;
use crate::ui::marks::Marks;
use crate::ui::width::wrap;
use crate::ui::{typing, wording};

/// With a box around it, this fills 80 columns.
const WIDTH: usize = 76;
/// A table with more rows or columns than these has its middle left out.
const TALLEST_TABLE: u8 = 6;
const WIDEST_TABLE: u8 = 18;

pub const TO_FULL_SCREEN: &str = "switch to the full screen, with the mouse, and back";
pub const TO_TRANSCRIPT: &str = "leave the full screen; the match goes on";

/// `tui` is what that command would do, if anything.
pub fn help(state: &Snapshot, tui: Option<&str>) -> String {
    let (shape, opponent) = (state.shape(), state.setup.opponent);
    let squares = typing::squares(shape);
    let play = match shape {
        Shape::CLASSIC => "play that square, as named in the table".into(),
        _ => format!("play there; a bare number, 1 to {}, is a square too", shape.area()),
    };
    let (undo, new, concede) = match opponent {
        Opponent::Remote => (
            "ask to take back your last move",
            "offer a fresh game, as in: new 7x6:4 you (or clear)",
            "give up this game",
        ),
        Opponent::Computer => (
            "take back your last move, even in a finished game",
            "start a fresh game, as in: new 7x6:4 you (or clear)",
            "give up this game",
        ),
        Opponent::Local => (
            "take back one move, even in a finished game",
            "start afresh, as in: new 7x6:4 (me is player one)",
            "the player to move gives up this game",
        ),
    };
    let commands = [
        (squares.as_str(), play.as_str(), true),
        ("say TEXT", "chat", opponent == Opponent::Remote),
        ("hint", "ask the computer for advice", opponent == Opponent::Computer),
        ("undo", undo, true),
        ("new [BOARD] [me|you]", new, true),
        ("board, moves", "show the board and the score, or the moves so far", true),
        ("review", "find the mistakes in a finished game (stop ends it)", true),
        ("tui", tui.unwrap_or_default(), tui.is_some()),
        ("c, concede", concede, true),
        ("q, quit", "leave", true),
        ("h, ?, help", "show this", true),
    ];
    let mut text = table_and_rules(shape) + "\n";
    for (command, meaning, _) in commands.into_iter().filter(|&(.., is_offered)| is_offered) {
        text += &format!("  {command:<22}{meaning}\n");
    }
    text
}

fn table_and_rules(shape: Shape) -> String {
    let rules = wording::rules(shape);
    if shape != Shape::CLASSIC {
        return table(shape) + &wrap(&rules, WIDTH).join("\n") + "\n";
    }
    let (board, marks) = (&Board::new(shape), &Marks::Letters);
    let picture = Picture { board, last_move: None, marks, palette: Palette::Plain };
    let mut rules = wrap(&rules, WIDTH - "+---+---+---+   ".len()).into_iter();
    let mut text = String::new();
    for (index, row) in picture.draw(Size::default()).lines().enumerate() {
        text += row;
        if index > 0
            && let Some(line) = rules.next()
        {
            text.extend(["   ", line]);
        }
        text.push('\n');
    }
    text
}

fn table(shape: Shape) -> String {
    let is_whole = shape.rows() <= TALLEST_TABLE && shape.columns() <= WIDEST_TABLE;
    // `None` stands for the ones that are left out.
    let shown = |count: u8, first: u8| -> Vec<Option<u8>> {
        if is_whole || count <= first + 2 {
            (0..count).map(Some).collect()
        } else {
            (0..first).map(Some).chain([None, Some(count - 1)]).collect()
        }
    };
    let mut text = String::new();
    for row in shown(shape.rows(), 2) {
        let mut line = String::from("  ");
        for column in shown(shape.columns(), 4) {
            let square = column.zip(row).map(|(column, row)| Square { column, row });
            line += &format!("{:<4}", square.map_or("..".into(), |at| wording::square(shape, at)));
        }
        text.extend([line.trim_end(), "\n"]);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::controller::Setup;
    use crate::ui::controller::tests::setup;

    fn text(opponent: Opponent, first_shape: Shape) -> String {
        help(&Snapshot::new(Setup { first_shape, ..setup(opponent) }), Some(TO_FULL_SCREEN))
    }

    #[test]
    fn help_lists_what_works_against_this_opponent() {
        for opponent in [Opponent::Remote, Opponent::Computer, Opponent::Local] {
            let text = text(opponent, Shape::CLASSIC);
            assert!(text.lines().all(|line| line.len() <= WIDTH), "{text}");
            assert!(text.contains("moves") && text.contains("review"), "{text}");
            let is_remote = opponent == Opponent::Remote;
            assert_eq!(["say", "offer", "ask to"].map(|word| text.contains(word)), [is_remote; 3]);
            assert_eq!(text.contains("hint"), opponent == Opponent::Computer);
        }
    }

    #[test]
    fn help_fits_a_screen_on_every_board_and_names_its_last_square() {
        for (columns, rows) in (3..=19).flat_map(|one| (3..=19).map(move |other| (one, other))) {
            let first_shape = Shape::new(columns, rows, 3).unwrap();
            let text = text(Opponent::Remote, first_shape);
            assert!(text.lines().count() <= 20, "{text}");
            assert!(text.lines().all(|line| line.len() <= WIDTH), "{text}");
            let last = format!("{}{rows}\n", Shape::column_letter(columns - 1));
            let is_named = text.contains(&last) && text.contains("bare number");
            assert_eq!(is_named, first_shape != Shape::CLASSIC, "{text}");
        }
    }
}
