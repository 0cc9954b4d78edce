//! Runs `ttts` and `tttc` as whole processes, on loopback.

mod classic;
mod computer;
mod dead_link;
mod extras;
mod network;
mod options;
mod protocol;
mod streams;
mod support;
mod terminal;
mod window;
