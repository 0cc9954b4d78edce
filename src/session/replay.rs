//! What makes a new connection carry on exactly where the old one broke off.
//!
//! Each end counts what it sends and receives, and keeps what it sent last. On rejoining they swap
//! their counts, and each sends again what the other lacks. To the game, an outage is therefore just
//! a slow connection: nothing is lost, repeated or reordered.

use std::collections::VecDeque;

use crate::game::Action;
use crate::proto::{Counts, Message, SeatToken};

/// The rules let an end get only a few actions ahead of the other, so these need no acknowledgement.
const ACTIONS_KEPT: usize = 16;
/// Chat is kept until it is acknowledged, but no more of it than a link can hold.
const CHATS_KEPT: usize = 50;

#[derive(Clone, Debug)]
pub struct Replay {
    pub token: SeatToken,
    pub received: Counts,
    sent: Counts,
    actions: VecDeque<Action>,
    chats: VecDeque<String>,
    /// How many chat messages the other end has acknowledged.
    heard: u32,
}

/// What the other end did not get over the old connection.
pub struct Missed {
    pub messages: Vec<Message>,
    /// How many chat messages are too old to be among them.
    pub chats_lost: u32,
}

impl Replay {
    pub fn new(token: SeatToken) -> Self {
        let (received, sent, actions, chats) = Default::default();
        Self { token, received, sent, actions, chats, heard: 0 }
    }

    pub fn note_sent(&mut self, message: &Message) {
        match message {
            Message::Action(action) => {
                self.sent.actions = self.sent.actions.wrapping_add(1);
                self.actions.push_back(*action);
                keep_last(&mut self.actions, ACTIONS_KEPT);
            }
            Message::Chat(text) => {
                self.sent.chats = self.sent.chats.wrapping_add(1);
                self.chats.push_back(text.clone());
                keep_last(&mut self.chats, CHATS_KEPT);
            }
            _ => {}
        }
    }

    /// Gives the acknowledgement, if one is due.
    pub fn note_received(&mut self, message: &Message) -> Option<Message> {
        match message {
            Message::Action(_) => self.received.actions = self.received.actions.wrapping_add(1),
            Message::Chat(_) => {
                self.received.chats = self.received.chats.wrapping_add(1);
                return Some(Message::Heard(self.received.chats));
            }
            Message::Heard(chats) => self.acknowledge(*chats),
            _ => {}
        }
        None
    }

    /// How many chat messages are not known to have arrived.
    pub const fn unheard(&self) -> u32 {
        self.sent.chats.wrapping_sub(self.heard)
    }

    /// What an end that has `received` so much lacks. `None` if it cannot truly have received that
    /// much, or that little.
    pub fn rewind(&mut self, received: Counts) -> Option<Missed> {
        let lacking = self.sent.actions.wrapping_sub(received.actions) as usize;
        let first = self.actions.len().checked_sub(lacking)?;
        self.acknowledge(received.chats);
        if self.heard != received.chats {
            return None;
        }
        let chats_lost = self.unheard() - self.chats.len() as u32;
        // What is lost leaves no gap in the numbers: the rest moves up.
        self.sent.chats = self.sent.chats.wrapping_sub(chats_lost);
        let actions = self.actions.iter().skip(first).copied().map(Message::Action);
        let messages = actions.chain(self.chats.iter().cloned().map(Message::Chat)).collect();
        Some(Missed { messages, chats_lost })
    }

    fn acknowledge(&mut self, chats: u32) {
        if self.sent.chats.wrapping_sub(chats) <= self.unheard() {
            self.heard = chats;
            let unheard = self.unheard() as usize;
            keep_last(&mut self.chats, unheard);
        }
    }
}

fn keep_last<T>(queue: &mut VecDeque<T>, count: usize) {
    queue.drain(..queue.len().saturating_sub(count));
}
