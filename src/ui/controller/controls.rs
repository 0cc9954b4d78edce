//! The buttons of every front end: their labels, their order, and when each can work.

use super::{Intent, ReviewState, Seek, Snapshot};
use crate::computer::Level;
use crate::game::{Opponent, Prompt, Wait};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Control {
    pub group: Group,
    /// No two controls have the same one.
    pub label: &'static str,
    pub intent: Intent,
    pub enabled: bool,
    /// Whether it is the choice in force, as the computer's present level is.
    pub selected: bool,
}

/// Controls that belong side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// Yes and No, while a question is open.
    Answer,
    /// The host's two choices, while a seat is held.
    Seat,
    Game,
    /// The computer's strength, in a solo match.
    Level,
    /// While a review is open.
    Review,
}

/// The controls to show, in order. One that this kind of match never has is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Controls(Vec<Control>);

impl Controls {
    pub fn iter(&self) -> impl Iterator<Item = &Control> {
        self.0.iter()
    }

    pub fn group(&self, group: Group) -> impl Iterator<Item = &Control> {
        self.iter().filter(move |control| control.group == group)
    }

    /// Whether an enabled control gives this intent.
    pub fn allows(&self, intent: &Intent) -> bool {
        self.iter().any(|control| control.enabled && control.intent == *intent)
    }
}

impl Snapshot {
    pub fn controls(&self) -> Controls {
        let mut list = Vec::new();
        let mut add = |group, label, intent, can_work: bool| {
            // A confirmation takes nothing but its answer.
            let enabled = can_work && (group == Group::Answer || self.confirmation.is_none());
            let selected = self.level().is_some_and(|level| intent == Intent::Level(level));
            list.push(Control { group, label, intent, enabled, selected });
        };
        let is_live = self.summary.is_none();
        let has_takeback = self.game().is_some_and(|game| game.takeback(game.me()).is_ok());

        if self.has_question() {
            add(Group::Answer, "Yes", Intent::Answer(true), true);
            add(Group::Answer, "No", Intent::Answer(false), true);
        }
        if matches!(self.prompt, Some(Prompt::Wait(Wait::Return | Wait::Outage))) {
            add(Group::Seat, "Open the seat", Intent::OpenSeat, true);
            add(Group::Seat, "New match", Intent::NewMatch, true);
        }
        add(Group::Game, "Help", Intent::Help, true);
        add(Group::Game, "Undo", Intent::Undo, self.can_offer() && has_takeback);
        add(Group::Game, "New game", Intent::NEW_GAME, self.can_offer());
        add(Group::Game, "Concede", Intent::Concede, self.can_play());
        add(Group::Game, "Quit", Intent::Quit, is_live);
        if self.setup.opponent != Opponent::Remote {
            add(Group::Game, "Hint", Intent::Hint, self.can_play());
        }
        add(Group::Game, "Review", Intent::Review, self.can_review());
        add(Group::Game, "Save", Intent::Save(None), self.view.is_some());
        if self.level().is_some() {
            add(Group::Level, "Easy", Intent::Level(Level::Easy), is_live);
            add(Group::Level, "Medium", Intent::Level(Level::Medium), is_live);
            add(Group::Level, "Hard", Intent::Level(Level::Hard), is_live);
        }
        match self.review {
            Some(ReviewState::Working { .. }) => add(Group::Review, "Stop", Intent::Cancel, true),
            Some(ReviewState::Done { .. }) => {
                for (label, seek) in REVIEW_STEPS {
                    add(Group::Review, label, Intent::Seek(seek), self.seek_target(seek).is_some());
                }
                add(Group::Review, "Done", Intent::Cancel, true);
            }
            None => {}
        }
        Controls(list)
    }
}

const REVIEW_STEPS: [(&str, Seek); 5] = [
    ("First move", Seek::First),
    ("Back", Seek::Back),
    ("Next", Seek::Next),
    ("Last move", Seek::Last),
    ("Next mistake", Seek::NextMistake),
];
