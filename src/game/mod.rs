//! The state machine of a match: the turn, offers, who starts, and the score.
//!
//! Both ends run the same machine, and feed their own actions and the other's through one function,
//! [`Game::apply`]. Messages can cross on the wire, so only one end at a time, the *holder*, may
//! change anything, and each thing it does adds one to `step`. All that the other end may send is
//! an offer, stamped with the step it saw. If the holder has acted since, both ends know that the
//! offer came too late: one drops it, and at the other it lapses.

#[cfg(test)]
mod tests;
mod transitions;
mod types;

use std::collections::VecDeque;

pub use types::*;

use crate::board::{Board, IllegalMove, Mark, Shape, Square};
use transitions::is_same_game;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    opponent: Opponent,
    me: Seat,
    x: Seat,
    board: Board,
    /// The moves since the starting position, which takebacks cannot go past.
    moves: Vec<Square>,
    verdict: Option<Verdict>,
    score: Score,
    /// Whether `verdict` is left out of the score, as that of a game that was loaded finished.
    is_unscored: bool,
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

    pub const fn opponent(&self) -> Opponent {
        self.opponent
    }

    /// The seat that this end's player acts for.
    pub fn actor(&self) -> Seat {
        if self.opponent == Opponent::Local { self.turn() } else { self.me }
    }

    pub fn moves(&self) -> &[Square] {
        &self.moves
    }

    /// The board after the first `count` of [`Game::moves`].
    pub fn board_after(&self, count: usize) -> Board {
        let mut board = self.board.clone();
        for &square in self.moves.iter().skip(count).rev() {
            board.take_back(square);
        }
        board
    }

    pub const fn x(&self) -> Seat {
        self.x
    }

    /// This end's offer, while it waits for the answer.
    pub fn my_offer(&self) -> Option<Offer> {
        self.offer.and_then(|(by, offer)| (by == self.me).then_some(offer))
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
        self.score.games() + u64::from(self.verdict.is_none() || self.is_unscored)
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
            _ if self.turn() == self.actor() => Prompt::Move,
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

    /// The moves that a takeback by `asker` would undo: its last one, and all that followed. At one
    /// keyboard that is the last move, whoever made it. A concession is taken back by itself.
    pub fn takeback(&self, asker: Seat) -> Result<&[Square], IllegalAction> {
        match self.verdict {
            Some(_) if self.opponent == Opponent::Remote => return Err(IllegalAction::Final),
            Some(Verdict { conceded: true, .. }) => return Ok(&[]),
            _ => {}
        }
        // A move that fills the board was automatic, and nobody's choice.
        let automatic = self.board.free_count() == 0;
        let to_move = self.seat_of(self.board.turn());
        let last_chooser = if automatic { to_move } else { to_move.other() };
        let replied = last_chooser != asker && self.opponent != Opponent::Local;
        let count = usize::from(automatic) + usize::from(replied) + 1;
        let kept = self.moves.len().checked_sub(count).ok_or(IllegalAction::NothingToTakeBack)?;
        Ok(&self.moves[kept..])
    }

    fn check_turn(&self, seat: Seat) -> Result<(), IllegalAction> {
        match self.offer {
            _ if self.verdict.is_some() => Err(IllegalAction::GameOver),
            _ if self.turn() != seat => Err(IllegalAction::OutOfTurn),
            Some((by, _)) if by == seat => Err(IllegalAction::AwaitingAnswer),
            _ => Ok(()),
        }
    }

    /// Whether this end's player may move or concede now.
    pub fn check_my_turn(&self) -> Result<(), IllegalAction> {
        self.check_turn(self.actor())
    }

    fn check_move(&self, seat: Seat, square: Square) -> Result<(), IllegalAction> {
        self.check_turn(seat)?;
        self.board.check(square).map(drop).map_err(|why| IllegalAction::Move(square, why))
    }

    pub fn seat_of(&self, mark: Mark) -> Seat {
        if mark == Mark::X { self.x } else { self.x.other() }
    }

    /// Between games, an offer of the usual next game is no more than a yes.
    pub fn is_rematch(&self, offer: Offer) -> bool {
        self.verdict.is_some() && offer == self.new_game(None, None)
    }
}

/// Inputs and outputs. An illegal input changes nothing.
impl Game {
    pub const fn new(opponent: Opponent, me: Seat, x: Seat, board: Board, score: Score) -> Self {
        Self {
            opponent,
            me,
            x,
            board,
            moves: Vec::new(),
            verdict: None,
            score,
            is_unscored: false,
            step: 0,
            offer: None,
            outbox: VecDeque::new(),
            changes: VecDeque::new(),
        }
    }

    /// Puts moves that were played earlier on a new game's board, and then perhaps a concession.
    /// Nothing is announced, sent or scored.
    pub fn replay(&mut self, moves: &[Square], conceded: bool) -> Result<(), IllegalMove> {
        for &square in moves {
            self.board.play(square)?;
            self.moves.push(square);
        }
        let concession = Verdict { winner: Some(self.turn().other()), conceded: true };
        self.verdict = self.verdict_on_board().or(conceded.then_some(concession));
        Ok(())
    }

    /// Declares that a replayed game's result, if it has one, is not in the score.
    pub const fn leave_result_unscored(&mut self) {
        self.is_unscored = self.verdict.is_some();
    }

    /// Announces the game on the board, and plays its last square if only one is left.
    pub fn begin(&mut self) {
        self.announce(Change::Started(self.board.clone()));
        match self.verdict {
            Some(verdict) if self.is_unscored => self.announce(Change::Finished(verdict)),
            _ => self.check_for_end(),
        }
    }

    /// The other end is about to start afresh from a record, which has no steps or offers.
    pub fn resynchronise(&mut self) {
        self.step = 0;
        self.lapse();
    }

    /// Plays `square`, declining the other player's offer if one is open.
    pub fn play(&mut self, square: Square) -> Result<(), IllegalAction> {
        self.check_move(self.actor(), square)?;
        self.decline_and_send(Action::Move(square))
    }

    /// Concedes, declining the other player's offer if one is open.
    pub fn concede(&mut self) -> Result<(), IllegalAction> {
        self.check_my_turn()?;
        self.decline_and_send(Action::Concede)
    }

    /// Makes an offer, or accepts the other player's if it is of the same new game.
    pub fn offer(&mut self, offer: Offer) -> Result<(), IllegalAction> {
        if offer == Offer::Takeback {
            self.takeback(self.me)?;
        }
        if self.opponent == Opponent::Local {
            self.offer = Some((self.me, offer));
            return self.answer_offer(self.me.other(), true);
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
        self.apply(self.actor(), action)?;
        if self.opponent != Opponent::Local {
            self.outbox.push_back(action);
        }
        Ok(())
    }
}
