//! Decides when a match is saved, and what of it. The [`Saver`] does the writing.

use std::mem;
use std::time::SystemTime;

use crate::computer::Level;
use crate::game::{Change, Seat};
use crate::proto::PublicKey;
use crate::record::{MatchId, Record};
use crate::session::{Ending, Event, View};
use crate::store::{Options, Report, Saved, Saver, StoreError};

pub struct Saving {
    /// `None` once the session has ended.
    saver: Option<Saver>,
    options: Options,
    /// This account's key, in a network match.
    own_key: Option<PublicKey>,
    /// The latest match to have a file.
    saved: Option<MatchId>,
    is_failing: bool,
    /// The first failure, until the player is told of it.
    untold: Option<StoreError>,
    has_failed: bool,
}

impl Saving {
    pub const fn new(
        saver: Saver,
        options: Options,
        own_key: Option<PublicKey>,
        resumed: Option<MatchId>,
    ) -> Self {
        Self {
            saver: Some(saver),
            options,
            own_key,
            saved: resumed,
            is_failing: false,
            untold: None,
            has_failed: false,
        }
    }

    /// Whether `ttts --resume` would take up this match where it stands.
    pub(super) fn has(&self, id: MatchId) -> bool {
        self.saved == Some(id) && !self.is_failing
    }

    pub(super) fn handle_event(&mut self, event: &Event, view: Option<&View>) {
        let Some(saver) = &self.saver else { return };
        match (event, view) {
            (Event::Game(Change::RematchWanted | Change::Declined | Change::Lapsed), _) => {}
            (Event::Game(_) | Event::Rejoined, Some(view)) => self.save(view),
            (Event::Abandoned(_), _) => saver.close_match(),
            // A staying host goes on to other matches, and this one can be resumed elsewhere.
            (Event::Disconnected { how: Ending::PeerLeft, .. }, Some(view))
                if view.game.verdict().is_some() =>
            {
                saver.close_match();
            }
            (Event::Ended(_), _) => {
                for report in self.saver.take().into_iter().flat_map(Saver::finish) {
                    self.note(report);
                }
            }
            _ => {}
        }
    }

    pub(super) fn set_level(&mut self, level: Level, view: Option<&View>) {
        self.options.level = Some(level.to_string());
        if let Some(view) = view {
            self.save(view);
        }
    }

    /// Returns the first failure, once.
    pub(super) fn poll_failure(&mut self) -> Option<StoreError> {
        while let Some(report) = self.saver.as_ref().and_then(Saver::poll_report) {
            self.note(report);
        }
        self.untold.take()
    }

    fn note(&mut self, report: Report) {
        self.is_failing = report.is_err();
        if self.is_failing && !mem::replace(&mut self.has_failed, true) {
            self.untold = report.err();
        }
    }

    /// A match gets a file with its first move or point. A record that is only looked at has neither.
    fn save(&mut self, view: &View) {
        let Some(saver) = &self.saver else { return };
        let game = &view.game;
        let is_under_way = !game.moves().is_empty() && game.verdict().is_none();
        if self.saved != Some(view.id) && !is_under_way && game.score().games() == 0 {
            return;
        }
        self.saved = Some(view.id);
        let record = Record::of(game);
        saver.save(Saved {
            id: view.id,
            time: SystemTime::UNIX_EPOCH,
            opponent: game.opponent(),
            my_name: view.my_name.clone(),
            their_name: view.their_name.clone(),
            their_key: self.own_key.and(view.their_key),
            same_account: self.own_key.is_some() && view.their_key == self.own_key,
            record: if game.me() == Seat::Host { record } else { record.swap_seats() },
            options: self.options.clone(),
        });
    }
}
