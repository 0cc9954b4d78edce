use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use mio::{Events, Poll, Token, Waker};

use super::{after, value, value_of};
use crate::board::{Board, Mark, Shape, Square};
use crate::computer::review::Analysis;
use crate::computer::{Mistake, Review, Reviewer, Value};

fn squares(shape: Shape, names: &str) -> Vec<Square> {
    names.split(' ').map(|name| shape.parse_square(name).unwrap()).collect()
}

/// Plays at random until the game ends, or for `longest` moves.
fn random_game(start: &Board, longest: usize, rng: &mut fastrand::Rng) -> Vec<Square> {
    let (mut board, mut moves) = (start.clone(), Vec::new());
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

/// Every ply that is not owned up to as unproven must be judged as minimax judges it.
fn assert_true(review: &Review, start: &Board, moves: &[Square], known: &mut HashMap<Board, i32>) {
    let mut board = start.clone();
    let mut mistakes = review.mistakes.iter();
    for (ply, &played) in moves.iter().enumerate() {
        let had = value(&board, known).signum();
        let kept = value_of(&board, played, known).signum();
        if kept < had && !review.unproven.contains(&ply) {
            let mistake = mistakes.next().unwrap_or_else(|| panic!("{board}: {played:?} passed"));
            assert_eq!((mistake.ply, mistake.mark, mistake.played), (ply, board.turn(), played));
            assert_eq!([mistake.had, mistake.kept].map(|value| value as i32 - 1), [had, kept]);
            assert_eq!(value_of(&board, mistake.better, known).signum(), had, "{board}");
        }
        board = after(&board, played);
    }
    assert_eq!(mistakes.next(), None);
    for win in &review.wins {
        let board = moves[..win.ply].iter().fold(start.clone(), |board, &at| after(&board, at));
        assert_eq!((win.mark, win.after), (board.turn(), moves[..win.ply].last().copied()));
        assert!(value_of(&board, win.first, known) > 0, "{board}: {win:?}");
    }
}

#[test]
fn a_review_agrees_with_minimax_on_finished_and_conceded_games() {
    let mut rng = fastrand::Rng::with_seed(1);
    for shape in ["3x3", "4x3"] {
        let (empty, mut known) = (Board::new(shape.parse().unwrap()), HashMap::new());
        for game in 0..100 {
            let opening = random_game(&empty, game % 3, &mut rng);
            let start = opening.iter().fold(empty.clone(), |board, &square| after(&board, square));
            let moves = random_game(&start, rng.usize(..20), &mut rng);
            let review = review_within(1 << 40, &start, &moves);
            assert!(review.unproven.is_empty() && review.wins.is_empty(), "{start} {moves:?}");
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
fn on_a_large_board_a_review_names_the_wins_that_came_and_went() {
    let shape: Shape = "15".parse().unwrap();
    let wins = |names: &str| {
        let review = review_within(1_000, &Board::new(shape), &squares(shape, names));
        assert_eq!(review.mistakes, []);
        let turning_point = review.turning_point();
        assert_eq!(turning_point, review.wins.first().map(|win| win.ply));
        review.wins.iter().map(|win| (win.ply, win.mark, win.instead)).collect::<Vec<_>>()
    };
    // O leaves an open three standing. X makes five of it, or else overlooks it.
    let opening = "h8 h9 i8 i9 j8 a1";
    assert_eq!(wins(&format!("{opening} k8 l8 g8")), [(6, Mark::X, None)]);
    assert_eq!(wins(&format!("{opening} o15")), [(6, Mark::X, shape.parse_square("o15"))]);
}

#[test]
fn a_reviewer_wakes_the_loop_with_its_progress_and_its_result() {
    let mut poll = Poll::new().unwrap();
    let waker = Arc::new(Waker::new(poll.registry(), Token(0)).unwrap());
    let mut finish = |shape: Shape, moves: &[Square]| -> (Review, Vec<usize>) {
        let mut reviewer = Reviewer::spawn(&Board::new(shape), moves, &waker);
        let (mut counts, mut events) = (Vec::new(), Events::with_capacity(1));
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
    let (played, better, had, kept) = (moves[1], moves[2], Value::Tie, Value::Loss);
    let mistakes = vec![Mistake { ply: 1, mark: Mark::O, played, better, had, kept }];
    assert_eq!(finish(Shape::CLASSIC, &moves).0, Review { mistakes, ..Review::default() });

    // Nothing can be proven of these, so the review outlasts its first interval on any machine.
    let shape: Shape = "19x19:7".parse().unwrap();
    let moves = squares(shape, "j10 j11 k10 i10 k11 k12");
    let began = Instant::now();
    let (_, counts) = finish(shape, &moves);
    assert!(counts.is_sorted() && (1..=moves.len()).contains(&counts[counts.len() - 1]));
    assert!(counts.len() as u128 <= began.elapsed().as_millis() / 100 + 3, "{counts:?}");
}
