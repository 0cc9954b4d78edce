//! The command that continues a match.

use super::square;
use crate::board::{Board, Shape};
use crate::game::Game;

/// The `ttts` command that resumes the match with this player on the same side, if there is anything
/// to resume. `kept` is this end's arguments that carry over. Between games a match has usually been
/// ended on purpose, so there it takes a `link_lost`.
pub fn continue_command(game: &Game, kept: &[String], link_lost: bool) -> Option<String> {
    let (shape, score, me) = (game.board().shape(), game.score(), game.me());
    let (start, moves) = match game.verdict() {
        None => (game.board_after(0), game.moves()),
        Some(_) if link_lost => (Board::new(shape), &[][..]),
        Some(_) => return None,
    };
    if start.is_empty() && moves.is_empty() && score.games() == 0 {
        return None;
    }

    let mut command = String::from("ttts");
    if !start.is_empty() {
        command += &format!(" --position {start}");
    }
    if !shape.has_usual_line() || (start.is_empty() && shape != Shape::CLASSIC) {
        command += &format!(" --board {}", shortest(shape));
    }
    if !moves.is_empty() {
        let names: Vec<String> = moves.iter().map(|&at| square(shape, at)).collect();
        command += &format!(" --moves {}", names.join(","));
    }
    if score.games() > 0 {
        command +=
            &format!(" --score {}-{}-{}", score.wins(me), score.wins(me.other()), score.ties);
    }
    command += if game.next_x() == me { " --first me" } else { " --first you" };
    for argument in kept {
        command.extend([" ", &shell_quoted(argument)]);
    }
    Some(command)
}

fn shortest(shape: Shape) -> String {
    match (shape.has_usual_line(), shape.columns(), shape.rows()) {
        (false, ..) => shape.to_string(),
        (true, columns, rows) if columns == rows => columns.to_string(),
        (true, columns, rows) => format!("{columns}x{rows}"),
    }
}

fn shell_quoted(argument: &str) -> String {
    let is_plain = |one: char| one.is_ascii_alphanumeric() || "-_.,:/=+@%".contains(one);
    if argument.chars().all(is_plain) {
        argument.into()
    } else {
        format!("'{}'", argument.replace('\'', r"'\''"))
    }
}
