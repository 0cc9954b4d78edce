//! The transcript: prints each of the controller's notes below the last.

mod board;
mod output;
#[cfg(test)]
mod tests;

pub use board::Picture;

use super::display::Appearance;
use super::help::{Place, help};
use super::input::LineEditor;
use super::style::TextStyle;
use crate::board::{Board, Square};
use crate::net::Invitation;
use crate::player::Size;
use crate::ui::controller::{Entry, Note, Snapshot, Topic};
use crate::ui::qr::Qr;
use crate::ui::wording;
use output::{DrawnRow, Output};

/// A 24-row terminal, less the line that names the port, the wait and the input row.
const ROWS_TO_INVITE: usize = 21;
/// A board of this many squares is easier to play on the full screen.
const LARGE_BOARD: usize = 49;

pub struct Transcript {
    pub output: Output,
    pub size: Size,
    pub has_input_row: bool,
    /// The player has been told of the full screen, or has used it.
    pub knows_of_full_screen: bool,
    appearance: Appearance,
    /// What was last said of a board that did not fit.
    size_warning: Option<String>,
}

impl Transcript {
    pub const fn new(appearance: Appearance, size: Size) -> Self {
        Self {
            output: Output::new(appearance.palette),
            size,
            has_input_row: false,
            knows_of_full_screen: false,
            appearance,
            size_warning: None,
        }
    }

    pub fn line(&mut self, text: &str) {
        self.output.line(TextStyle::Normal, text);
    }

    pub fn print(&mut self, note: &Note, state: &Snapshot) {
        match note {
            // It stands on the screen already, as it was typed.
            Note::Entry(Entry { kind: Topic::MyChat, .. }) => {}
            Note::Entry(entry) => {
                let (style, text) = styled(entry, state);
                self.output.line(style, &text);
            }
            Note::Gap => self.output.block("\n"),
            Note::Board { board, last_move } => self.board(board, *last_move),
            Note::Help => {
                let place = Place::Transcript { has_full_screen: self.appearance.has_full_screen };
                let text = help(state, place, self.size.columns);
                self.output.block(&format!("\n{text}\n"));
            }
            Note::Invitation => {
                if let Some(invitation) = &state.invitation {
                    self.output.block(&invitation.join_lines());
                    self.qr_code(invitation);
                }
            }
            Note::Prompt => self.prompt(state),
            Note::Dot => self.dot(state.prompt.map_or("", wording::prompt)),
            Note::Progress => self.dot("Reviewing"),
            Note::Bell => self.output.bell(),
        }
    }

    /// Shows what is being asked or waited for.
    pub fn prompt(&mut self, state: &Snapshot) {
        if let Some(detail) = state.prompt_detail() {
            self.line(&detail);
        }
        if state.is_asking() {
            self.output.line(TextStyle::Strong, &state.prompt_line());
        } else if state.prompt.is_some() {
            self.output.open_line(&state.prompt_line());
        }
    }

    /// The QR code of the invitation's link, if it has one, sized to stand below the join lines.
    pub fn qr_code(&mut self, invitation: &Invitation) {
        if self.appearance.has_qr_code
            && let Some(code) = invitation.link().as_deref().and_then(Qr::new)
        {
            let room = ROWS_TO_INVITE.saturating_sub(invitation.join_lines().lines().count());
            self.output.block(&code.within(room).half_blocks(self.appearance.palette));
        }
    }

    pub fn board_and_score(&mut self, state: &Snapshot) {
        if let Some(view) = &state.view {
            self.board(view.game.board(), view.game.last_move());
            self.line(&wording::score(view));
        }
    }

    /// Tells how the match stands, after the full screen has shown it.
    pub fn catch_up(&mut self, state: &Snapshot) {
        let Some(view) = &state.view else { return };
        self.output.line(TextStyle::Strong, &wording::game_start(view));
        self.board(view.game.board(), view.game.last_move());
        if let Some(verdict) = state.verdict() {
            self.output.line(TextStyle::Strong, &verdict);
        }
        self.line(&wording::score(view));
    }

    /// While waiting, the input row appears only once something is typed.
    pub fn draw(&mut self, state: &Snapshot, editor: Option<&mut LineEditor>, out: &mut Vec<u8>) {
        let shown = editor.filter(|editor| state.is_asking() || !editor.text().is_empty());
        let row = shown.map(|editor| {
            // The last column stays free: for the cursor, and so that the row never wraps.
            let prefix = input_prefix(state);
            let room = self.size.columns.saturating_sub(prefix.len() + 1);
            let (before, after) = editor.visible(room);
            DrawnRow { before: [prefix, before].concat(), after: after.into() }
        });
        self.output.draw(row, out);
    }

    /// The input row finds its way back to a line of dots only if that has not wrapped.
    fn dot(&mut self, words: &str) {
        self.output.dot(words, if self.has_input_row { self.size.columns } else { usize::MAX });
    }

    fn board(&mut self, board: &Board, last_move: Option<Square>) {
        let Appearance { palette, ref marks, has_full_screen, .. } = self.appearance;
        let picture = Picture { board, last_move, marks, palette };
        self.output.block(&picture.draw(self.size));
        let warning = picture.size_warning(self.size);
        if let Some(words) = &warning
            && warning != self.size_warning
        {
            self.output.line(TextStyle::Warning, words);
        }
        self.size_warning = warning;
        if board.shape().area() >= LARGE_BOARD && has_full_screen && !self.knows_of_full_screen {
            self.knows_of_full_screen = true;
            self.line("Type tui to keep the board in place and use the mouse.");
        }
    }
}

/// What stands before the text in the input row. It recalls the question when chat buries it.
pub const fn input_prefix(state: &Snapshot) -> &'static str {
    if state.has_question() { "y/n> " } else { "> " }
}

pub fn styled(Entry { kind, text }: &Entry, state: &Snapshot) -> (TextStyle, String) {
    let style = match *kind {
        Topic::Headline | Topic::Presence => TextStyle::Strong,
        Topic::Win | Topic::Hint | Topic::Done => TextStyle::Good,
        Topic::Move(mark) => TextStyle::Mark(mark),
        Topic::Info | Topic::Review | Topic::Score | Topic::Continue => TextStyle::Normal,
        Topic::Aside | Topic::RematchWanted => TextStyle::Faint,
        Topic::Warning | Topic::Loss | Topic::Refusal => TextStyle::Warning,
        Topic::MyChat => return (TextStyle::Normal, format!("You say: {text}")),
        Topic::TheirChat => {
            let name = state.view.as_ref().map_or("", |view| &view.their_name);
            return (TextStyle::Chat, format!("{name} says: {text}"));
        }
    };
    (style, text.clone())
}
