//! The question `Join which game?`, over a list that changes while it is open. Pure.

use crate::net::discovery::Listing;
use crate::net::target::Target;
use crate::ui::wording;

/// What fits a small terminal.
const MAX_LISTED: usize = 20;

#[derive(Debug, PartialEq, Eq)]
pub struct Choice {
    pub target: Target,
    /// As far as is known: nothing is, of an address that was typed.
    pub needs_password: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    Join(Choice),
    Leave,
    /// What to say before asking again.
    Refused(&'static str),
}

/// A game keeps its number, so a change cannot redirect a typed answer. The numbers start again
/// only once the list has been empty.
#[derive(Default)]
pub struct Picker {
    listed: Vec<(usize, Listing)>,
    last_number: usize,
}

impl Picker {
    pub const fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    /// Takes the games that are there now, and tells whether the list reads differently.
    pub fn update(&mut self, mut games: Vec<Listing>) -> bool {
        let before = self.list();
        self.listed.retain_mut(|(_, old)| {
            let same = games.iter().position(|new| new.advert.instance == old.advert.instance);
            same.map(|index| *old = games.remove(index)).is_some()
        });
        if before.is_empty() {
            self.last_number = 0;
        }
        for game in games.into_iter().take(MAX_LISTED - self.listed.len()) {
            self.last_number += 1;
            self.listed.push((self.last_number, game));
        }
        self.list() != before
    }

    pub fn list(&self) -> String {
        let row = |(number, game): &(usize, Listing)| {
            format!("{number:>3}  {}\n", wording::listing(game))
        };
        self.listed.iter().map(row).collect()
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
            let needs_password = game.advert.needs_password;
            return Answer::Join(Choice { target: game.target(), needs_password });
        }
        match line.parse() {
            Ok(target @ Target { machine: Some(_), port: Some(_) }) => {
                Answer::Join(Choice { target, needs_password: false })
            }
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

#[cfg(test)]
mod tests {
    use std::net::SocketAddr;

    use super::*;
    use crate::board::Shape;
    use crate::net::discovery::Advert;

    fn game(port: u16) -> Listing {
        let advert = Advert::new("Ann", "attic", port, Shape::CLASSIC, false);
        Listing { advert, addresses: vec![SocketAddr::from(([10, 0, 0, 1], port))] }
    }

    fn joined(picker: &Picker, line: &str) -> Option<u16> {
        if let Answer::Join(choice) = picker.answer(line) { choice.target.port } else { None }
    }

    #[test]
    fn a_number_means_the_same_game_however_the_list_changes() {
        let (mut picker, [a, b, c]) = (Picker::default(), [11, 12, 13].map(game));
        assert!(picker.update(vec![a.clone(), b.clone()]));
        assert!(!picker.update(vec![b.clone(), a]));
        assert!(picker.update(vec![c, b]));
        let answers = ["1", " 2\n", "3", "\n", "4", "0"].map(|line| joined(&picker, line));
        assert_eq!(answers, [None, Some(12), Some(13), Some(12), None, None]);
        assert_eq!(picker.answer("1"), Answer::Refused("That game is no longer open."));
        assert_eq!(picker.question(), "Join which game? (Enter for 2, q to leave) ");
    }

    #[test]
    fn an_empty_list_takes_only_an_address_or_a_wish_to_leave() {
        let picker = Picker::default();
        assert_eq!(joined(&picker, "\n"), None);
        assert_eq!(joined(&picker, "attic 4000"), Some(4000));
        assert_eq!(picker.answer("Q\n"), Answer::Leave);
    }

    #[test]
    fn a_flood_of_games_still_fits_the_screen() {
        let mut picker = Picker::default();
        picker.update((1..100).map(game).collect());
        assert_eq!(picker.list().lines().count(), MAX_LISTED);
    }
}
