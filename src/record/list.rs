//! Lists of moves, as people write them: `h8,i9`, `h8i9`, or `1. h8 i9 2. j10 1-0`.

use std::iter;

use super::error::{ReadError, excerpt};
use super::loaded::{LoadedGame, Playback, lines};
use crate::board::{Board, Shape};

const RESULTS: [&str; 7] = ["1-0", "0-1", "0-0", "1/2-1/2", "½-½", "0.5-0.5", "*"];
const SWAP_WORDS: [&str; 3] = ["white", "black", "--"];

/// Plays `list` from `start`.
pub fn read_moves(start: Board, list: &str) -> Result<LoadedGame, ReadError> {
    if let Some(lettered) = moves(list).find(|word| is_lettered(word))
        && let Some(number) = moves(list).find(|word| is_number(word))
    {
        return Err(ReadError::BareNumber(excerpt(number), excerpt(lettered)));
    }
    let shape = start.shape();
    let mut playback = Playback::new(start)?;
    for written in moves(list) {
        playback.play(written, shape.parse_square(written), None)?;
    }
    Ok(playback.finish(None))
}

/// The board for a list that comes with none.
pub(super) fn usual_shape(list: &str) -> Shape {
    if moves(list).all(is_number) { Shape::CLASSIC } else { Shape::GOMOKU }
}

/// Every word of the first game in `list` that has to be a square.
fn moves(list: &str) -> impl Iterator<Item = &str> {
    first_game(list)
        .flat_map(words)
        .filter(|word| !RESULTS.contains(word))
        .map(without_move_number)
        .filter(|word| !SWAP_WORDS.iter().any(|swap| word.eq_ignore_ascii_case(swap)))
        .flat_map(split_run)
}

/// The first game's lines, without its tags. In a file of many games, as PlayOK exports them, the
/// next one begins with a tag or with move 1, on the line after a result.
fn first_game(list: &str) -> impl Iterator<Item = &str> {
    let mut has_moves = false;
    let mut follows_result = false;
    let is_in_game = move |line: &&str| {
        if has_moves && follows_result && (is_tag(line) || line.starts_with("1.")) {
            return false;
        }
        if !is_tag(line) {
            has_moves |= !RESULTS.contains(line);
            follows_result = RESULTS.iter().any(|result| line.ends_with(result));
        }
        true
    };
    lines(list).take_while(is_in_game).filter(|line| !is_tag(line))
}

fn is_tag(line: &str) -> bool {
    line.starts_with('[') && line.ends_with(']')
}

/// Quotes and semicolons are what a spreadsheet puts around its cells.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| letter.is_whitespace() || ",;\"".contains(letter))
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
