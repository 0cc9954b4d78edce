//! A person's seat: one controller that decides, and front ends that only draw and read input.

pub mod controller;
pub mod ink;
pub mod marks;
pub mod picker;
#[allow(dead_code, reason = "until --web prints it")]
pub mod qr;
pub mod text;
pub mod tui;
pub mod typing;
pub mod width;
#[cfg(feature = "gui")]
pub mod window;
pub mod wording;
