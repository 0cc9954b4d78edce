//! Reads a command line with clap, and adds what clap cannot know: that a join line may be pasted
//! whole, and that there is another program.

use std::ffi::OsString;
use std::io::{self, Write};
use std::{env, process};

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, CommandFactory, Parser};

use super::error::Error;

#[derive(Debug, thiserror::Error)]
enum UsageError {
    #[error("{option} is an option of {program}. See: {program} -h")]
    OtherProgram { option: String, program: String },
    #[error("{}", .0.to_string().trim_start_matches("error: ").trim_end())]
    Clap(clap::Error),
}

/// Reads this process's arguments as `Ours`. For help or the version, it prints that and exits.
pub fn parse<Ours: Parser, Theirs: CommandFactory>() -> Result<Ours, Error> {
    let args = without_join_line(env::args_os().collect());
    let error = match Ours::try_parse_from(&args) {
        Ok(options) => return Ok(options),
        Err(error) => error,
    };
    match error.kind() {
        // Clap's own long help would give each option three lines.
        ErrorKind::DisplayHelp if args.iter().any(|arg| arg == "--help") => {
            let mut all = Ours::command().mut_args(|option| option.hide_short_help(false));
            let _ = write!(io::stdout(), "{}", all.render_help());
            process::exit(0)
        }
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => error.exit(),
        _ => Err(Error::usage(explain(error, &Theirs::command()))),
    }
}

/// Drops what comes along when `tttc -m attic 4000  # Wi-Fi` is pasted: the program's name once
/// more, and the comment, which an interactive zsh passes on.
fn without_join_line(mut args: Vec<OsString>) -> Vec<OsString> {
    if args.len() > 2 && args[1] == "tttc" {
        args.remove(1);
    }
    let is_port = |arg: &OsString| arg.to_string_lossy().parse::<u16>().is_ok();
    let comment =
        (1..args.len()).find(|&at| args[at] == "#" && (at == 1 || is_port(&args[at - 1])));
    args.truncate(comment.unwrap_or(args.len()));
    args
}

fn explain(error: clap::Error, other: &Command) -> UsageError {
    let option = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    if error.kind() == ErrorKind::UnknownArgument
        && other.get_arguments().flat_map(spellings).any(|spelling| spelling == option)
    {
        return UsageError::OtherProgram { option, program: other.get_name().into() };
    }
    UsageError::Clap(error)
}

fn spellings(option: &Arg) -> impl Iterator<Item = String> {
    let names = option.get_long_and_visible_aliases().unwrap_or_default();
    let letter = option.get_short().map(|letter| format!("-{letter}"));
    names.into_iter().map(|name| format!("--{name}")).chain(letter)
}
