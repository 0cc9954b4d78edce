//! A person's seat: one controller that decides, and front ends that only draw and read input.

pub mod config;
// A few of its items are only for the window. The build that has one checks for dead code.
#[cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]
pub mod controller;
pub mod marks;
pub mod qr;
pub mod terminal;
pub mod web;
#[cfg(feature = "gui")]
pub mod window;
pub mod wording;
