use super::{after, random_position};
use crate::board::{Board, Outcome, Square};
use crate::computer::position::{Position, Side, Threat};

fn wins(board: &Board, square: Square) -> bool {
    matches!(after(board, square).outcome(), Some(Outcome::Win(_)))
}

/// On how many squares the side to move could newly win after `square`, were it to move again.
fn new_wins(board: &Board, square: Square) -> usize {
    let next = after(board, square);
    let shape = board.shape();
    let completes = |at: Square| {
        crate::board::DIRECTIONS.iter().any(|&(across, down)| {
            let run = |step: (i8, i8)| -> Vec<Square> {
                let beyond = shape.ray(at, step).skip(1);
                beyond.take_while(|&on| next.mark_at(on) == Some(board.turn())).collect()
            };
            let ahead = run((across, down));
            let behind = run((-across, -down));
            ahead.len() + behind.len() + 1 >= shape.line().into()
        })
    };
    next.free_squares().filter(|&at| completes(at)).count()
}

/// The search's proofs rest on these threats, so they must be exact on every shape.
#[test]
fn threats_are_those_of_the_rules() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut seen = [0; 3];
    for shape in ["3", "7x3:3", "3x19:9", "6x5:4", "9x9:5", "9x8:6", "11x11:7", "20x3:20"] {
        for _ in 0..20 {
            let area = shape.parse().map(|shape| Board::new(shape).free_count()).unwrap();
            let board = random_position(shape, rng.usize(2..area), false, &mut rng);
            let position = Position::new(&board);
            let can_win = board.free_squares().any(|square| wins(&board, square));
            for square in board.free_squares() {
                let threat = position.threat(Side::Mover, board.shape().index_of(square).unwrap());
                assert_eq!(threat == Threat::Win, wins(&board, square), "{board} {square:?}");
                if !can_win {
                    let ways = new_wins(&board, square).min(2);
                    let rated =
                        usize::from(threat >= Threat::Four) + usize::from(threat == Threat::Fork);
                    assert_eq!(rated, ways, "{board} {square:?}");
                    seen[ways] += 1;
                }
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

#[test]
fn moves_and_takebacks_leave_what_a_fresh_start_would() {
    let summary = |position: &Position| {
        let squares = (0..position.area())
            .map(|at| (position.priority(at), position.threat(Side::Opponent, at)));
        let counts = [Threat::FourAndClosedThree, Threat::Fork, Threat::Win]
            .map(|of| position.count(Side::Mover, of));
        (
            position.key(),
            position.evaluate(),
            position.free_count(),
            counts,
            squares.collect::<Vec<_>>(),
        )
    };
    let mut rng = fastrand::Rng::with_seed(2);
    for shape in ["3", "4x9:4", "15", "8x7:6", "20x4:8", "3x20:20", "20"] {
        let mut board = Board::new(shape.parse().unwrap());
        let mut position = Position::new(&board);
        let mut earlier = Vec::new();
        while board.outcome().is_none() {
            earlier.push(summary(&position));
            assert_eq!(summary(&position), summary(&Position::new(&board)), "{board}");
            let square = rng.choice(board.free_squares().collect::<Vec<_>>()).unwrap();
            position.play(board.shape().index_of(square).unwrap());
            board = after(&board, square);
        }
        while let Some(before) = earlier.pop() {
            position.take_back();
            assert_eq!(summary(&position), before);
        }
    }
}
