use std::cell::Cell;
use std::collections::HashSet;

use super::{advise, after, gomoku, hard_within, meter};
use crate::board::{Board, Mark, Outcome, Shape, Square};
use crate::computer::budget::Budget;
use crate::computer::levels::choose;
use crate::computer::position::{Position, Side, Threat};
use crate::computer::{Level, Proof};

const OPEN_THREES: [(&str, &str); 3] =
    [("g8 h8 i8", "f8 j8"), ("f6 g7 i9", "e5 h8 j10"), ("b2 b3 b4", "b1 b5 b6")];

/// The squares that `level` plays, over so many seeds.
fn replies(board: &Board, level: Level, seeds: u64) -> Vec<String> {
    let square =
        |seed| choose(board, level, seed, Budget::for_move(&meter(20_000))).unwrap().square;
    (0..seeds).map(|seed| board.shape().name_of(square(seed)).unwrap()).collect()
}

fn count_among(replies: &[String], names: &str) -> usize {
    replies.iter().filter(|reply| names.split(' ').any(|name| name == *reply)).count()
}

#[test]
fn each_level_sees_as_far_as_it_should_and_varies_among_equal_moves() {
    for (position, level, expected) in [
        ("XX./OO./...", Level::Easy, "3"),
        ("XX./O../...", Level::Easy, "3 5 6 7 8"),
        ("XX./O../...", Level::Medium, "3"),
        ("XO./.X./..O", Level::Medium, "4"),
        (".../.../...", Level::Medium, "1 2 3 4 5 6 7 8 9"),
        // Either corner lets X fork; any edge holds.
        ("X../.O./..X", Level::Hard, "2 4 6 8"),
        (".../.../...", Level::Hard, "1 2 3 4 5 6 7 8 9"),
    ] {
        let chosen: HashSet<String> =
            replies(&position.parse().unwrap(), level, 200).into_iter().collect();
        assert_eq!(chosen, expected.split(' ').map(String::from).collect(), "{position} {level:?}");
    }
}

#[test]
fn easy_stops_two_threats_in_five_and_stays_by_the_marks() {
    let four = gomoku("g8 h8 i8 j8", "f8 m2 n12");
    let three = gomoku("g8 h8 i8", "m2 n12");
    for (board, blocks) in [("XX./.O./...".parse().unwrap(), "3"), (four, "k8"), (three, "f8 j8")] {
        let blocked = count_among(&replies(&board, Level::Easy, 400), blocks);
        assert!((130..=190).contains(&blocked), "{blocked} of 400 in {board}");
    }
    let replies = replies(&gomoku("c3 c4", "c5"), Level::Easy, 100);
    assert_eq!(count_among(&replies, "b2 c2 d2 b3 d3 b4 d4 b5 d5 b6 c6 d6"), 100);
}

/// Takes a win, blocks half the time, and otherwise plays at random.
fn childs_move(board: &Board, rng: &mut fastrand::Rng) -> Square {
    let position = Position::new(board);
    let line_for = |side| board.shape().squares().nth(position.find(side, Threat::Win, 0)?);
    match (line_for(Side::Mover), line_for(Side::Opponent)) {
        (Some(win), _) => win,
        (None, Some(block)) if rng.bool() => block,
        _ => rng.choice(board.free_squares().collect::<Vec<_>>()).unwrap(),
    }
}

#[test]
fn a_small_child_beats_easy_half_as_often_again_as_it_loses() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut won = 0.0;
    let mut lost = 0.0;
    for game in 0..5_000 {
        let child = if game % 2 == 0 { Mark::X } else { Mark::O };
        let mut board = Board::new(Shape::CLASSIC);
        while board.outcome().is_none() {
            let square = if board.turn() == child {
                childs_move(&board, &mut rng)
            } else {
                advise(&board, Level::Easy, game).square
            };
            board.play(square).unwrap();
        }
        match board.outcome() {
            Some(Outcome::Win(winner)) if winner == child => won += 1.0,
            Some(Outcome::Win(_)) => lost += 1.0,
            _ => {}
        }
    }
    assert!((1.3..1.7).contains(&(won / lost)), "{won} won, {lost} lost");
}

#[test]
fn medium_and_hard_meet_open_threes() {
    for (x, defences) in OPEN_THREES {
        for (level, seeds) in [(Level::Medium, 30), (Level::Hard, 2)] {
            let replies = replies(&gomoku(x, "m2 n12"), level, seeds);
            assert_eq!(count_among(&replies, defences), replies.len(), "{level:?}: {replies:?}");
        }
    }
}

#[test]
fn medium_often_falls_to_foresight_on_the_classic_board() {
    let is_lost = |&seed: &u64| -> bool {
        let mut board = Board::new(Shape::CLASSIC);
        while board.outcome().is_none() {
            let level = [Level::Hard, Level::Medium][board.turn() as usize];
            board = after(&board, advise(&board, level, seed).square);
        }
        board.outcome() == Some(Outcome::Win(Mark::X))
    };
    let lost = (0..200).filter(is_lost).count();
    assert!((40..=140).contains(&lost), "{lost} of 200");
}

#[test]
fn hard_still_defends_a_lost_position() {
    // Two open threes cross at j8. In the second position O could put off the end with a four.
    for (x, o) in [("h8 i8 j8 j9 j10", "e5 k5 e11 m12"), ("h8 i8 j8 j9 j10", "a1 b1 c1 m12")] {
        let board = gomoku(x, o);
        assert_eq!(hard_within(50_000, &board).proof, Some(Proof::Resists));
        let replies = replies(&board, Level::Hard, 5);
        assert_eq!(count_among(&replies, "f8 g8 k8 l8 j6 j7 j11 j12"), 5, "{replies:?}");
    }
    let open_four = gomoku("g8 h8 i8 j8", "a1 b1 c1");
    assert_eq!(count_among(&replies(&open_four, Level::Hard, 5), "f8 k8"), 5);
}

#[test]
fn hard_defends_even_if_time_runs_out_while_it_proves_the_loss() {
    let board = gomoku("h7 k7 j8 h9 i9 h10 i10 i11 j12", "h6 l6 i8 k8 j9 j10 g11 k13");
    let position = Position::new(&board);
    for nodes in (1..=16).map(|step| step * 512) {
        let square = hard_within(nodes, &board).square;
        let priority = position.priority(board.shape().index_of(square).unwrap());
        let ahead = (0..position.area()).filter(|&at| position.priority(at) > priority).count();
        assert!(ahead < 24, "{square:?} after {nodes} nodes");
    }
    assert_eq!(hard_within(20_000, &board).proof, Some(Proof::Resists));
}

#[test]
fn hard_spends_little_on_an_obvious_move() {
    let empty = |shape: &str| Board::new(shape.parse().unwrap());
    for (board, expected) in [
        (empty("15"), "h8"),
        (empty("19x19:7"), "j10"),
        (empty("20"), "j10 k10 j11 k11"),
        (empty("8x7:5"), "d4 e4"),
        (gomoku("h8 i8 j8 k8", "g8 h9 i9"), "l8"),
    ] {
        let nodes = Cell::new(0);
        let meter = |so_far| {
            nodes.set(so_far);
            meter(1_000_000)(so_far)
        };
        let square = choose(&board, Level::Hard, 0, Budget::for_move(&meter)).unwrap().square;
        assert_eq!(count_among(&[board.shape().name_of(square).unwrap()], expected), 1, "{board}");
        assert!(nodes.get() < 50_000, "{} nodes on {board}", nodes.get());
    }
}

#[test]
fn with_no_time_at_all_hard_still_wins_and_blocks() {
    for o in ["c2 c3 c4 c5", "c2 c3 c4"] {
        let board = gomoku("a1 a2 a3 a4", o);
        assert_eq!(board.shape().name_of(hard_within(1, &board).square).unwrap(), "a5");
    }
}

#[test]
fn every_level_finishes_a_game_on_awkward_boards() {
    for shape in ["3x20:3", "20x3:20", "3x20:4", "9x9:9", "9x8:6", "10x10:7", "20"] {
        for levels in [[Level::Easy, Level::Hard], [Level::Hard, Level::Medium]] {
            let mut board = Board::new(shape.parse().unwrap());
            let hard = if levels[0] == Level::Hard { Mark::X } else { Mark::O };
            while let Some(advice) =
                choose(&board, levels[board.turn() as usize], 1, Budget::for_move(&meter(500)))
            {
                board = after(&board, advice.square);
            }
            let outcome = board.outcome().expect("a move was on offer until the end");
            // With a line of three X wins by force, and even easy may stumble on the way.
            if hard == Mark::X || board.shape().line() > 3 {
                assert_ne!(outcome, Outcome::Win(hard.other()), "{shape} {board}");
            }
        }
    }
}
