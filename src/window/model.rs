//! Everything that the window shows of the session, kept up to date from its events.

use std::collections::VecDeque;

use crate::board::Square;
use crate::game::{Change, Prompt};
use crate::marks::Marks;
use crate::session::{Ending, Event, View};
use crate::wording::{self, Occasion};

/// The most lines that the chat pane keeps.
const LOG_LENGTH: usize = 200;

/// What is settled before the game starts.
pub struct Setup {
    pub my_name: String,
    pub marks: Marks,
    pub occasion: Occasion,
}

#[derive(Clone)]
pub enum Entry {
    Mine(String),
    Theirs(String),
    Note(String),
}

#[derive(Clone, Default)]
pub struct Model {
    pub view: Option<View>,
    pub prompt: Option<Prompt>,
    /// Counts the prompts. What a player does is meant for the revision that they saw.
    pub revision: u64,
    pub dots: usize,
    /// Why the last thing tried had no effect, or a hint.
    pub notice: Option<String>,
    pub hinted: Option<Square>,
    pub log: VecDeque<Entry>,
    pub ending: Option<Ending>,
}

impl Model {
    pub fn handle_event(&mut self, event: &Event, view: Option<&View>) {
        self.view = view.cloned();
        match (event, view) {
            (Event::Prompt(prompt), _) => {
                (self.prompt, self.dots, self.hinted) = (Some(*prompt), 0, None);
                self.revision += 1;
            }
            (Event::Dot, _) => self.dots += 1,
            (Event::Refused(refusal), _) => self.notice = Some(wording::refusal(*refusal, view)),
            (Event::Ended(ending), _) => {
                (self.ending, self.prompt, self.notice) = (Some(ending.clone()), None, None);
            }
            (Event::Game(change), Some(view)) => self.handle_change(change, view),
            (Event::Chat { by, text, cut }, Some(View { game, .. })) => {
                let entry = if *by == game.me() { Entry::Mine } else { Entry::Theirs };
                self.append(entry(text.clone()));
                if *cut {
                    self.append(Entry::Note(wording::chat_cut()));
                }
            }
            (Event::ChatFlood, _) => self.append(Entry::Note(wording::chat_flood())),
            (Event::Met | Event::Game(_) | Event::Chat { .. }, _) => {}
        }
    }

    fn handle_change(&mut self, change: &Change, view: &View) {
        let note = match change {
            Change::Started(_) => Some(wording::game_start(view)),
            Change::TakenBack => Some(wording::taken_back(&view.game).into()),
            Change::Finished(verdict) => {
                let concession = wording::concession(*verdict, view).map(|words| words + " ");
                Some(concession.unwrap_or_default() + wording::verdict(*verdict, &view.game))
            }
            Change::Declined => Some(wording::declined(view)),
            Change::Lapsed => Some(wording::LAPSED.into()),
            Change::Moved { .. } | Change::RematchWanted => None,
        };
        self.notice = note.clone().filter(|_| matches!(change, Change::Declined | Change::Lapsed));
        note.into_iter().for_each(|note| self.append(Entry::Note(note)));
    }

    fn append(&mut self, entry: Entry) {
        if self.log.len() == LOG_LENGTH {
            self.log.pop_front();
        }
        self.log.push_back(entry);
    }
}
