//! Reads a command line with clap, and adds what clap cannot know: that a join line may be pasted
//! whole, that there is another program, and which options most people need.

use std::ffi::OsString;
use std::io::{self, Write};
use std::{env, process};

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, CommandFactory, Parser};

use super::error::Error;
use super::options::COMMON;
use crate::session::printable;

/// How alike a mistyped word and a suggestion must be, by Jaro's measure. Clap's own 0.7 answers
/// `--clock` with `--local`.
const MIN_SIMILARITY: f64 = 0.8;

/// An error is cut at this many characters a line, however long a word it repeats.
const MAX_LINE: usize = 400;

#[derive(Debug, thiserror::Error)]
enum UsageError {
    #[error("{option} is an option of {program}. See: {program} --help")]
    OtherProgram { option: String, program: String },
    #[error("{}", reason(.0))]
    Clap(clap::Error),
}

/// Reads this process's arguments as `Ours`. For help or the version, it prints that and exits.
pub fn parse<Ours: Parser, Theirs: CommandFactory>() -> Result<Ours, Error> {
    let args = without_join_line(env::args_os().collect());
    Ours::try_parse_from(&args).map_err(|error| match error.kind() {
        ErrorKind::DisplayHelp if !args.iter().any(|arg| arg == "--help") => {
            let _ = write!(io::stdout(), "{}", short_help(Ours::command()));
            process::exit(0)
        }
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => error.exit(),
        _ => Error::usage(explain(error, &Theirs::command())),
    })
}

/// The common options, in one list that fits a 24-row terminal.
fn short_help(command: Command) -> String {
    let mut command = command.help_template(
        "{about}\n\n{usage-heading} {usage}\n\n{positionals}\n{options}{after-help}\n\
         For every option: {name} --help",
    );
    // Building adds `--help` and `--version`, so that they can be hidden too.
    command.build();
    let shorten = |option: Arg| {
        let is_common = COMMON.contains(&option.get_id().as_str());
        option.hide(!is_common)
    };
    command.mut_args(shorten).render_help().to_string()
}

/// Drops what comes along when `tttc -m attic 4000  # Wi-Fi` is pasted: the program's name once
/// more, and the comment, which an interactive zsh passes on.
fn without_join_line(mut args: Vec<OsString>) -> Vec<OsString> {
    if args.len() > 2 && args[1] == "tttc" {
        args.remove(1);
    }
    let is_port = |arg: &OsString| arg.to_string_lossy().parse::<u16>().is_ok();
    let starts_comment = |&at: &usize| args[at] == "#" && (at == 1 || is_port(&args[at - 1]));
    if let Some(comment) = (1..args.len()).find(starts_comment) {
        args.truncate(comment);
    }
    args
}

fn explain(mut error: clap::Error, other: &Command) -> UsageError {
    let option = context(&error, ContextKind::InvalidArg);
    if error.kind() == ErrorKind::UnknownArgument
        && other.get_arguments().flat_map(spellings).any(|spelling| spelling == option)
    {
        return UsageError::OtherProgram { option, program: other.get_name().into() };
    }
    for (typed, suggested) in [
        (ContextKind::InvalidArg, ContextKind::SuggestedArg),
        (ContextKind::InvalidValue, ContextKind::SuggestedValue),
    ] {
        let word = |kind| context(&error, kind).trim_start_matches('-').to_owned();
        if strsim::jaro(&word(typed), &word(suggested)) < MIN_SIMILARITY {
            error.remove(suggested);
        }
    }
    // The usage line repeats any suggestion, and the tip to put `--` before a word never helps here.
    error.remove(ContextKind::Usage);
    error.remove(ContextKind::Suggested);
    UsageError::Clap(error)
}

fn context(error: &clap::Error, kind: ContextKind) -> String {
    error.get(kind).map(ToString::to_string).unwrap_or_default()
}

fn spellings(option: &Arg) -> impl Iterator<Item = String> {
    let names = option.get_long_and_visible_aliases().unwrap_or_default();
    let letter = option.get_short().map(|letter| format!("-{letter}"));
    names.into_iter().map(|name| format!("--{name}")).chain(letter)
}

/// Clap's message without its `error:` and its blank lines, and safe to show.
fn reason(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines = text.trim_start_matches("error: ").lines().filter(|line| !line.is_empty());
    lines.map(|line| printable(line, MAX_LINE)).collect::<Vec<_>>().join("\n")
}
