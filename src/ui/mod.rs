//! A person's seat: one controller that decides, and front ends that only draw and read input.

pub mod controller;
pub mod ink;
pub mod marks;
pub mod picker;
pub mod qr;
pub mod text;
pub mod tui;
pub mod typing;
pub mod web;
pub mod width;
#[cfg(feature = "gui")]
pub mod window;
pub mod wording;
