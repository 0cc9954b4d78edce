//! `tttc` with no port: lists the games on the local network, for a script or to choose from.
//!
//! This comes before the match and its console. The terminal stays in its ordinary mode and no
//! signal is caught, so there is nothing to restore.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::time::{Duration, Instant};

use mio::Interest;
use mio::unix::SourceFd;
use rustix::event::PollFlags;
use rustix::stdio::{raw_stdin, stdin};

use super::error::{Error, warn};
use super::textual;
use crate::net::target::{Machine, Target};
use crate::net::{Search, address};
use crate::sys::{STDIN, is_ready};
use crate::ui::config::{Config, Role};
use crate::ui::terminal::game_list::{Answer, GameList};
use crate::ui::wording;

/// How long the first answers are collected, so that they make one list.
const GATHER: Duration = Duration::from_millis(30);
/// Time for three queries and their answers.
const SEARCH: Duration = Duration::from_millis(700);
/// A guest often starts a little before the host, so what may be wrong is told only after this.
const PATIENCE: Duration = Duration::from_secs(5);
/// The list is printed again at most this often, whatever the network sends.
const REPRINT: Duration = Duration::from_millis(250);

/// `--find`: prints each game as it is heard.
pub fn print_games(wanted: &Target, lan: bool) -> Result<(), Error> {
    if !lan {
        return Err(Error::failed("no games found: --no-lan or TTT_NO_LAN forbids looking"));
    }
    let start = Instant::now();
    let mut search = search(wanted)?;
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
        return Err(Error::failed(format!(
            "no games found on {}.\n{}",
            place(wanted),
            advice(wanted)
        )));
    }
    Ok(())
}

/// Joins the game that `wanted` names or, if it has no port, one that the person at the terminal
/// chooses. After a refusal they choose again.
pub fn join(wanted: &Target, config: &Config) -> Result<(), Error> {
    if wanted.port.is_some() {
        return textual::play(config);
    }
    if let Some(refusal) = why_not_ask(wanted, config.lan) {
        return Err(Error::usage(refusal));
    }
    while let Some(target) = choose(wanted)? {
        match textual::play(&Config { role: Role::Join(target), ..config.clone() }) {
            Err(error) if error.connect_error().is_some() => warn(format_args!("tttc: {error}")),
            result => return result,
        }
    }
    Ok(())
}

/// Returns `None` if the person leaves instead.
fn choose(wanted: &Target) -> Result<Option<Target>, Error> {
    let start = Instant::now();
    let mut search = search(wanted)?;
    search.registry().register(&mut SourceFd(&raw_stdin()), STDIN, Interest::READABLE)?;
    print(&format!("Looking for games on {}.\n", place(wanted)))?;

    let mut list = GameList::default();
    let mut quiet_until = start + GATHER;
    // What to say, and when, for as long as no game has been listed.
    let mut remarks = VecDeque::from([
        (start + SEARCH, "None is open yet. Waiting for one; q leaves.".into()),
        (start + PATIENCE, advice(wanted)),
    ]);
    loop {
        let now = Instant::now();
        while is_ready(stdin(), PollFlags::IN) {
            let Some(line) = read_line() else { return print("\n").map(|_| None) };
            match list.answer(&line) {
                Answer::Join(target) => return Ok(Some(target)),
                Answer::Leave => return Ok(None),
                Answer::Refused(why) => print(&format!("{why}\n{}", list.question()))?,
            };
        }
        let gap = if list.is_empty() { "\n" } else { "\n\n" };
        if quiet_until <= now && list.update(search.games()) {
            quiet_until = now + REPRINT;
            remarks.clear();
            if list.is_empty() {
                print(&format!("{gap}No game is open any more. Waiting for one.\n"))?;
            } else {
                print(&format!("{gap}{}{}", list.rows(), list.question()))?;
            }
        }
        if let Some((_, remark)) = remarks.pop_front_if(|(due, _)| *due <= now) {
            print(&format!("{remark}\n"))?;
        }
        let next_remark = remarks.front().map(|(due, _)| *due);
        search.turn(if now < quiet_until { Some(quiet_until) } else { next_remark })?;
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

fn search(wanted: &Target) -> Result<Search, Error> {
    Search::start(wanted.clone()).map_err(|error| {
        Error::failed(format!(
            "no games found: cannot listen on UDP port 5353 ({error}). Use the address and port \
             that ttts shows."
        ))
    })
}

fn advice(wanted: &Target) -> String {
    let others =
        if wanted.machine.is_some() { "\nLeave out the machine to see them all." } else { "" };
    format!("{}{others}", wording::why_no_games(address::has_ipv4_network()))
}

fn place(wanted: &Target) -> String {
    wanted.machine.as_ref().map_or("the local network".into(), Machine::to_string)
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
        Err(error) => Err(Error::Stdout(error)),
    }
}
