//! Generates the man pages and the completions in `dist/`, and fails when they are out of date.
//! `TTT_UPDATE=1 cargo test manual` rewrites them.

use std::path::Path;
use std::{env, fs};

use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::{Generator, Shell};

use super::options::{GuestOptions, HostOptions};

/// Both pages, with a `{field}` for each part that comes from the definition of the options.
const PAGE: &str = include_str!("manual.roff");

fn man_page(command: &Command) -> Vec<u8> {
    let examples = roff(command.get_after_help().unwrap()).replace("\n  ", "\n");
    let fields = [
        ("{NAME}", command.get_name().to_uppercase()),
        ("{name}", command.get_name().into()),
        ("{other}", if command.get_name() == "ttts" { "tttc" } else { "ttts" }.into()),
        ("{version}", env!("CARGO_PKG_VERSION").into()),
        ("{about}", roff(command.get_about().unwrap())),
        ("{synopsis}\n", synopsis(command)),
        ("{options}\n", options(command)),
        ("{examples}", examples.replace("Examples:\n", "")),
    ];
    fields.iter().fold(PAGE.to_owned(), |page, (field, text)| page.replace(field, text)).into()
}

fn synopsis(command: &Command) -> String {
    let options = command.get_arguments().filter(|option| !option.is_positional());
    options.chain(command.get_positionals()).map(|option| format!("[{}]\n", form(option))).collect()
}

/// In the groups of `--help`.
fn options(command: &Command) -> String {
    let mut groups: Vec<(&str, String)> = Vec::new();
    for option in command.get_arguments() {
        let heading = option.get_help_heading().unwrap();
        let letter = option.get_short().map(|it| format!("\\fB\\-{it}\\fR, ")).unwrap_or_default();
        let entry =
            format!(".TP\n{letter}{}\n{}\n", form(option), roff(option.get_help().unwrap()));
        match groups.iter_mut().find(|(known, _)| *known == heading) {
            Some((_, entries)) => *entries += &entry,
            None => groups.push((heading, entry)),
        }
    }
    groups.iter().map(|(heading, entries)| format!(".SS {heading}\n{entries}")).collect()
}

/// Such as `--board SPEC`, in bold and italics.
fn form(option: &Arg) -> String {
    let name = option.get_long().map(|name| format!("\\fB\\-\\-{}\\fR", roff(name)));
    let value = option.get_value_names().filter(|_| option.get_action().takes_values());
    let value = value.map(|names| format!("\\fI{}\\fR", roff(&names[0])));
    name.into_iter().chain(value).collect::<Vec<_>>().join("\\ ")
}

fn roff(text: impl ToString) -> String {
    text.to_string().replace('-', "\\-")
}

/// No value is a file, but the generators offer file names unless they are told otherwise.
fn completions(shell: Shell, command: &Command) -> Vec<u8> {
    let mut command = command.clone().mut_args(|option| {
        let is_free_text = option.get_action().takes_values()
            && option.get_possible_values().is_empty()
            && option.get_value_hint() == ValueHint::Unknown;
        match option.get_long() {
            Some("machine") => option.visible_alias("host"),
            Some("marks") => option.value_parser(["letters", "big"]),
            _ if is_free_text => option.value_hint(ValueHint::Other),
            _ => option,
        }
    });
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, name, &mut script);
    let script = String::from_utf8(script).unwrap();
    // Bash's ignores the hint of a host name, and falls back on files when nothing matches.
    let script = script.replace("compgen -f", "compgen -A hostname");
    script.replace(" -o bashdefault -o default", "").into()
}

#[test]
fn every_option_is_in_the_docs() {
    let docs = include_str!("../../docs/options.md");
    for command in [HostOptions::command(), GuestOptions::command()] {
        for option in command.get_arguments().filter_map(Arg::get_long) {
            let is_its_row = |row: &str| {
                let mut names = row.split(" | ").next().unwrap().split(['`', ' ']);
                row.starts_with('|') && names.any(|name| name == format!("--{option}"))
            };
            assert!(docs.lines().any(is_its_row), "--{option}");
        }
    }
}

#[test]
fn the_man_pages_and_completions_are_current() {
    for command in [HostOptions::command(), GuestOptions::command()] {
        let name = command.get_name().to_owned();
        let mut files = vec![(format!("man/{name}.6"), man_page(&command))];
        for shell in [Shell::Bash, Shell::Zsh, Shell::Fish] {
            let script = completions(shell, &command);
            files.push((format!("completions/{}", shell.file_name(&name)), script));
        }
        for (file, generated) in files {
            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("dist").join(&file);
            if env::var_os("TTT_UPDATE").is_some() {
                fs::write(&path, &generated).unwrap();
            }
            assert!(
                fs::read(path).unwrap() == generated,
                "{file} is stale: TTT_UPDATE=1 cargo test manual"
            );
        }
    }
}
