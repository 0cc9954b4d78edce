//! Runs `ttts` and `tttc` as whole processes, on loopback.

mod boards;
mod browser;
mod chat;
mod classic;
mod command_lines;
mod computer;
mod dead_link;
mod engine;
mod full_screen;
mod lan;
mod looking_back;
mod network;
mod offers;
mod one_keyboard;
mod openings;
mod options;
mod protocol;
mod records;
mod routes;
mod signals;
mod staying;
mod streams;
mod support;
mod terminal;
mod typing;
mod window;
