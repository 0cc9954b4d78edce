mod review;

use std::collections::{HashMap, HashSet};

use super::*;
use crate::board::{Mark, Outcome, Shape};

fn advise(board: &Board, level: Level, seed: u64) -> Advice {
    choose(board, level, seed, &|_| true).unwrap()
}

fn hard_within(nodes: u64, board: &Board) -> Advice {
    choose(board, Level::Hard, 0, &|so_far| so_far < nodes).unwrap()
}

fn after(board: &Board, square: Square) -> Board {
    let mut next = board.clone();
    next.play(square).unwrap();
    next
}

/// Plain minimax, sharing nothing with the search. For the side to move, a win scores 100 less the
/// plies to it, and a loss the negative of that.
fn value(board: &Board, known: &mut HashMap<Board, i32>) -> i32 {
    if let Some(&value) = known.get(board) {
        return value;
    }
    let value = match board.outcome() {
        Some(Outcome::Win(_)) => -100,
        Some(Outcome::Tie) => 0,
        None => board.free_squares().map(|square| value_of(board, square, known)).max().unwrap(),
    };
    known.insert(board.clone(), value);
    value
}

fn value_of(board: &Board, square: Square, known: &mut HashMap<Board, i32>) -> i32 {
    let value = -value(&after(board, square), known);
    value - value.signum()
}

fn assert_perfect(board: &Board, seed: u64, known: &mut HashMap<Board, i32>) {
    let (advice, best) = (advise(board, Level::Hard, seed), value(board, known));
    assert_eq!(value_of(board, advice.square, known), best, "{board}: {advice:?}");
    let proof = match best {
        0 => Proof::Ties,
        1.. => Proof::WinsIn((101 - best) as usize / 2),
        _ => Proof::Loses,
    };
    assert_eq!(advice.proof, Some(proof), "{board}");
}

/// So it never loses as X or as O, never lets a win slip, wins soonest and loses latest.
#[test]
fn hard_plays_a_best_move_in_every_classic_position() {
    let mut known = HashMap::new();
    value(&Board::new(Shape::CLASSIC), &mut known);
    let open: Vec<Board> =
        known.keys().filter(|board| board.outcome().is_none()).cloned().collect();
    assert_eq!(open.len(), 5_478 - 958);
    for board in &open {
        (0..3).for_each(|seed| assert_perfect(board, seed, &mut known));
    }
}

#[test]
fn hard_plays_a_best_move_in_random_positions_on_other_small_boards() {
    let mut rng = fastrand::Rng::with_seed(4);
    for shape in ["4x3:3", "3x4:4", "5x3:3", "3x5:4", "4x4:3", "4x4:4"] {
        let mut known = HashMap::new();
        for seed in 0..25 {
            let mut board = Board::new(shape.parse().unwrap());
            while board.outcome().is_none() {
                if board.free_count() <= 9 {
                    assert_perfect(&board, seed, &mut known);
                }
                board =
                    after(&board, rng.choice(board.free_squares().collect::<Vec<_>>()).unwrap());
            }
        }
    }
}

#[test]
fn hard_proves_the_published_values() {
    for (shape, x_wins) in [("3x3:3", false), ("4x3:3", true), ("4x4:3", true), ("4x4:4", false)] {
        let proof = advise(&Board::new(shape.parse().unwrap()), Level::Hard, 0).proof.unwrap();
        assert!(
            if x_wins { matches!(proof, Proof::WinsIn(_)) } else { proof == Proof::Ties },
            "{shape}: {proof:?}"
        );
    }
}

fn gomoku(x: &str, o: &str) -> Board {
    let shape: Shape = "15".parse().unwrap();
    let mut cells = vec![None; shape.area()];
    for (mark, names) in [(Mark::X, x), (Mark::O, o)] {
        for name in names.split(' ') {
            cells[shape.index_of(shape.parse_square(name).unwrap()).unwrap()] = Some(mark);
        }
    }
    Board::from_cells(shape, cells).unwrap()
}

#[test]
fn hard_finds_a_win_by_consecutive_fours() {
    // O's open three on row 14 leaves X no time for anything but fours. X has one closed three, and
    // each four makes the next: e3, then e6, then h6, which makes two.
    let mut board = gomoku("b3 c3 d3 e4 e5 f6 i6 h8 h9 h10", "a3 e2 d4 h11 k14 l14 m14 o1 o3 j6");
    for moves_left in (1..=4).rev() {
        let advice = hard_within(20_000, &board);
        assert_eq!(advice.proof, Some(Proof::WinsIn(moves_left)), "{board}");
        board = after(&board, advice.square);
        if moves_left > 1 {
            assert!(Field::new(&board).blocks().next().is_some(), "not a four: {board}");
            board = after(&board, hard_within(20_000, &board).square);
        }
    }
    assert_eq!(board.outcome(), Some(Outcome::Win(Mark::X)));
}

#[test]
fn hard_defends_against_open_threes() {
    for (x, defences) in
        [("g8 h8 i8", "f8 j8"), ("f6 g7 i9", "e5 h8 j10"), ("b2 b3 b4", "b1 b5 b6")]
    {
        let board = gomoku(x, "m2 n12");
        let chosen = board.shape().name_of(hard_within(20_000, &board).square).unwrap();
        assert!(defences.split(' ').any(|defence| defence == chosen), "{chosen} against {x}");
    }
}

#[test]
fn with_no_time_at_all_hard_still_wins_and_blocks() {
    for (x, o, square) in [("a1 a2 a3 a4", "c2 c3 c4 c5", "a5"), ("a1 a2 a3 a4", "c2 c3 c4", "a5")]
    {
        let board = gomoku(x, o);
        assert_eq!(board.shape().name_of(hard_within(0, &board).square).unwrap(), square);
    }
}

fn choices(position: &str, level: Level) -> HashSet<String> {
    let board: Board = position.parse().unwrap();
    (0..100)
        .map(|seed| board.shape().name_of(advise(&board, level, seed).square).unwrap())
        .collect()
}

#[test]
fn each_level_sees_as_far_as_it_should_and_varies_among_equal_moves() {
    for (position, level, expected) in [
        ("XX./OO./...", Level::Easy, "3"),
        ("XX./O../...", Level::Easy, "3 5 6 7 8 9"),
        ("XX./O../...", Level::Medium, "3"),
        ("XO./.X./..O", Level::Medium, "7"),
        // Either corner lets X fork; any edge holds.
        ("X../.O./..X", Level::Medium, "3 7"),
        ("X../.O./..X", Level::Hard, "2 4 6 8"),
        (".../.../...", Level::Hard, "1 2 3 4 5 6 7 8 9"),
    ] {
        assert_eq!(
            choices(position, level),
            expected.split(' ').map(String::from).collect(),
            "{position} {level:?}"
        );
    }
}
