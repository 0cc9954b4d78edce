//! What the keyboard means at the table.
//!
//! People type before they have clicked the chat box, and a sentence is full of letters that are
//! also commands. So a letter is a command only when it stands alone: not in the wake of other
//! typing and, if it is an answer that cannot be undone, not at the start of a word either.

use std::mem;
use std::time::Duration;

use eframe::egui::{Event, FocusDirection, Key, Modifiers, Ui};

use super::action::Action;
use crate::board::Shape;
use crate::game::Prompt;
use crate::ui::controller::{Intent, Snapshot};
use crate::ui::window::screen::Next;
use crate::ui::window::widgets;

/// For so many seconds after a key that meant nothing, the next is taken for more of the same.
const TYPING_PAUSE: f64 = 0.8;
/// So many seconds must pass after an answer with no further letter.
const ANSWER_DELAY: f64 = 0.45;

#[derive(Default)]
pub struct Keys {
    typing_until: f64,
    /// A `y` or an `n` that may yet turn out to begin a word.
    held: Option<Held>,
    /// Leaving was asked for, and no key or click has come since.
    pub may_leave: bool,
    /// The last key opened a dialog, which the snapshot may not show yet.
    opened: bool,
    /// What this frame's keys ask for, each with the revision that it was aimed at.
    actions: Vec<(Action, u64)>,
}

struct Held {
    yes: bool,
    seen: u64,
    due: f64,
}

/// What the player was looking at.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub state: &'a Snapshot,
    pub in_dialog: bool,
    pub in_text_box: bool,
}

impl Keys {
    /// Takes the keys that were part of typing out of the input, so that they press no button.
    pub fn read(&mut self, ui: &Ui, scene: Scene<'_>) -> Vec<(Action, u64)> {
        let (now, mut events) = ui.input_mut(|input| (input.time, mem::take(&mut input.events)));
        events.retain(|event| self.handle_event(ui, event, scene, now));
        ui.input_mut(|input| input.events = events);
        match &self.held {
            Some(held) if now < held.due => {
                ui.ctx().request_repaint_after(Duration::from_secs_f64(held.due - now));
            }
            _ => self.release(),
        }
        mem::take(&mut self.actions)
    }

    /// Gives whether the widgets are to see the event too.
    fn handle_event(&mut self, ui: &Ui, event: &Event, scene: Scene<'_>, now: f64) -> bool {
        let on_button = !scene.in_text_box && ui.memory(|memory| memory.focused().is_some());
        let typing = now < self.typing_until || self.held.is_some() || self.opened;
        match *event {
            Event::PointerButton { pressed: true, .. } => {
                self.release();
                (self.typing_until, self.may_leave, self.opened) = (0.0, false, false);
            }
            // Space presses the focused button.
            Event::Text(ref text) if text == " " && on_button && !typing => {}
            Event::Text(ref text) if !scene.in_text_box => {
                for letter in text.chars() {
                    self.handle_letter(letter.to_ascii_lowercase(), scene, now);
                }
            }
            Event::Key { key: Key::Y | Key::ShiftLeft | Key::ShiftRight, .. } => {}
            Event::Key { key, pressed: true, modifiers, .. } => {
                self.may_leave &= key == Key::N;
                if let Some(action) = shortcut(key, modifiers, scene) {
                    self.actions.push((action, scene.state.revision));
                    return false;
                }
                return scene.in_text_box || self.handle_key(ui, key, scene, now, typing);
            }
            _ => {}
        }
        true
    }

    fn handle_key(&mut self, ui: &Ui, key: Key, scene: Scene<'_>, now: f64, typing: bool) -> bool {
        match key {
            Key::Space => return !typing,
            // It ends a sentence, or follows an answer out of habit.
            Key::Enter if now < self.typing_until || self.held.is_some() => {
                self.release();
                self.typing_until = 0.0;
                return false;
            }
            Key::Enter | Key::Tab | Key::Escape => {
                (self.typing_until, self.held, self.opened) = (0.0, None, false);
            }
            _ if !scene.in_dialog
                && let Some(intent) = arrow(key, scene.state) =>
            {
                // Tab may have put the focus on a button. An arrow brings it back to the board.
                ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                widgets::drop_focus(ui);
                self.actions.push((Action::Game(intent), scene.state.revision));
            }
            _ => {}
        }
        true
    }

    fn handle_letter(&mut self, letter: char, scene: Scene<'_>, now: f64) {
        let Scene { state, .. } = scene;
        let in_dialog = mem::take(&mut self.opened) || scene.in_dialog;
        let may_leave = mem::take(&mut self.may_leave);
        let in_word = self.held.take().is_some() || now < self.typing_until;
        let action = match letter {
            'y' if may_leave => Action::Leave,
            'q' => {
                (self.may_leave, self.opened) = (true, true);
                Action::AskToLeave(Next::Close)
            }
            'y' if in_dialog => return,
            'n' if in_dialog => Action::Dismiss,
            _ if in_dialog || in_word => {
                self.typing_until = now + TYPING_PAUSE;
                if !in_dialog {
                    return;
                }
                Action::Dismiss
            }
            'c' | 'h' | '?' => {
                self.opened = true;
                if letter == 'c' { Action::Game(Intent::Concede) } else { Action::Help }
            }
            'y' if state.prompt == Some(Prompt::PlayAgain) => Action::Game(Intent::Answer(true)),
            'y' | 'n' if state.has_question() => {
                let (yes, seen) = (letter == 'y', state.revision);
                self.held = Some(Held { yes, seen, due: now + ANSWER_DELAY });
                return;
            }
            '1'..='9' if let Some(play) = digit(letter, state.shape()) => play,
            _ => {
                self.typing_until = now + TYPING_PAUSE;
                return;
            }
        };
        self.actions.push((action, state.revision));
    }

    /// The dialog that the last key opened has closed, or never opened.
    pub const fn forget_dialog(&mut self) {
        (self.opened, self.may_leave) = (false, false);
    }

    fn release(&mut self) {
        if let Some(Held { yes, seen, .. }) = self.held.take() {
            self.actions.push((Action::Game(Intent::Answer(yes)), seen));
        }
    }
}

fn digit(digit: char, shape: Shape) -> Option<Action> {
    let square = shape.parse_square(&digit.to_string()).filter(|_| shape == Shape::CLASSIC)?;
    Some(Action::Game(Intent::Play(square)))
}

/// A text box keeps Ctrl+Z and Ctrl+H, with which it edits.
fn shortcut(key: Key, modifiers: Modifiers, scene: Scene<'_>) -> Option<Action> {
    Some(match key {
        _ if scene.in_dialog => return None,
        Key::F1 => Action::Help,
        _ if !modifiers.ctrl || modifiers.alt || modifiers.shift => return None,
        Key::Z if !scene.in_text_box => Action::Game(Intent::Undo),
        Key::H if !scene.in_text_box => Action::Game(Intent::Hint),
        Key::N => Action::NewGame,
        Key::T => Action::Chat,
        Key::R => Action::Game(Intent::Review),
        Key::Comma => Action::Settings,
        _ => return None,
    })
}

fn arrow(key: Key, state: &Snapshot) -> Option<Intent> {
    let (step, plies) = match key {
        Key::ArrowLeft => ((-1, 0), -1),
        Key::ArrowRight => ((1, 0), 1),
        Key::ArrowUp => ((0, -1), -super::review::ALL_THE_WAY),
        Key::ArrowDown => ((0, 1), super::review::ALL_THE_WAY),
        _ => return None,
    };
    Some(if state.review.is_some() { Intent::ReviewStep(plies) } else { Intent::Step(step) })
}
