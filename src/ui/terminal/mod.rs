//! The terminal's two front ends, the transcript and the full screen, and the input that they share.

pub mod ink;
pub mod picker;
pub mod text;
pub mod tui;
pub mod typing;
pub mod width;
