use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use mio::{Events, Poll, Token, Waker};

use super::{after, hard_within, value, value_of};
use crate::board::{Board, Mark, Outcome, Shape, Square};
use crate::computer::review::Analysis;
use crate::computer::{Evidence, Mistake, Review, Reviewer, Value};

fn squares(shape: Shape, names: &str) -> Vec<Square> {
    names.split(' ').map(|name| shape.parse_square(name).unwrap()).collect()
}

/// Plays at random until the game ends, or for `longest` moves.
fn random_game(start: &Board, longest: usize, rng: &mut fastrand::Rng) -> Vec<Square> {
    let mut board = start.clone();
    let mut moves = Vec::new();
    while board.outcome().is_none() && moves.len() < longest {
        let square = rng.choice(board.free_squares().collect::<Vec<_>>()).unwrap();
        board.play(square).unwrap();
        moves.push(square);
    }
    moves
}

/// Reviews on a clock that loses a millisecond each time it is read.
fn review_within(readings: u64, start: &Board, moves: &[Square]) -> Review {
    let left = Cell::new(readings);
    Analysis::new(start, moves)
        .run(&|_| Duration::from_millis(left.replace(left.get().saturating_sub(1))))
}

/// Every claim must be as minimax has it, and every mistake must be named or called unproven.
fn assert_true(review: &Review, start: &Board, moves: &[Square], known: &mut HashMap<Board, i32>) {
    let as_value =
        |score: i32| [Value::Loss, Value::Tie, Value::Win][(score.signum() + 1) as usize];
    let mut board = start.clone();
    for (ply, &played) in moves.iter().enumerate() {
        let had = as_value(value(&board, known));
        let kept = as_value(value_of(&board, played, known));
        if let Some(mistake) = review.mistakes.iter().find(|mistake| mistake.ply == ply) {
            assert_eq!((mistake.mark, mistake.played), (board.turn(), played));
            assert_ne!(mistake.better, played);
            if mistake.evidence == Evidence::Likely {
                assert_eq!(kept, Value::Loss, "{board}: {mistake:?}");
            } else {
                assert_eq!(mistake.evidence, Evidence::Proven { had, kept }, "{board}");
                assert_eq!(as_value(value_of(&board, mistake.better, known)), had, "{board}");
            }
        } else {
            assert!(kept == had || review.unproven.contains(&ply), "{board}: {played:?} passed");
        }
        if let Some(win) = review.missed_wins.iter().find(|win| win.ply == ply) {
            assert!(value_of(&board, win.winning, known) > 0, "{board}: {win:?}");
        }
        board = after(&board, played);
    }
    if let Some(mark) = review.lost_from_start {
        let expected = if mark == start.turn() { Value::Loss } else { Value::Win };
        assert_eq!(as_value(value(start, known)), expected, "{start}");
    }
    if let Some(Outcome::Win(winner)) = board.outcome() {
        let loser = winner.other();
        let is_named = review.mistakes.iter().any(|mistake| mistake.mark == loser);
        assert!(is_named || review.lost_from_start == Some(loser), "{start} {moves:?}");
    }
}

#[test]
fn a_review_agrees_with_minimax_on_finished_and_conceded_games() {
    let mut rng = fastrand::Rng::with_seed(1);
    for shape in ["3x3", "4x3"] {
        let empty = Board::new(shape.parse().unwrap());
        let mut known = HashMap::new();
        for game in 0..100 {
            let opening = random_game(&empty, game % 3, &mut rng);
            let start = opening.iter().fold(empty.clone(), |board, &square| after(&board, square));
            let moves = random_game(&start, rng.usize(..20), &mut rng);
            let review = review_within(1 << 40, &start, &moves);
            assert!(
                review.unproven.is_empty() && review.missed_wins.is_empty(),
                "{start} {moves:?}"
            );
            assert_true(&review, &start, &moves, &mut known);
            // Short of time it proves less, but nothing false.
            let hurried = review_within(rng.u64(..60), &start, &moves);
            assert_true(&hurried, &start, &moves, &mut known);
        }
    }
}

#[test]
fn on_a_large_board_a_review_finds_a_win_thrown_away_and_owns_up_to_the_opening() {
    let shape: Shape = "15".parse().unwrap();
    // X has an open three, and lets O make a four of its own.
    let moves = squares(shape, "h8 c3 i8 c4 j8 c5 o15 c6 c7 c2 a15 c1");
    let review = review_within(2_000, &Board::new(shape), &moves);
    let last = review.mistakes.last().unwrap();
    assert_eq!((last.ply, last.mark), (6, Mark::X));
    assert!(squares(shape, "g8 k8").contains(&last.better), "{last:?}");
    assert!(review.unproven.contains(&0) && review.unproven.iter().all(|&ply| ply < 6));
}

#[test]
fn on_a_large_board_a_review_names_an_ignored_three_and_its_defence() {
    let shape: Shape = "15".parse().unwrap();
    let moves = squares(shape, "h8 h9 i7 g9 g7 i9 a1 j9 f9 k9");
    for readings in [0, 500] {
        let review = review_within(readings, &Board::new(shape), &moves);
        let [mistake] = &review.mistakes[..] else { panic!("{review:?}") };
        assert_eq!((mistake.ply, mistake.evidence), (6, Evidence::Likely));
        assert!(squares(shape, "f9 j9").contains(&mistake.better), "{mistake:?}");
        assert_eq!(review.turning_point(), Some(7));
    }
}

#[test]
fn a_review_looks_further_back_when_every_defence_fails() {
    let start = Board::new("15".parse().unwrap());
    // O's h7 loses, but so do the squares that a search would play in its place.
    let game =
        "h8 j9 g7 g8 h6 h7 i6 g6 i8 i7 i5 j4 k7 j6 i9 j10 k8 j8 j7 h5 k6 j11 j12 h9 k5 k4 k9";
    let moves = squares(start.shape(), game);
    let review = review_within(8_000, &start, &moves);
    let mistake = review.mistakes.iter().find(|mistake| mistake.mark == Mark::O).unwrap();
    assert_eq!((mistake.ply, mistake.evidence), (3, Evidence::Likely));
    let board = moves[..mistake.ply].iter().fold(start, |board, &square| after(&board, square));
    assert_eq!(hard_within(100_000, &after(&board, mistake.better)).proof, None);
}

#[test]
fn on_a_large_board_a_review_names_a_win_that_was_offered_and_missed() {
    let shape: Shape = "15".parse().unwrap();
    // O leaves an open three standing, and X overlooks it.
    let moves = squares(shape, "h8 h9 i8 i9 j8 a1 o15");
    let review = review_within(1_000, &Board::new(shape), &moves);
    assert_eq!(review.mistakes.iter().map(|mistake| mistake.ply).collect::<Vec<_>>(), [5]);
    assert_eq!(review.missed_wins.iter().map(|win| win.ply).collect::<Vec<_>>(), [6]);
}

#[test]
fn a_reviewer_wakes_the_loop_with_its_progress_and_its_result() {
    let mut poll = Poll::new().unwrap();
    let waker = Arc::new(Waker::new(poll.registry(), Token(0)).unwrap());
    let mut finish = |shape: Shape, moves: &[Square]| -> (Review, Vec<usize>) {
        let mut reviewer = Reviewer::spawn(&Board::new(shape), moves, &waker);
        let mut counts = Vec::new();
        let mut events = Events::with_capacity(1);
        loop {
            poll.poll(&mut events, Some(Duration::from_secs(60))).unwrap();
            assert!(!events.is_empty(), "never woken");
            counts.push(reviewer.progress());
            if let Some(review) = reviewer.poll() {
                return (review, counts);
            }
        }
    };

    let moves = squares(Shape::CLASSIC, "1 2 5 9 7 4 3");
    let evidence = Evidence::Proven { had: Value::Tie, kept: Value::Loss };
    let mistakes =
        vec![Mistake { ply: 1, mark: Mark::O, played: moves[1], better: moves[2], evidence }];
    assert_eq!(finish(Shape::CLASSIC, &moves).0, Review { mistakes, ..Review::default() });

    // Nothing can be proven of these, so the review outlasts its first interval on any machine.
    let shape: Shape = "19x19:7".parse().unwrap();
    let moves = squares(shape, "j10 j11 k10 i10 k11 k12");
    let began = Instant::now();
    let (_, counts) = finish(shape, &moves);
    assert!(counts.is_sorted() && (1..=moves.len()).contains(&counts[counts.len() - 1]));
    assert!(counts.len() as u128 <= began.elapsed().as_millis() / 100 + 3, "{counts:?}");
}
