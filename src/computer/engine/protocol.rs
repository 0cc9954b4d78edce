//! The manager's side of the Gomocup protocol. A square is `column,row`, from 0 at the top left.
//!
//! An engine keeps a board of its own. While the game only goes forward it is sent each move with
//! `TURN`, and can reuse its last search. After anything else it is reset and sent the whole board.

use std::thread;
use std::time::{Duration, Instant};

use super::pipes::Pipes;
use super::{EngineError, GRACE};
use crate::board::{Board, Mark, Square};

/// The least time between an engine's move and the next command. Rapfi prints its move while it
/// still counts itself as thinking, and drops any command that comes then.
const PAUSE_AFTER_MOVE: Duration = Duration::from_millis(100);

pub struct Conversation {
    pipes: Pipes,
    /// The board as the engine's latest move left it, and when that move came.
    latest: Option<(Board, Instant)>,
}

impl Conversation {
    pub const fn new(pipes: Pipes) -> Self {
        Self { pipes, latest: None }
    }

    /// Asks for a move for the side to play, and checks that it is legal.
    pub fn ask(&mut self, board: &Board, think: Duration) -> Result<Square, EngineError> {
        let mut known = None;
        if let Some((after_move, moved_at)) = self.latest.take() {
            thread::sleep(PAUSE_AFTER_MOVE.saturating_sub(moved_at.elapsed()));
            known = Some(after_move);
        }
        if let Some(square) = known.as_ref().and_then(|known| move_between(known, board)) {
            self.pipes.send(&format!("TURN {}", coordinates(square)))?;
        } else {
            self.reset(known.as_ref(), board, think)?;
            self.send_board(board)?;
        }
        let answer = self.answer(think, |line| parse_pair(line).is_some())?;
        let mut after_move = board.clone();
        match parse_square(&answer) {
            Some(square) if after_move.play(square).is_ok() => {
                self.latest = Some((after_move, Instant::now()));
                Ok(square)
            }
            _ => Err(EngineError::IllegalMove(answer)),
        }
    }

    /// Gives the engine an empty board of the right size, and its settings.
    fn reset(
        &mut self,
        known: Option<&Board>,
        board: &Board,
        think: Duration,
    ) -> Result<(), EngineError> {
        if let Some(known) = known {
            // Some engines clear their board only on `RESTART`, and others do not know it.
            self.pipes.send("RESTART")?;
            let answer = self.answer(think, |line| is(line, "OK") || is(line, "UNKNOWN"));
            match answer {
                Ok(line) if is(&line, "OK") && known.shape() == board.shape() => return Ok(()),
                Ok(_) | Err(EngineError::Refused(_)) => {}
                Err(error) => return Err(error),
            }
        }
        self.pipes.send(&format!("START {}", board.shape().columns()))?;
        self.answer(think, |line| is(line, "OK"))?;
        // Rule 0 lets a longer line win too, and a match time of 0 is no limit.
        self.pipes.send("INFO rule 0")?;
        self.pipes.send("INFO timeout_match 0")?;
        self.pipes.send(&format!("INFO time_left {}", i32::MAX))?;
        self.pipes.send(&format!("INFO timeout_turn {}", think.as_millis()))
    }

    /// Sends the marks with X's and O's in turn, because engines replay them as moves.
    fn send_board(&mut self, board: &Board) -> Result<(), EngineError> {
        if board.is_empty() {
            return self.pipes.send("BEGIN");
        }
        self.pipes.send("BOARD")?;
        let squares_of =
            |mark| board.shape().squares().filter(move |&at| board.mark_at(at) == Some(mark));
        let mut o_squares = squares_of(Mark::O);
        for x_square in squares_of(Mark::X) {
            for square in [Some(x_square), o_squares.next()].into_iter().flatten() {
                let owner = if board.mark_at(square) == Some(board.turn()) { 1 } else { 2 };
                self.pipes.send(&format!("{},{owner}", coordinates(square)))?;
            }
        }
        self.pipes.send("DONE")
    }

    /// Waits for the answer to a command, past any messages and other chatter.
    fn answer(
        &mut self,
        think: Duration,
        is_answer: impl Fn(&str) -> bool,
    ) -> Result<String, EngineError> {
        let deadline = Instant::now() + think + GRACE;
        loop {
            let line = self.pipes.receive(deadline)?;
            if is_answer(&line) {
                return Ok(line);
            }
            if is(&line, "ERROR") {
                return Err(EngineError::Refused(line));
            }
        }
    }
}

/// The one move that leads from `before` to `after`, if there is one.
fn move_between(before: &Board, after: &Board) -> Option<Square> {
    let square = before.free_squares().find(|&at| after.mark_at(at).is_some())?;
    let mut next = before.clone();
    next.play(square).ok()?;
    (next == *after).then_some(square)
}

/// Whether `line` starts with this word.
fn is(line: &str, word: &str) -> bool {
    line.split_whitespace().next().is_some_and(|first| first.eq_ignore_ascii_case(word))
}

fn coordinates(square: Square) -> String {
    format!("{},{}", square.column, square.row)
}

/// Any two numbers are a move, though perhaps not a legal one.
fn parse_pair(line: &str) -> Option<(i64, i64)> {
    let (column, row) = line.split_once(',')?;
    Some((column.trim().parse().ok()?, row.trim().parse().ok()?))
}

fn parse_square(line: &str) -> Option<Square> {
    let (column, row) = parse_pair(line)?;
    Some(Square { column: column.try_into().ok()?, row: row.try_into().ok()? })
}
