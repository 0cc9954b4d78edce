//! Scripted opponents, and a game between one of them and the computer.

use std::time::Instant;

use ttt::board::{Board, Mark, Outcome, Square};

use crate::support::{Program, TTTS};

/// Chooses a move for the side to play.
pub type Opponent = fn(&Board, &mut fastrand::Rng) -> Square;

pub struct Game {
    /// The moves of both sides.
    pub moves: Vec<Square>,
    /// The time that the computer took over each of its own.
    pub milliseconds: Vec<f64>,
    /// The computer's mark.
    pub mark: Mark,
    pub outcome: Outcome,
}

impl Game {
    /// Plays `ttts --solo` with `options`. The computer is X in games with an odd number.
    pub fn play(shape: &str, options: &str, number: u64, opponent: Opponent) -> Self {
        let (first, mark) = [("me", Mark::O), ("you", Mark::X)][number as usize % 2];
        let options = format!("--board {shape} --first {first} --seed {number} {options}");
        let mut solo = Program::start(TTTS, &format!("--solo --plain {options}"));
        let mut board = Board::new(shape.parse().expect("it is a board"));
        let mut rng = fastrand::Rng::with_seed(number);
        let mut moves = Vec::new();
        let mut milliseconds = Vec::new();
        let mut since = Instant::now();
        loop {
            if let Some(outcome) = board.outcome() {
                return Self { moves, milliseconds, mark, outcome };
            }
            if solo.until_any(&[" plays ", "Your move"]).0 == 1 {
                let name = board.shape().name_of(opponent(&board, &mut rng));
                solo.send(&format!("{}\n", name.expect("it is on the board")));
                continue;
            }
            let square = read_square(&mut solo, &board);
            if board.turn() == mark {
                milliseconds.push(since.elapsed().as_secs_f64() * 1e3);
            }
            moves.push(square);
            since = Instant::now();
            board.play(square).expect("the move is legal");
        }
    }

    pub fn is_won(&self) -> bool {
        self.outcome == Outcome::Win(self.mark)
    }

    pub fn is_lost(&self) -> bool {
        self.outcome == Outcome::Win(self.mark.other())
    }
}

/// The square that follows ` plays `.
pub fn read_square(program: &mut Program, board: &Board) -> Square {
    let line = program.until("\r\n");
    let name = line.split([' ', '.', ',']).next().unwrap_or_default();
    board.shape().parse_square(name).expect("a square is named")
}

/// Whether the side to move wins by playing `square`.
pub fn wins(board: &Board, square: Square) -> bool {
    let mut after = board.clone();
    after.play(square).is_ok() && matches!(after.outcome(), Some(Outcome::Win(_)))
}

pub fn random(board: &Board, rng: &mut fastrand::Rng) -> Square {
    rng.choice(board.free_squares().collect::<Vec<Square>>()).expect("a square is free")
}

/// Takes a win, blocks half the time, and otherwise plays at random.
pub fn small_child(board: &Board, rng: &mut fastrand::Rng) -> Square {
    let win = board.free_squares().find(|&square| wins(board, square));
    let wins_for_opponent = |&square: &Square| {
        let mut passed = board.clone();
        let elsewhere = board.free_squares().find(|&other| other != square);
        elsewhere.is_some_and(|other| passed.play(other).is_ok()) && wins(&passed, square)
    };
    match (win, board.free_squares().find(wins_for_opponent)) {
        (Some(win), _) => win,
        (None, Some(block)) if rng.bool() => block,
        _ => random(board, rng),
    }
}

/// Fills the middle row from f8 to the right, then to the left, and plays at random once that fails.
pub fn straight_row(board: &Board, rng: &mut fastrand::Rng) -> Square {
    let at = |column: u8| Square { column, row: 7 };
    let is_open = |&column: &u8| board.mark_at(at(column)) != Some(board.turn().other());
    let mut row = (5..15).take_while(is_open).chain((0..5).rev().take_while(is_open)).map(at);
    row.find(|&square| board.mark_at(square).is_none()).unwrap_or_else(|| random(board, rng))
}

/// Scores each free square by every window of five through it, for attack and for defence, and
/// picks at random among the best.
pub fn one_ply(board: &Board, rng: &mut fastrand::Rng) -> Square {
    const ATTACK: [u32; 5] = [7, 35, 800, 15_000, 800_000];
    const DEFENCE: [u32; 5] = [0, 15, 400, 1_800, 100_000];
    let score = |square: Square| -> u32 {
        let mut total = 0;
        for (across, down) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            for start in -4..=0 {
                let on_board = |at: u8, by: i8| at.checked_add_signed(by).filter(|&at| at < 15);
                let window = (start..start + 5).map(|step| {
                    let (column, row) = (
                        on_board(square.column, across * step)?,
                        on_board(square.row, down * step)?,
                    );
                    Some(board.mark_at(Square { column, row }))
                });
                let Some(marks) = window.collect::<Option<Vec<Option<Mark>>>>() else { continue };
                let count = |mark: Mark| marks.iter().filter(|&&there| there == Some(mark)).count();
                total += match (count(board.turn()), count(board.turn().other())) {
                    (mine, 0) => ATTACK[mine],
                    (0, theirs) => DEFENCE[theirs],
                    _ => 0,
                };
            }
        }
        total
    };
    let mut squares: Vec<Square> = board.free_squares().collect();
    rng.shuffle(&mut squares);
    squares.into_iter().max_by_key(|&square| score(square)).expect("a square is free")
}

pub fn most(samples: impl IntoIterator<Item = f64>) -> f64 {
    samples.into_iter().fold(0.0, f64::max)
}
