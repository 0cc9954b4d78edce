//! The text of `help`. It avoids the phrases that scripts wait for.

use super::ink::Palette;
use super::picture::Picture;
use crate::board::{Board, Shape};
use crate::player::Size;
use crate::ui::marks::Marks;
use crate::ui::wording;

const WIDTH: usize = 72;

/// How to name a square, in a few words.
pub fn squares(shape: Shape) -> String {
    let last = shape.squares().last().map(|square| wording::square(shape, square));
    format!("{} to {}", if shape == Shape::CLASSIC { "1" } else { "a1" }, last.unwrap_or_default())
}

pub fn help(shape: Shape, solo: bool) -> String {
    let squares = squares(shape);
    let commands = [
        (squares.as_str(), "play that square, as named in the table"),
        ("say TEXT", "chat"),
        ("undo", "ask to take back your last move"),
        ("new [BOARD] [me|you]", "offer a fresh game, as in: new 7x6:4 you"),
        ("clear", "the same as new"),
        ("board", "show the board and the score"),
        ("hint", if solo { "ask the computer for advice" } else { "" }),
        ("c, concede", "give up this game"),
        ("q, quit", "leave"),
        ("h, ?, help", "show this"),
    ];
    // The table comes first, so that a tall one scrolls off the screen and not the rest.
    let mut text = format!("\n{}\n{}\n\n", table(shape), wrapped(&wording::rules(shape)));
    for (command, meaning) in commands.into_iter().filter(|(_, meaning)| !meaning.is_empty()) {
        text += &format!("  {command:<22}{meaning}\n");
    }
    text + "\n"
}

fn table(shape: Shape) -> String {
    if shape == Shape::CLASSIC {
        let (board, marks) = (&Board::new(shape), &Marks::Letters);
        return Picture { board, last_move: None, marks, palette: Palette::Plain }
            .draw(Size::default());
    }
    let row = |row: u8| -> String {
        let names =
            shape.squares_in_row(row).map(|at| format!("{:<4}", wording::square(shape, at)));
        format!("  {}\n", names.collect::<String>().trim_end())
    };
    (0..shape.rows()).map(row).collect()
}

fn wrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n")
}
