//! The computer in a seat.

use super::Thinker;
use crate::game::{Change, Prompt};
use crate::player::{Input, Player};
use crate::session::{Command, Event, View};

/// Plays its moves, accepts every offer, and plays again until it has had its games.
pub struct Bot {
    pub thinker: Thinker,
    pub games: Option<u64>,
}

impl Player for Bot {
    fn handle_event(&mut self, event: &Event, _: Option<&View>) {
        match event {
            Event::Game(Change::Started(_)) => self.thinker.reseed(),
            Event::Prompt(_) | Event::Ended(_) => self.thinker.stop(),
            _ => {}
        }
    }

    fn poll_command(&mut self, view: Option<&View>) -> Option<Command> {
        let game = &view?.game;
        match game.prompt() {
            _ if self.games.is_some_and(|games| game.score().games() >= games) => {
                Some(Command::Leave)
            }
            Prompt::Move => Some(Command::Play(self.thinker.poll(game.board())?.square)),
            // As the next X its own yes would overrule a person's offer of another board that
            // crossed it, so it lets the other side speak first.
            Prompt::PlayAgain if game.turn() == game.me() && !game.is_rematch_wanted() => None,
            Prompt::PlayAgain | Prompt::Accept(_) => Some(Command::Answer(true)),
            Prompt::Wait(_) => None,
        }
    }

    fn shows_dots(&self) -> bool {
        false
    }
}

/// A bot that decides, and another player that only shows what happens.
pub struct Narrated<P> {
    pub bot: Bot,
    pub narrator: P,
}

impl<P: Player> Player for Narrated<P> {
    fn handle_event(&mut self, event: &Event, view: Option<&View>) {
        self.bot.handle_event(event, view);
        self.narrator.handle_event(event, view);
    }

    fn poll_command(&mut self, view: Option<&View>) -> Option<Command> {
        self.bot.poll_command(view)
    }

    fn handle_input(&mut self, input: Input<'_>, view: Option<&View>) {
        self.narrator.handle_input(input, view);
    }

    fn draw(&mut self, out: &mut Vec<u8>) {
        self.narrator.draw(out);
    }
}
