use std::collections::{HashMap, HashSet};
use std::mem::discriminant;

use super::{advise, after, gomoku, hard_within, meter, random_position, value, value_of};
use crate::board::{Board, Mark, Outcome, Shape};
use crate::computer::budget::Budget;
use crate::computer::position::{Position, Side, Threat};
use crate::computer::search::deepen;
use crate::computer::solver::solve;
use crate::computer::{Advice, Level, Proof};

/// Shapes that are square, flat and tall, with lines of three to seven.
const SHAPES: [&str; 10] =
    ["4x3:3", "3x5:4", "5x3:3", "4x4:3", "4x4:4", "5x5:4", "6x5:4", "6x6:5", "7x4:6", "3x9:7"];

/// Holds whatever `advice` claims against minimax.
fn assert_true(board: &Board, advice: Advice, known: &mut HashMap<Board, i32>) {
    let best = value(board, known);
    let chosen = value_of(board, advice.square, known);
    let moves_to_win = |value: i32| if value > 0 { (101 - value) as usize / 2 } else { usize::MAX };
    let is_true = match advice.proof {
        Some(Proof::WinsIn(moves)) => chosen == best && moves_to_win(best) == moves,
        Some(Proof::WinsWithin(moves)) => moves_to_win(chosen) <= moves,
        Some(Proof::Ties) => (best, chosen) == (0, 0),
        Some(Proof::Loses) => best < 0 && chosen == best,
        Some(Proof::Resists) => best < 0,
        None => true,
    };
    assert!(is_true, "{} {board}: {advice:?} scores {chosen}, the best {best}", board.shape());
}

fn assert_perfect(board: &Board, seed: u64, known: &mut HashMap<Board, i32>) {
    let advice = advise(board, Level::Hard, seed);
    let is_exact = matches!(advice.proof, Some(Proof::WinsIn(_) | Proof::Ties | Proof::Loses));
    assert!(is_exact, "{board}: {advice:?}");
    assert_true(board, advice, known);
}

/// What the search alone makes of a position, if it is one that would reach the search.
fn searched(board: &Board, nodes: u64) -> Option<Advice> {
    let position = Position::new(board);
    let moves: Vec<usize> =
        (0..position.area()).filter(|&square| position.priority(square) > 0).collect();
    if moves.is_empty() || position.find(Side::Mover, Threat::Fork, 0).is_some() {
        return None;
    }
    let (index, proof) = deepen(position, moves, &mut Budget::for_proof(&meter(nodes)));
    Some(Advice { square: board.shape().squares().nth(index)?, proof })
}

/// So it never loses as X or as O, never lets a win slip, wins soonest and loses latest.
#[test]
fn hard_plays_a_best_move_in_every_classic_position() {
    let mut known = HashMap::new();
    value(&Board::new(Shape::CLASSIC), &mut known);
    let open: Vec<Board> =
        known.keys().filter(|board| board.outcome().is_none()).cloned().collect();
    assert_eq!(open.len(), 5_478 - 958);
    for (seed, board) in (0..).zip(&open) {
        assert_perfect(board, seed, &mut known);
    }
}

#[test]
fn the_solver_and_the_search_agree_with_minimax_on_every_kind_of_board() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut kinds = HashSet::new();
    for shape in SHAPES {
        for seed in 0..30 {
            let board = random_position(shape, rng.usize(5..=8), seed % 5 > 0, &mut rng);
            if board.free_count() > 8 {
                continue;
            }
            let mut known = HashMap::new();
            assert_perfect(&board, seed, &mut known);
            if let Some(advice) = searched(&board, 5_000) {
                assert_true(&board, advice, &mut known);
                kinds.extend(advice.proof.as_ref().map(discriminant));
            }
        }
    }
    assert!(kinds.len() >= 2, "the search proved too little to be tested");
}

/// These are too large for minimax, and large enough for the search to leave moves out. The solver,
/// which shares no reasoning with it, is the judge.
#[test]
fn the_search_claims_nothing_that_the_solver_denies() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut long_wins = 0;
    let mut losses = 0;
    for shape in ["5x5:4", "6x5:4", "7x4:4", "6x6:4", "7x7:5"] {
        for _ in 0..60 {
            let board = random_position(shape, rng.usize(16..=24), true, &mut rng);
            let Some(Advice { square, proof: Some(claim) }) = searched(&board, 5_000) else {
                continue;
            };
            let truth = solved(&board);
            match (claim, truth) {
                (Proof::WinsIn(moves) | Proof::WinsWithin(moves), Proof::WinsIn(fewest)) => {
                    assert!(claim == truth || (fewest <= moves && moves > 3), "{board}: {claim:?}");
                    assert_eq!(solved(&after(&board, square)), Proof::Loses, "{board}");
                    long_wins += usize::from(moves > 3);
                }
                (Proof::Resists, Proof::Loses) => losses += 1,
                _ => panic!("{shape} {board}: {claim:?}, but {truth:?}"),
            }
        }
    }
    assert!(long_wins >= 5 && losses >= 5, "{long_wins} long wins, {losses} losses");
}

/// What the solver alone makes of a position with no win in one, given all the time that it needs.
fn solved(board: &Board) -> Proof {
    let moves: Vec<usize> =
        board.free_squares().filter_map(|square| board.shape().index_of(square)).collect();
    solve(board, &moves, &mut Budget::for_move(&|_| 0)).unwrap().1
}

#[test]
fn hard_proves_the_values_of_empty_boards() {
    for (shape, proof) in [
        ("3x3:3", Proof::Ties),
        ("4x3:3", Proof::WinsIn(4)),
        ("4x4:3", Proof::WinsIn(3)),
        ("4x4:4", Proof::Ties),
        ("5x4:4", Proof::Ties),
        ("5x5:5", Proof::Ties),
        ("6x5:4", Proof::WinsIn(6)),
        ("6x6:4", Proof::WinsIn(6)),
        ("20x20:3", Proof::WinsIn(3)),
        ("20x20:20", Proof::Ties),
    ] {
        let board = Board::new(shape.parse().unwrap());
        assert_eq!(hard_within(500_000, &board).proof, Some(proof), "{shape}");
    }
}

#[test]
fn hard_finds_a_win_by_consecutive_fours() {
    // O's open three on row 14 leaves X no time for anything but fours. X has one closed three, and
    // each four makes the next: e3, then e6, then h6, which makes two.
    let mut board = gomoku("b3 c3 d3 e4 e5 f6 i6 h8 h9 h10", "a3 e2 d4 h11 k14 l14 m14 o1 o3 j6");
    for proof in [Proof::WinsWithin(4), Proof::WinsIn(3), Proof::WinsIn(2), Proof::WinsIn(1)] {
        let advice = hard_within(20_000, &board);
        assert_eq!(advice.proof, Some(proof), "{board}");
        board = after(&board, advice.square);
        if proof != Proof::WinsIn(1) {
            board = after(&board, hard_within(20_000, &board).square);
        }
    }
    assert_eq!(board.outcome(), Some(Outcome::Win(Mark::X)));
}
