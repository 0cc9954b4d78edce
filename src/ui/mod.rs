//! A person's seat: one controller that decides, and front ends that only draw and read input.

pub mod config;
pub mod controller;
pub mod marks;
pub mod qr;
pub mod terminal;
pub mod web;
#[cfg(feature = "gui")]
pub mod window;
pub mod wording;
