//! Feeds the readers any bytes, and asserts what must hold whatever those are.

use super::{LoadedGame, Record, loaded, to_sgf};
use crate::game::{Opponent, Seat};

/// A small record of each kind, for a fuzzer to start from.
#[cfg(test)]
pub const SEEDS: [&[u8]; 4] = [
    b"[Event \"?\"]\n\n1. h8 i9 2. white -- 3. j10k11 1-0",
    b"1,4,2,5,3,6",
    b"Piskvorky 20x20, 7:7, 0\r\n8,8,0\r\n9,9,125\r\nfirst.zip\r\n-1\r\n",
    b"(;FF[4]SZ[7:6]XL[4]RE[B+R]AB[aa:ba]AW[cc][dd]C[a \\] b];B[ee](;W[ff];B[fa])(;W[bb]))",
];

/// An error holds no control character. A game is legal, and reads back the same as SGF.
pub fn read(bytes: &[u8]) {
    let game = match loaded::read(bytes, None) {
        Ok(game) => game,
        Err(error) => return assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    };
    let LoadedGame { start, moves, conceded, .. } = game.clone();
    let record = Record { moves, conceded, ..Record::new(Seat::Host, start) };
    record.to_game(Opponent::Local, Seat::Host).expect("the moves are legal");

    let name = String::from_utf8_lossy(bytes);
    let read_back = loaded::read(to_sgf(&record, [&name, ""]).as_bytes(), None);
    assert_eq!(read_back, Ok(LoadedGame { has_more_moves: false, ..game }));
}
