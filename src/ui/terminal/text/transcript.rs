//! Prints the controller's notes, as lines of the transcript.

use super::help::{Place, help};
use super::picture::Picture;
use super::screen::{DrawnRow, Screen};
use crate::board::{Board, Square};
use crate::player::Size;
use crate::ui::controller::{Entry, Kind, Note, Snapshot};
use crate::ui::marks::Marks;
use crate::ui::terminal::ink::{Ink, Palette};
use crate::ui::terminal::typing::Row;
use crate::ui::wording;

/// A board of this many squares is easier to play on the full screen.
const LARGE_BOARD: usize = 49;

pub struct Transcript {
    pub screen: Screen,
    pub size: Size,
    /// There is an input row below it.
    pub(super) has_row: bool,
    pub(super) has_full_screen: bool,
    pub(super) has_mentioned_full_screen: bool,
    palette: Palette,
    marks: Marks,
    /// What was last said of a board that did not fit.
    misfit: Option<String>,
}

impl Transcript {
    pub const fn new(palette: Palette, marks: Marks, size: Size) -> Self {
        Self {
            screen: Screen::new(palette),
            size,
            has_row: false,
            has_full_screen: false,
            has_mentioned_full_screen: false,
            palette,
            marks,
            misfit: None,
        }
    }

    pub(super) fn print(&mut self, note: &Note, state: &Snapshot) {
        match note {
            // It stands on the screen already, as it was typed.
            Note::Entry(Entry { kind: Kind::MyChat, .. }) => {}
            Note::Entry(entry) => {
                let (ink, text) = styled(entry, state);
                self.screen.line(ink, &text);
            }
            Note::Gap => self.screen.block("\n"),
            Note::Board { board, last_move } => self.board(board, *last_move),
            Note::Help => {
                let place = Place::Transcript { has_full_screen: self.has_full_screen };
                let text = help(state, place, self.size.columns);
                self.screen.block(&format!("\n{text}\n"));
            }
            Note::Prompt => self.prompt(state),
            Note::Dot => self.dot(state.prompt.map_or("", wording::prompt)),
            Note::Progress => self.dot("Reviewing"),
            Note::Bell => self.screen.bell(),
        }
    }

    /// Shows what is being asked or waited for.
    pub(super) fn prompt(&mut self, state: &Snapshot) {
        if let Some(detail) = state.prompt_detail() {
            self.screen.line(Ink::Normal, &detail);
        }
        if state.is_asking() {
            self.screen.line(Ink::Strong, &state.prompt_line());
        } else if state.prompt.is_some() {
            self.screen.open_line(&state.prompt_line());
        }
    }

    pub(super) fn board_and_score(&mut self, state: &Snapshot) {
        if let Some(view) = &state.view {
            self.board(view.game.board(), view.game.last_move());
            self.screen.line(Ink::Normal, &wording::score(view));
        }
    }

    /// Tells how the match stands, after the full screen has shown it.
    pub(super) fn catch_up(&mut self, state: &Snapshot) {
        let Some(view) = &state.view else { return };
        self.screen.line(Ink::Strong, &wording::game_start(view));
        self.board(view.game.board(), view.game.last_move());
        if let Some(verdict) = state.verdict() {
            self.screen.line(Ink::Strong, &verdict);
        }
        self.screen.line(Ink::Normal, &wording::score(view));
    }

    /// While waiting, the row appears only once something is typed.
    pub(super) fn draw(&mut self, state: &Snapshot, row: Option<&mut Row>, out: &mut Vec<u8>) {
        let row = row.filter(|row| state.is_asking() || !row.text().is_empty()).map(|row| {
            // The last column stays free: for the cursor, and so that the row never wraps.
            let prefix = row_prefix(state);
            let (before, after) = row.visible(self.size.columns.saturating_sub(prefix.len() + 1));
            DrawnRow { before: [prefix, before].concat(), after: after.into() }
        });
        self.screen.draw(row, out);
    }

    /// The input row finds its way back to a line of dots only if that has not wrapped.
    fn dot(&mut self, words: &str) {
        self.screen.dot(words, if self.has_row { self.size.columns } else { usize::MAX });
    }

    fn board(&mut self, board: &Board, last_move: Option<Square>) {
        let picture = Picture { board, last_move, marks: &self.marks, palette: self.palette };
        self.screen.block(&picture.draw(self.size));
        let misfit = picture.misfit(self.size);
        if let Some(words) = misfit.as_ref().filter(|_| misfit != self.misfit) {
            self.screen.line(Ink::Warning, words);
        }
        self.misfit = misfit;
        let is_large = board.shape().area() >= LARGE_BOARD;
        if is_large && self.has_full_screen && !self.has_mentioned_full_screen {
            self.has_mentioned_full_screen = true;
            self.screen.line(Ink::Normal, "Type tui to keep the board in place and use the mouse.");
        }
    }
}

/// What stands before the text in the input row. It recalls the question when chat buries it.
pub const fn row_prefix(state: &Snapshot) -> &'static str {
    if state.has_question() { "y/n> " } else { "> " }
}

pub fn styled(Entry { kind, text }: &Entry, state: &Snapshot) -> (Ink, String) {
    let ink = match *kind {
        Kind::Headline | Kind::Presence => Ink::Strong,
        Kind::Win | Kind::Hint => Ink::Good,
        Kind::Move(mark) => Ink::Mark(mark),
        Kind::Info | Kind::Review | Kind::Score | Kind::Continue => Ink::Normal,
        Kind::Aside | Kind::RematchWanted => Ink::Faint,
        Kind::Warning | Kind::Refusal => Ink::Warning,
        Kind::MyChat => return (Ink::Normal, format!("You say: {text}")),
        Kind::TheirChat => {
            let name = state.view.as_ref().map_or("", |view| &view.their_name);
            return (Ink::Chat, format!("{name} says: {text}"));
        }
    };
    (ink, text.clone())
}
