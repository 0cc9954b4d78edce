//! Lists of moves, as people write them: `h8,i9`, `h8i9`, or `1. h8 i9 2. j10 1-0`.

use std::iter;

use super::error::{ReadError, excerpt};
use super::loaded::{LoadedGame, Replay, lines};
use crate::board::{Board, Shape};

/// Results, and the words of a swap opening.
const PASSED_OVER: [&str; 10] =
    ["1-0", "0-1", "0-0", "1/2-1/2", "½-½", "0.5-0.5", "*", "white", "black", "--"];

/// Plays `list` from `start`.
pub fn read_moves(start: Board, list: &str) -> Result<LoadedGame, ReadError> {
    if moves(list).any(is_lettered)
        && let Some(number) = moves(list).find(|word| is_number(word))
    {
        return Err(ReadError::BareNumber(excerpt(number)));
    }
    let shape = start.shape();
    let mut replay = Replay::new(start)?;
    for written in moves(list) {
        replay.play(written, shape.parse_square(written), None)?;
    }
    Ok(replay.finish(None))
}

/// The board for a list that comes with none.
pub(super) fn usual_shape(list: &str) -> Shape {
    if moves(list).all(is_number) { Shape::CLASSIC } else { Shape::GOMOKU }
}

/// Every word of `list` that has to be a square.
fn moves(list: &str) -> impl Iterator<Item = &str> {
    let is_tag = |line: &str| line.starts_with('[') && line.ends_with(']');
    let is_separator = |letter: char| letter.is_whitespace() || ",;\"".contains(letter);
    let is_passed_over =
        |word: &str| PASSED_OVER.iter().any(|other| word.eq_ignore_ascii_case(other));
    lines(list)
        .filter(move |line| !is_tag(line))
        .flat_map(move |line| line.split(is_separator))
        .filter(move |word| !is_passed_over(word))
        .map(without_move_number)
        .filter(move |word| !is_passed_over(word))
        .flat_map(split_run)
}

/// Drops the `12.` from `12.`, `12.h8` or `12...h8`.
fn without_move_number(word: &str) -> &str {
    match word.split_once(['.', ')']) {
        Some((number, rest)) if is_number(number) => rest.trim_start_matches('.'),
        _ => word,
    }
}

/// Splits `h8i9j10` before each letter that follows a digit.
fn split_run(mut rest: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let is_joint = |pair: &[u8]| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic();
        let joint = rest.as_bytes().windows(2).position(is_joint);
        let (square, after) = rest.split_at(joint.map_or(rest.len(), |digit| digit + 1));
        rest = after;
        (!square.is_empty()).then_some(square)
    })
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_lettered(word: &str) -> bool {
    word.strip_prefix(|letter: char| letter.is_ascii_alphabetic()).is_some_and(is_number)
}
