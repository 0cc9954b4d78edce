//! A saved match, and its file: JSON with a version. `tests/samples` has one, which must always open.

use std::error::Error;
use std::path::Path;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::StoreError;
use crate::board::{Board, Shape};
use crate::game::{Game, Opponent, Score, Seat};
use crate::proto::{MAX_NAME, PublicKey};
use crate::record::{MatchId, Record};
use crate::session::printable;

/// Goes up when an earlier release would misread a file. Fields that it can ignore need no change.
const VERSION: u64 = 1;

/// No match comes near this many games, and sums of such counts cannot overflow.
const MAX_COUNT: u64 = 1 << 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    pub id: MatchId,
    /// When it was last written.
    pub time: SystemTime,
    pub opponent: Opponent,
    pub my_name: String,
    pub their_name: String,
    /// The key that the other seat belongs to, in a network match.
    pub their_key: Option<PublicKey>,
    /// Whether that key is this account's own.
    pub same_account: bool,
    /// With this end as the host, which it is when it resumes.
    pub record: Record,
    pub options: Options,
}

/// The options that a resumed match keeps, with values as they are typed on a command line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// Whether the name was chosen with `--name`. If not, it is a login name and stays private.
    pub name_given: bool,
    /// Whether there was a password. The word itself is never saved.
    pub needs_password: bool,
    pub level: Option<String>,
    /// The outside engine that played. It is named on resuming, and never run from here.
    pub engine: Option<String>,
    pub port: Option<u16>,
    pub bind: Option<String>,
    pub stay: bool,
    pub web: bool,
    pub url: Option<String>,
    /// The code in the page's link, which is random and says nothing of the password.
    pub link_code: Option<String>,
    pub no_lan: bool,
}

impl Saved {
    /// Whether the game on the board has a move and no result.
    pub fn is_under_way(&self) -> bool {
        !self.record.moves.is_empty() && self.finished_game().is_none()
    }

    pub fn record_to_resume(&self) -> Record {
        self.finished_game().map_or_else(|| self.record.clone(), |game| Record::to_go_on(&game))
    }

    fn finished_game(&self) -> Option<Game> {
        self.record.to_game(self.opponent, Seat::Host).ok().filter(|game| game.verdict().is_some())
    }
}

#[derive(Deserialize)]
struct Header {
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    version: u64,
    /// Since the Unix epoch.
    saved_at_ms: u64,
    #[serde(with = "OpponentWord")]
    opponent: Opponent,
    my_name: String,
    their_name: String,
    their_key: Option<String>,
    same_account: bool,
    /// As for `--board`, `--position` and `--moves`.
    board: String,
    position: String,
    moves: String,
    i_am_x: bool,
    conceded: bool,
    wins: u64,
    losses: u64,
    ties: u64,
    options: Options,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Opponent", rename_all = "lowercase")]
enum OpponentWord {
    Remote,
    Computer,
    Local,
}

pub fn encode(saved: &Saved) -> String {
    let Record { x, start, moves, conceded, score, .. } = &saved.record;
    let moves: Vec<String> = moves.iter().filter_map(|&at| start.shape().name_of(at)).collect();
    let age = saved.time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let contents = Contents {
        version: VERSION,
        saved_at_ms: age.as_millis() as u64,
        opponent: saved.opponent,
        my_name: saved.my_name.clone(),
        their_name: saved.their_name.clone(),
        their_key: saved.their_key.map(|key| key.to_string()),
        same_account: saved.same_account,
        board: start.shape().to_string(),
        position: start.to_string(),
        moves: moves.join(" "),
        i_am_x: *x == Seat::Host,
        conceded: *conceded,
        wins: score.host,
        losses: score.guest,
        ties: score.ties,
        options: saved.options.clone(),
    };
    serde_json::to_string_pretty(&contents).expect("strings and numbers always serialize") + "\n"
}

/// `path` is only for the error.
pub fn decode(bytes: &[u8], id: MatchId, path: &Path) -> Result<Saved, StoreError> {
    if serde_json::from_slice(bytes).is_ok_and(|header: Header| header.version > VERSION) {
        return Err(StoreError::Later { path: path.into() });
    }
    parse(bytes, id).map_err(|why| StoreError::Damaged {
        path: path.into(),
        why: printable(&why.to_string(), 200),
    })
}

fn parse(bytes: &[u8], id: MatchId) -> Result<Saved, Box<dyn Error>> {
    let contents: Contents = serde_json::from_slice(bytes)?;
    Ok(Saved {
        id,
        record: parse_record(&contents)?,
        time: SystemTime::UNIX_EPOCH + Duration::from_millis(contents.saved_at_ms),
        opponent: contents.opponent,
        my_name: printable(&contents.my_name, MAX_NAME),
        their_name: printable(&contents.their_name, MAX_NAME),
        their_key: contents.their_key.map(|key| key.parse()).transpose()?,
        same_account: contents.same_account,
        options: contents.options,
    })
}

fn parse_record(contents: &Contents) -> Result<Record, Box<dyn Error>> {
    let shape: Shape = contents.board.parse()?;
    let start = Board::parse_with(shape, &contents.position)?;
    if start.outcome().is_some() {
        return Err("the starting position is a finished game".into());
    }
    let Contents { wins, losses, ties, .. } = *contents;
    if wins.max(losses).max(ties) > MAX_COUNT {
        return Err("the score is too large".into());
    }
    let square = |name| shape.parse_square(name).ok_or_else(|| format!("{name} is not a square"));
    let x = if contents.i_am_x { Seat::Host } else { Seat::Guest };
    let record = Record {
        moves: contents.moves.split_whitespace().map(square).collect::<Result<_, _>>()?,
        conceded: contents.conceded,
        score: Score { host: wins, guest: losses, ties },
        ..Record::new(x, start)
    };
    record.to_game(contents.opponent, Seat::Host)?;
    Ok(record)
}
