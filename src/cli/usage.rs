//! Reads a command line as people type them. A refusal shows the form that was probably meant.

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, Command, Parser};

use crate::board::{Board, Shape};
use crate::net::target::{Machine, Target};
use crate::session::printable;

/// The options that only one program takes, with `=` after those that take a value. They are listed
/// here so that neither binary carries the other's definitions; a test keeps the lists true.
const HOST_ONLY: &str = "bind= board= first= local moves= names= position= score= solo stay web";
const GUEST_ONLY: &str = "find host= m= machine=";

/// Reads this process's arguments. For help, the version or an error of clap's, it exits.
pub fn parse<T: Parser>() -> Result<T, String> {
    let mut command = T::command();
    let mut args: Vec<OsString> = env::args_os().collect();
    let mut words: Vec<String> =
        args.iter().skip(1).map(|word| printable(&word.to_string_lossy(), 200)).collect();
    // A join line ends in a comment after its port, which an interactive zsh passes on.
    let ends_line = |pair: &[String]| pair[0].parse::<u16>().is_ok() && pair[1] == "#";
    if let Some(port) = words.windows(2).position(ends_line) {
        words.truncate(port + 1);
        args.truncate(port + 2);
    }
    if let Some(refusal) = find_slip(&command, &words) {
        return Err(refusal);
    }
    let parsed = command.try_get_matches_from_mut(args);
    match parsed.and_then(|matches| T::from_arg_matches(&matches)) {
        Ok(options) => Ok(options),
        Err(error) if error.kind() == ErrorKind::DisplayHelp => {
            let _ = write!(io::stdout(), "{}", help(command));
            process::exit(0)
        }
        Err(mut error) => {
            if let Some(refusal) = conflict(command.get_name(), &error) {
                return Err(refusal);
            }
            // This would be the advice to put `--` before a mistyped option.
            error.remove(ContextKind::Suggested);
            error.exit()
        }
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

fn conflict(program: &str, error: &clap::Error) -> Option<String> {
    let named = |kind| match error.get(kind)? {
        ContextValue::Strings(several) => several.first().cloned(),
        one => Some(one.to_string()),
    };
    let (one, other) = (named(ContextKind::InvalidArg)?, named(ContextKind::PriorArg)?);
    let text = format!(
        "{one} and {other} do not go together. Try either: {program} {one}, or: {program} {other}"
    );
    (error.kind() == ErrorKind::ArgumentConflict).then(|| text.replace(['<', '>', '[', ']'], ""))
}

/// The first word that clap would misread, or refuse with no useful advice.
fn find_slip(command: &Command, words: &[String]) -> Option<String> {
    let is_host = command.get_name() == "ttts";
    let has_port = words.iter().any(|word| word.parse().is_ok_and(|it: Target| it.port.is_some()));
    let mut rest = words;
    while let [word, after @ ..] = rest
        && word != "--"
    {
        rest = after;
        let (key, attached) = word.split_once('=').map_or((&**word, None), |(k, v)| (k, Some(v)));
        let name = key.trim_start_matches(['-', '–', '—']).to_lowercase();
        let is_dashed = key.starts_with(['-', '–', '—']);
        let spelling = format!("{}{name}", if name.len() == 1 { "-" } else { "--" });
        let own = takes_value(command, &name).filter(|_| is_dashed || name.len() > 1);
        if key == "-V" || own.is_some() && key == spelling && name != "v" {
            if own == Some(true) && attached.is_none() {
                rest = rest.get(1..).unwrap_or_default();
            }
            continue;
        }
        // To a guest who gives a port, any plain word may be a machine's name.
        if !is_dashed && !is_host && has_port {
            continue;
        }
        let value = match attached.or(rest.first().map(String::as_str)) {
            Some(value) if name != "password" && !value.starts_with("--") => value,
            _ => "...",
        };
        let form = |takes_value| {
            if takes_value { format!("{spelling} {value}") } else { spelling.clone() }
        };
        let program = command.get_name();
        let refusal = if let Some(takes_value) = own {
            let form = if name == "v" { "--version".into() } else { form(takes_value) };
            Some(format!("{key} is not how that option is written. Try: {program} {form}"))
        } else if let Some(takes_value) =
            listed(if is_host { GUEST_ONLY } else { HOST_ONLY }, &name)
        {
            Some(wrong_program(is_host, &spelling, &form(takes_value), words))
        } else if is_dashed {
            unknown_letter(command, key)
        } else {
            is_host.then(|| stray_word(word, words)).flatten()
        };
        match refusal {
            Some(refusal) if !is_dashed && !is_host => {
                return Some(format!("{refusal} (for a machine of that name: tttc -m {word})"));
            }
            Some(refusal) => return Some(refusal),
            None => {}
        }
    }
    None
}

/// Whether the option with this name or letter takes a value, if the program has it.
fn takes_value(command: &Command, name: &str) -> Option<bool> {
    let is_named = |option: &&Arg| {
        option.get_long() == Some(name)
            || option.get_all_aliases().is_some_and(|aliases| aliases.contains(&name))
            || option.get_short().is_some_and(|letter| name.chars().eq([letter]))
    };
    let option = command.get_arguments().find(is_named);
    let built_in = ["h", "help", "v", "version"].contains(&name).then_some(false);
    option.map(|option| option.get_action().takes_values()).or(built_in)
}

fn listed(options: &str, name: &str) -> Option<bool> {
    let entry = options.split(' ').find(|entry| entry.trim_end_matches('=') == name)?;
    Some(entry.ends_with('='))
}

fn wrong_program(is_host: bool, option: &str, form: &str, words: &[String]) -> String {
    if !is_host {
        return format!("{option} is an option of ttts, which hosts the game. Try: ttts {form}");
    }
    let port = if form == option { String::new() } else { port_among(words) };
    let bind =
        if option == "--host" { " (to listen on one address: ttts --bind ADDRESS)" } else { "" };
    format!("{option} is an option of tttc, which joins a game. Try: tttc {form}{port}{bind}")
}

/// The port that stands by itself or after its option, with a space before it. A password is none.
fn port_among(words: &[String]) -> String {
    let is_port = |pair: &&[String]| {
        pair[1].parse::<u16>().is_ok()
            && (!pair[0].starts_with('-') || pair[0] == "-p" || pair[0] == "--port")
    };
    let first = words.first().filter(|word| word.parse::<u16>().is_ok());
    let port = first.or_else(|| Some(&words.windows(2).find(is_port)?[1]));
    port.map(|port| format!(" {port}")).unwrap_or_default()
}

/// `-b` was probably meant for an option that starts so, and `-4000` for a port.
fn unknown_letter(command: &Command, word: &str) -> Option<String> {
    let (program, start) = (command.get_name(), word.trim_start_matches('-'));
    if start.parse::<u16>().is_ok() {
        return Some(format!("a port takes no dash. Try: {program} {start}"));
    }
    let options = command.get_arguments().filter_map(Arg::get_long);
    let meant: Vec<&str> = options.filter(|option| option.starts_with(start)).collect();
    (!start.is_empty() && !meant.is_empty())
        .then(|| format!("there is no option {word}. Try: {program} --{}", meant.join(", or --")))
}

/// The only plain word that `ttts` takes is a port.
fn stray_word(word: &str, words: &[String]) -> Option<String> {
    let word = word.trim();
    if word.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let meant = match (word.to_lowercase().as_str(), word.parse::<Target>()) {
        ("easy" | "medium" | "hard", _) => format!("ttts --solo --level {word}"),
        ("computer" | "ai" | "cpu", _) => "ttts --solo".into(),
        ("me" | "you" | "coin", _) => format!("ttts --first {word}"),
        ("join", _) => "tttc".into(),
        _ if word.parse::<Shape>().is_ok() => format!("ttts --board {word}"),
        _ if word.parse::<Board>().is_ok() => format!("ttts --position {word}"),
        (_, Ok(Target { machine: Some(machine), port })) => {
            let port = port.map_or_else(|| port_among(words), |port| format!(" {port}"));
            match machine {
                Machine::Name(name) if name.starts_with(|first: char| first.is_ascii_digit()) => {
                    "ttts 4000, or for a board: ttts --board 7x6".into()
                }
                Machine::Name(name) if name != "localhost" && port.is_empty() => {
                    format!("ttts --name {name}, or to join a game there: tttc {name}")
                }
                Machine::Name(name) if name != "localhost" => format!("tttc {name}{port}"),
                own => {
                    format!("ttts --bind {own}{port}, or to join a game there: tttc {own}{port}")
                }
            }
        }
        (_, Ok(_)) => return None,
        (_, Err(_)) => "ttts 4000".into(),
    };
    Some(format!("{word} is not a port. Try: {meant}"))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use clap::CommandFactory;

    use super::*;
    use crate::cli::options::{GuestOptions, HostOptions};

    fn spellings(command: &Command) -> BTreeSet<String> {
        let mut all = BTreeSet::new();
        for option in command.get_arguments() {
            let sign = if option.get_action().takes_values() { "=" } else { "" };
            let names =
                option.get_long().into_iter().chain(option.get_all_aliases().unwrap_or_default());
            all.extend(names.map(|name| format!("{name}{sign}")));
            all.extend(option.get_short().map(|letter| format!("{letter}{sign}")));
        }
        all
    }

    #[test]
    fn each_program_knows_the_options_of_the_other() {
        let [host, guest] =
            [HostOptions::command(), GuestOptions::command()].map(|it| spellings(&it));
        for (one, other, list) in [(&host, &guest, HOST_ONLY), (&guest, &host, GUEST_ONLY)] {
            assert_eq!(one.difference(other).cloned().collect::<Vec<_>>().join(" "), list);
        }
    }
}
