//! Prints the controller's notes, as lines of the transcript.

use super::help;
use super::ink::{Ink, Palette};
use super::picture::Picture;
use super::screen::Screen;
use crate::game::Prompt;
use crate::player::Size;
use crate::ui::controller::{Entry, Kind, Note, Opponent, Snapshot};
use crate::ui::marks::Marks;
use crate::ui::wording;

pub struct Transcript {
    pub screen: Screen,
    pub size: Size,
    palette: Palette,
    marks: Marks,
}

impl Transcript {
    pub const fn new(palette: Palette, marks: Marks, size: Size) -> Self {
        Self { screen: Screen::new(palette), size, palette, marks }
    }

    /// A line of dots is started afresh when it gets `width` long.
    pub(super) fn print(&mut self, note: &Note, state: &Snapshot, width: usize) {
        match note {
            Note::Entry(entry) => self.entry(entry, state),
            Note::Gap => self.screen.block("\n"),
            Note::Board { board, last_move } => {
                let (marks, palette) = (&self.marks, self.palette);
                let picture = Picture { board, last_move: *last_move, marks, palette };
                self.screen.block(&picture.draw(self.size));
            }
            Note::Help => {
                let solo = state.setup.opponent == Opponent::Computer;
                self.screen.block(&help::help(state.shape(), solo));
            }
            Note::Prompt => self.prompt(state),
            Note::Dot => self.screen.dot(state.prompt.map_or("", wording::prompt), width),
            Note::Progress => self.screen.dot("Reviewing", width),
            Note::Bell => self.screen.bell(),
        }
    }

    /// Shows what is being asked or waited for.
    pub(super) fn prompt(&mut self, state: &Snapshot) {
        if let Some(question) = state.question() {
            if let Some(detail) = &question.detail {
                self.screen.line(Ink::Normal, detail);
            }
            self.screen.line(Ink::Strong, &format!("{} (y/n)", question.text));
        } else if let (Some(Prompt::Move), Some(game)) = (state.prompt, state.game()) {
            let (words, mark) = (state.status(), game.board().turn());
            self.screen.line(Ink::Strong, &format!("{words} ({mark})"));
        } else if let Some(wait) = state.prompt {
            if let Some(offer) = state.my_offer() {
                self.screen.line(Ink::Normal, &offer);
            }
            self.screen.open_line(wording::prompt(wait));
        }
    }

    fn entry(&mut self, Entry { kind, text }: &Entry, state: &Snapshot) {
        let ink = match *kind {
            Kind::Headline | Kind::Presence => Ink::Strong,
            Kind::Win | Kind::Hint => Ink::Good,
            Kind::Move(mark) => Ink::Mark(mark),
            Kind::Info | Kind::Review | Kind::Score | Kind::Continue => Ink::Normal,
            Kind::Aside | Kind::RematchWanted => Ink::Faint,
            Kind::Warning | Kind::Refusal => Ink::Warning,
            // It stands on the screen already, as it was typed.
            Kind::MyChat => return,
            Kind::TheirChat => {
                let name = state.view.as_ref().map_or("", |view| &view.their_name);
                return self.screen.line(Ink::Chat, &format!("{name} says: {text}"));
            }
        };
        self.screen.line(ink, text);
    }
}
