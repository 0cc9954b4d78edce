//! Works each control of the real window, with no display, against real sessions in memory.
//!
//! Controls are found by the names that a screen reader is given.

mod launcher;
mod looking_back;
mod playing;
mod rig;
mod starting;
mod typing;
