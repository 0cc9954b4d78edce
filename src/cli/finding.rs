//! `tttc` with no port: lists the games on the local network, for a script or to choose from.
//!
//! This comes before the match and its console. The terminal stays in its ordinary mode and no
//! signal is caught, so there is nothing to restore.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use mio::unix::SourceFd;
use mio::{Events, Interest, Poll, Waker};
use rustix::event::PollFlags;
use rustix::stdio::{raw_stdin, stdin};

use super::error::Error;
use crate::net::discovery::{Browser, Listing};
use crate::net::target::{Machine, Target};
use crate::net::{Lookup, look_up};
use crate::sys::{self, STDIN, is_ready};
use crate::ui::picker::{Answer, Picker, QUESTION};
use crate::ui::wording::{self, HIDDEN_GAMES};

/// How long the first answers are collected, so that they make one list.
const GATHER: Duration = Duration::from_millis(30);
/// Time for three queries and their answers.
const SEARCH: Duration = Duration::from_millis(700);
/// The list is printed again at most this often, whatever the network sends.
const REPRINT: Duration = Duration::from_millis(250);

/// `--find`: prints each game as it is heard.
pub fn print_games(wanted: &Target, lan: bool) -> Result<(), Error> {
    if !lan {
        return Err(Error::Failed("no games found: --no-lan or TTT_NO_LAN forbids looking".into()));
    }
    let start = Instant::now();
    let mut search = Search::start(wanted)?;
    let mut printed = Vec::new();
    while start.elapsed() < GATHER {
        search.turn(Some(start + GATHER))?;
    }
    loop {
        for game in search.games() {
            if !printed.contains(&game.advert.instance) {
                if !print(&format!("{}\n", wording::found(&game)))? {
                    return Ok(());
                }
                printed.push(game.advert.instance);
            }
        }
        if start.elapsed() >= SEARCH {
            break;
        }
        search.turn(Some(start + SEARCH))?;
    }
    if printed.is_empty() {
        return Err(Error::Failed(format!(
            "no games found on {}.\n{HIDDEN_GAMES}",
            search.place()
        )));
    }
    Ok(())
}

/// Asks the person at the terminal. Gives none if they leave instead.
pub fn choose_game(wanted: &Target, lan: bool) -> Result<Option<Target>, Error> {
    if let Some(refusal) = why_not_ask(wanted, lan) {
        return Err(Error::Usage(refusal));
    }
    let start = Instant::now();
    let mut search = Search::start(wanted)?;
    search.poll.registry().register(&mut SourceFd(&raw_stdin()), STDIN, Interest::READABLE)?;
    print(&format!("Looking for games on {}.\n", search.place()))?;

    let mut picker = Picker::default();
    let (mut quiet_until, mut advise_at) = (start + GATHER, Some(start + SEARCH));
    loop {
        let now = Instant::now();
        while is_ready(stdin(), PollFlags::IN) {
            let Some(line) = read_line() else { return print("\n").map(|_| None) };
            match picker.answer(&line) {
                Answer::Join(target) => return Ok(Some(target)),
                Answer::Leave => return Ok(None),
                Answer::Refused(why) if picker.is_empty() => print(&format!("{why}\n"))?,
                Answer::Refused(why) => print(&format!("{why}\n{QUESTION}"))?,
            };
        }
        let gap = if picker.is_empty() { "" } else { "\n\n" };
        if quiet_until <= now && picker.update(search.games()) {
            (quiet_until, advise_at) = (now + REPRINT, None);
            if picker.is_empty() {
                print(&format!("{gap}No game is open any more. Waiting for one.\n"))?;
            } else {
                print(&format!("{gap}{}{QUESTION}", picker.list()))?;
            }
        }
        if advise_at.take_if(|due| *due <= now).is_some() {
            print(&format!("None is open yet. Waiting for one; q leaves.\n{HIDDEN_GAMES}\n"))?;
        }
        search.turn(if now < quiet_until { Some(quiet_until) } else { advise_at })?;
    }
}

fn why_not_ask(wanted: &Target, lan: bool) -> Option<String> {
    let machine = wanted.machine.as_ref().map_or("MACHINE".into(), Machine::to_string);
    let form = match &wanted.machine {
        Some(Machine::Name(number)) if number.parse::<u16>().is_ok() => {
            return Some(format!("-m takes a machine. For a port here, try: tttc {number}"));
        }
        // The last group of an IPv6 address may have been meant as the port.
        Some(Machine::Address(address)) if address.ip.is_ipv6() => {
            "tttc ADDRESS PORT, or with the address in brackets: tttc [::1]:4000".into()
        }
        _ => format!("tttc {machine} PORT"),
    };
    let why = if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        "Only a terminal can choose from a list; a script has: tttc --find"
    } else if !lan {
        "--no-lan or TTT_NO_LAN forbids looking for games."
    } else {
        return None;
    };
    Some(format!("give the port that ttts shows, as in: {form}\n{why}"))
}

/// A browser on a poll of its own, narrowed to a machine or a port if one was named.
struct Search<'a> {
    poll: Poll,
    /// A lookup wakes the poll with it, and the wake-up is lost if it closes first.
    _waker: Arc<Waker>,
    browser: Browser,
    wanted: &'a Target,
    lookup: Option<Lookup>,
    /// The wanted machine's addresses, as far as they are known.
    ips: Vec<IpAddr>,
}

impl<'a> Search<'a> {
    fn start(wanted: &'a Target) -> Result<Self, Error> {
        let (poll, waker) = sys::new_poll()?;
        let browser = Browser::open(poll.registry(), Instant::now()).map_err(|error| {
            Error::Failed(format!(
                "no games found: cannot listen on UDP port 5353 ({error}). Use the address and \
                 port that ttts shows."
            ))
        })?;
        let (lookup, ips) = match &wanted.machine {
            Some(Machine::Name(name)) => (Some(look_up(name, 0, &waker)?), Vec::new()),
            Some(Machine::Address(address)) => (None, vec![address.ip.to_canonical()]),
            None => (None, Vec::new()),
        };
        Ok(Self { poll, _waker: waker, browser, wanted, lookup, ips })
    }

    /// Waits for an event or for `until`, and takes in what has come.
    fn turn(&mut self, until: Option<Instant>) -> io::Result<()> {
        let due = self.browser.deadline();
        let wait =
            until.map_or(due, |until| until.min(due)).saturating_duration_since(Instant::now());
        match self.poll.poll(&mut Events::with_capacity(4), Some(wait)) {
            Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
            _ => self.browser.serve(Instant::now()),
        }
        if let Some(Ok(found)) = self.lookup.as_mut().and_then(Lookup::poll) {
            self.ips = found.iter().map(SocketAddr::ip).collect();
        }
        Ok(())
    }

    fn games(&self) -> Vec<Listing> {
        let mut games = self.browser.games();
        games.retain(|game| {
            let is_there = match &self.wanted.machine {
                Some(Machine::Name(name)) if game.is_on(name) => true,
                Some(_) => game.addresses.iter().any(|address| self.ips.contains(&address.ip())),
                None => true,
            };
            is_there && self.wanted.port.is_none_or(|port| port == game.advert.port)
        });
        games
    }

    fn place(&self) -> String {
        self.wanted.machine.as_ref().map_or("the local network".into(), Machine::to_string)
    }
}

/// A terminal gives one line to a read, so what is typed ahead of it stays there for the game.
fn read_line() -> Option<String> {
    let mut line = [0; 4096];
    let length = rustix::io::retry_on_intr(|| rustix::io::read(stdin(), &mut line)).ok()?;
    (length > 0).then(|| String::from_utf8_lossy(&line[..length]).into())
}

/// Tells whether anyone is still reading.
fn print(text: &str) -> Result<bool, Error> {
    let mut stdout = io::stdout();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Error::Failed(format!("cannot write to stdout: {error}"))),
    }
}
