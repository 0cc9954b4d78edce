//! Puts one frame together from the snapshot.

use ratatui::layout::{Margin, Position, Rect, Size};
use unicode_width::UnicodeWidthStr;

use super::board::Painter;
use super::canvas::{Canvas, take_rows};
use super::diagram::Diagram;
use super::grid::Grid;
use super::layout::{FOOTER, Layout};
use super::log::Log;
use super::{lobby, panel, theme};
use crate::board::Square;
use crate::game::{Prompt, Wait};
use crate::session::View;
use crate::ui::controller::{Intent, Opponent, ReviewState, Snapshot};
use crate::ui::ink::Ink;
use crate::ui::marks::Marks;
use crate::ui::typing::Row;
use crate::ui::wording::Invitation;

pub struct Scene<'a> {
    pub canvas: Canvas<'a>,
    pub state: &'a Snapshot,
    pub log: &'a mut Log,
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

        let mut chat = self.words(panel, panel.height - kept.chat.height, view);
        if chat != kept.chat {
            // The words have run into the chat, or made room for it.
            self.canvas.buttons.clear();
            chat = self.words(panel, panel.height, view);
            self.chat(chat);
        } else if self.log.is_stale {
            self.canvas.clear(chat);
            self.chat(chat);
        }
        Kept { grid: Some(grid), diagram, chat }
    }

    /// Draws the panel's words with so many of its rows cleared, and gives the room left below them.
    fn words(&mut self, mut area: Rect, height: u16, view: &View) -> Rect {
        self.canvas.clear(Rect { height, ..area });
        panel::draw(&mut self.canvas, &mut area, self.state, view);
        area
    }

    fn too_small(&mut self, Size { width, height }: Size, view: &View) {
        let mut area = self.body();
        let words = format!(
            "The terminal is too small: this board needs {width}x{height}. Enlarge it, or type tui."
        );
        self.canvas.paragraph(&mut area, Ink::Warning, &words);
        panel::latest(&mut self.canvas, &mut area, self.state, view);
        panel::status(&mut self.canvas, &mut area, self.state);
        self.chat(area);
    }

    pub fn lobby(&mut self, invitation: Option<&Invitation>) {
        self.canvas.clear(self.canvas.buffer.area);
        let mut area = self.body().inner(Margin::new(1, 0));
        lobby::draw(&mut self.canvas, &mut area, invitation);
        panel::status(&mut self.canvas, &mut area, self.state);
        take_rows(&mut area, 1);
        if !self.log.is_empty() {
            self.chat(area);
        }
    }

    fn chat(&mut self, area: Rect) {
        let (title, tip) = match self.state.setup.opponent {
            Opponent::Remote => ("Chat", "To chat, type: say hello"),
            _ => ("Notes", "Click a square, or choose one with the arrows and Enter, or type it."),
        };
        self.log.draw(&mut self.canvas, area, title, tip);
    }

    /// Draws the input row and the buttons, and gives the cursor's place.
    pub fn footer(&mut self, row: &mut Row, has_mouse: bool) -> Position {
        let (screen, top) = (self.canvas.buffer.area, self.body().height);
        // The last column stays free: for the cursor, and since writing the last cell may scroll.
        let mut area = Rect::new(0, top, screen.width - 1, screen.height - top);
        self.canvas.clear(area);
        let mut line = take_rows(&mut area, 1);
        self.canvas.inked(
            &mut line,
            Ink::Strong,
            if self.state.has_question() { " y/n> " } else { " > " },
        );
        let (before, after) = row.visible(line.width.into());
        self.canvas.inked(&mut line, Ink::Normal, before);
        let cursor = line.as_position();
        self.canvas.inked(&mut line, Ink::Normal, after);

        self.canvas.inked(&mut area, Ink::Normal, " ");
        if has_mouse {
            self.buttons(&mut area);
        }
        let arrows = match self.state.review {
            _ if game_on_show(self.state).is_none() => "",
            Some(ReviewState::Done { .. }) => "arrows: step   ",
            _ if self.state.game().is_some_and(|game| game.verdict().is_none()) => {
                "arrows, Enter: play   "
            }
            _ => "",
        };
        let tips =
            if has_mouse { arrows.trim_end() } else { &format!("h: help   q: quit   {arrows}") };
        if let Some(spare) = area.width.checked_sub(tips.len() as u16) {
            let x = area.x + if has_mouse { spare } else { 0 };
            self.canvas.line(Rect { x, width: tips.len() as u16, ..area }, Ink::Faint, tips);
        }
        cursor
    }

    fn buttons(&mut self, row: &mut Rect) {
        let (state, can) = (self.state, self.state.controls());
        let is_over = state.game().is_some_and(|game| game.verdict().is_some());
        let new_game = Intent::NewGame { shape: None, me_first: None };
        let buttons = [
            ("Help", Intent::Help, Some(true)),
            ("Undo", Intent::Undo, Some(can.undo)),
            ("New game", new_game, Some(can.new_game)),
            ("Concede", Intent::Concede, Some(can.concede)),
            ("Quit", Intent::Quit, Some(true)),
            ("Review", Intent::Review, is_over.then_some(can.review)),
            (
                "Hint",
                Intent::Hint,
                (!is_over && state.setup.opponent == Opponent::Computer).then_some(can.hint),
            ),
        ];
        // `None` is a button that is not there at all.
        for (label, intent, enabled) in buttons {
            if let Some(enabled) = enabled {
                let style = theme::button(self.canvas.palette, enabled);
                self.canvas.button(row, label, style, enabled.then_some(intent));
            }
        }
    }
}
