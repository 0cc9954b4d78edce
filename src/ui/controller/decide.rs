//! The person's side of the controller: what an intent means now.

use super::story::{self, line};
use super::{Confirmation, Controller, Hint, Intent, Kind, Note, ReviewState, Seen};
use crate::board::{Shape, Square};
use crate::game::{Offer, Opponent};
use crate::session::{Command, CommandError};
use crate::ui::wording;

pub const PLEASE_ANSWER: &str = "Please answer y or n.";
const NO_GAME: &str = "There is no game yet.";

impl Controller {
    pub fn handle_intent(&mut self, intent: Intent, seen: Seen) {
        // A screen that outlives the match can still look back on its last game.
        let looks_back = matches!(
            (&intent, seen),
            (Intent::Review | Intent::ReviewStep(_) | Intent::Cancel, Seen::Pointing(_))
        );
        if self.state.summary.is_some() && !looks_back {
            return;
        }
        self.edition += 1;
        // A hint stays while the player makes their way to its square.
        self.state.notice.take_if(|notice| notice.kind != Kind::Hint);
        if let Err(why) = self.check_fresh(&intent, seen).and_then(|()| self.decide(intent, seen)) {
            self.refuse(why);
        }
    }

    /// Says why something had no effect, and asks again.
    pub fn refuse(&mut self, why: String) {
        self.tell(line(Kind::Refusal, why));
        self.tell(Note::Prompt);
    }

    fn check_fresh(&self, intent: &Intent, seen: Seen) -> Result<(), String> {
        let (Seen::Typing(revision) | Seen::Pointing(revision) | Seen::TypedAhead(revision)) = seen;
        let depends_on_the_game = match intent {
            Intent::Play(_) if matches!(seen, Seen::TypedAhead(_)) => {
                return Err("Not your turn: that move was typed too early.".into());
            }
            Intent::Answer(_) => self.state.confirmation.is_none(),
            Intent::Play(_) | Intent::PlayChosen | Intent::Concede | Intent::Undo => {
                !matches!(seen, Seen::Typing(_))
            }
            _ => false,
        };
        if depends_on_the_game && revision != self.state.revision {
            let what = if self.state.has_question() { "question" } else { "game" };
            return Err(format!("The {what} changed just then, so nothing was done."));
        }
        Ok(())
    }

    /// Acts on an intent, or says why not. What the rules refuse comes back later, as an event.
    fn decide(&mut self, intent: Intent, seen: Seen) -> Result<(), String> {
        let state = &mut self.state;
        let alone = || wording::refusal(CommandError::Alone, None);
        let command = match intent {
            Intent::Leave => Some(Command::Leave),
            Intent::Answer(yes) => match state.confirmation.take() {
                None => Some(Command::Answer(yes)),
                Some(Confirmation::Quit) => yes.then_some(Command::Leave),
                Some(Confirmation::Concede) => yes.then_some(Command::Concede),
                Some(Confirmation::NewGame) => {
                    let game = state.game().filter(|_| yes);
                    game.map(|game| Command::Offer(game.new_game(None, None)))
                }
            },
            // A window's close button must work whatever else is being asked.
            Intent::Quit if state.confirmation.is_none() || matches!(seen, Seen::Pointing(_)) => {
                state.confirmation = Some(Confirmation::Quit);
                None
            }
            Intent::Quit => return Err(PLEASE_ANSWER.into()),
            Intent::Cancel if state.confirmation.take().is_some() => None,
            _ if state.confirmation.is_some() => return Err(PLEASE_ANSWER.into()),
            Intent::Unknown(_) if state.has_question() => return Err(PLEASE_ANSWER.into()),
            Intent::Unknown(why) | Intent::Misused(why) => return Err(why),
            Intent::Play(square) => Some(Command::Play(square)),
            Intent::PlayChosen if let Some(square) = state.chosen => Some(Command::Play(square)),
            Intent::PlayChosen => return self.choose(None, (0, 0)),
            Intent::Step(step) => return self.choose(self.state.chosen, step),
            Intent::Choose(square) => return self.choose(Some(square), (0, 0)),
            // A click or a key can be a stray one, and on any board but the classic one a typed `c`
            // may be a square whose number went missing. Out of turn the refusal explains instead.
            Intent::Concede
                if state.can_play()
                    && (matches!(seen, Seen::Pointing(_)) || state.shape() != Shape::CLASSIC) =>
            {
                state.confirmation = Some(Confirmation::Concede);
                None
            }
            Intent::Concede => Some(Command::Concede),
            Intent::Undo => Some(Command::Offer(Offer::Takeback)),
            // One stray click must not wipe out a game.
            Intent::NewGame { shape: None, .. }
                if matches!(seen, Seen::Pointing(_))
                    && state.setup.opponent != Opponent::Remote
                    && let Some(game) = state.game()
                    && game.verdict().is_none()
                    && !game.moves().is_empty() =>
            {
                state.confirmation = Some(Confirmation::NewGame);
                None
            }
            Intent::NewGame { shape, me_first } => {
                let game = state.game().ok_or_else(alone)?;
                let x = me_first.map(|mine| if mine { game.me() } else { game.me().other() });
                Some(Command::Offer(game.new_game(shape, x)))
            }
            Intent::Say(_) if state.setup.opponent == Opponent::Local => {
                return Err("There is no chat at one keyboard.".into());
            }
            Intent::Say(text) => Some(Command::Say(text)),
            Intent::Hint => return self.ask_for_hint(),
            Intent::Review => return self.start_review(),
            Intent::ReviewStep(step) => {
                if let (Some(ReviewState::Done { ply, .. }), Some(view)) =
                    (&mut state.review, &state.view)
                {
                    *ply = ply.saturating_add_signed(step).min(view.game.moves().len());
                }
                return Ok(());
            }
            Intent::Cancel if matches!(state.review, Some(ReviewState::Working { .. })) => {
                self.close_review();
                self.tell(line(Kind::Info, "The review is abandoned."));
                None
            }
            Intent::Cancel => {
                state.chosen.take_if(|_| state.review.is_none());
                self.close_review();
                return Ok(());
            }
            Intent::Moves => {
                let moves = wording::moves(state.game().ok_or(NO_GAME)?);
                self.tell(line(Kind::Review, moves));
                None
            }
            Intent::Help => {
                self.tell(Note::Help);
                None
            }
            Intent::ShowBoard => {
                let view = state.view.as_ref().ok_or(NO_GAME)?;
                for note in [story::board(view), story::score(view)] {
                    self.tell(note);
                }
                None
            }
        };
        match command {
            Some(command) => self.commands.push_back(command),
            None => self.tell(Note::Prompt),
        }
        Ok(())
    }

    /// Chooses the square a `step` away `from` another, or from the centre. It stops at the edge.
    fn choose(&mut self, from: Option<Square>, step: (i8, i8)) -> Result<(), String> {
        let shape = self.state.shape();
        let chosen = shape.ray(from.unwrap_or(shape.centre()), step).take(2).last();
        let on_board = chosen.filter(|&square| shape.index_of(square).is_some());
        self.state.chosen = Some(on_board.ok_or("That square is not on the board.")?);
        Ok(())
    }

    fn start_review(&mut self) -> Result<(), String> {
        let finished = self.state.game().filter(|game| game.verdict().is_some());
        let game = finished.ok_or("A review comes only after the game.")?;
        let (list, moves) = (wording::moves(game), game.moves().len());
        if !self.state.is_busy() {
            self.state.review = Some(ReviewState::Working { judged: 0, moves });
            self.tell(line(Kind::Review, list));
        }
        Ok(())
    }

    fn ask_for_hint(&mut self) -> Result<(), String> {
        let view = self.state.view.as_ref();
        if self.state.setup.opponent != Opponent::Computer {
            return Err("Sorry, hints are only for --solo games.".into());
        }
        if view.is_some_and(|view| view.game.verdict().is_some()) {
            return Err("This game is over: review looks back on it, and undo reopens it.".into());
        }
        let game = view.map(|view| &view.game).ok_or(CommandError::Alone);
        let allowed = game.and_then(|game| Ok(game.check_my_turn()?));
        allowed.map_err(|error| wording::refusal(error, view))?;
        self.state.hint = Hint::Thinking;
        Ok(())
    }
}
