//! Reads a command line with clap, and rewords the refusals of clap's that give no way forward.

mod slips;

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, Command, Parser};

use crate::session::printable;

/// How much of a word a refusal repeats.
const MAX_WORD: usize = 200;

/// Reads this process's arguments. For help or the version, it exits.
pub fn parse<T: Parser>() -> Result<T, String> {
    let mut command = T::command();
    let mut args: Vec<OsString> = env::args_os().collect();
    let mut words: Vec<String> =
        args.iter().skip(1).map(|word| printable(&word.to_string_lossy(), MAX_WORD)).collect();
    // A whole join line may be pasted after the program's name.
    if words.len() > 1 && words[0] == "tttc" && command.get_name() == "tttc" {
        words.remove(0);
        args.remove(1);
    }
    // A join line ends in a comment, which an interactive zsh passes on.
    let comment = (0..words.len())
        .find(|&at| words[at] == "#" && (at == 0 || words[at - 1].parse::<u16>().is_ok()));
    if let Some(comment) = comment {
        words.truncate(comment);
        args.truncate(comment + 1);
    }
    if let Some(refusal) = slips::find(&command, &words) {
        return Err(refusal);
    }
    let parsed = command.try_get_matches_from_mut(args);
    match parsed.and_then(|matches| T::from_arg_matches(&matches)) {
        Ok(options) => Ok(options),
        Err(error) if error.kind() == ErrorKind::DisplayHelp => {
            let _ = write!(io::stdout(), "{}", help(command));
            process::exit(0)
        }
        Err(error) if error.kind() == ErrorKind::DisplayVersion => error.exit(),
        Err(error) => Err(reworded(&command, &error).unwrap_or_else(|| gist(&error))),
    }
}

/// Clap's own, with `--help` and `--version` moved to the usage line.
fn help(command: Command) -> String {
    let hide = |option: Arg| option.hide(true);
    let template =
        "{about}\n{usage-heading} {usage} | --help | --version\n\n{all-args}{after-help}";
    let mut command =
        command.mut_arg("help", hide).mut_arg("version", hide).help_template(template);
    command.render_help().to_string()
}

/// Clap's words without its frame, so that all refusals have one voice.
fn gist(error: &clap::Error) -> String {
    let text = error.to_string();
    let paragraph = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    paragraph.trim_end().replace("\n  ", " ")
}

/// None where clap's own words will do.
fn reworded(command: &Command, error: &clap::Error) -> Option<String> {
    let named = |kind| match error.get(kind)? {
        ContextValue::Strings(several) => several.first().cloned(),
        one => Some(printable(&one.to_string(), MAX_WORD)),
    };
    let (program, word) = (command.get_name(), named(ContextKind::InvalidArg)?);
    Some(match error.kind() {
        ErrorKind::ArgumentConflict => {
            let other = named(ContextKind::PriorArg)?;
            format!(
                "{word} and {other} do not go together. Try either: {program} {word}, or: \
                 {program} {other}"
            )
        }
        // Only `--games` requires another option.
        ErrorKind::MissingRequiredArgument => {
            format!("--games is for the computer's seat. Try: {program} --bot --games N")
        }
        ErrorKind::UnknownArgument if !word.starts_with('-') => {
            let operands = if program == "ttts" { "PORT" } else { "MACHINE PORT" };
            format!("there are too many words. Try: {program} {operands}")
        }
        // Clap has parted a letter from its value, as in `-mattic`, so it may now be recognised.
        ErrorKind::UnknownArgument => match slips::find(command, std::slice::from_ref(&word)) {
            Some(refusal) => refusal,
            None => {
                let meant = named(ContextKind::SuggestedArg).unwrap_or("--help".into());
                format!("unknown option {word}. Try: {program} {meant}")
            }
        },
        _ => return None,
    })
}
