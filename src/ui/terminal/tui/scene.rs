//! Puts the body of a frame together from the snapshot: the game, or the lobby.

use ratatui::layout::{Margin, Rect, Size};
use unicode_width::UnicodeWidthStr;

use super::board::Painter;
use super::canvas::{Canvas, take_rows};
use super::diagram::Diagram;
use super::grid::Grid;
use super::layout::{FOOTER, Layout};
use super::log::Log;
use super::{lobby, panel};
use crate::board::Square;
use crate::game::{Opponent, Prompt, Wait};
use crate::session::View;
use crate::ui::controller::Snapshot;
use crate::ui::marks::Marks;
use crate::ui::terminal::ink::Ink;
use crate::ui::wording::{self, Invitation};

pub struct Scene<'a> {
    pub canvas: Canvas<'a>,
    pub state: &'a Snapshot,
    pub log: &'a mut Log,
    /// Nobody types: the computer plays.
    pub is_watched: bool,
}

/// What a frame with a board leaves for the next to draw over. A move changes few cells, and to
/// draw them all again would take longer than the move's way through the network.
#[derive(Default)]
pub struct Kept {
    pub grid: Option<Grid>,
    diagram: Diagram,
    chat: Rect,
}

/// The match to show, or `None` while there is nobody to play.
pub fn game_on_show(state: &Snapshot) -> Option<&View> {
    state.view.as_ref().filter(|_| state.prompt != Some(Prompt::Wait(Wait::Join)))
}

impl Scene<'_> {
    /// All but the footer.
    pub fn body(&self) -> Rect {
        let screen = self.canvas.buffer.area;
        Rect { height: screen.height.saturating_sub(FOOTER), ..screen }
    }

    pub fn game(
        &mut self,
        mut kept: Kept,
        view: &View,
        marks: &Marks,
        chosen: Option<Square>,
    ) -> Kept {
        let (screen, mark_width) = (self.canvas.buffer.area, marks.widest(str::width) as u16);
        let layout = Layout::new(screen.as_size(), self.state.shape(), mark_width);
        if !layout.as_ref().is_ok_and(|layout| kept.grid == Some(layout.grid)) {
            self.canvas.clear(screen);
            kept = Kept::default();
        }
        let Layout { grid, panel } = match layout {
            Ok(layout) => layout,
            Err(least) => {
                self.too_small(least, view);
                return kept;
            }
        };
        let diagram = match self.state.position() {
            Some(position) => Diagram::new(&position, self.state.hint, chosen),
            None => Diagram::default(),
        };
        let painter = Painter { grid, marks, palette: self.canvas.palette };
        painter.paint(&kept.diagram, &diagram, &mut self.canvas);

        self.log.set_tip(self.tip(view));
        let mut chat = self.words(panel, panel.height - kept.chat.height, view);
        if chat != kept.chat {
            // The words have run into the chat, or made room for it.
            chat = self.words(panel, panel.height, view);
            self.chat(chat);
        } else if self.log.is_stale {
            self.canvas.clear(chat);
            self.chat(chat);
        }
        Kept { grid: Some(grid), diagram, chat }
    }

    /// Draws the panel's words with so many of its rows cleared, and gives the room left below them.
    fn words(&mut self, panel: Rect, height: u16, view: &View) -> Rect {
        let mut rest = panel;
        self.canvas.buttons.clear();
        self.canvas.clear(Rect { height, ..panel });
        panel::draw(&mut self.canvas, &mut rest, self.state, view);
        if rest.is_empty() {
            // They may have been cut short, so the headings give way to what is asked.
            rest = panel;
            self.canvas.buttons.clear();
            self.canvas.clear(panel);
            panel::latest(&mut self.canvas, &mut rest, self.state, view);
            panel::status(&mut self.canvas, &mut rest, self.state);
            self.log.is_stale = true;
        }
        rest
    }

    fn too_small(&mut self, Size { width, height }: Size, view: &View) {
        let mut area = self.body();
        let words = format!(
            "The terminal is too small: this board needs {width}x{height}. Enlarge it, or type tui."
        );
        self.canvas.paragraph(&mut area, Ink::Warning, &words);
        panel::latest(&mut self.canvas, &mut area, self.state, view);
        panel::status(&mut self.canvas, &mut area, self.state);
        self.chat_if_any(area);
    }

    pub fn lobby(&mut self, invitation: Option<&Invitation>) {
        self.canvas.clear(self.canvas.buffer.area);
        let mut area = self.body().inner(Margin::new(1, 0));
        lobby::draw(&mut self.canvas, &mut area, invitation);
        panel::status(&mut self.canvas, &mut area, self.state);
        if let Some(view) = &self.state.view {
            panel::clauses(&mut self.canvas, &mut area, &wording::score(view));
        }
        take_rows(&mut area, 1);
        self.chat_if_any(area);
    }

    fn chat_if_any(&mut self, area: Rect) {
        if !self.log.is_empty() {
            self.chat(area);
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

    fn chat(&mut self, area: Rect) {
        let title = if self.has_chat() { "Chat" } else { "Notes" };
        self.log.draw(&mut self.canvas, area, title);
    }
}
