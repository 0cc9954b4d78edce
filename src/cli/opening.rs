//! Where the first game starts: `--board`, `--position` and `--moves`.

use crate::board::{Board, Outcome, Shape, Square};
use crate::session::printable;

/// The starting position, and the moves from it, which are legal and leave the game unfinished.
pub fn read(
    shape: Option<Shape>,
    position: Option<&str>,
    moves: Option<&str>,
) -> Result<(Board, Vec<Square>), String> {
    let start = start(shape, position)
        .map_err(|why| format!("cannot start from that --position: {why}"))?;
    let mut board = start.clone();
    let names = moves.unwrap_or_default().split([',', ' ']).filter(|name| !name.is_empty());
    let moves = names.enumerate().map(|(index, name)| {
        play(&mut board, name).map_err(|why| {
            format!("cannot play move {} of --moves, \"{}\": {why}", index + 1, printable(name, 24))
        })
    });
    Ok((start, moves.collect::<Result<_, _>>()?))
}

fn start(shape: Option<Shape>, position: Option<&str>) -> Result<Board, String> {
    let board = match (position, shape) {
        (None, shape) => Ok(Board::new(shape.unwrap_or(Shape::CLASSIC))),
        (Some(rows), Some(shape)) => Board::parse_with(shape, rows),
        (Some(rows), None) => rows.parse(),
    };
    let board = board.map_err(|error| error.to_string())?;
    check_unfinished(&board).map(|()| board)
}

fn play(board: &mut Board, name: &str) -> Result<Square, String> {
    let shape = board.shape();
    let not_a_square =
        || format!("it is not a square of a {}x{} board", shape.columns(), shape.rows());
    let square = shape.parse_square(name).ok_or_else(not_a_square)?;
    board.play(square).map_err(|illegal| illegal.to_string())?;
    check_unfinished(board).map_err(|why| format!("with that move, {why}"))?;
    Ok(square)
}

fn check_unfinished(board: &Board) -> Result<(), String> {
    match board.outcome() {
        None => Ok(()),
        Some(Outcome::Win(mark)) => Err(format!("{mark} has already won")),
        Some(Outcome::Tie) => Err("it is already a tie".into()),
    }
}
