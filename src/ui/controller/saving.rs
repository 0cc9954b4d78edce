//! Decides when a match is saved, and what of it. The [`Saver`] does the writing.

use std::mem;
use std::time::{Duration, Instant, SystemTime};

use crate::computer::Level;
use crate::game::{Change, Seat};
use crate::proto::PublicKey;
use crate::record::{MatchId, Record};
use crate::session::{Ending, Event, View};
use crate::store::{Options, Report, Saved, Saver, StoreError};

/// How long a state waits for the saver, whose work would slow the move as it is sent and drawn.
/// A later state takes its place.
const DELAY: Duration = Duration::from_millis(20);

pub struct Saving {
    /// `None` once the session has ended.
    saver: Option<Saver>,
    options: Options,
    /// This account's key, in a network match.
    own_key: Option<PublicKey>,
    /// The latest match to have a file.
    saved: Option<MatchId>,
    /// The open match, as the session last showed it.
    latest: Option<View>,
    /// When to write that, if it has changed.
    due: Option<Instant>,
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
            latest: None,
            due: None,
            is_failing: false,
            untold: None,
            has_failed: false,
        }
    }

    /// Whether `ttts --resume` would take up this match where it stands.
    pub(super) fn has(&self, id: MatchId) -> bool {
        self.saved == Some(id) && !self.is_failing
    }

    pub(super) fn handle_event(&mut self, event: &Event, view: Option<&View>, now: Instant) {
        match (event, view) {
            (Event::Game(Change::RematchWanted | Change::Declined | Change::Lapsed), _) => {}
            (Event::Game(_) | Event::Rejoined, Some(view)) => self.note_state(view, now),
            (Event::Abandoned(_), _) => self.close_match(),
            // A staying host goes on to other matches, and this one can be resumed elsewhere.
            (Event::Disconnected { how: Ending::PeerLeft, .. }, Some(view))
                if view.game.verdict().is_some() =>
            {
                self.close_match();
            }
            (Event::Ended(_), _) => {
                self.flush();
                for report in self.saver.take().into_iter().flat_map(Saver::finish) {
                    self.note(report);
                }
            }
            _ => {}
        }
    }

    pub(super) fn set_level(&mut self, level: Level) {
        self.options.level = Some(level.to_string());
        self.write_latest();
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.due
    }

    pub(super) fn handle_timeout(&mut self, now: Instant) {
        if self.due.is_some_and(|due| due <= now) {
            self.flush();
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
    fn note_state(&mut self, view: &View, now: Instant) {
        let game = &view.game;
        let is_under_way = !game.moves().is_empty() && game.verdict().is_none();
        let has_file = self.saved == Some(view.id);
        if has_file || is_under_way || game.score().games() > 0 {
            self.saved = Some(view.id);
            self.latest = Some(view.clone());
            // The first write is not delayed, so that a failure is told at once.
            self.due.get_or_insert(if has_file { now + DELAY } else { now });
        }
    }

    fn close_match(&mut self) {
        self.flush();
        self.latest = None;
        self.saver.iter().for_each(Saver::close_match);
    }

    fn flush(&mut self) {
        if self.due.take().is_some() {
            self.write_latest();
        }
    }

    fn write_latest(&self) {
        let (Some(saver), Some(view)) = (&self.saver, &self.latest) else { return };
        let game = &view.game;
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
