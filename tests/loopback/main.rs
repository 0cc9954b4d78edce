//! Runs `ttts` and `tttc` as whole processes, on loopback.

mod boards;
mod chat;
mod classic;
mod computer;
mod continuing;
mod dead_link;
mod network;
mod offers;
mod options;
mod protocol;
mod signals;
mod streams;
mod support;
mod terminal;
mod window;
