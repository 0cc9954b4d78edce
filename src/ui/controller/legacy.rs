//! The names that front ends are moving away from.

use super::{Controller, Intent, Source, Stamp};

pub type Kind = super::Topic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    Typing(u64),
    Pointing(u64),
    TypedAhead(u64),
}

pub trait ToStamp {
    fn to_stamp(self, intent: &Intent) -> Stamp;
}

impl ToStamp for Stamp {
    fn to_stamp(self, _: &Intent) -> Stamp {
        self
    }
}

impl ToStamp for Seen {
    fn to_stamp(self, intent: &Intent) -> Stamp {
        match (self, intent) {
            (Self::Pointing(revision), _) => Stamp { revision, source: Source::Pointer },
            (Self::TypedAhead(revision), _) | (Self::Typing(revision), Intent::Answer(_)) => {
                Stamp { revision, source: Source::Typed }
            }
            (Self::Typing(_), Intent::NewGame { .. }) => {
                Stamp { revision: u64::MAX, source: Source::Script }
            }
            (Self::Typing(_), _) => Stamp { revision: u64::MAX, source: Source::Typed },
        }
    }
}

impl Controller {
    pub const fn edition(&self) -> u64 {
        self.state.revision
    }
}
