//! What makes a new connection carry on exactly where the old one broke off.
//!
//! Each end counts what it sends and receives, and keeps what it sent last. On rejoining they swap
//! their counts, and each sends again what the other lacks. To the game, an outage is therefore just
//! a slow connection: nothing is lost, repeated or reordered.

use std::collections::VecDeque;

use crate::game::Action;
use crate::proto::{Counts, Message};

/// The rules let an end get only a few actions ahead of the other, so these need no receipt.
const ACTIONS_KEPT: usize = 16;
/// Chat is kept until its receipt comes, but only so much: 50 full messages fit a link's buffer.
const CHATS_KEPT: usize = 50;

#[derive(Clone, Debug, Default)]
pub struct Replay {
    received: Counts,
    sent: Counts,
    actions: VecDeque<Action>,
    chats: VecDeque<String>,
    /// The count in the other end's latest receipt.
    acknowledged: u32,
}

/// What the other end did not get over the old connection.
pub struct Missed {
    pub messages: Vec<Message>,
    /// How many chat messages are too old to be among them.
    pub chats_lost: u32,
}

impl Replay {
    pub const fn received(&self) -> Counts {
        self.received
    }

    pub const fn count_action(&mut self) {
        self.received.actions = self.received.actions.wrapping_add(1);
    }

    /// Returns the count for the receipt.
    pub const fn count_chat(&mut self) -> u32 {
        self.received.chats = self.received.chats.wrapping_add(1);
        self.received.chats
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

    /// Takes in a receipt. One that is stale, or for more than was sent, is ignored.
    pub fn acknowledge(&mut self, chats: u32) {
        let outstanding = self.sent.chats.wrapping_sub(chats);
        if outstanding <= self.unacknowledged() {
            self.acknowledged = chats;
            keep_last(&mut self.chats, outstanding as usize);
        }
    }

    /// How many chat messages are not known to have arrived.
    pub const fn unacknowledged(&self) -> u32 {
        self.sent.chats.wrapping_sub(self.acknowledged)
    }

    /// Returns the messages to resend, or `None` if the peer's counts are impossible.
    pub fn missed(&mut self, their_counts: Counts) -> Option<Missed> {
        let actions_missed = self.sent.actions.wrapping_sub(their_counts.actions) as usize;
        let first = self.actions.len().checked_sub(actions_missed)?;
        self.acknowledge(their_counts.chats);
        if self.acknowledged != their_counts.chats {
            return None;
        }
        let chats_lost = self.unacknowledged() - self.chats.len() as u32;
        // Lost chat leaves no gap in the numbers: the rest moves up.
        self.sent.chats = self.sent.chats.wrapping_sub(chats_lost);
        let actions = self.actions.iter().skip(first).copied().map(Message::Action);
        let messages = actions.chain(self.chats.iter().cloned().map(Message::Chat)).collect();
        Some(Missed { messages, chats_lost })
    }
}

fn keep_last<T>(queue: &mut VecDeque<T>, count: usize) {
    queue.drain(..queue.len().saturating_sub(count));
}
