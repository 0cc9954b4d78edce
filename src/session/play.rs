//! A match under way: this end's commands, and the other end's messages.

use std::time::{Duration, Instant};

use super::chat::Admission;
use super::state::Timer;
use super::{Command, CommandError, Ending, Event, Session, View, Violation, printable};
use crate::game::{Action, IllegalAction, Prompt, Seat};
use crate::proto::{ByeReason, MAX_CHAT, Message};

/// How long the offer that follows a no to a rematch may take.
const COUNTER_OFFER_TIME: Duration = Duration::from_millis(500);

impl Session {
    pub(super) fn execute(&mut self, command: Command, now: Instant) -> Result<(), CommandError> {
        let asks_again = self.prompt == Some(Prompt::PlayAgain);
        let is_connected = self.is_connected();
        match (command, self.view.as_mut().map(|view| &mut view.game)) {
            (Command::Leave, _) => self.leave(Ending::Left, now),
            (Command::Interrupt, _) => self.leave(Ending::Interrupted, now),
            (Command::Answer(false), _) if asks_again => self.leave(Ending::Left, now),
            (Command::OpenSeat, _) => self.offer_seat()?,
            (Command::NewMatch, _) => self.offer_fresh_match()?,

            (Command::Play(_), None) => return Err(IllegalAction::OutOfTurn.into()),
            (_, None) => return Err(CommandError::Alone),
            (Command::Play(_), _) if !is_connected => return Err(CommandError::Suspended),
            _ if !is_connected => return Err(CommandError::Disconnected),

            (Command::Answer(_), Some(game)) if asks_again => {
                game.offer(game.new_game(None, None))?;
                self.restart_idle_timer(now);
            }
            (Command::Answer(yes), Some(game)) => {
                game.answer(yes)?;
                self.restart_idle_timer(now);
            }
            (Command::Play(square), Some(game)) => {
                game.play(square)?;
                self.restart_idle_timer(now);
            }
            (Command::Concede, Some(game)) => game.concede()?,
            (Command::Offer(offer), Some(game)) => game.offer(offer)?,
            (Command::Say(text), _) if is_too_long(&text) => return Err(CommandError::ChatTooLong),
            (Command::Say(text), Some(game)) => {
                let me = game.me();
                self.emit(chat(me, &text));
                self.send(Message::Chat(text));
            }
        }
        Ok(())
    }

    /// The error is how the message ends the connection.
    pub(super) fn handle_message(&mut self, message: Message, now: Instant) -> Result<(), Ending> {
        let Some(View { game, .. }) = &mut self.view else { return Ok(()) };
        match message {
            Message::Action(action) => {
                let wanted_rematch = game.my_offer().is_some_and(|offer| game.is_rematch(offer));
                game.handle_action(action).map_err(Violation::Illegal)?;
                self.replay.count_action();
                self.timers.stop(Timer::CounterOffer);
                if wanted_rematch && action == Action::Answer(false) {
                    self.timers.set(Timer::CounterOffer, now + COUNTER_OFFER_TIME);
                }
                self.restart_idle_timer(now);
            }
            Message::Chat(text) => {
                let by = game.me().other();
                let count = self.replay.count_chat();
                self.send(Message::Receipt(count));
                match self.chat_limit.admit(now) {
                    Admission::Pass => self.emit(chat(by, &text)),
                    Admission::FirstDrop => self.emit(Event::ChatFlood),
                    Admission::Drop => {}
                }
                self.restart_idle_timer(now);
            }
            Message::Receipt(chats) => self.replay.acknowledge(chats),
            Message::Bye(ByeReason::Quit) => return Err(Ending::PeerLeft),
            Message::Bye(ByeReason::Interrupted) => return Err(Ending::PeerVanished),
            Message::Bye(ByeReason::Violation) => return Err(Violation::Ours.into()),
            Message::Hello(_)
            | Message::Welcome(_)
            | Message::Resumed(_)
            | Message::Bye(ByeReason::Busy) => return Err(Violation::Unexpected.into()),
        }
        Ok(())
    }
}

fn chat(by: Seat, text: &str) -> Event {
    Event::Chat { by, text: printable(text, MAX_CHAT), cut: is_too_long(text) }
}

fn is_too_long(chat: &str) -> bool {
    chat.chars().count() > MAX_CHAT
}
