//! Puts the body of a frame together from the snapshot: the game, or the lobby.

use ratatui::layout::{Margin, Rect, Size};
use unicode_width::UnicodeWidthStr;

use super::board::Painter;
use super::canvas::{Canvas, take_rows};
use super::chat_box::ChatBox;
use super::grid::Grid;
use super::layout::{FOOTER, Layout};
use super::{lobby, panel};
use crate::board::Square;
use crate::game::{Opponent, Prompt, Wait};
use crate::session::View;
use crate::ui::controller::Snapshot;
use crate::ui::marks::Marks;
use crate::ui::terminal::style::TextStyle;
use crate::ui::wording;

pub struct Scene<'a> {
    pub canvas: Canvas<'a>,
    pub state: &'a Snapshot,
    pub chat_box: &'a mut ChatBox,
    /// Nobody types: the computer plays.
    pub is_watched: bool,
}

/// The match to show, or `None` while there is nobody to play.
pub fn game_on_show(state: &Snapshot) -> Option<&View> {
    let is_alone = state.prompt == Some(Prompt::Wait(Wait::Join)) || state.is_seat_held();
    if is_alone { None } else { state.view.as_ref() }
}

impl Scene<'_> {
    /// All but the footer.
    pub fn body(&self) -> Rect {
        let screen = self.canvas.buffer.area;
        Rect { height: screen.height.saturating_sub(FOOTER), ..screen }
    }

    /// Returns where the board's squares are, unless the screen is too small for it.
    pub fn game(&mut self, view: &View, marks: &Marks, chosen: Option<Square>) -> Option<Grid> {
        let screen = self.canvas.buffer.area.as_size();
        let layout = Layout::new(screen, self.state.shape(), marks.widest(str::width) as u16);
        let Layout { grid, panel } =
            layout.inspect_err(|&least| self.too_small(least, view)).ok()?;
        let painter = Painter { grid, marks, palette: self.canvas.palette };
        painter.paint(&self.state.position()?, self.state.hint, chosen, self.canvas.buffer);

        let mut rest = panel;
        panel::draw(&mut self.canvas, &mut rest, self.state, view);
        if rest.is_empty() {
            // The words may have been cut short, so the headings give way to what is asked.
            rest = panel;
            self.canvas.clear(panel);
            panel::latest(&mut self.canvas, &mut rest, self.state, view);
            panel::status(&mut self.canvas, &mut rest, self.state);
        }
        self.chat(rest, self.tip(view));
        Some(grid)
    }

    fn too_small(&mut self, Size { width, height }: Size, view: &View) {
        let mut area = self.body();
        let words = format!(
            "The terminal is too small: this board needs {width}x{height}. Enlarge it, or type tui."
        );
        self.canvas.paragraph(&mut area, TextStyle::Warning, &words);
        panel::latest(&mut self.canvas, &mut area, self.state, view);
        panel::status(&mut self.canvas, &mut area, self.state);
        self.chat_if_any(area);
    }

    pub fn lobby(&mut self) {
        let mut area = self.body().inner(Margin::new(1, 0));
        lobby::draw(&mut self.canvas, &mut area, self.state.invitation.as_ref());
        panel::status(&mut self.canvas, &mut area, self.state);
        if let Some(view) = &self.state.view {
            panel::clauses(&mut self.canvas, &mut area, &wording::score(view));
        }
        take_rows(&mut area, 1);
        self.chat_if_any(area);
    }

    fn chat_if_any(&mut self, area: Rect) {
        if !self.chat_box.is_empty() {
            self.chat(area, "");
        }
    }

    fn tip(&self, view: &View) -> &'static str {
        if self.is_watched {
            "The computer plays. Ctrl-C leaves."
        } else if self.has_chat() {
            "To chat, type: say hello"
        } else if view.game.verdict().is_some() {
            "A review finds the mistakes, and undo takes the ending back."
        } else if self.canvas.has_mouse {
            "Click a square, or choose one with the arrows and Enter, or type it."
        } else {
            "Choose a square with the arrows and Enter, or type it."
        }
    }

    fn has_chat(&self) -> bool {
        self.state.setup.opponent == Opponent::Remote
    }

    fn chat(&mut self, area: Rect, tip: &str) {
        let title = if self.has_chat() { "Chat" } else { "Notes" };
        self.chat_box.draw(&mut self.canvas, area, title, tip);
    }
}
