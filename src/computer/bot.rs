//! The computer in a seat.

use std::sync::Arc;
use std::time::Instant;

use mio::Waker;

use super::engine::{Engine, EngineError, check_engine_board};
use super::thinker::think;
use super::{BotHandle, Level, Strength};
use crate::board::{Board, Shape, Square};
use crate::game::{Change, Offer, Prompt};
use crate::player::{Frontend, Input, Player};
use crate::session::{Command, Event, View};
use crate::sys::Job;

/// Plays its moves, accepts every offer that it can play, and plays again until it has had its
/// games. If its engine fails it leaves, and the [`BotHandle`] tells why.
pub struct Bot {
    handle: BotHandle,
    engine: Option<Engine>,
    /// Changes with each game, in a way that the first seed decides.
    seed: u64,
    games_left: Option<u64>,
    task: Option<Task>,
    waker: Arc<Waker>,
}

/// What the open prompt asks of the bot.
enum Task {
    Move(Board),
    Thinking { board: Board, level: Level, job: Job<Choice> },
    Send(Command),
}

/// A move, or `None` if there is none to make or it is no longer wanted.
type Choice = Result<Option<Square>, EngineError>;

impl Bot {
    /// Starts the engine too, if `handle` names one. The bot leaves after so many `games`.
    pub fn start(
        handle: &BotHandle,
        games: Option<u64>,
        waker: &Arc<Waker>,
    ) -> Result<Self, EngineError> {
        Ok(Self {
            handle: handle.clone(),
            engine: handle.engine().map(|program| Engine::start(&program)).transpose()?,
            seed: handle.strength().seed,
            games_left: games,
            task: None,
            waker: Arc::clone(waker),
        })
    }

    fn task_for(&self, prompt: Prompt, view: Option<&View>) -> Option<Task> {
        if self.games_left == Some(0) {
            return Some(Task::Send(Command::Leave));
        }
        let game = &view?.game;
        // A guest learns its board only now.
        if let Err(error) = self.check_board(game.board().shape()) {
            self.handle.set_failure(error);
            return Some(Task::Send(Command::Leave));
        }
        let answer = match prompt {
            Prompt::Move => return Some(Task::Move(game.board().clone())),
            // As the next X its own yes would overrule a person's offer of another board that
            // crossed it, so it lets the other side speak first.
            Prompt::PlayAgain if game.turn() == game.me() && !game.is_rematch_wanted() => {
                return None;
            }
            Prompt::Accept(Offer::NewGame { shape, .. }) => self.check_board(shape).is_ok(),
            Prompt::PlayAgain | Prompt::Accept(_) => true,
            Prompt::Wait(_) => return None,
        };
        Some(Task::Send(Command::Answer(answer)))
    }

    fn check_board(&self, shape: Shape) -> Result<(), EngineError> {
        if self.engine.is_some() { check_engine_board(shape) } else { Ok(()) }
    }

    /// Chooses a move on another thread.
    fn start_thinking(&self, board: Board) -> Task {
        let strength = Strength { seed: self.seed, ..self.handle.strength() };
        let engine = self.engine.as_ref().map(Engine::client);
        let position = board.clone();
        let job = Job::spawn(&self.waker, move |is_wanted| match engine {
            Some(engine) => engine.choose(&position, strength.think, is_wanted),
            None => Ok(think(&position, strength, is_wanted).map(|advice| advice.square)),
        });
        Task::Thinking { board, level: strength.level, job }
    }
}

impl Player for Bot {
    fn handle_event(&mut self, event: &Event, view: Option<&View>, _: Instant) {
        match event {
            Event::Game(Change::Started(_)) => {
                self.seed = fastrand::Rng::with_seed(self.seed).u64(..);
            }
            Event::Game(Change::Finished(_)) => {
                self.games_left = self.games_left.map(|games| games.saturating_sub(1));
            }
            Event::Game(Change::RematchWanted) => {
                self.task = self.task_for(Prompt::PlayAgain, view);
            }
            Event::Prompt(prompt) => self.task = self.task_for(*prompt, view),
            Event::Ended(_) => self.task = None,
            _ => {}
        }
    }

    fn poll_command(&mut self) -> Option<Command> {
        match self.task.take()? {
            Task::Send(command) => return Some(command),
            Task::Move(board) => self.task = Some(self.start_thinking(board)),
            Task::Thinking { board, level, .. } if level != self.handle.strength().level => {
                self.task = Some(self.start_thinking(board));
            }
            Task::Thinking { board, level, mut job } => match job.poll() {
                None => self.task = Some(Task::Thinking { board, level, job }),
                Some(Ok(square)) => return square.map(Command::Play),
                Some(Err(error)) => {
                    self.handle.set_failure(error);
                    return Some(Command::Leave);
                }
            },
        }
        None
    }
}

/// A bot that decides, and a front end that only shows what happens.
pub struct Watched {
    pub bot: Bot,
    pub frontend: Box<dyn Frontend>,
}

impl Player for Watched {
    fn handle_event(&mut self, event: &Event, view: Option<&View>, now: Instant) {
        self.bot.handle_event(event, view, now);
        self.frontend.handle_event(event, view, now);
    }

    fn poll_command(&mut self) -> Option<Command> {
        self.bot.poll_command().or_else(|| self.frontend.poll_command())
    }
}

impl Frontend for Watched {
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
