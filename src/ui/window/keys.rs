//! What the keyboard means while no text is being typed.

use eframe::egui::{Event, FocusDirection, Key, Ui};

use super::action::Action;
use crate::board::Shape;
use crate::ui::controller::Intent;

pub fn actions(ui: &Ui, shape: Shape) -> Vec<Action> {
    // Tab can have put the focus on a button. Enter is then that button's, until an arrow key
    // takes the player back to the board.
    let focused = ui.memory(|memory| memory.focused());
    let step = |step: (i8, i8)| Some(Action::Game(Intent::Step(step)));
    let action = |event: &Event| match event {
        Event::Text(text) => typed(text, shape),
        Event::Key { key, pressed: true, .. } => match key {
            Key::ArrowLeft => step((-1, 0)),
            Key::ArrowRight => step((1, 0)),
            Key::ArrowUp => step((0, -1)),
            Key::ArrowDown => step((0, 1)),
            Key::Enter if focused.is_none() => Some(Action::Enter),
            Key::Escape => Some(Action::Cancel),
            _ => None,
        },
        _ => None,
    };
    let actions: Vec<Action> = ui.input(|input| input.events.iter().filter_map(action).collect());
    if actions.iter().any(|action| matches!(action, Action::Game(Intent::Step(_)))) {
        ui.memory_mut(|memory| {
            memory.move_focus(FocusDirection::None);
            if let Some(id) = focused {
                memory.surrender_focus(id);
            }
        });
    }
    actions
}

fn typed(text: &str, shape: Shape) -> Option<Action> {
    Some(Action::Game(match text.to_ascii_lowercase().as_str() {
        "h" | "?" => return Some(Action::Help),
        "c" => Intent::Concede,
        "q" => Intent::Quit,
        "y" => Intent::Answer(true),
        "n" => Intent::Answer(false),
        digit if shape == Shape::CLASSIC => Intent::Play(shape.parse_square(digit)?),
        _ => return None,
    }))
}
