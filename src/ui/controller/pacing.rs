//! Delays the computer's reply, so that the player sees their own move before it.

use std::collections::VecDeque;
use std::mem;
use std::time::{Duration, Instant};

use crate::game::Change;
use crate::session::{Event, View};

/// The least time between showing the player's move and showing the computer's.
pub const REPLY_DELAY: Duration = Duration::from_millis(400);

/// An event, and the view that came with it.
type Held = (Event, Option<View>);

/// Only the showing is delayed. The session has the move at once, and saves it.
#[derive(Default)]
pub struct Pacer {
    pub is_on: bool,
    /// The earliest time to show a reply to the player's last move.
    reply_due: Option<Instant>,
    /// A reply that came early, and every event since.
    held: VecDeque<Held>,
}

impl Pacer {
    /// Returns whether it has kept `event` for later.
    pub fn hold(&mut self, event: &Event, view: Option<&View>, now: Instant) -> bool {
        let mut must_wait = self.is_holding();
        if self.is_on
            && let (Event::Game(Change::Moved { mark, .. }), Some(View { game, their_is_bot, .. })) =
                (event, view)
            && *their_is_bot
        {
            if game.seat_of(*mark) == game.me() {
                self.reply_due = Some(now + REPLY_DELAY);
            } else {
                must_wait |= self.reply_due.is_some_and(|due| now < due);
            }
        }
        if must_wait {
            self.held.push_back((event.clone(), view.cloned()));
        }
        must_wait
    }

    /// Whether the session is ahead of what the player sees.
    pub fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    pub fn deadline(&self) -> Option<Instant> {
        if self.is_holding() { self.reply_due } else { None }
    }

    /// Returns the next held event, once it is due.
    pub fn poll(&mut self, now: Instant) -> Option<Held> {
        if self.deadline()? <= now { self.held.pop_front() } else { None }
    }

    /// Returns all the held events, due or not.
    pub fn flush(&mut self) -> VecDeque<Held> {
        mem::take(&mut self.held)
    }
}
