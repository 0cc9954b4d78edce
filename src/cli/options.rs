//! The two command lines. The man pages and the completions are generated from these definitions.

use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, ValueEnum, ValueHint};

use super::{identity, values};
use crate::board::Shape;
use crate::computer::Level;
use crate::game::Score;
use crate::net::target::{self, Target, ZonedIp};
use crate::record::MatchId;
use crate::ui::marks::Marks;
use crate::ui::web;

// The help's headings, in the order of their first use.
const NETWORK: &str = "Play over the network";
const COMPUTER: &str = "Let the computer play";
const KEYBOARD: &str = "Share one keyboard";
const GAME: &str = "Set up the game";
const SAVED: &str = "Go on with a saved match";
const DISPLAY: &str = "Choose the display";

/// The options that `-h` shows, by the names of their fields.
pub const COMMON: [&str; 15] = [
    "port",
    "first_word",
    "second_word",
    "find",
    "web",
    "password",
    "name",
    "solo",
    "level",
    "local",
    "board",
    "resume",
    "saved",
    "tui",
    "gui",
];

const SET_UP_A_GAME: [&str; 6] = ["board", "first", "position", "moves", "load", "score"];
const NEED_A_PORT: [&str; 6] = ["port", "port_option", "stay", "web", "url", "bind"];

/// Host a game of tic-tac-toe, or play the computer
#[derive(Parser)]
#[command(name = "ttts", version, args_override_self = true, after_help = HOST_EXAMPLES)]
#[command(group = ArgGroup::new("computer").args(["solo", "bot", "resume"]).multiple(true))]
pub struct HostOptions {
    /// The port to listen on [default: a free one]
    #[arg(value_parser = values::own_port, help_heading = NETWORK)]
    pub port: Option<u16>,

    /// The port, as an option
    #[arg(short = 'p', long = "port", value_name = "PORT", value_parser = values::own_port, help_heading = NETWORK)]
    pub port_option: Option<u16>,

    /// When the guest goes, wait for them or another
    #[arg(long, help_heading = NETWORK)]
    pub stay: bool,

    /// Let the guest play from a browser, and stay
    #[arg(long, help_heading = NETWORK)]
    pub web: bool,

    /// The page's address behind a proxy or tunnel
    #[arg(long, value_parser = web::parse_url, help_heading = NETWORK)]
    pub url: Option<String>,

    /// Listen on this address only [default: all]
    #[arg(long, value_name = "ADDRESS", value_parser = values::own_address, help_heading = NETWORK)]
    pub bind: Option<ZonedIp>,

    /// Play the computer, with no network
    #[arg(long, conflicts_with_all = NEED_A_PORT, help_heading = COMPUTER)]
    pub solo: bool,

    /// Two people at one keyboard, with no network
    #[arg(long, conflicts_with_all = ["solo", "bot"], conflicts_with_all = NEED_A_PORT, help_heading = KEYBOARD)]
    pub local: bool,

    /// With --local, their names, as in Ann,Bo
    #[arg(long, value_name = "A,B", value_parser = identity::two_names, help_heading = KEYBOARD)]
    pub names: Option<[String; 2]>,

    #[command(flatten)]
    pub game: GameOptions,

    /// Take up a saved match [default: the newest]
    #[arg(long, value_name = "ID", value_parser = values::match_id, help_heading = SAVED)]
    #[arg(conflicts_with = "bot", conflicts_with_all = SET_UP_A_GAME, group = "matches")]
    pub resume: Option<Option<MatchId>>,

    /// List the saved matches
    #[arg(long, group = "matches", help_heading = SAVED)]
    pub saved: bool,

    /// Delete a saved match
    #[arg(long, value_name = "ID", value_parser = values::match_id, help_heading = SAVED)]
    #[arg(group = "matches")]
    pub forget: Option<MatchId>,

    #[command(flatten)]
    pub seat: SeatOptions,
}

// How the first game starts. (A doc comment here would replace the program's in the help.)
#[derive(Args)]
pub struct GameOptions {
    /// 4, 7x6 or 7x6:4 (columns x rows : line), up to 20
    #[arg(long, value_name = "SPEC", help_heading = GAME)]
    pub board: Option<Shape>,

    /// Who is X in game 1: me (default), you or coin
    #[arg(long, value_name = "WHO", default_value = "me", ignore_case = true)]
    #[arg(hide_default_value = true, hide_possible_values = true, help_heading = GAME)]
    pub first: First,

    /// Start from a position such as X.O/.X./...
    #[arg(long, value_name = "ROWS", allow_hyphen_values = true, help_heading = GAME)]
    pub position: Option<String>,

    /// Play these squares first, as in h8,i9
    #[arg(long, value_name = "LIST", help_heading = GAME)]
    pub moves: Option<String>,

    /// Start from an SGF, PSQ or move-list file, or -
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["position", "moves"], help_heading = GAME)]
    pub load: Option<PathBuf>,

    /// Start from your wins, losses and ties
    #[arg(long, value_name = "W-L-T", value_parser = values::score, allow_hyphen_values = true, help_heading = GAME)]
    pub score: Option<Score>,
}

const HOST_EXAMPLES: &str = "\
Examples:
  ttts                        host; a friend nearby just runs tttc
  ttts 4000 --board 15 --web  five in a row, with a link for a phone
  ttts --solo --level hard    play the computer";

/// Join a game of tic-tac-toe that ttts is hosting
#[derive(Parser)]
#[command(name = "tttc", version, args_override_self = true, after_help = GUEST_EXAMPLES)]
#[command(group = ArgGroup::new("computer").arg("bot"))]
pub struct GuestOptions {
    /// The host's name, address or link
    #[arg(value_name = "MACHINE", help_heading = NETWORK)]
    pub first_word: Option<String>,

    /// Its port. With none, choose a game from a list
    #[arg(value_name = "PORT", help_heading = NETWORK)]
    pub second_word: Option<String>,

    /// The host, as an option
    #[arg(short, long, visible_alias = "host", value_parser = values::machine, value_hint = ValueHint::Hostname, help_heading = NETWORK)]
    pub machine: Option<Target>,

    /// The port, as an option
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
    #[arg(long, value_name = "N", requires = "bot", value_parser = values::games, help_heading = COMPUTER)]
    pub games: Option<u64>,

    /// easy, medium (default) or hard
    #[arg(long, ignore_case = true, hide_possible_values = true, help_heading = COMPUTER)]
    pub level: Option<Level>,

    /// The computer's time for a move
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = values::milliseconds, help_heading = COMPUTER)]
    pub think: u64,

    /// A Gomocup engine to play in the computer's place
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::FilePath, requires = "computer", help_heading = COMPUTER)]
    pub engine: Option<PathBuf>,

    /// Make its random choices repeatable
    #[arg(long, value_name = "N", value_parser = values::seed, help_heading = COMPUTER)]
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
