//! The full screen: the match drawn in place from the controller's snapshot, and played with the
//! mouse and the arrows. Typed lines are the business of [`super::text`], which holds it.

mod backend;
mod board;
mod canvas;
mod diagram;
mod footer;
mod grid;
mod layout;
mod lobby;
mod log;
mod overlay;
mod panel;
mod review;
mod scene;
#[cfg(test)]
mod tests;
mod theme;

use std::mem;

use ratatui::layout::{Position, Rect};

use super::ink::{Ink, Palette};
use super::typing::{self, Key, Row};
use crate::player::Size;
use crate::ui::controller::{Intent, Seen, Snapshot};
use crate::ui::marks::Marks;
use crate::ui::wording::Invitation;
use backend::Backend;
use canvas::Canvas;
use log::Log;
use overlay::Overlay;
use scene::{Kept, Scene};

/// A terminal may claim any size. No more of it is used than this, which bounds the buffers.
const LARGEST: Size = Size { columns: 400, rows: 160 };
const WHEEL_ROWS: isize = 3;

/// What became of a key.
pub enum Response {
    /// It is for the input row.
    Unused,
    Used,
    Intent(Intent, Seen),
}

pub struct FullScreen {
    palette: Palette,
    marks: Marks,
    mouse: bool,
    invitation: Option<Invitation>,
    backend: Backend,
    log: Log,
    help: Option<Overlay>,
    /// A square has been chosen since the last line, so Enter plays it.
    aiming: bool,
    ringing: bool,
    drawn: Drawn,
}

/// The frame that the player sees. A click means what it would mean there.
#[derive(Default)]
struct Drawn {
    revision: u64,
    kept: Kept,
    buttons: Vec<(Rect, Intent)>,
}

impl FullScreen {
    pub fn new(
        palette: Palette,
        marks: Marks,
        mouse: bool,
        invitation: Option<Invitation>,
    ) -> Self {
        Self {
            palette,
            marks,
            mouse,
            invitation,
            backend: Backend::default(),
            log: Log::default(),
            help: None,
            aiming: false,
            ringing: false,
            drawn: Drawn::default(),
        }
    }

    /// Capturing the mouse stops it selecting text, so it is left alone while a join line shows.
    pub fn wants_mouse(&self, state: &Snapshot) -> bool {
        self.mouse && scene::game_on_show(state).is_some()
    }

    pub fn add_to_log(&mut self, ink: Ink, text: String) {
        if let Some(help) = &mut self.help {
            help.hides_news = true;
        }
        self.log.push(ink, text);
    }

    pub fn show_help(&mut self, text: String, state: &Snapshot) {
        self.help = Some(Overlay::new(text, state.revision));
    }

    /// The bell sounds with the next frame.
    pub const fn ring(&mut self) {
        self.ringing = true;
    }

    /// The next frame is drawn whole.
    pub fn forget(&mut self) {
        self.backend.forget();
        self.drawn.kept = Kept::default();
    }

    pub fn handle_key(&mut self, key: Key, row: &Row, state: &Snapshot) -> Response {
        let is_empty = row.text().is_empty();
        let step = match key {
            Key::Up if is_empty => Some((0, -1)),
            Key::Down if is_empty => Some((0, 1)),
            Key::Left if is_empty => Some((-1, 0)),
            Key::Right if is_empty => Some((1, 0)),
            _ => None,
        };
        let scroll = match key {
            Key::PageUp => -self.log.page(),
            Key::PageDown => self.log.page(),
            Key::WheelUp => -WHEEL_ROWS,
            Key::WheelDown => WHEEL_ROWS,
            _ => 0,
        };
        if let Some(help) = &mut self.help {
            help.scroll_down(step.map_or(scroll, |(_, down)| down.into()));
            // An Esc that proves to be half an arrow has then only closed the help.
            self.help.take_if(|_| step.is_none() && scroll == 0 && key != Key::Redraw);
            let only_closes =
                matches!(key, Key::Help | Key::Escape) || (is_empty && key == Key::Enter);
            return if only_closes || step.is_some() { Response::Used } else { Response::Unused };
        }
        self.log.scroll_down(scroll);

        let intent = match (key, step) {
            (Key::Click { column, row }, _) => self.clicked(Position::new(column, row), state),
            (Key::Enter, _) if !is_empty => {
                self.aiming = false;
                self.log.scroll_to_end();
                return Response::Unused;
            }
            (Key::Enter, _) => self.aiming.then_some(Intent::PlayChosen),
            (Key::Escape, _) if state.confirmation.is_some() => Some(Intent::Answer(false)),
            (Key::Escape, _) => {
                self.aiming = false;
                state.review.as_ref().map(|_| Intent::Cancel)
            }
            _ if is_empty && let Some(intent) = review::step(key, state) => Some(intent),
            (_, Some(step)) => scene::game_on_show(state).map(|_| Intent::Step(step)),
            _ => return Response::Unused,
        };
        let Some(intent) = intent else { return Response::Used };
        self.aiming =
            matches!(intent, Intent::Step(_) | Intent::Choose(_)) && state.confirmation.is_none();
        Response::Intent(intent, Seen::Pointing(self.drawn.revision))
    }

    fn clicked(&self, at: Position, state: &Snapshot) -> Option<Intent> {
        if let Some((_, intent)) = self.drawn.buttons.iter().find(|(area, _)| area.contains(at)) {
            return Some(intent.clone());
        }
        let grid = self.drawn.kept.grid?;
        let square = grid.square_near(at)?;
        // A click between two squares may be meant for either, so the first one only chooses.
        let is_sure =
            grid.inside(square).contains(at) || (self.aiming && state.chosen == Some(square));
        Some(if is_sure { Intent::Play(square) } else { Intent::Choose(square) })
    }

    /// Appends what has changed since the last frame. Call [`Self::forget`] first if `size` has.
    /// `row` is `None` if the game is only watched.
    pub fn draw(&mut self, state: &Snapshot, row: Option<&mut Row>, size: Size, out: &mut Vec<u8>) {
        let width = size.columns.clamp(1, LARGEST.columns) as u16;
        let height = size.rows.clamp(1, LARGEST.rows) as u16;
        let has_mouse = row.is_some() && self.wants_mouse(state);
        // A square that is being typed is shown before it is played.
        let chosen = match row.as_deref().map_or("", Row::text) {
            "" => state.chosen.filter(|_| self.aiming),
            text => typing::square(text, state.shape()),
        };

        // A new question must not be answered unread.
        self.help.take_if(|help| state.has_question() && help.opened_at != state.revision);

        let buffer = self.backend.begin(Rect::new(0, 0, width, height));
        let canvas = Canvas::new(buffer, self.palette, has_mouse);
        let mut scene = Scene { canvas, state, log: &mut self.log, is_watched: row.is_none() };
        let view = scene::game_on_show(state);
        let mut kept = match view {
            Some(view) => scene.game(mem::take(&mut self.drawn.kept), view, &self.marks, chosen),
            None => {
                scene.lobby(self.invitation.as_ref());
                Kept::default()
            }
        };
        let (body, mut canvas) = (scene.body(), scene.canvas);
        if let Some(help) = &mut self.help {
            help.draw(&mut canvas, body, &state.prompt_line());
            kept = Kept::default();
        }
        let cursor = match row {
            Some(row) => footer::draw(&mut canvas, body.height, state, row, view.is_some()),
            None => Position::new(0, height - 1),
        };
        let Canvas { buttons, cleared, .. } = canvas;
        self.drawn = Drawn { revision: state.revision, kept, buttons };
        self.backend.finish(&cleared, cursor, out);
        if mem::take(&mut self.ringing) {
            out.push(0x07);
        }
    }
}
