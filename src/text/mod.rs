//! The text player: a person at a terminal, or a script. This file holds the dialogue: what is
//! being asked, and what a line does then.

mod command;
mod help;
mod ink;
mod keyboard;
mod keys;
mod lines;
mod narrator;
mod picture;
mod row;
mod screen;

use std::collections::VecDeque;
use std::mem;

pub use ink::Palette;
pub use keyboard::Keyboard;
pub use narrator::Narrator;

use crate::board::Shape;
use crate::computer::Hints;
use crate::game::{Change, Prompt, Wait};
use crate::player::{Input, Player, must_confirm_concession};
use crate::proto::Offer;
use crate::session::{Command, Event, Refusal, View};
use crate::wording;
use command::Typed;
use ink::Ink;
use lines::{Line, MAX_LINE};
use screen::DrawnRow;

const PLEASE_ANSWER: &str = "Please answer y or n.";

/// A question of this end's own. While open it hides the game's prompt and owns the next line, so
/// that its `y` cannot accept an offer that has just arrived.
struct Confirmation {
    question: &'static str,
    command: Command,
}

pub struct Text {
    keyboard: Keyboard,
    narrator: Narrator,
    /// The board to explain until there is a game.
    first_shape: Shape,
    /// There in a solo game, and only then.
    hints: Option<Hints>,
    /// `None` before the first prompt and after the end.
    prompt: Option<Prompt>,
    confirmation: Option<Confirmation>,
    commands: VecDeque<Command>,
    /// The line being typed was begun before the open question was asked.
    overtaken: bool,
    /// A dot has been shown since this player was last asked for anything.
    waited: bool,
    /// The terminal is the shell's.
    away: bool,
}

impl Text {
    pub const fn new(
        keyboard: Keyboard,
        narrator: Narrator,
        first_shape: Shape,
        hints: Option<Hints>,
    ) -> Self {
        Self {
            keyboard,
            narrator,
            first_shape,
            hints,
            prompt: None,
            confirmation: None,
            commands: VecDeque::new(),
            overtaken: false,
            waited: false,
            away: false,
        }
    }

    fn shape(&self, view: Option<&View>) -> Shape {
        view.map_or(self.first_shape, |view| view.game.board().shape())
    }

    fn is_question_open(&self) -> bool {
        self.confirmation.is_some()
            || matches!(self.prompt, Some(Prompt::Accept(_) | Prompt::PlayAgain))
    }

    fn is_asking(&self) -> bool {
        self.is_question_open() || self.prompt == Some(Prompt::Move)
    }

    /// Shows what is being asked or waited for.
    fn show_prompt(&mut self, view: Option<&View>) {
        let screen = &mut self.narrator.screen;
        let question = match (&self.confirmation, self.prompt, view) {
            (Some(confirmation), ..) => confirmation.question,
            (None, Some(wait @ Prompt::Wait(_)), _) => {
                return screen.open_line(wording::prompt(wait));
            }
            (None, Some(Prompt::Move), Some(View { game, .. })) => {
                let (words, mark) = (wording::prompt(Prompt::Move), game.mark_of(game.me()));
                return screen.line(Ink::Strong, &format!("{words} ({mark})"));
            }
            (None, Some(prompt @ Prompt::Accept(offer)), Some(view)) => {
                screen.line(Ink::Normal, &wording::offer(offer, view));
                wording::prompt(prompt)
            }
            (None, Some(prompt), _) => wording::prompt(prompt),
            (None, None, _) => return,
        };
        screen.line(Ink::Strong, &format!("{question} (y/n)"));
    }

    fn handle_prompt(&mut self, prompt: Prompt, view: Option<&View>) {
        // The computer takes its seat in an instant, and is not worth announcing.
        if self.hints.is_some() && prompt == Prompt::Wait(Wait::Join) {
            return;
        }
        self.hints.iter_mut().for_each(Hints::cancel);
        self.prompt = Some(prompt);
        if self.confirmation.is_none() {
            self.overtaken |= self.is_question_open() && self.keyboard.is_half_typed();
        }
        if !matches!(prompt, Prompt::Wait(_)) && mem::take(&mut self.waited) {
            self.narrator.screen.bell();
        }
        self.show_prompt(view);
    }

    fn refuse(&mut self, why: &str, view: Option<&View>) {
        self.narrator.screen.line(Ink::Warning, why);
        self.show_prompt(view);
    }

    fn handle_line(&mut self, line: Line, view: Option<&View>) {
        let why = match line {
            Line::Text(text) => match self.obey(&text, view) {
                Ok(()) => return,
                Err(why) => why,
            },
            Line::TooLong => format!("That line is too long: the limit is {MAX_LINE} bytes."),
            Line::NotUtf8 => "That line is not a move: it is not UTF-8 text.".into(),
            Line::Utf16 => "The input is UTF-16, which cannot be read. Save it as UTF-8.".into(),
            Line::End => {
                self.narrator.screen.line(Ink::Normal, "The input has ended.");
                return self.commands.push_back(Command::Leave);
            }
        };
        self.refuse(&why, view);
    }

    /// Acts on a line, or says why not. What the rules refuse comes back later, as an event.
    fn obey(&mut self, line: &str, view: Option<&View>) -> Result<(), String> {
        let shape = self.shape(view);
        let refused = |refusal: Refusal| wording::refusal(refusal, view);
        let game = view.map(|view| &view.game);
        let command = match command::parse(line, shape) {
            typed if self.overtaken && self.is_unsafe_when_overtaken(&typed) => {
                return Err("The question changed while you were typing.".into());
            }
            Typed::Answer(yes) if self.is_question_open() => match self.confirmation.take() {
                None => Some(Command::Answer(yes)),
                Some(confirmation) => yes.then_some(confirmation.command),
            },
            _ if self.confirmation.is_some() => return Err(PLEASE_ANSWER.into()),
            Typed::Unknown if self.is_question_open() => return Err(PLEASE_ANSWER.into()),
            Typed::Unknown | Typed::Answer(_) => {
                let (typed, squares) = (command::quoted(line), help::squares(shape));
                return Err(format!(
                    "{typed} is not a move. Squares are {squares}; h is for help."
                ));
            }
            Typed::Misused(usage) => return Err(usage),
            Typed::Square(square) => Some(Command::Play(square)),
            Typed::Say(text) => Some(Command::Say(text.into())),
            Typed::Undo => Some(Command::Offer(Offer::Takeback)),
            Typed::New { shape, me_first } => {
                let game = game.ok_or_else(|| refused(Refusal::Alone))?;
                let x = me_first.map(|mine| if mine { game.me() } else { game.me().other() });
                Some(Command::Offer(game.new_game(shape, x)))
            }
            Typed::Concede if game.is_some_and(must_confirm_concession) => {
                self.confirm(wording::REALLY_CONCEDE, Command::Concede)
            }
            Typed::Concede => Some(Command::Concede),
            Typed::Quit => self.confirm(wording::REALLY_QUIT, Command::Leave),
            Typed::Help => {
                self.narrator.screen.block(&help::help(shape, self.hints.is_some()));
                None
            }
            Typed::Board => {
                self.narrator.board_and_score(view.ok_or("There is no game yet.")?);
                None
            }
            Typed::Hint => {
                let hints = self.hints.as_mut().ok_or("Sorry, hints are only for --solo games.")?;
                return hints.ask(view).map_err(refused);
            }
        };
        match command {
            Some(command) => self.commands.push_back(command),
            None => self.show_prompt(view),
        }
        Ok(())
    }

    /// An answer was meant for another question. A terminal in its ordinary mode can no longer erase
    /// the start of an overtaken line, so there only chat is taken at its word.
    fn is_unsafe_when_overtaken(&self, typed: &Typed<'_>) -> bool {
        match (&self.keyboard, typed) {
            (Keyboard::Cooked(_), typed) => !matches!(typed, Typed::Say(_)),
            (_, typed) => matches!(typed, Typed::Answer(_)) && self.is_question_open(),
        }
    }

    fn confirm(&mut self, question: &'static str, command: Command) -> Option<Command> {
        self.confirmation = Some(Confirmation { question, command });
        None
    }

    /// What stands before the text in the input row. It recalls the question when chat buries it.
    fn row_prefix(&self) -> &'static str {
        if self.is_question_open() { "y/n> " } else { "> " }
    }
}

impl Player for Text {
    fn handle_event(&mut self, event: &Event, view: Option<&View>) {
        match (event, view) {
            (Event::Prompt(prompt), _) => self.handle_prompt(*prompt, view),
            (Event::Refused(refusal), _) => self.refuse(&wording::refusal(*refusal, view), view),
            (Event::Dot, _) => {
                self.waited = true;
                if let (Some(wait), None) = (self.prompt, &self.confirmation) {
                    let editing = matches!(self.keyboard, Keyboard::Editor { .. });
                    let width = if editing { self.narrator.size.columns } else { usize::MAX };
                    self.narrator.screen.dot(wording::prompt(wait), width);
                }
            }
            (Event::Ended(ending), _) => {
                (self.prompt, self.confirmation) = (None, None);
                self.narrator.ending(ending, view);
            }
            (Event::Met, _) if !matches!(self.keyboard, Keyboard::Absent) => {
                let tip = if self.hints.is_some() { "hint for advice" } else { "say TEXT to chat" };
                let words = format!("Type a square to play it, {tip}, or h for help.");
                self.narrator.screen.line(Ink::Normal, &words);
            }
            // Whether it comes before a script's own yes is a matter of timing.
            (Event::Game(Change::RematchWanted), _) if !self.keyboard.is_terminal() => {}
            (Event::Game(change), Some(view)) => self.narrator.change(change, view),
            (Event::Chat { by, .. }, Some(View { game, .. })) if *by == game.me() => {
                self.show_prompt(view)
            }
            (Event::Chat { text, cut, .. }, Some(view)) => self.narrator.chat(text, *cut, view),
            (Event::ChatFlood, _) => {
                self.narrator.screen.line(Ink::Warning, &wording::chat_flood())
            }
            (Event::Met | Event::Game(_) | Event::Chat { .. }, _) => {}
        }
    }

    fn poll_command(&mut self, view: Option<&View>) -> Option<Command> {
        if let Some(advice) =
            self.hints.as_mut().zip(view).and_then(|(hints, view)| hints.poll(view))
        {
            self.narrator.screen.line(Ink::Good, &wording::hint(advice, self.shape(view)));
            self.show_prompt(view);
        }
        self.commands.pop_front()
    }

    fn wants_input(&self) -> bool {
        match self.keyboard {
            Keyboard::Absent => false,
            Keyboard::Script(_) => {
                self.is_asking() && !self.hints.as_ref().is_some_and(Hints::is_thinking)
            }
            Keyboard::Cooked(_) | Keyboard::Editor { .. } => self.prompt.is_some(),
        }
    }

    fn handle_input(&mut self, input: Input<'_>, view: Option<&View>) {
        match input {
            Input::Bytes(bytes) => {
                for &byte in bytes {
                    if let Some(entry) = self.keyboard.push(byte) {
                        if let Some(echo) = entry.echo {
                            let echo = [self.row_prefix(), &echo].concat();
                            self.narrator.screen.line(Ink::Normal, &echo);
                        }
                        self.handle_line(entry.line, view);
                    }
                    self.overtaken &= self.keyboard.is_still_typing(byte);
                }
            }
            Input::End => {
                let line = self.keyboard.finish();
                self.handle_line(line, view);
            }
            Input::Resized(size) => {
                self.narrator.size = size;
                if matches!(self.keyboard, Keyboard::Editor { .. }) {
                    self.narrator.screen.handle_resize();
                }
            }
            Input::Away => {
                self.away = true;
                self.narrator.screen.close_line();
            }
            Input::Back(size) => {
                (self.away, self.narrator.size) = (false, size);
                if self.keyboard.is_terminal() {
                    self.narrator.screen.forget();
                    self.show_prompt(view);
                }
            }
        }
    }

    /// While waiting, the row appears only once something is typed.
    fn draw(&mut self, out: &mut Vec<u8>) {
        let (prefix, asking) = (self.row_prefix(), self.is_asking());
        let row = match &mut self.keyboard {
            _ if self.away || self.prompt.is_none() => None,
            Keyboard::Editor { row, .. } if asking || !row.text().is_empty() => {
                // The last column stays free: for the cursor, and so that the row never wraps.
                let (before, after) =
                    row.visible(self.narrator.size.columns.saturating_sub(prefix.len() + 1));
                Some(DrawnRow { before: [prefix, before].concat(), after: after.into() })
            }
            _ => None,
        };
        self.narrator.screen.draw(row, out);
    }
}
