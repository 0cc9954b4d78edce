//! The two command lines. The man pages and the completions are generated from these definitions.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr};
use std::{env, process};

use clap::error::ErrorKind;
use clap::{Arg, Args, Parser, ValueEnum, ValueHint, value_parser};

use super::identity;
use crate::board::Shape;
use crate::computer::Level;
use crate::game::Score;
use crate::ui::marks::Marks;

const GAME: &str = "Game and display";
const NETWORK: &str = "Network";
const COMPUTER: &str = "Computer";
/// The ways to play that open no port.
const OFFLINE: [&str; 2] = ["solo", "local"];

/// Host a game of tic-tac-toe, or play the computer
#[derive(Parser)]
#[command(name = "ttts", version, args_override_self = true, after_help = HOST_EXAMPLES)]
pub struct HostOptions {
    /// The port to listen on [default: a free one]
    #[arg(conflicts_with_all = OFFLINE, help_heading = NETWORK)]
    pub port: Option<u16>,

    /// The same. A PORT by itself overrides it
    #[arg(short = 'p', long = "port", value_name = "PORT", conflicts_with_all = OFFLINE, help_heading = NETWORK)]
    pub port_option: Option<u16>,

    /// Outlive the guest, who can then come back
    #[arg(long, conflicts_with_all = OFFLINE, help_heading = NETWORK)]
    pub stay: bool,

    /// Let the guest play from a browser, and stay
    #[arg(long, conflicts_with_all = OFFLINE, help_heading = NETWORK)]
    pub web: bool,

    /// Listen there only [default: everywhere]
    #[arg(long, value_name = "ADDRESS", value_parser = address, conflicts_with_all = OFFLINE, help_heading = NETWORK)]
    pub bind: Option<IpAddr>,

    /// 4, 7x6 or 7x6:4 (columns x rows : line), up to 19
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

    /// Two people at one keyboard, with no network
    #[arg(long, conflicts_with_all = ["solo", "bot"], help_heading = GAME)]
    pub local: bool,

    /// With --local, their names, as in Ann,Bo
    #[arg(long, value_name = "A,B", value_parser = names, requires = "local", help_heading = GAME)]
    pub names: Option<[String; 2]>,

    /// Play the computer, with no network
    #[arg(long, help_heading = COMPUTER)]
    pub solo: bool,

    #[command(flatten)]
    pub seat: SeatOptions,
}

const HOST_EXAMPLES: &str = "\
Examples:  ttts --solo --level hard    play the computer
           ttts 4000 --board 15        host five in a row on port 4000";

/// Join a game of tic-tac-toe that ttts is hosting
#[derive(Parser)]
#[command(name = "tttc", version, args_override_self = true, after_help = GUEST_EXAMPLES)]
pub struct GuestOptions {
    /// As in 4000, attic:4000 or [::1]:4000
    #[arg(value_name = "[MACHINE:]PORT", value_parser = target, help_heading = NETWORK)]
    pub target: Target,

    /// The host's name or address [default: this machine]
    #[arg(short, long, value_parser = machine, value_hint = ValueHint::Hostname, help_heading = NETWORK)]
    pub machine: Option<String>,

    #[command(flatten)]
    pub seat: SeatOptions,
}

const GUEST_EXAMPLES: &str = "\
Examples:  tttc 4000                   join a game on this machine
           tttc -m attic 4000 --gui    join one on attic, in a window";

// What both programs take. (A doc comment here would replace theirs in the help.)
#[derive(Args)]
pub struct SeatOptions {
    /// The word that a guest must know (or TTT_PASSWORD)
    #[arg(long, value_name = "WORD", env = "TTT_PASSWORD", hide_env = true, help_heading = NETWORK)]
    pub password: Option<String>,

    /// Your name [default: your login name]
    #[arg(long, value_parser = identity::name, help_heading = NETWORK)]
    pub name: Option<String>,

    /// Neither look for games nearby nor be found
    #[arg(long, help_heading = NETWORK)]
    pub no_lan: bool,

    /// letters (default), big, or any two symbols
    #[arg(long, value_name = "STYLE", allow_hyphen_values = true, help_heading = GAME)]
    pub marks: Option<Marks>,

    /// No colour, bell or cursor movement
    #[arg(long, help_heading = GAME)]
    pub plain: bool,

    /// Play on the full screen, with the mouse
    #[arg(long, conflicts_with = "gui", help_heading = GAME)]
    pub tui: bool,

    /// On the full screen, leave the mouse to the terminal
    #[arg(long, help_heading = GAME)]
    pub no_mouse: bool,

    /// Play in a window
    #[arg(long, conflicts_with = "bot", help_heading = GAME)]
    pub gui: bool,

    /// Let the computer play this seat
    #[arg(long, help_heading = COMPUTER)]
    pub bot: bool,

    /// With --bot, leave after N games
    #[arg(long, value_name = "N", requires = "bot", value_parser = value_parser!(u64).range(1..), help_heading = COMPUTER)]
    pub games: Option<u64>,

    /// easy, medium (default) or hard
    #[arg(long, default_value = "medium", ignore_case = true, help_heading = COMPUTER)]
    #[arg(hide_default_value = true, hide_possible_values = true)]
    pub level: Level,

    /// The computer's time for a move
    #[arg(long, value_name = "MS", default_value_t = USUAL_THINK, help_heading = COMPUTER)]
    pub think: u32,

    /// Make its random choices repeatable
    #[arg(long, value_name = "N", help_heading = COMPUTER)]
    pub seed: Option<u64>,
}

pub const USUAL_THINK: u32 = 1000;

#[derive(Clone, Copy, ValueEnum)]
pub enum First {
    Me,
    You,
    Coin,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub machine: Option<String>,
    pub port: u16,
}

/// Reads this process's arguments, or exits as clap does.
///
/// The help is clap's own, pressed into 23 rows: without its blank lines, and with `--help` and
/// `--version` moved to the usage line.
pub fn parse<T: Parser>() -> T {
    let mut command = T::command();
    let matches = command.try_get_matches_from_mut(env::args_os()).unwrap_or_else(|error| {
        if error.kind() != ErrorKind::DisplayHelp {
            error.exit();
        }
        let hide = |option: Arg| option.hide(true);
        let template =
            "{about}\n{usage-heading} {usage} | --help | --version\n{all-args}{after-help}";
        let help = command
            .mut_arg("help", hide)
            .mut_arg("version", hide)
            .help_template(template)
            .render_help();
        let _ = write!(io::stdout(), "{}", help.to_string().replace("\n\n", "\n"));
        process::exit(0)
    });
    T::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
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

fn unbracketed(text: &str) -> &str {
    text.strip_prefix('[').and_then(|inner| inner.strip_suffix(']')).unwrap_or(text)
}

fn address(text: &str) -> Result<IpAddr, &'static str> {
    if text == "localhost" {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    unbracketed(text)
        .parse()
        .map_err(|_| "give one of this machine's addresses, such as 127.0.0.1 or ::1")
}

fn machine(text: &str) -> Result<String, &'static str> {
    match unbracketed(text.trim()) {
        "" => Err("the machine's name is empty"),
        name => Ok(name.into()),
    }
}

fn target(text: &str) -> Result<Target, &'static str> {
    let (name, port) =
        text.rsplit_once(':').map_or((None, text), |(name, port)| (Some(name), port));
    if name.is_some_and(|name| name.contains(':') && !name.starts_with('[')) {
        return Err("put an IPv6 address in brackets, as in [::1]:4000");
    }
    match port.parse() {
        Ok(port @ 1..) => Ok(Target { machine: name.map(machine).transpose()?, port }),
        _ => Err("give the port that ttts shows, 1 to 65535, as in: tttc -m MACHINE 4000"),
    }
}
