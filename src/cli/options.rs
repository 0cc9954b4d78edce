//! The two command lines. The man pages and the completions are generated from these definitions.

use std::net::Ipv4Addr;
use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum, ValueHint};

use super::identity;
use crate::board::Shape;
use crate::computer::Level;
use crate::game::Score;
use crate::net::address;
use crate::net::target::{self, Machine, Target, ZonedIp};
use crate::ui::marks::Marks;

// The help's headings, in the order of their first use.
const NETWORK: &str = "Play over the network";
const COMPUTER: &str = "Let the computer play";
const KEYBOARD: &str = "Share one keyboard";
const GAME: &str = "Set up the game";
const DISPLAY: &str = "Choose the display";

const NEED_A_PORT: [&str; 6] = ["port", "port_option", "stay", "web", "url", "bind"];

/// Host a game of tic-tac-toe, or play the computer
#[derive(Parser)]
#[command(name = "ttts", version, args_override_self = true, after_help = HOST_EXAMPLES)]
pub struct HostOptions {
    /// The port, given without -p
    #[arg(value_parser = own_port, help_heading = NETWORK)]
    pub port: Option<u16>,

    /// The port to listen on [default: a free one]
    #[arg(short = 'p', long = "port", value_name = "PORT", value_parser = own_port, help_heading = NETWORK)]
    pub port_option: Option<u16>,

    /// Stay when the guest goes, so they can come back
    #[arg(long, help_heading = NETWORK)]
    pub stay: bool,

    /// Let the guest play from a browser, and stay
    #[arg(long, help_heading = NETWORK)]
    pub web: bool,

    /// The page's address behind a proxy or tunnel
    #[arg(long, help_heading = NETWORK)]
    pub url: Option<String>,

    /// Listen on this address only [default: all]
    #[arg(long, value_name = "ADDRESS", value_parser = address, help_heading = NETWORK)]
    pub bind: Option<ZonedIp>,

    /// Play the computer, with no network
    #[arg(long, conflicts_with_all = NEED_A_PORT, help_heading = COMPUTER)]
    pub solo: bool,

    /// Two people at one keyboard, with no network
    #[arg(long, conflicts_with_all = ["solo", "bot"], conflicts_with_all = NEED_A_PORT, help_heading = KEYBOARD)]
    pub local: bool,

    /// With --local, their names, as in Ann,Bo
    #[arg(long, value_name = "A,B", value_parser = names, help_heading = KEYBOARD)]
    pub names: Option<[String; 2]>,

    /// 4, 7x6 or 7x6:4 (columns x rows : line), up to 20
    #[arg(long, value_name = "SPEC", help_heading = GAME)]
    pub board: Option<Shape>,

    /// Who is X in game 1: me (default), you or coin
    #[arg(long, value_name = "WHO", default_value = "me", ignore_case = true, help_heading = GAME)]
    #[arg(hide_default_value = true, hide_possible_values = true)]
    pub first: First,

    /// Start from a position such as X.O/.X./...
    #[arg(long, value_name = "ROWS", allow_hyphen_values = true, help_heading = GAME)]
    pub position: Option<String>,

    /// Play these squares first, as in h8,i9
    #[arg(long, value_name = "LIST", help_heading = GAME)]
    pub moves: Option<String>,

    /// Start from your wins, losses and ties
    #[arg(long, value_name = "W-L-T", value_parser = score, allow_hyphen_values = true, help_heading = GAME)]
    pub score: Option<Score>,

    #[command(flatten)]
    pub seat: SeatOptions,
}

const HOST_EXAMPLES: &str = "\
Examples:
  ttts                        host; a friend nearby just runs tttc
  ttts 4000 --board 15 --web  five in a row, with a link for a phone
  ttts --solo --level hard    play the computer";

/// Join a game of tic-tac-toe that ttts is hosting
#[derive(Parser)]
#[command(name = "tttc", version, args_override_self = true, after_help = GUEST_EXAMPLES)]
pub struct GuestOptions {
    /// The host, given without -m
    #[arg(value_name = "MACHINE", help_heading = NETWORK)]
    pub first_word: Option<String>,

    /// Its port. With none, choose a game from a list
    #[arg(value_name = "PORT", help_heading = NETWORK)]
    pub second_word: Option<String>,

    /// The host's name, address or link
    #[arg(short, long, visible_alias = "host", value_parser = machine, value_hint = ValueHint::Hostname, help_heading = NETWORK)]
    pub machine: Option<Target>,

    /// The port that ttts shows
    #[arg(short, long, value_parser = target::port, help_heading = NETWORK)]
    pub port: Option<u16>,

    /// Print the games on the local network, and exit
    #[arg(long, help_heading = NETWORK)]
    pub find: bool,

    #[command(flatten)]
    pub seat: SeatOptions,
}

const GUEST_EXAMPLES: &str = "\
Examples:
  tttc                        choose a game on the local network
  tttc 4000                   join one on this machine
  tttc attic 4000 --gui       join one on attic, in a window";

// What both programs take. (A doc comment here would replace theirs in the help.)
#[derive(Args)]
pub struct SeatOptions {
    /// The word that a guest must know (or TTT_PASSWORD)
    #[arg(long, value_name = "WORD", env = "TTT_PASSWORD", hide_env = true, help_heading = NETWORK)]
    pub password: Option<String>,

    /// Your name [default: your login name]
    #[arg(long, value_parser = identity::name, help_heading = NETWORK)]
    pub name: Option<String>,

    /// Use no discovery on the local network
    #[arg(long, help_heading = NETWORK)]
    pub no_lan: bool,

    /// Let the computer play this seat
    #[arg(long, help_heading = COMPUTER)]
    pub bot: bool,

    /// With --bot, leave after N games
    #[arg(long, value_name = "N", requires = "bot", value_parser = count, help_heading = COMPUTER)]
    pub games: Option<u64>,

    /// easy, medium (default) or hard
    #[arg(long, ignore_case = true, hide_possible_values = true, help_heading = COMPUTER)]
    pub level: Option<Level>,

    /// The computer's time for a move
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = number::<u32>, help_heading = COMPUTER)]
    pub think: u32,

    /// A Gomocup engine to play in the computer's place
    #[arg(long, value_name = "PROGRAM", help_heading = COMPUTER)]
    pub engine: Option<PathBuf>,

    /// Make its random choices repeatable
    #[arg(long, value_name = "N", value_parser = number::<u64>, help_heading = COMPUTER)]
    pub seed: Option<u64>,

    /// letters (default), big, or any two symbols
    #[arg(long, value_name = "STYLE", allow_hyphen_values = true, help_heading = DISPLAY)]
    pub marks: Option<Marks>,

    /// No colour, bell or cursor movement
    #[arg(long, help_heading = DISPLAY)]
    pub plain: bool,

    /// Play on the full screen, with the mouse
    #[arg(long, conflicts_with = "gui", help_heading = DISPLAY)]
    pub tui: bool,

    /// With --tui, leave the mouse to the terminal
    #[arg(long, help_heading = DISPLAY)]
    pub no_mouse: bool,

    /// Play in a window
    #[arg(long, conflicts_with = "bot", help_heading = DISPLAY)]
    pub gui: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum First {
    Me,
    You,
    Coin,
}

fn score(text: &str) -> Result<Score, &'static str> {
    match text.split('-').map(|count| count.trim().parse::<u32>()).collect::<Vec<_>>()[..] {
        [Ok(wins), Ok(losses), Ok(ties)] => Ok(Score::new(wins.into(), losses.into(), ties.into())),
        _ => Err("give your wins, losses and ties, as in 3-1-0"),
    }
}

fn names(text: &str) -> Result<[String; 2], String> {
    match text.split(',').collect::<Vec<&str>>()[..] {
        [one, other] if one.trim() == other.trim() => Err("the two names must differ".into()),
        [one, other] => Ok([identity::name(one)?, identity::name(other)?]),
        _ => Err("give two names with a comma between, as in Ann,Bo".into()),
    }
}

fn own_port(text: &str) -> Result<u16, &'static str> {
    text.trim().parse().map_err(|_| "a port is a number up to 65535, as in: ttts --port 4000")
}

fn address(text: &str) -> Result<ZonedIp, String> {
    let own = |machine: Machine| match machine {
        Machine::Address(address) => Some(address),
        Machine::Name(name) => {
            (name == "localhost").then_some(ZonedIp { ip: Ipv4Addr::LOCALHOST.into(), zone: None })
        }
    };
    let Target { machine, port } = text.parse().unwrap_or_default();
    match (machine.and_then(own), port) {
        (Some(address), None) => Ok(address),
        (Some(address), Some(port)) => {
            Err(format!("the port goes by itself, as in: ttts --bind {address} {port}"))
        }
        _ => {
            // The text may name an interface.
            let all = address::all();
            let meant = all.iter().find(|own| own.interface == text).or(all.first());
            let example = meant.map_or("127.0.0.1".into(), |own| ZonedIp::from(own).to_string());
            Err(format!("give one of this machine's addresses, as in: ttts --bind {example}"))
        }
    }
}

/// After `-m`, even a number is a machine.
fn machine(text: &str) -> Result<Target, String> {
    match text.trim() {
        name if !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit()) => {
            Ok(Target { machine: Some(Machine::Name(name.into())), port: None })
        }
        _ => text.parse(),
    }
}

fn number<T: TryFrom<u64>>(text: &str) -> Result<T, &'static str> {
    let number = text.trim().parse::<u64>().ok().and_then(|number| number.try_into().ok());
    number.ok_or("give a whole number with no unit, such as 500")
}

fn count(text: &str) -> Result<u64, &'static str> {
    number(text).ok().filter(|&count| count > 0).ok_or("give a number from 1 up, such as 3")
}
