//! Asks the person at the terminal for a password, before a match.

use std::io::{self, ErrorKind, IsTerminal};
use std::time::Instant;

use mio::Events;

use super::error::Error;
use super::identity;
use super::wiring::Io;
use crate::console::{Mode, terminal};
use crate::player::Frontend;
use crate::proto::Password;
use crate::ui::config::{Config, Interface};
use crate::ui::terminal::PasswordPrompt;

/// Whether a person is there to see the prompt and to answer it.
pub fn can_ask(config: &Config) -> bool {
    config.interface == Interface::Terminal
        && io::stdin().is_terminal()
        && io::stdout().is_terminal()
}

/// Returns `None` if the person gives none. The console runs as in a match, so that Ctrl-C, Ctrl-Z
/// and a signal all leave the terminal echoing again.
pub fn ask() -> Result<Option<Password>, Error> {
    let Io { mut poll, mut console, .. } = Io::open(Mode::Keys)?;
    let mut prompt = PasswordPrompt::new(terminal::edit_keys());
    let mut events = Events::with_capacity(4);
    while prompt.wants_input() && !console.poll_interrupt() {
        console.flush(&mut prompt, poll.registry())?;
        let now = Instant::now();
        let due = if console.has_input() { Some(now) } else { console.deadline(now) };
        match poll.poll(&mut events, due.map(|due| due - now)) {
            Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error.into()),
            _ => events.iter().for_each(|event| console.mark(event.token())),
        }
        console.serve(&mut prompt, poll.registry(), Instant::now())?;
        if let Some(input) = console.read() {
            prompt.handle_input(input, Instant::now());
        }
    }
    console.print("\n", poll.registry())?;
    console.close().map_err(Error::Stdout)?;
    match prompt.answer() {
        None | Some("") => Ok(None),
        word => identity::password(word).map(Some).map_err(Error::usage),
    }
}
