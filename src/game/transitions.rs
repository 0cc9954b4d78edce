//! What each action does, which is the same whichever end acted.

use std::mem;

use log::debug;

use super::{Change, Game, IllegalAction, Verdict};
use crate::board::{Board, Outcome, Square};
use crate::game::{Action, Offer, Seat};

impl Game {
    pub(super) fn apply(&mut self, by: Seat, action: Action) -> Result<(), IllegalAction> {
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
            Action::Offer { step, offer } => self.open_offer(by, step, offer)?,
            Action::Answer(yes) => self.answer_offer(by, yes)?,
        }
        Ok(())
    }

    /// Counts a step. An offer that is still open was not seen by the holder, and lapses.
    fn take_step(&mut self) {
        self.step = self.step.wrapping_add(1);
        self.lapse();
    }

    /// A yes to playing again fails only when another offer takes its place, which says enough.
    pub(super) fn lapse(&mut self) {
        if self.offer.take().is_some_and(|(by, offer)| by == self.me && !self.is_rematch(offer)) {
            self.announce(Change::Lapsed);
        }
    }

    fn open_offer(&mut self, by: Seat, step: u32, offer: Offer) -> Result<(), IllegalAction> {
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
            if agreed {
                self.answer(true)?;
            } else if self.is_rematch(offer) {
                self.announce(Change::RematchWanted);
            }
        }
        Ok(())
    }

    pub(super) fn answer_offer(&mut self, by: Seat, yes: bool) -> Result<(), IllegalAction> {
        let open = self.offer.take_if(|(maker, _)| *maker != by);
        let (maker, offer) = open.ok_or(IllegalAction::NothingToAnswer)?;
        self.take_step();
        match offer {
            Offer::NewGame { shape, x } if yes => {
                self.x = x;
                self.board = Board::new(shape);
                self.verdict = None;
                self.is_unscored = false;
                self.moves.clear();
                self.announce(Change::Started(self.board.clone()));
            }
            Offer::Takeback if yes => {
                let kept = self.moves.len() - self.takeback(maker)?.len();
                for square in self.moves.drain(kept..).rev() {
                    self.board.take_back(square);
                }
                let ending = self.verdict.take();
                if let Some(verdict) = ending
                    && !mem::take(&mut self.is_unscored)
                {
                    // The computer's end has only a record, which does not say what was scored.
                    let tally = self.score.tally(verdict.winner);
                    *tally = tally.saturating_sub(1);
                }
                self.announce(if ending.is_some() { Change::Reopened } else { Change::TakenBack });
            }
            _ if maker == self.me && !self.is_rematch(offer) => self.announce(Change::Declined),
            _ => {}
        }
        Ok(())
    }

    fn place(&mut self, square: Square, automatic: bool) {
        let mark = self.board.turn();
        if self.board.play(square).is_ok() {
            self.moves.push(square);
            self.announce(Change::Moved { mark, square, automatic, board: self.board.clone() });
            self.check_for_end();
        }
    }

    /// Ends the game if it is decided. A last free square is played by both ends, and not sent.
    pub(super) fn check_for_end(&mut self) {
        if self.verdict.is_some() {
            return;
        }
        if let Some(verdict) = self.verdict_on_board() {
            self.finish(verdict);
        } else if self.board.free_count() == 1 {
            let square = self.board.free_squares().next().expect("one is free");
            self.place(square, true);
        }
    }

    pub(super) fn verdict_on_board(&self) -> Option<Verdict> {
        let winner = match self.board.outcome()? {
            Outcome::Win(mark) => Some(self.seat_of(mark)),
            Outcome::Tie => None,
        };
        Some(Verdict { winner, conceded: false })
    }

    fn finish(&mut self, verdict: Verdict) {
        *self.score.tally(verdict.winner) += 1;
        self.verdict = Some(verdict);
        self.announce(Change::Finished(verdict));
    }

    pub(super) fn announce(&mut self, change: Change) {
        match &change {
            Change::Started(board) => debug!("game {} on {}", self.number(), board.shape()),
            Change::Moved { mark, board, .. } => debug!("step {}: {mark} made {board}", self.step),
            other => debug!("step {}: {other:?}", self.step),
        }
        self.changes.push_back(change);
    }
}

/// Two takebacks are not the same offer: each is of its maker's move.
pub(super) fn is_same_game(a: Offer, b: Offer) -> bool {
    a == b && matches!(a, Offer::NewGame { .. })
}
