//! `tttc` with no port: the person at the terminal chooses a game from a list.
//!
//! This comes before the match and its console. The terminal stays in canonical mode and no signal
//! is caught, so there is nothing to restore.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use mio::Interest;
use mio::unix::SourceFd;
use rustix::event::PollFlags;
use rustix::stdio::{raw_stdin, stdin};

use super::error::{Error, print, warn};
use super::finding::{GATHER, SEARCH, advice, place, search};
use super::textual;
use crate::net::target::{Machine, Target};
use crate::sys::{STDIN, is_ready};
use crate::ui::config::{Config, Role};
use crate::ui::terminal::game_list::{Answer, GameList};

/// A guest often starts a little before the host, so what may be wrong is told only after this.
const PATIENCE: Duration = Duration::from_secs(5);
/// The list is printed again at most this often, whatever the network sends.
const REPRINT: Duration = Duration::from_millis(250);

/// Why no list is offered in place of the missing port. `form` is the command to use instead.
#[derive(Debug, thiserror::Error)]
enum NoList {
    #[error("-m takes a machine. For a port here, try: tttc {0}")]
    PortAsMachine(u16),
    #[error(
        "give the port that ttts shows, as in: {form}\n\
         Only a terminal can choose from a list; a script has: tttc --find"
    )]
    NoTerminal { form: String },
    #[error(
        "give the port that ttts shows, as in: {form}\n\
         --no-lan or TTT_NO_LAN forbids looking for games."
    )]
    Forbidden { form: String },
}

/// Joins the game that `wanted` names or, if it has no port, one that the person at the terminal
/// chooses. After a refusal they choose again.
pub fn join(wanted: &Target, config: &Config) -> Result<(), Error> {
    if wanted.port.is_some() {
        return textual::play(config);
    }
    check_can_list(wanted, config.lan).map_err(Error::usage)?;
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
            let Some(line) = read_line() else { return print("\n").map(|()| None) };
            match list.answer(&line) {
                Answer::Join(target) => return Ok(Some(target)),
                Answer::Leave => return Ok(None),
                Answer::Refused(why) => print(&format!("{why}\n{}", list.question()))?,
            }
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

fn check_can_list(wanted: &Target, lan: bool) -> Result<(), NoList> {
    let form = match &wanted.machine {
        Some(Machine::Name(name)) if let Ok(port) = name.parse() => {
            return Err(NoList::PortAsMachine(port));
        }
        // The last group of an IPv6 address may have been meant as the port.
        Some(Machine::Address(address)) if address.ip.is_ipv6() => {
            "tttc ADDRESS PORT, or with the address in brackets: tttc [::1]:4000".into()
        }
        Some(machine) => format!("tttc {machine} PORT"),
        None => "tttc MACHINE PORT".into(),
    };
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        Err(NoList::NoTerminal { form })
    } else if !lan {
        Err(NoList::Forbidden { form })
    } else {
        Ok(())
    }
}

/// A terminal gives one line to a read, so what is typed ahead of it stays there for the game.
fn read_line() -> Option<String> {
    let mut line = [0; 4096];
    let length = rustix::io::retry_on_intr(|| rustix::io::read(stdin(), &mut line)).ok()?;
    (length > 0).then(|| String::from_utf8_lossy(&line[..length]).into())
}
