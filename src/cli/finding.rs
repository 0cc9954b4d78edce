//! `tttc --find`: lists the games on the local network, for a script.

use std::io;
use std::time::{Duration, Instant};

use super::error::{Error, print};
use crate::net::target::{Machine, Target};
use crate::net::{Search, address};
use crate::ui::wording;

/// How long the first answers are collected, so that they make one list.
pub const GATHER: Duration = Duration::from_millis(30);
/// Time for three queries and their answers.
pub const SEARCH: Duration = Duration::from_millis(700);

#[derive(Debug, thiserror::Error)]
enum FindError {
    #[error("no games found: --no-lan or TTT_NO_LAN forbids looking")]
    Forbidden,
    #[error(
        "no games found: cannot listen on UDP port 5353 ({0}). Use the address and port that ttts \
         shows."
    )]
    Listen(io::Error),
    #[error("no games found on {}.\n{}", place(.0), advice(.0))]
    NoGames(Target),
}

/// Prints each game as it is heard.
pub fn print_games(wanted: &Target, lan: bool) -> Result<(), Error> {
    if !lan {
        return Err(Error::failed(FindError::Forbidden));
    }
    let start = Instant::now();
    let mut search = search(wanted)?;
    while start.elapsed() < GATHER {
        search.turn(Some(start + GATHER))?;
    }
    let mut printed = Vec::new();
    loop {
        for game in search.games() {
            if !printed.contains(&game.advert.instance) {
                print(&format!("{}\n", wording::found(&game)))?;
                printed.push(game.advert.instance);
            }
        }
        if start.elapsed() >= SEARCH {
            break;
        }
        search.turn(Some(start + SEARCH))?;
    }
    if printed.is_empty() { Err(Error::failed(FindError::NoGames(wanted.clone()))) } else { Ok(()) }
}

pub fn search(wanted: &Target) -> Result<Search, Error> {
    Search::start(wanted.clone()).map_err(|error| Error::failed(FindError::Listen(error)))
}

/// What to try when no game is found.
pub fn advice(wanted: &Target) -> String {
    let others =
        if wanted.machine.is_some() { "\nLeave out the machine to see them all." } else { "" };
    format!("{}{others}", wording::why_no_games(address::has_ipv4_network()))
}

/// Where the search looks.
pub fn place(wanted: &Target) -> String {
    wanted.machine.as_ref().map_or("the local network".into(), Machine::to_string)
}
