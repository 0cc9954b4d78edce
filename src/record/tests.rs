use std::fs;

use super::loaded::read;
use super::*;
use crate::board::{Mark, Outcome, Shape};

fn shape(text: &str) -> Shape {
    text.parse().unwrap()
}

/// The board and the moves that `text` gives, as in `15x15:5 h8 i9`.
fn summary(text: impl AsRef<[u8]>, wanted: Option<&str>) -> String {
    match read(text.as_ref(), wanted.map(shape)) {
        Ok(LoadedGame { start, moves, .. }) => {
            let shape = start.shape();
            let names = moves.iter().map(|&square| shape.name_of(square).unwrap());
            format!("{shape} {}", names.collect::<Vec<_>>().join(" "))
        }
        Err(error) => error.to_string(),
    }
}

const THREE_MOVES: [&str; 14] = [
    "h8,i9,j10",
    "H8 I9 J10\n",
    "h8i9j10",
    "h8\ni9\n\nj10\n",
    "\"h8\";\"i9\";\"j10\"",
    "1. h8 i9 2. j10 1-0",
    "1.h8 1...i9 2)j10 *",
    "[Event \"h1 (a2)\"]\n[Result \"0-1\"]\n\n1. h8 i9 2. White --\n3. j10 1/2-1/2",
    "[Round \"1\"]\n\n1. h8 i9 2.\nj10 1-0\n\n[Round \"2\"]\n\n1. a1 b2 0-1\n",
    "0-1\n1. h8 i9\n2. j10\n0-1\n1. a1 b2",
    "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,125\n10,10,70000\nfirst.zip\nsecond.exe\n-1\n2,Renju\n",
    "(;FF[4]GM[4]SZ[15];B[hh];W[ii];B[jj])",
    "From Ann:\n(\n;GM[1]C[a \\] ;B[aa\\]) \\\\]\n;B [hh] (;W[ii](;B[jj])(;B[aa]))(;W[bb]))(;B[cc])",
    "(;GaMe[5]SiZe[15]RE[B+R];Black[hh];White[ii]LB[aa:1][bb:2];Black[jj])",
];

#[test]
fn every_format_reads_the_same_however_it_is_saved() {
    for text in THREE_MOVES {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved: [Vec<u8>; 5] = [
            text.into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\u{feff}\n {text} \n\n").into(),
            utf16,
        ];
        for bytes in saved {
            assert_eq!(summary(&bytes, None), "15x15:5 h8 i9 j10", "{text}");
            assert_eq!(read(&bytes, None).unwrap().outcome(), None, "{text}");
        }
    }
}

#[test]
fn bytes_that_are_not_utf8_do_no_harm_in_a_comment() {
    assert_eq!(summary(b"(;CA[UTF-8]C[\xcc\xec\xd4];B[hh])", None), "15x15:5 h8");
}

#[test]
fn the_board_is_the_files_or_else_the_one_asked_for() {
    for (text, wanted, expected) in [
        ("5 1", None, "3x3:3 5 1"),
        ("1. 5 1 2. 9", None, "3x3:3 5 1 9"),
        ("5 1", Some("4"), "4x4:4 a2 a1"),
        ("b2", Some("3"), "3x3:3 5"),
        ("(;B[bb])", Some("7x6:4"), "7x6:4 b2"),
        ("(;SZ[7:6];B[gf])", None, "7x6:5 g6"),
        ("(;SZ[7:6];B[gf])", Some("7x6:4"), "7x6:4 g6"),
        ("(;SZ[20];B[tt])", None, "20x20:5 t20"),
        ("(;SZ[7:6]XL[4])", Some("7x6:3"), "its board is 7x6:4, not 7x6:3"),
        ("Piskvorky 20x20, 7:7, 0\n1,2,0", Some("15"), "its board is 20x20:5, not 15x15:5"),
    ] {
        assert_eq!(summary(text, wanted), expected);
    }
}

#[test]
fn what_is_no_game_is_refused_with_its_cause() {
    for (text, cause) in [
        ("", "no moves"),
        ("milk and eggs", "move 1, \"milk\": it is not a square"),
        ("h8 \u{1b}[2J", "move 2, \"\\u{1b}[2\""),
        ("1 h8 i9 2 j10", "bare number 1"),
        ("1.2.3", "move 1, \"2.3\""),
        ("h8 p1", "move 2, \"p1\": it is not a square of a 15x15 board"),
        ("h8 i9 H8", "move 3, \"H8\": the square is already taken by X"),
        ("1 2 3 5 4 6 8 7 9 1", "move 10, \"1\": the game is over"),
        ("Piskvorky 15x15, 0\n8,8,0\noops\n9,9,0", "move 2, \"oops\""),
        ("Piskvorky 15x15, 0\n8,8,0\n9,", "move 2, \"9,\""),
        ("Piskvorky 15x15, 0\n0,8,0", "move 1"),
        ("Piskvorky 15x15, 0\n16,8,0", "not on the board"),
        ("Piskvorky 30x30, 0\n8,8,0", "3 to 20"),
        ("(;SZ[15];B[h", "cut short"),
        ("(;SZ[15];B[hh]", "cut short"),
        ("(;SZ[15];B[hh] oops ;W[ii])", "damaged at \"oops"),
        ("(;SZ[15];b[hh])", "damaged"),
        ("(;B[hh];B[ii])", "move 2, \"B[ii]\": it is O's turn"),
        ("(;B[hh];W[])", "move 2, \"W[]\""),
        ("(;B[hh];AW[aa];B[bb])", "after move 1"),
        ("(;AB[zz])", "not on the board"),
        ("(;AB[aa:bb])", "impossible counts: X has 4"),
        ("(;SZ[3]AB[aa:ca]AW[ab:bb])", "before the first move, X has already won"),
    ] {
        let message = summary(text, None);
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn a_game_that_goes_on_stops_at_its_first_line() {
    let opening = read(b"1 4 2 5 3 6 7", None).unwrap();
    assert_eq!(opening.moves.len(), 5);
    assert_eq!(opening.outcome(), Some(Outcome::Win(Mark::X)));
    assert!(opening.has_more_moves);
    assert!(!read(b"1 4 2 5 3 1-0", None).unwrap().has_more_moves);
}

#[test]
fn a_very_long_main_line_needs_no_stack() {
    let text = format!("(;B[hh]{})", "(;".repeat(200_000));
    assert_eq!(summary(text, None), "15x15:5 h8");
}

#[test]
fn sgf_names_the_board_the_players_the_result_and_the_start() {
    let start = "X.../..../...O".parse().unwrap();
    let moves = vec![Square { column: 3, row: 0 }];
    let record = Record { moves, conceded: true, ..Record::new(Seat::Host, start) };
    let version = env!("CARGO_PKG_VERSION");
    let expected = format!(
        "(;FF[4]GM[4]CA[UTF-8]AP[ttt:{version}]SZ[4:3]XL[3]\nPB[A\\]n\\\\]PW[Zoë]RE[B+R]\n\
         AB[aa]\nAW[dc]\nPL[B]\n;B[da])\n"
    );
    assert_eq!(to_sgf(&record, ["A]n\\", "Zoë"]), expected);
}

#[test]
fn whatever_is_written_reads_back() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let (columns, rows) = (rng.u8(3..=20), rng.u8(3..=20));
        let mut board = Board::new(Shape::new(columns, rows, rng.u8(3..=columns)).unwrap());
        let mut squares: Vec<Square> = board.free_squares().collect();
        rng.shuffle(&mut squares);
        squares.truncate(rng.usize(..=squares.len()));

        let setup = rng.usize(0..4);
        let mut record = Record::new(Seat::Host, board.clone());
        for (index, square) in squares.into_iter().enumerate() {
            if board.play(square).is_err() {
                break;
            } else if index < setup {
                record.start = board.clone();
            } else {
                record.moves.push(square);
            }
        }
        record.conceded = board.outcome().is_none() && rng.bool();

        let text = to_sgf(&record, ["];W[aa]", ")\\"]);
        let Record { start, moves, conceded, .. } = record;
        let expected = LoadedGame { start, moves, conceded, has_more_moves: false };
        assert_eq!(read(text.as_bytes(), None), Ok(expected), "{text}");
    }
}

#[test]
fn no_damage_to_a_record_breaks_the_readers() {
    let mut rng = fastrand::Rng::with_seed(1);
    for seed in fuzz::SEEDS {
        assert!(read(seed, None).is_ok());
        for _ in 0..500 {
            let mut bytes = seed.to_vec();
            for _ in 0..rng.usize(1..4) {
                let at = rng.usize(..bytes.len());
                match rng.u8(..3) {
                    0 => bytes[at] = rng.u8(..),
                    1 => bytes.insert(at, seed[rng.usize(..seed.len())]),
                    _ => _ = bytes.remove(at),
                }
            }
            fuzz::read(&bytes);
        }
    }
}

#[test]
fn saving_never_replaces_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("our game.sgf");
    assert_eq!(save(Some(&path), "first").unwrap(), path);
    assert!(save(Some(&path), "second").unwrap_err().to_string().contains("already exists"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "first");
}

#[test]
fn an_endless_file_is_refused() {
    let error = load("/dev/zero".as_ref(), None).unwrap_err();
    assert_eq!(error.to_string(), "cannot load /dev/zero: it is over the limit of 16 MB");
}
