//! What the keyboard means during a match.
//!
//! Where there is a chat box, all that is typed goes into it, and nothing happens until Enter. The
//! line is then chat, unless the whole of it is a command. Where there is no chat box, each key is
//! such a line by itself. `q` then `y` needs no Enter, since no sentence starts that way.

use std::mem;

use eframe::egui::{Event, FocusDirection, Key, Modifiers, Ui};

use super::action::{Action, DialogKind};
use crate::game::Prompt;
use crate::ui::controller::{Intent, Seek, Snapshot};
use crate::ui::window::widgets;
use crate::ui::wording;

/// What is taking the keyboard.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// The board alone.
    Board,
    /// The board, and a chat box that holds this draft.
    BoardAndChat(&'a str),
    /// A question in a dialog, with the action for a yes.
    Question(&'a Action),
    OtherDialog,
}

#[derive(Default)]
pub struct Keyboard {
    /// Input that came in the same frame as an action or an Enter, but after it. It waits for the
    /// next frame, since its meaning may have changed.
    postponed: Vec<Event>,
}

impl Keyboard {
    /// Takes the keys that have an action out of this frame's input, and leaves the rest to the
    /// widgets. Call it before they are drawn.
    pub fn read(&mut self, ui: &Ui, state: &Snapshot, target: Target<'_>) -> Option<Action> {
        let mut events = mem::take(&mut self.postponed);
        ui.input_mut(|input| events.append(&mut input.events));
        let mut events = events.into_iter();
        let mut action = None;
        for event in events.by_ref() {
            action = handle_event(ui, &event, state, target);
            if action.is_some() {
                break;
            }
            let is_enter = matches!(event, Event::Key { key: Key::Enter, pressed: true, .. });
            ui.input_mut(|input| input.events.push(event));
            if is_enter {
                break;
            }
        }
        self.postponed.extend(events);
        if !self.postponed.is_empty() {
            ui.ctx().request_repaint();
        }
        action
    }
}

/// Returns the action if the whole of `line` is a command just now.
pub fn command(line: &str, state: &Snapshot) -> Option<Action> {
    let intent = match line.trim().to_ascii_lowercase().as_str() {
        "q" => return Some(Action::Open(DialogKind::Quit)),
        "y" if state.has_question() => Intent::Answer(true),
        // This no would end the match, so one letter only asks.
        "n" if state.prompt == Some(Prompt::PlayAgain) => Intent::Quit,
        "n" if state.has_question() => Intent::Answer(false),
        name => {
            // Only the name that the board shows: on a large one, `15` is more likely to be chat.
            let shape = state.game()?.board().shape();
            let square = shape.parse_square(name)?;
            return (wording::square(shape, square) == name)
                .then_some(Action::Send(Intent::Play(square)));
        }
    };
    Some(Action::Send(intent))
}

fn handle_event(ui: &Ui, event: &Event, state: &Snapshot, target: Target<'_>) -> Option<Action> {
    let focused = ui.memory(|memory| memory.focused());
    let on_button = focused.is_some_and(|id| id != widgets::chat_box());
    match (event, target) {
        (_, Target::OtherDialog) => None,
        // Space presses the focused button.
        (Event::Text(text), _) if text == " " && on_button => None,
        (Event::Text(text), Target::Question(yes)) if text.eq_ignore_ascii_case("y") => {
            Some(yes.clone())
        }
        (Event::Text(_), Target::Question(_)) => Some(Action::CloseDialog),
        (_, Target::Question(_)) => None,

        (Event::Text(text), Target::Board) => command(text, state),
        (Event::Text(_) | Event::Paste(_), Target::BoardAndChat(_)) => focus_chat(ui),
        (&Event::Key { key, pressed: true, modifiers, .. }, _) => {
            let has_draft = matches!(target, Target::BoardAndChat(draft) if !draft.is_empty());
            let in_chat = focused == Some(widgets::chat_box());
            match key {
                Key::F1 => Some(Action::Open(DialogKind::Help)),
                // These edit a draft, and there Ctrl+Z and Ctrl+H do too.
                Key::Enter | Key::Backspace if has_draft && !on_button => focus_chat(ui),
                _ if has_draft && in_chat => None,
                _ if modifiers.matches_exact(Modifiers::CTRL) => shortcut(key, state),
                Key::Escape if focused.is_none() => Some(Action::Send(Intent::Cancel)),
                _ => {
                    let intent = arrow(key, state)?;
                    // Tab may have put the focus on a button. An arrow brings it back to the board.
                    ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                    widgets::drop_focus(ui);
                    Some(Action::Send(intent))
                }
            }
        }
        _ => None,
    }
}

/// The box then takes the key as it is drawn, so there is no action.
fn focus_chat(ui: &Ui) -> Option<Action> {
    ui.memory_mut(|memory| {
        if !memory.has_focus(widgets::chat_box()) {
            memory.request_focus(widgets::chat_box());
        }
    });
    None
}

/// Presses one of the controller's controls, if it is there and enabled.
fn shortcut(key: Key, state: &Snapshot) -> Option<Action> {
    let intent = match key {
        Key::Z => Intent::Undo,
        Key::N => Intent::NEW_GAME,
        Key::H => Intent::Hint,
        Key::R => Intent::Review,
        Key::S => Intent::Save(None),
        Key::Comma => return Some(Action::Open(DialogKind::Settings)),
        _ => return None,
    };
    state.controls().iter().find(|it| it.enabled && it.intent == intent).map(Action::of)
}

fn arrow(key: Key, state: &Snapshot) -> Option<Intent> {
    let (step, seek) = match key {
        Key::ArrowLeft => ((-1, 0), Seek::Back),
        Key::ArrowRight => ((1, 0), Seek::Next),
        Key::ArrowUp => ((0, -1), Seek::First),
        Key::ArrowDown => ((0, 1), Seek::Last),
        _ => return None,
    };
    Some(if state.review.is_some() { Intent::Seek(seek) } else { Intent::Step(step) })
}
