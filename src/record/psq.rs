//! Gomocup's `.psq` files: a header such as `Piskvorky 20x20, 7:7, 0`, a line of
//! `column,row,milliseconds` for each move, and then the players' names and the result.

use super::error::ReadError;
use super::loaded::{LoadedGame, Playback, lines, named_shape};
use crate::board::{Board, Shape, Square};

pub(super) fn has_header(text: &str) -> bool {
    let first_word = text.split_whitespace().next().unwrap_or_default();
    first_word.eq_ignore_ascii_case("Piskvorky")
}

pub(super) fn read(text: &str, wanted: Option<Shape>) -> Result<LoadedGame, ReadError> {
    let mut header = lines(text).next().unwrap_or_default().split_whitespace();
    let size = header.nth(1).unwrap_or_default().trim_end_matches(',');
    let mut playback = Playback::new(Board::new(named_shape(size, None, wanted)?))?;

    // Every line up to the last move must be one, so that damage is not taken for the end.
    let body = || lines(text).skip(1);
    let last_move = body().enumerate().filter(|(_, line)| looks_like_move(line)).last();
    for line in body().take(last_move.map_or(0, |(index, _)| index + 1)) {
        playback.play(line, square(line), None)?;
    }
    Ok(playback.finish(None))
}

/// The lines after the moves are names, a lone number, or a number and a word.
fn looks_like_move(line: &str) -> bool {
    line.contains(',') && line.bytes().all(|byte| byte.is_ascii_digit() || b", -".contains(&byte))
}

/// Columns and rows count from 1.
fn square(line: &str) -> Option<Square> {
    let mut numbers = line.split(',').map(|field| field.trim().parse::<u8>().ok()?.checked_sub(1));
    Some(Square { column: numbers.next()??, row: numbers.next()?? })
}
