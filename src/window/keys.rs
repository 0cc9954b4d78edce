//! What the keyboard means while no text is being typed.

use eframe::egui::{Event, FocusDirection, Key, Ui};

use super::app::Intent;
use crate::board::Shape;

pub fn intents(ui: &Ui, shape: Shape) -> Vec<Intent> {
    // Tab can have put the focus on a button. Enter is then that button's, until an arrow key
    // takes the player back to the board.
    let focused = ui.memory(|memory| memory.focused());
    let intent = |event: &Event| match event {
        Event::Text(text) => typed(text, shape),
        Event::Key { key, pressed: true, .. } => match key {
            Key::ArrowLeft => Some(Intent::Step((-1, 0))),
            Key::ArrowRight => Some(Intent::Step((1, 0))),
            Key::ArrowUp => Some(Intent::Step((0, -1))),
            Key::ArrowDown => Some(Intent::Step((0, 1))),
            Key::Enter if focused.is_none() => Some(Intent::Enter),
            Key::Escape => Some(Intent::Cancel),
            _ => None,
        },
        _ => None,
    };
    let intents: Vec<Intent> = ui.input(|input| input.events.iter().filter_map(intent).collect());
    if intents.iter().any(|intent| matches!(intent, Intent::Step(_))) {
        ui.memory_mut(|memory| {
            memory.move_focus(FocusDirection::None);
            focused.into_iter().for_each(|id| memory.surrender_focus(id));
        });
    }
    intents
}

fn typed(text: &str, shape: Shape) -> Option<Intent> {
    Some(match text.to_ascii_lowercase().as_str() {
        "h" | "?" => Intent::Help,
        "c" => Intent::Concede,
        "q" => Intent::Quit,
        "y" => Intent::Answer(true),
        "n" => Intent::Answer(false),
        digit if shape == Shape::CLASSIC => Intent::Play(shape.parse_square(digit)?),
        _ => return None,
    })
}
