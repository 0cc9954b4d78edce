//! The full screen: the match drawn in place from the controller's snapshot, and played with the
//! mouse and the arrows. Every frame is drawn whole, and the [`Renderer`] sends what has changed.

mod accent;
mod board;
mod canvas;
mod chat_box;
mod footer;
mod grid;
mod help_box;
mod layout;
mod lobby;
mod panel;
mod renderer;
mod review;
mod scene;
#[cfg(test)]
mod tests;
mod theme;

use std::mem;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::display::Appearance;
use super::input::{self, Key, LineEditor};
use super::style::TextStyle;
use crate::player::Size;
use crate::ui::controller::{Intent, Snapshot, Source, Stamp};
use canvas::Canvas;
use chat_box::ChatBox;
use grid::Grid;
use help_box::HelpBox;
use renderer::Renderer;
use scene::Scene;

/// A terminal may claim any size. No more of it is used than this, which bounds the buffers.
const LARGEST: Size = Size { columns: 400, rows: 160 };
const WHEEL_ROWS: isize = 3;
const BELL: u8 = 0x07;

/// What became of a key.
pub enum Response {
    /// It is for the line editor.
    Unused,
    Used,
    Intent(Intent, Stamp),
}

pub struct FullScreen {
    appearance: Appearance,
    renderer: Renderer,
    chat_box: ChatBox,
    help: Option<HelpBox>,
    /// A square has been chosen since the last line, so Enter plays it.
    aiming: bool,
    ringing: bool,
    targets: Targets,
}

/// What can be clicked in the frame that the player sees.
#[derive(Default)]
struct Targets {
    revision: u64,
    grid: Option<Grid>,
    buttons: Vec<(Rect, Intent)>,
}

impl FullScreen {
    pub fn new(appearance: Appearance) -> Self {
        Self {
            appearance,
            renderer: Renderer::default(),
            chat_box: ChatBox::default(),
            help: None,
            aiming: false,
            ringing: false,
            targets: Targets::default(),
        }
    }

    /// Capturing the mouse stops it selecting text, so it is left alone while a join line shows.
    pub fn wants_mouse(&self, state: &Snapshot) -> bool {
        self.appearance.has_mouse && scene::game_on_show(state).is_some()
    }

    pub fn add_to_chat(&mut self, style: TextStyle, text: String) {
        if let Some(help) = &mut self.help {
            help.hides_news = true;
        }
        self.chat_box.push(style, text);
    }

    pub fn show_help(&mut self, text: String, state: &Snapshot) {
        self.help = Some(HelpBox::new(text, state.revision));
    }

    /// The bell sounds with the next frame.
    pub const fn ring(&mut self) {
        self.ringing = true;
    }

    /// Makes the next frame start from a cleared screen.
    pub fn invalidate(&mut self) {
        self.renderer = Renderer::default();
    }

    /// The arrows are the editor's unless its line `is_empty`.
    pub fn handle_key(&mut self, key: Key, is_empty: bool, state: &Snapshot) -> Response {
        let step = match key {
            Key::Up if is_empty => Some((0, -1)),
            Key::Down if is_empty => Some((0, 1)),
            Key::Left if is_empty => Some((-1, 0)),
            Key::Right if is_empty => Some((1, 0)),
            _ => None,
        };
        let scroll = match key {
            Key::PageUp => -self.chat_box.page(),
            Key::PageDown => self.chat_box.page(),
            Key::WheelUp => -WHEEL_ROWS,
            Key::WheelDown => WHEEL_ROWS,
            _ => 0,
        };
        if let Some(help) = &mut self.help {
            help.scroll_down(step.map_or(scroll, |(_, down)| down.into()));
            if step.is_none() && scroll == 0 && key != Key::Redraw {
                self.help = None;
            }
            let only_closes =
                matches!(key, Key::Help | Key::Escape) || (is_empty && key == Key::Enter);
            return if only_closes || step.is_some() { Response::Used } else { Response::Unused };
        }
        self.chat_box.scroll_down(scroll);

        let is_reviewing = is_empty && state.review_place().is_some();
        let intent = match (key, step) {
            (Key::Click { column, row }, _) => self.clicked(Position::new(column, row), state),
            (Key::Enter, _) if !is_empty => {
                self.aiming = false;
                self.chat_box.scroll_to_end();
                return Response::Unused;
            }
            (Key::Enter, _) => self.aiming.then_some(Intent::PlayChosen),
            (Key::Escape, _) => {
                self.aiming = false;
                (state.confirmation.is_some() || state.review.is_some()).then_some(Intent::Cancel)
            }
            _ if is_reviewing && let Some(seek) = review::seek(key) => Some(Intent::Seek(seek)),
            (_, Some(step)) => scene::game_on_show(state).map(|_| Intent::Step(step)),
            _ => return Response::Unused,
        };
        let Some(intent) = intent else { return Response::Used };
        self.aiming =
            matches!(intent, Intent::Step(_) | Intent::Choose(_)) && state.confirmation.is_none();
        Response::Intent(intent, Stamp { revision: self.targets.revision, source: Source::Pointer })
    }

    fn clicked(&self, at: Position, state: &Snapshot) -> Option<Intent> {
        if let Some((_, intent)) = self.targets.buttons.iter().find(|(area, _)| area.contains(at)) {
            return Some(intent.clone());
        }
        let grid = self.targets.grid?;
        let square = grid.square_near(at)?;
        // A click between two squares may be meant for either, so the first one only chooses.
        let is_sure =
            grid.inside(square).contains(at) || (self.aiming && state.chosen == Some(square));
        Some(if is_sure { Intent::Play(square) } else { Intent::Choose(square) })
    }

    /// Appends the next frame. `editor` is `None` if the game is only watched.
    pub fn draw(
        &mut self,
        state: &Snapshot,
        editor: Option<&mut LineEditor>,
        size: Size,
        out: &mut Vec<u8>,
    ) {
        let width = size.columns.clamp(1, LARGEST.columns) as u16;
        let height = size.rows.clamp(1, LARGEST.rows) as u16;
        let is_watched = editor.is_none();
        let has_mouse = !is_watched && self.wants_mouse(state);
        // A square that is being typed is shown before it is played.
        let chosen = match editor.as_deref().map_or("", LineEditor::text) {
            "" if self.aiming => state.chosen,
            text => input::square(text, state.shape()),
        };
        // A new question must not be answered unread.
        self.help.take_if(|help| state.has_question() && help.opened_at < state.asked_at);

        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        let canvas = Canvas::new(&mut buffer, self.appearance.palette, has_mouse);
        let mut scene = Scene { canvas, state, chat_box: &mut self.chat_box, is_watched };
        let view = scene::game_on_show(state);
        let grid = match view {
            Some(view) => scene.game(view, &self.appearance.marks, chosen),
            None => {
                scene.lobby();
                None
            }
        };
        let body = scene.body();
        let mut canvas = scene.canvas;
        if let Some(help) = &mut self.help {
            help.draw(&mut canvas, body, &state.prompt_line());
        }
        let cursor = match editor {
            Some(editor) => footer::draw(&mut canvas, body.height, state, editor, view.is_some()),
            None => Position::new(0, height - 1),
        };
        self.targets = Targets { revision: state.revision, grid, buttons: canvas.buttons };
        // Writing to a `Vec` cannot fail.
        let _ = self.renderer.render(buffer, cursor, out);
        if mem::take(&mut self.ringing) {
            out.push(BELL);
        }
    }
}
