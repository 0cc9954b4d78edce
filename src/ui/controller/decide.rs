//! The person's side of the controller: what an intent means now.

use std::fmt::Display;
use std::path::Path;

use super::story::{self, line};
use super::{Confirmation, Controller, Hint, Intent, Note, Refusal, Source, Stamp, Topic};
use crate::board::{IllegalMove, Shape, Square};
use crate::computer::Level;
use crate::game::{IllegalAction, Offer, Opponent};
use crate::record;
use crate::session::Command;
use crate::ui::wording;

impl Controller {
    /// Acts on an intent, or tells the player why not. What the rules refuse comes back later, as
    /// an event.
    pub fn handle_intent(&mut self, intent: Intent, stamp: Stamp) {
        if self.state.summary.is_some() && !intent.looks_back() {
            return;
        }
        self.state.revision += 1;
        // A hint stays while the player makes their way to its square.
        self.state.notice.take_if(|notice| notice.kind != Topic::Hint);
        let result =
            self.check_fresh(&intent, stamp).and_then(|()| match self.state.confirmation {
                Some(confirmation) => self.confirm(confirmation, &intent, stamp.source),
                None => self.decide(intent, stamp.source),
            });
        if let Err(refusal) = result {
            self.refuse(refusal);
        }
    }

    /// Says why something had no effect, and asks again.
    pub fn refuse(&mut self, why: impl Display) {
        self.tell(line(Topic::Refusal, why.to_string()));
        self.tell(Note::Prompt);
    }

    /// The one guard against stale input: an intent must be meant for the prompt that it meets.
    fn check_fresh(&self, intent: &Intent, stamp: Stamp) -> Result<(), Refusal> {
        if !intent.depends_on_prompt() {
            return Ok(());
        }
        // The session is at the player's turn already, but the player has yet to see why.
        let is_offer = matches!(intent, Intent::Undo | Intent::NewGame { .. });
        if self.pacer.is_holding()
            && !is_offer
            && self.state.confirmation.is_none()
            && let Some(view) = &self.state.view
        {
            return Err(Refusal::illegal(IllegalAction::OutOfTurn, view));
        }
        match (intent, stamp.source) {
            _ if stamp.revision >= self.state.asked_at => Ok(()),
            (Intent::Play(_), Source::Typed) => Err(Refusal::TypedTooEarly),
            _ if self.state.has_question() => Err(Refusal::QuestionChanged),
            _ => Err(Refusal::GameChanged),
        }
    }

    /// While a confirmation is open, it takes its answer and little else.
    fn confirm(
        &mut self,
        confirmation: Confirmation,
        intent: &Intent,
        source: Source,
    ) -> Result<(), Refusal> {
        match intent {
            Intent::Answer(true) => {
                self.set_confirmation(None);
                self.send(match confirmation {
                    Confirmation::Quit => Command::Leave,
                    Confirmation::Concede => Command::Concede,
                    Confirmation::NewGame(offer) => Command::Offer(offer),
                });
            }
            Intent::Answer(false) | Intent::Cancel => {
                self.set_confirmation(None);
                self.tell(Note::Prompt);
            }
            // A Quit button must work whatever else is being asked.
            Intent::Quit if source == Source::Pointer => self.ask(Confirmation::Quit),
            Intent::Leave | Intent::Interrupt => self.decide(intent.clone(), source)?,
            _ => return Err(Refusal::AnswerDue),
        }
        Ok(())
    }

    fn decide(&mut self, intent: Intent, source: Source) -> Result<(), Refusal> {
        match intent {
            Intent::Play(square) => self.send(Command::Play(square)),
            Intent::PlayChosen => match self.state.chosen {
                Some(square) => self.send(Command::Play(square)),
                None => self.choose(None, (0, 0))?,
            },
            Intent::Choose(square) => self.choose(Some(square), (0, 0))?,
            Intent::Step(step) => self.choose(self.state.chosen, step)?,
            Intent::Answer(yes) => self.send(Command::Answer(yes)),
            Intent::Concede => self.concede(source),
            Intent::Undo => self.send(Command::Offer(Offer::Takeback)),
            Intent::NewGame { .. } if self.state.awaits_guest() => self.send(Command::NewMatch),
            Intent::NewGame { shape, me_first } => self.new_game(shape, me_first, source)?,
            Intent::OpenSeat => self.send(Command::OpenSeat),
            Intent::NewMatch => self.send(Command::NewMatch),
            Intent::Say(_) if self.state.setup.opponent == Opponent::Local => {
                return Err(Refusal::ChatAtOneKeyboard);
            }
            Intent::Say(text) => self.send(Command::Say(text)),
            Intent::Hint => self.ask_for_hint()?,
            Intent::Level(level) => self.set_level(level)?,
            Intent::Save(_) if !self.may_export => return Err(Refusal::NoExport),
            Intent::Save(file) => self.export(file.as_deref())?,
            Intent::Moves => {
                let game = self.state.game().ok_or(Refusal::NoGame)?;
                self.reply([line(Topic::Review, wording::moves(game))]);
            }
            Intent::Review => self.start_review()?,
            Intent::Seek(seek) => self.seek(seek),
            Intent::Cancel if self.state.review.is_some() => self.cancel_review(),
            Intent::Cancel => self.state.chosen = None,
            Intent::Help => self.reply([Note::Help]),
            Intent::ShowBoard => {
                let view = self.state.view.as_ref().ok_or(Refusal::NoGame)?;
                self.reply([story::board(view), story::score(view)]);
            }
            Intent::Quit => self.ask(Confirmation::Quit),
            Intent::Leave => self.send(Command::Leave),
            Intent::Interrupt => self.send(Command::Interrupt),
            Intent::Unknown(_) if self.state.has_question() => return Err(Refusal::AnswerDue),
            Intent::Unknown(why) | Intent::Misused(why) => return Err(Refusal::Unreadable(why)),
        }
        Ok(())
    }

    fn send(&mut self, command: Command) {
        self.commands.push_back(command);
    }

    /// Tells `notes`, and then shows the prompt again.
    pub(super) fn reply(&mut self, notes: impl IntoIterator<Item = Note>) {
        for note in notes {
            self.tell(note);
        }
        self.tell(Note::Prompt);
    }

    fn ask(&mut self, confirmation: Confirmation) {
        self.state.is_saved = self.state.view.as_ref().is_some_and(|view| self.is_saved(view));
        self.set_confirmation(Some(confirmation));
        self.tell(Note::Prompt);
    }

    /// Chooses the square a `step` away `from` another, or from the centre. It stops at the edge.
    fn choose(&mut self, from: Option<Square>, step: (i8, i8)) -> Result<(), Refusal> {
        let shape = self.state.shape();
        let from = from.unwrap_or(shape.centre());
        shape.index_of(from).ok_or(Refusal::Illegal(IllegalMove::OffBoard))?;
        self.state.chosen = Some(shape.ray(from, step).nth(1).unwrap_or(from));
        Ok(())
    }

    /// A click can be a stray one, and on any board but the classic one a typed `c` may be a square
    /// whose number went missing. Out of turn nothing is asked: the session's refusal explains.
    fn concede(&mut self, source: Source) {
        let may_be_stray = source == Source::Pointer || self.state.shape() != Shape::CLASSIC;
        if may_be_stray && self.state.can_play() {
            self.ask(Confirmation::Concede);
        } else {
            self.send(Command::Concede);
        }
    }

    /// Asks first if a game would be dropped and no other person has to agree.
    fn new_game(
        &mut self,
        shape: Option<Shape>,
        me_first: Option<bool>,
        source: Source,
    ) -> Result<(), Refusal> {
        let game = self.state.game().ok_or(Refusal::Alone)?;
        let x = me_first.map(|mine| if mine { game.me() } else { game.me().other() });
        let offer = game.new_game(shape, x);
        let drops_moves = game.verdict().is_none() && !game.moves().is_empty();
        let needs_no_consent = !self.state.faces_remote_person() && self.state.can_offer();
        if drops_moves && needs_no_consent && source != Source::Script {
            self.ask(Confirmation::NewGame(offer));
        } else {
            self.send(Command::Offer(offer));
        }
        Ok(())
    }

    fn ask_for_hint(&mut self) -> Result<(), Refusal> {
        if self.state.setup.opponent == Opponent::Remote {
            return Err(Refusal::HintOverNetwork);
        }
        let view = self.state.view.as_ref().ok_or(Refusal::NoGame)?;
        match view.game.check_my_turn() {
            Ok(()) => self.state.hint = Hint::Thinking,
            Err(IllegalAction::GameOver) => return Err(Refusal::HintAfterGame),
            Err(illegal) => return Err(Refusal::illegal(illegal, view)),
        }
        Ok(())
    }

    fn set_level(&mut self, level: Level) -> Result<(), Refusal> {
        let bot = self.bot.as_ref().filter(|bot| bot.level().is_some());
        bot.ok_or(Refusal::NoLevel)?.set_level(level);
        self.state.level = Some(level);
        if let Some(saving) = &mut self.saving {
            saving.set_level(level);
        }
        self.reply([line(Topic::Done, format!("Level: {level}"))]);
        Ok(())
    }

    fn export(&mut self, file: Option<&Path>) -> Result<(), Refusal> {
        let sgf = self.state.sgf().ok_or(Refusal::NoGame)?;
        let path = record::save(file, &sgf)?;
        self.reply([line(Topic::Done, format!("Saved {}", path.display()))]);
        Ok(())
    }
}
