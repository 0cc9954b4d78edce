//! The text of `help`. It fits a screen, and avoids the phrases that scripts wait for.

use super::input;
use super::style::Palette;
use super::transcript::Picture;
use super::width::wrap;
use crate::board::{Board, Shape, Square};
use crate::game::Opponent;
use crate::player::Size;
use crate::ui::controller::Snapshot;
use crate::ui::marks::Marks;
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
    let shape = state.shape();
    let opponent = state.setup.opponent;
    let is_solo = opponent == Opponent::Computer;
    let squares = input::squares(shape);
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
        ("hint", "ask the computer for advice", opponent == Opponent::Local),
        ("hint, level LEVEL", "get advice; make the computer easy, medium or hard", is_solo),
        ("undo", undo, true),
        ("new [BOARD] [me|you]", new, true),
        ("board, moves", "show the board and the score, or the moves so far", true),
        ("review", "find the mistakes in a finished game (stop ends it)", true),
        ("save [FILE]", "write this game to a file, for ttts --load", true),
        ("tui", tui, has_tui),
        ("c, concede", concede, true),
        ("q, quit; h, ?, help", "leave; show this", true),
    ];
    let mut text = table_and_rules(shape, width) + "\n";
    for (command, meaning, _) in commands.into_iter().filter(|&(.., is_offered)| is_offered) {
        let (start, indent) = if width < TWO_COLUMNS {
            text += &format!("  {command}\n");
            (String::new(), 4)
        } else {
            (format!("  {command}"), MEANINGS)
        };
        let first = format!("{start:indent$}");
        let rest = " ".repeat(indent);
        let options = textwrap::Options::new(width).initial_indent(&first).subsequent_indent(&rest);
        text += &(textwrap::fill(meaning, options) + "\n");
    }
    text
}

fn table_and_rules(shape: Shape, width: usize) -> String {
    let rules = wording::rules(shape);
    let table = if shape == Shape::CLASSIC {
        let board = &Board::new(shape);
        let marks = &Marks::Letters;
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
            text.extend(["   ", &line]);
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
