//! The computer in a seat.

use std::time::Instant;

use super::Thinker;
use crate::board::Board;
use crate::game::{Change, Prompt};
use crate::player::{Frontend, Input, Player};
use crate::session::{Command, Event, View};

/// Plays its moves, accepts every offer, and plays again until it has had its games.
pub struct Bot {
    thinker: Thinker,
    games_left: Option<u64>,
    task: Option<Task>,
}

/// What the open prompt asks of the bot.
enum Task {
    Move(Board),
    Send(Command),
}

impl Bot {
    pub const fn new(thinker: Thinker, games: Option<u64>) -> Self {
        Self { thinker, games_left: games, task: None }
    }

    fn task(&self, prompt: Prompt, view: Option<&View>) -> Option<Task> {
        if self.games_left == Some(0) {
            return Some(Task::Send(Command::Leave));
        }
        let game = &view?.game;
        match prompt {
            Prompt::Move => Some(Task::Move(game.board().clone())),
            // As the next X its own yes would overrule a person's offer of another board that
            // crossed it, so it lets the other side speak first.
            Prompt::PlayAgain if game.turn() == game.me() && !game.is_rematch_wanted() => None,
            Prompt::PlayAgain | Prompt::Accept(_) => Some(Task::Send(Command::Answer(true))),
            Prompt::Wait(_) => None,
        }
    }
}

impl Player for Bot {
    fn handle_event(&mut self, event: &Event, view: Option<&View>, _: Instant) {
        let prompt = match event {
            Event::Game(Change::Started(_)) => {
                self.thinker.reseed();
                return;
            }
            Event::Game(Change::Finished(_)) => {
                self.games_left = self.games_left.map(|games| games.saturating_sub(1));
                return;
            }
            Event::Game(Change::RematchWanted) => Some(Prompt::PlayAgain),
            Event::Prompt(prompt) => Some(*prompt),
            Event::Ended(_) => None,
            _ => return,
        };
        self.thinker.stop();
        self.task = prompt.and_then(|prompt| self.task(prompt, view));
    }

    fn poll_command(&mut self) -> Option<Command> {
        let command = match self.task.as_ref()? {
            Task::Move(board) => Command::Play(self.thinker.poll(board)?.square),
            Task::Send(command) => command.clone(),
        };
        self.task = None;
        Some(command)
    }
}

/// A bot that decides, and a front end that only shows what happens.
pub struct Watched<F> {
    pub bot: Bot,
    pub frontend: F,
}

impl<F: Frontend> Player for Watched<F> {
    fn handle_event(&mut self, event: &Event, view: Option<&View>, now: Instant) {
        self.bot.handle_event(event, view, now);
        self.frontend.handle_event(event, view, now);
    }

    fn poll_command(&mut self) -> Option<Command> {
        self.bot.poll_command().or_else(|| self.frontend.poll_command())
    }
}

impl<F: Frontend> Frontend for Watched<F> {
    fn deadline(&self) -> Option<Instant> {
        self.frontend.deadline()
    }

    fn handle_timeout(&mut self, now: Instant) {
        self.frontend.handle_timeout(now);
    }

    fn wants_input(&self) -> bool {
        self.frontend.wants_input()
    }

    fn handle_input(&mut self, input: Input<'_>, now: Instant) {
        self.frontend.handle_input(input, now);
    }

    fn draw(&mut self, out: &mut Vec<u8>) {
        self.frontend.draw(out);
    }
}
