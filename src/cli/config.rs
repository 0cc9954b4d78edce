//! What the options asked for, checked and free of clap. This is all that the wiring is given.

use std::net::IpAddr;

use crate::board::Board;
use crate::computer::Strength;
use crate::proto::{Password, Seat};
use crate::ui::marks::Marks;

/// `R` is [`Host`] or [`Guest`], so that neither program carries the other's wiring.
#[derive(Clone)]
pub struct Config<R> {
    pub role: R,
    pub name: String,
    pub password: Password,
    pub interface: Interface,
    pub marks: Marks,
    pub plain: bool,
    pub strength: Strength,
    /// The arguments that the command to continue a match keeps. The password is never among them.
    pub kept_arguments: Vec<String>,
}

/// Who plays this end's seat, and on what.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interface {
    Transcript,
    Window,
    Bot { games: Option<u64> },
}

#[derive(Clone)]
pub struct Host {
    pub against: Against,
    pub board: Board,
    pub x: Seat,
}

#[derive(Clone)]
pub enum Against {
    Network { bind: Option<IpAddr>, port: u16 },
    Computer,
}

#[derive(Clone)]
pub struct Guest {
    /// `None` is this machine.
    pub machine: Option<String>,
    pub port: u16,
}
