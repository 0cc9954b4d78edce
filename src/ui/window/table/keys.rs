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

/// For so many seconds a letter bears on the key that follows it.
const TYPING_PAUSE: f64 = 0.8;
/// So many seconds must pass after an answer with no further letter.
const ANSWER_DELAY: f64 = 0.45;

#[derive(Default)]
pub struct Keys {
    /// What was typed last, and when.
    last: Option<(Letter, f64)>,
    /// Leaving was asked for, and no key or click has come since.
    may_leave: bool,
    /// What this frame's keys ask for, each with the revision that it was aimed at.
    actions: Vec<(Action, u64)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Letter {
    /// Part of a sentence. So is the letter after it.
    Prose,
    /// A `y` or an `n`, held back because it may yet turn out to begin a word.
    Answer { yes: bool, seen: u64 },
    /// The `y` that leaves, held back in the same way.
    Leave,
    /// It opened a dialog, which the snapshot may not show yet.
    Opener,
    /// It has had its effect.
    Command,
}

impl Letter {
    const fn is_held(self) -> bool {
        matches!(self, Self::Answer { .. } | Self::Leave)
    }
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
        self.last.take_if(|(letter, at)| now >= *at + TYPING_PAUSE && !letter.is_held());
        events.retain(|event| self.handle_event(ui, event, scene, now));
        ui.input_mut(|input| input.events = events);
        // This comes after the events: a late frame may hold the rest of the word.
        if let Some((letter, at)) = self.last {
            let left = at + if letter.is_held() { ANSWER_DELAY } else { TYPING_PAUSE } - now;
            if left > 0.0 {
                ui.ctx().request_repaint_after(Duration::from_secs_f64(left));
            } else {
                self.end_typing();
                self.last = Some((Letter::Command, now));
            }
        }
        mem::take(&mut self.actions)
    }

    pub const fn is_in_sentence(&self) -> bool {
        matches!(self.last, Some((Letter::Prose, _)))
    }

    /// A button has asked what `q` asks.
    pub const fn let_y_leave(&mut self) {
        self.may_leave = true;
    }

    /// Gives whether the widgets are to see the event too.
    fn handle_event(&mut self, ui: &Ui, event: &Event, scene: Scene<'_>, now: f64) -> bool {
        let on_button = !scene.in_text_box && ui.memory(|memory| memory.focused().is_some());
        match *event {
            Event::PointerButton { pressed: true, .. } => {
                self.end_typing();
                self.may_leave = false;
            }
            // Space presses the focused button.
            Event::Text(ref text) if text == " " && on_button && self.last.is_none() => {}
            Event::Text(ref text) if !scene.in_text_box => {
                for letter in text.chars() {
                    self.last = Some((self.handle_letter(letter.to_ascii_lowercase(), scene), now));
                }
            }
            // The key comes before its text, and must not count as one between `q` and `y`.
            Event::Key { key: Key::Y | Key::ShiftLeft | Key::ShiftRight, .. } => {}
            Event::Key { key, pressed: true, modifiers, .. } => {
                self.may_leave = false;
                if let Some(action) = shortcut(key, modifiers, scene) {
                    self.last = None;
                    self.actions.push((action, scene.state.revision));
                    return false;
                }
                return scene.in_text_box || self.handle_key(ui, key, scene);
            }
            _ => {}
        }
        true
    }

    fn handle_key(&mut self, ui: &Ui, key: Key, scene: Scene<'_>) -> bool {
        match key {
            Key::Space => return self.last.is_none(),
            // It ends a sentence, or follows a command out of a terminal's habit.
            Key::Enter if self.last.is_some_and(|(letter, _)| letter != Letter::Opener) => {
                self.end_typing();
                return false;
            }
            Key::Enter | Key::Tab | Key::Escape => self.last = None,
            _ if !scene.in_dialog
                && let Some(intent) = arrow(key, scene.state) =>
            {
                // Tab may have put the focus on a button. An arrow brings it back to the board.
                ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                widgets::drop_focus(ui);
                self.last.take_if(|(letter, _)| *letter == Letter::Command);
                self.actions.push((Action::Game(intent), scene.state.revision));
            }
            _ => {}
        }
        true
    }

    /// Gives what the letter turned out to be.
    fn handle_letter(&mut self, letter: char, Scene { state, in_dialog, .. }: Scene<'_>) -> Letter {
        let last = self.last.map(|(letter, _)| letter);
        let in_dialog = in_dialog || matches!(last, Some(Letter::Opener | Letter::Leave));
        let in_word = last.is_some_and(|last| last == Letter::Prose || last.is_held());
        let may_leave = mem::replace(&mut self.may_leave, letter == 'q');
        let (action, kind) = match letter {
            'y' if may_leave => return Letter::Leave,
            'q' => (Action::AskToLeave(Next::Close), Letter::Opener),
            // The dialog stays, to say what would confirm it.
            'y' if in_dialog => return Letter::Opener,
            'n' if in_dialog => (Action::Dismiss, Letter::Command),
            _ if in_dialog => (Action::Dismiss, Letter::Prose),
            _ if in_word => return Letter::Prose,
            'c' => (Action::Game(Intent::Concede), Letter::Opener),
            'h' | '?' => (Action::Help, Letter::Opener),
            'y' if state.prompt == Some(Prompt::PlayAgain) => {
                (Action::Game(Intent::Answer(true)), Letter::Command)
            }
            'y' | 'n' if state.has_question() => {
                return Letter::Answer { yes: letter == 'y', seen: state.revision };
            }
            '1'..='9' if let Some(play) = digit(letter, state.shape()) => (play, Letter::Command),
            _ => return Letter::Prose,
        };
        self.actions.push((action, state.revision));
        kind
    }

    /// No more letters are coming, so an answer that was held back counts.
    fn end_typing(&mut self) {
        self.actions.extend(match self.last.take() {
            Some((Letter::Answer { yes, seen }, _)) => {
                Some((Action::Game(Intent::Answer(yes)), seen))
            }
            Some((Letter::Leave, _)) => Some((Action::Leave, 0)),
            _ => None,
        });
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
        Key::ArrowUp => ((0, -1), isize::MIN),
        Key::ArrowDown => ((0, 1), isize::MAX),
        _ => return None,
    };
    Some(if state.review.is_some() { Intent::ReviewStep(plies) } else { Intent::Step(step) })
}
