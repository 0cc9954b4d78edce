//! Networked tic-tac-toe.

pub mod board;
mod game;
mod proto;
