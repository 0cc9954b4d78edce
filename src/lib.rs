//! Networked tic-tac-toe.

pub mod board;
