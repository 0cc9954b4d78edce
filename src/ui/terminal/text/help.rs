//! The text of `help`. It fits a screen, and avoids the phrases that scripts wait for.

use std::mem;

use super::picture::Picture;
use crate::board::{Board, Shape, Square};
use crate::game::Opponent;
use crate::player::Size;
use crate::ui::controller::Snapshot;
use crate::ui::marks::Marks;
use crate::ui::terminal::ink::Palette;
use crate::ui::terminal::typing;
use crate::ui::terminal::width::wrap;
use crate::ui::wording;

const WIDEST: usize = 76;
/// What the full screen's box takes of the terminal's columns.
const BOX: usize = 4;
/// Where a command's meaning starts.
const MEANINGS: usize = 24;
/// In less room, what would stand side by side is put one below the other.
const TWO_COLUMNS: usize = 56;
/// A table that is taller than this, or too wide, has its middle left out.
const TALLEST_TABLE: u8 = 6;

/// Where the help is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Transcript { has_full_screen: bool },
    FullScreen,
}

pub fn help(state: &Snapshot, place: Place, columns: usize) -> String {
    let width = columns.saturating_sub(BOX).min(WIDEST);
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
    let (tui, has_tui) = match place {
        Place::Transcript { has_full_screen } => {
            ("switch to the full screen, with the mouse, and back", has_full_screen)
        }
        Place::FullScreen => ("leave the full screen; the match goes on", true),
    };
    let commands = [
        (squares.as_str(), play.as_str(), true),
        ("arrows, Enter", "choose a square, and play it", place == Place::FullScreen),
        ("say TEXT", "chat", opponent == Opponent::Remote),
        ("hint", "ask the computer for advice", opponent == Opponent::Computer),
        ("undo", undo, true),
        ("new [BOARD] [me|you]", new, true),
        ("board, moves", "show the board and the score, or the moves so far", true),
        ("review", "find the mistakes in a finished game (stop ends it)", true),
        ("tui", tui, has_tui),
        ("c, concede", concede, true),
        ("q, quit", "leave", true),
        ("h, ?, help", "show this", true),
    ];
    let mut text = table_and_rules(shape, width) + "\n";
    for (command, meaning, _) in commands.into_iter().filter(|&(.., is_offered)| is_offered) {
        let (mut start, mut indent) = (format!("  {command}"), MEANINGS);
        if width < TWO_COLUMNS {
            text.extend([&mem::take(&mut start), "\n"]);
            indent = 4;
        }
        for line in wrap(meaning, width.saturating_sub(indent)) {
            text += &format!("{:<indent$}{line}\n", mem::take(&mut start));
        }
    }
    text
}

fn table_and_rules(shape: Shape, width: usize) -> String {
    let rules = wording::rules(shape);
    let table = if shape == Shape::CLASSIC {
        let (board, marks) = (&Board::new(shape), &Marks::Letters);
        Picture { board, last_move: None, marks, palette: Palette::Plain }.draw(Size::default())
    } else {
        table(shape, width)
    };
    if shape != Shape::CLASSIC || width < TWO_COLUMNS {
        // Below the tallest table, the screen has no row to spare.
        let gap = if table.lines().count() == usize::from(TALLEST_TABLE) { "" } else { "\n" };
        return [&table, gap, &wrap(&rules, width).join("\n"), "\n"].concat();
    }
    let mut rules = wrap(&rules, width - "+---+---+---+   ".len()).into_iter();
    let mut text = String::new();
    for (index, row) in table.lines().enumerate() {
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

fn table(shape: Shape, width: usize) -> String {
    let is_whole = shape.rows() <= TALLEST_TABLE && 4 * usize::from(shape.columns()) < width;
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

    fn text(opponent: Opponent, first_shape: Shape, columns: usize) -> String {
        let state = Snapshot::new(Setup { first_shape, ..setup(opponent) });
        help(&state, Place::Transcript { has_full_screen: true }, columns)
    }

    #[test]
    fn help_lists_what_works_against_this_opponent() {
        for opponent in [Opponent::Remote, Opponent::Computer, Opponent::Local] {
            let text = text(opponent, Shape::CLASSIC, 80);
            assert!(text.lines().count() <= 18, "{text}");
            assert!(text.contains("moves") && text.contains("review"), "{text}");
            let is_remote = opponent == Opponent::Remote;
            assert_eq!(["say", "offer", "ask to"].map(|word| text.contains(word)), [is_remote; 3]);
            assert_eq!(text.contains("hint"), opponent == Opponent::Computer);
        }
    }

    #[test]
    fn in_a_narrow_terminal_help_is_wrapped_and_loses_no_word() {
        for (columns, shape) in (32..80).flat_map(|columns| [(columns, "3"), (columns, "12x4")]) {
            let text = text(Opponent::Local, shape.parse().unwrap(), columns);
            assert!(text.lines().all(|line| line.len() <= columns - BOX), "{text}");
            assert!(text.contains("O.") && text.ends_with("show this\n"), "{text}");
        }
    }

    #[test]
    fn help_fits_a_screen_on_every_board_and_names_its_last_square() {
        for (columns, rows) in (3..=19).flat_map(|one| (3..=19).map(move |other| (one, other))) {
            let first_shape = Shape::new(columns, rows, 3).unwrap();
            let text = text(Opponent::Remote, first_shape, 80);
            assert!(text.lines().count() <= 20, "{text}");
            assert!(text.lines().all(|line| line.len() <= WIDEST), "{text}");
            let last = format!("{}{rows}\n", Shape::column_letter(columns - 1));
            let is_named = text.contains(&last) && text.contains("bare number");
            assert_eq!(is_named, first_shape != Shape::CLASSIC, "{text}");
        }
    }
}
