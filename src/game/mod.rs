//! The state machine of a match: the turn, offers, who starts, and the score.
//!
//! Both ends run the same machine, and feed their own actions and the other's through one function,
//! [`Game::apply`]. Messages can cross on the wire, so only one end at a time, the *holder*, may
//! change anything, and each thing it does adds one to `step`. All that the other end may send is
//! an offer, stamped with the step it saw. If the holder has acted since, both ends know that the
//! offer came too late: one drops it, and at the other it lapses.

#[cfg(test)]
mod interleavings;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use log::debug;

use crate::board::{Board, IllegalMove, Mark, Outcome, Shape, Square};
use crate::proto::{Action, Offer, Seat};

/// What this end's player is asked for, or is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Move,
    Accept(Offer),
    PlayAgain,
    Wait(Wait),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    Join,
    Connect,
    Turn,
    Answer,
}

/// Something that happened. One action can be two moves, so a move brings its own board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    Started(Board),
    Moved {
        mark: Mark,
        square: Square,
        automatic: bool,
        board: Board,
    },
    TakenBack,
    Finished(Verdict),
    /// The other player said yes to playing again.
    RematchWanted,
    /// This end's offer was declined.
    Declined,
    /// This end's offer was overtaken before it arrived.
    Lapsed,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Verdict {
    pub winner: Option<Seat>,
    pub conceded: bool,
}

/// Why an action is not allowed now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalAction {
    OutOfTurn,
    Move(Square, IllegalMove),
    GameOver,
    /// The actor's own offer has not been answered yet.
    AwaitingAnswer,
    /// The other side's offer has not been answered yet.
    OwingAnswer,
    NothingToAnswer,
    NothingToTakeBack,
    StepAhead,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Score {
    wins: [u64; 2],
    pub ties: u64,
}

impl Score {
    pub const fn wins(self, seat: Seat) -> u64 {
        self.wins[seat as usize]
    }

    pub const fn games(self) -> u64 {
        self.wins[0] + self.wins[1] + self.ties
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    me: Seat,
    x: Seat,
    board: Board,
    /// The moves since the starting position, which takebacks cannot go past.
    moves: Vec<Square>,
    verdict: Option<Verdict>,
    score: Score,
    step: u32,
    /// The open offer, and who made it.
    offer: Option<(Seat, Offer)>,
    outbox: VecDeque<Action>,
    changes: VecDeque<Change>,
}

/// Reading the state.
impl Game {
    pub const fn me(&self) -> Seat {
        self.me
    }

    pub fn mark_of(&self, seat: Seat) -> Mark {
        if seat == self.x { Mark::X } else { Mark::O }
    }

    pub const fn board(&self) -> &Board {
        &self.board
    }

    pub fn last_move(&self) -> Option<Square> {
        self.moves.last().copied()
    }

    pub const fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    pub const fn score(&self) -> Score {
        self.score
    }

    /// The number of the game on the board. An abandoned game does not count.
    pub fn number(&self) -> u64 {
        self.score.games() + u64::from(self.verdict.is_none())
    }

    /// Who is to move or, between games, who is the next X.
    pub fn turn(&self) -> Seat {
        match self.verdict {
            None => self.seat_of(self.board.turn()),
            Some(verdict) => verdict.winner.unwrap_or(self.x).other(),
        }
    }

    pub fn prompt(&self) -> Prompt {
        match self.offer {
            Some((by, _)) if by == self.me => Prompt::Wait(Wait::Answer),
            Some((_, offer)) if !self.is_rematch(offer) => Prompt::Accept(offer),
            _ if self.verdict.is_some() => Prompt::PlayAgain,
            _ if self.turn() == self.me => Prompt::Move,
            _ => Prompt::Wait(Wait::Turn),
        }
    }

    /// Whether the other player has already said yes to playing again.
    pub fn is_rematch_wanted(&self) -> bool {
        self.prompt() == Prompt::PlayAgain && self.offer.is_some()
    }

    /// Who starts a new game unless the players agree otherwise.
    pub fn next_x(&self) -> Seat {
        if self.verdict.is_some() { self.turn() } else { self.x }
    }

    /// The offer of a new game, with the usual choice for whatever is not given.
    pub fn new_game(&self, shape: Option<Shape>, x: Option<Seat>) -> Offer {
        Offer::NewGame { shape: shape.unwrap_or(self.board.shape()), x: x.unwrap_or(self.next_x()) }
    }

    /// The moves that a takeback by `asker` would undo: its last one, and the reply if any.
    pub fn takeback(&self, asker: Seat) -> Result<&[Square], IllegalAction> {
        if self.verdict.is_some() {
            return Err(IllegalAction::GameOver);
        }
        let count = if self.turn() == asker { 2 } else { 1 };
        let kept = self.moves.len().checked_sub(count).ok_or(IllegalAction::NothingToTakeBack)?;
        Ok(&self.moves[kept..])
    }

    /// Whether `seat` may move or concede now.
    pub fn check_turn(&self, seat: Seat) -> Result<(), IllegalAction> {
        match self.offer {
            _ if self.verdict.is_some() => Err(IllegalAction::GameOver),
            _ if self.turn() != seat => Err(IllegalAction::OutOfTurn),
            Some((by, _)) if by == seat => Err(IllegalAction::AwaitingAnswer),
            _ => Ok(()),
        }
    }

    fn check_move(&self, seat: Seat, square: Square) -> Result<(), IllegalAction> {
        self.check_turn(seat)?;
        self.board.check(square).map(drop).map_err(|why| IllegalAction::Move(square, why))
    }

    fn seat_of(&self, mark: Mark) -> Seat {
        if mark == Mark::X { self.x } else { self.x.other() }
    }

    /// Between games, an offer of the usual next game is no more than a yes.
    fn is_rematch(&self, offer: Offer) -> bool {
        self.verdict.is_some() && offer == self.new_game(None, None)
    }
}

/// Inputs and outputs. An illegal input changes nothing.
impl Game {
    /// Starts game 1 on `board`, which must not have an outcome.
    pub fn new(me: Seat, x: Seat, board: Board) -> Self {
        let mut game = Self {
            me,
            x,
            board,
            moves: Vec::new(),
            verdict: None,
            score: Score::default(),
            step: 0,
            offer: None,
            outbox: VecDeque::new(),
            changes: VecDeque::new(),
        };
        game.record(Change::Started(game.board.clone()));
        game.settle_board();
        game
    }

    /// Plays `square`, declining the other player's offer if one is open.
    pub fn play(&mut self, square: Square) -> Result<(), IllegalAction> {
        self.check_move(self.me, square)?;
        self.decline_and_send(Action::Move(square))
    }

    /// Concedes, declining the other player's offer if one is open.
    pub fn concede(&mut self) -> Result<(), IllegalAction> {
        self.check_turn(self.me)?;
        self.decline_and_send(Action::Concede)
    }

    /// Makes an offer, or accepts the other player's if it is of the same new game.
    pub fn offer(&mut self, offer: Offer) -> Result<(), IllegalAction> {
        if offer == Offer::Takeback {
            self.takeback(self.me)?;
        }
        match self.offer {
            None => {}
            Some((by, _)) if by == self.me => return Err(IllegalAction::AwaitingAnswer),
            Some((_, open)) if is_same_game(open, offer) => return self.answer(true),
            Some((_, open)) if self.is_rematch(open) => self.answer(false)?,
            Some(_) => return Err(IllegalAction::OwingAnswer),
        }
        self.send(Action::Offer { step: self.step, offer })
    }

    pub fn answer(&mut self, yes: bool) -> Result<(), IllegalAction> {
        self.send(Action::Answer(yes))
    }

    /// Takes in what the other end did.
    pub fn handle_action(&mut self, action: Action) -> Result<(), IllegalAction> {
        self.apply(self.me.other(), action)
    }

    /// The next action to send to the other end.
    pub fn poll_action(&mut self) -> Option<Action> {
        self.outbox.pop_front()
    }

    pub fn poll_change(&mut self) -> Option<Change> {
        self.changes.pop_front()
    }

    fn decline_and_send(&mut self, action: Action) -> Result<(), IllegalAction> {
        if self.offer.is_some() {
            self.answer(false)?;
        }
        self.send(action)
    }

    fn send(&mut self, action: Action) -> Result<(), IllegalAction> {
        self.apply(self.me, action)?;
        self.outbox.push_back(action);
        Ok(())
    }
}

/// The transitions, which are the same whichever end acted.
impl Game {
    fn apply(&mut self, by: Seat, action: Action) -> Result<(), IllegalAction> {
        match action {
            Action::Move(square) => {
                self.check_move(by, square)?;
                self.take_step();
                self.place(square, false);
            }
            Action::Concede => {
                self.check_turn(by)?;
                self.take_step();
                self.finish(Verdict { winner: Some(by.other()), conceded: true });
            }
            Action::Offer { step, offer } => self.open(by, step, offer)?,
            Action::Answer(yes) => self.close(by, yes)?,
        }
        Ok(())
    }

    /// Counts a step. An offer that is still open was not seen by the holder, and lapses.
    fn take_step(&mut self) {
        self.step = self.step.wrapping_add(1);
        if self.offer.take().is_some() {
            self.record(Change::Lapsed);
        }
    }

    fn open(&mut self, by: Seat, step: u32, offer: Offer) -> Result<(), IllegalAction> {
        // Steps wrap around, so they are compared by their difference.
        match self.step.wrapping_sub(step).cast_signed() {
            1.. => return Ok(()),
            ..0 => return Err(IllegalAction::StepAhead),
            0 => {}
        }
        let holds_turn = by == self.turn();
        match self.offer {
            Some((maker, _)) if maker == by => return Err(IllegalAction::AwaitingAnswer),
            Some(_) if !holds_turn => return Err(IllegalAction::OwingAnswer),
            _ => {}
        }
        if offer == Offer::Takeback {
            self.takeback(by)?;
        }

        // Two offers have crossed if one is still open here. The holder's stands.
        let agreed = self.offer.take_if(|(_, ours)| is_same_game(*ours, offer)).is_some();
        if holds_turn {
            self.take_step();
        }
        self.offer = Some((by, offer));
        if by != self.me {
            match offer {
                _ if agreed => self.answer(true)?,
                Offer::Unknown(_) => self.answer(false)?,
                _ if self.is_rematch(offer) => self.record(Change::RematchWanted),
                _ => {}
            }
        }
        Ok(())
    }

    fn close(&mut self, by: Seat, yes: bool) -> Result<(), IllegalAction> {
        let open = self.offer.take_if(|(maker, _)| *maker != by);
        let (maker, offer) = open.ok_or(IllegalAction::NothingToAnswer)?;
        self.take_step();
        match offer {
            Offer::NewGame { shape, x } if yes => {
                (self.x, self.board, self.verdict) = (x, Board::new(shape), None);
                self.moves.clear();
                self.record(Change::Started(self.board.clone()));
            }
            Offer::Takeback if yes => {
                let kept = self.moves.len() - self.takeback(maker)?.len();
                for square in self.moves.drain(kept..).rev() {
                    self.board.take_back(square);
                }
                self.record(Change::TakenBack);
            }
            _ if maker == self.me => self.record(Change::Declined),
            _ => {}
        }
        Ok(())
    }

    fn place(&mut self, square: Square, automatic: bool) {
        let mark = self.board.turn();
        if self.board.play(square).is_ok() {
            self.moves.push(square);
            self.record(Change::Moved { mark, square, automatic, board: self.board.clone() });
            self.settle_board();
        }
    }

    /// Ends the game if it is decided. A last free square is played by both ends, and not sent.
    fn settle_board(&mut self) {
        let winner = match self.board.outcome() {
            Some(Outcome::Win(mark)) => Some(self.seat_of(mark)),
            Some(Outcome::Tie) => None,
            None if self.board.free_count() > 1 => return,
            None => {
                let last = self.board.free_squares().next();
                if let Some(square) = last {
                    self.place(square, true);
                }
                return;
            }
        };
        self.finish(Verdict { winner, conceded: false });
    }

    fn finish(&mut self, verdict: Verdict) {
        match verdict.winner {
            Some(winner) => self.score.wins[winner as usize] += 1,
            None => self.score.ties += 1,
        }
        self.verdict = Some(verdict);
        self.record(Change::Finished(verdict));
    }

    fn record(&mut self, change: Change) {
        match &change {
            Change::Started(board) => debug!("game {} on {}", self.number(), board.shape()),
            Change::Moved { mark, board, .. } => debug!("step {}: {mark} made {board}", self.step),
            other => debug!("step {}: {other:?}", self.step),
        }
        self.changes.push_back(change);
    }
}

/// Two takebacks are not the same offer: each is of its maker's move.
fn is_same_game(a: Offer, b: Offer) -> bool {
    a == b && matches!(a, Offer::NewGame { .. })
}
