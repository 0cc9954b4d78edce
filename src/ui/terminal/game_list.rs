//! The question `Join which game?`, over a list that changes while it is open. Pure.

use crate::net::discovery::Listing;
use crate::net::target::Target;
use crate::ui::wording;

/// What fits a small terminal.
const MAX_LISTED: usize = 20;

#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    Join(Target),
    Leave,
    /// What to say before asking again.
    Refused(&'static str),
}

/// A game keeps its number, so a change cannot redirect a typed answer. The numbers start again
/// only once the list has been empty.
#[derive(Default)]
pub struct GameList {
    listed: Vec<(usize, Listing)>,
    last_number: usize,
    /// There are more games than are listed.
    is_cut: bool,
}

impl GameList {
    pub const fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    /// Takes the games that are there now, and tells whether the list reads differently.
    pub fn update(&mut self, mut games: Vec<Listing>) -> bool {
        let before = self.rows();
        self.listed.retain_mut(|(_, old)| {
            let same = games.iter().position(|new| new.advert.instance == old.advert.instance);
            if let Some(index) = same {
                *old = games.remove(index);
            }
            same.is_some()
        });
        if before.is_empty() {
            self.last_number = 0;
        }
        self.is_cut = self.listed.len() + games.len() > MAX_LISTED;
        for game in games.into_iter().take(MAX_LISTED - self.listed.len()) {
            self.last_number += 1;
            self.listed.push((self.last_number, game));
        }
        self.rows() != before
    }

    pub fn rows(&self) -> String {
        let row = |(number, game): &(usize, Listing)| {
            format!("{number:>3}  {}\n", wording::listing(game))
        };
        let mut list: String = self.listed.iter().map(row).collect();
        if self.is_cut {
            list += &format!(
                "Only {MAX_LISTED} games are shown. For another, type its address and port.\n"
            );
        }
        list
    }

    /// Empty while there is nothing to choose.
    pub fn question(&self) -> String {
        let ask =
            |(first, _): &(usize, _)| format!("Join which game? (Enter for {first}, q to leave) ");
        self.listed.first().map(ask).unwrap_or_default()
    }

    pub fn answer(&self, line: &str) -> Answer {
        let line = line.trim();
        if ["q", "quit", "exit"].iter().any(|word| line.eq_ignore_ascii_case(word)) {
            return Answer::Leave;
        }
        let is_meant = |number: usize| line.is_empty() || line.parse() == Ok(number);
        if let Some((_, game)) = self.listed.iter().find(|(number, _)| is_meant(*number)) {
            return Answer::Join(game.target());
        }
        match line.parse() {
            Ok(target @ Target { machine: Some(_), port: Some(_) }) => Answer::Join(target),
            _ if line.parse().is_ok_and(|number| (1..=self.last_number).contains(&number)) => {
                Answer::Refused("That game is no longer open.")
            }
            _ if self.is_empty() => Answer::Refused(
                "There is no game to join yet. Wait, type an address and a port, or q to leave.",
            ),
            _ => {
                Answer::Refused("That is not in the list. Type a number, or an address and a port.")
            }
        }
    }
}
