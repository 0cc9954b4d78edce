//! Works each control of the real window, with no display, against real sessions in memory.

mod backstage;
mod looking_back;
mod playing;
mod rig;
mod starting;
mod stray_input;
