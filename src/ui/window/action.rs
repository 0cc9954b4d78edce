//! What a click or a key in the window asks for.

use crate::ui::controller::Intent;

/// All but the first are the window's own business, or depend on which dialog is open.
#[derive(Clone)]
pub enum Action {
    Game(Intent),
    Enter,
    Cancel,
    Help,
    NewGame,
    Say,
}
