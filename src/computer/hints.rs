//! Advice for the person in a solo game.

use super::{Advice, Thinker};
use crate::session::{Refusal, View};

pub struct Hints {
    thinker: Thinker,
    wanted: bool,
}

impl Hints {
    pub const fn new(thinker: Thinker) -> Self {
        Self { thinker, wanted: false }
    }

    /// Asks for a hint, which [`Hints::poll`] will give. There is one only on the asker's turn.
    pub fn ask(&mut self, view: Option<&View>) -> Result<(), Refusal> {
        let game = &view.ok_or(Refusal::Alone)?.game;
        game.check_turn(game.me())?;
        self.wanted = true;
        Ok(())
    }

    pub const fn is_thinking(&self) -> bool {
        self.wanted
    }

    pub fn poll(&mut self, view: &View) -> Option<Advice> {
        let advice = self.wanted.then(|| self.thinker.poll(view.game.board()))??;
        self.wanted = false;
        Some(advice)
    }

    /// The game has moved on, so a hint under way would be for the wrong board.
    pub fn cancel(&mut self) {
        self.wanted = false;
        self.thinker.stop();
    }
}
