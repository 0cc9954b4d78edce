//! Generates the man pages and the completions in `dist/`, and fails when they are out of date.
//! `TTT_UPDATE=1 cargo test manual` rewrites them.

use std::path::Path;
use std::{env, fs};

use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::{Generator, Shell};
use clap_mangen::Man;

use super::options::{GuestOptions, HostOptions};

/// What clap cannot know: the sections after the options.
const SECTIONS: &str = include_str!("manual.roff");
/// The day of the last release, for the pages' footer.
const DATE: &str = "2026-12-25";

fn man_page(command: &Command) -> Vec<u8> {
    let source = concat!("ttt ", env!("CARGO_PKG_VERSION"));
    let title = command.get_name().to_uppercase();
    let man = Man::new(command.clone()).title(title).section("6").manual("Games");
    let man = man.date(DATE).source(source);
    let mut page = Vec::new();
    man.render_title(&mut page).unwrap();
    man.render_name_section(&mut page).unwrap();
    page.extend(synopsis(command).bytes());
    man.render_options_section(&mut page).unwrap();
    let examples = command.get_after_help().unwrap().to_string().replace("Examples:\n", "");
    let examples: String =
        examples.lines().map(|line| format!("{}\n", line.trim().replace('-', "\\-"))).collect();
    page.extend(format!(".SH EXAMPLES\n.nf\n{examples}.fi\n{SECTIONS}").bytes());
    page
}

/// Written here because `clap_mangen` leaves out the options' values.
fn synopsis(command: &Command) -> String {
    let mut text = format!(".SH SYNOPSIS\n.SY {}\n", command.get_name());
    for option in command.get_arguments().filter(|option| !option.is_positional()) {
        let name = option.get_long().unwrap().replace('-', "\\-");
        let value = option.get_value_names().filter(|_| option.get_action().takes_values());
        let value = value.map(|names| format!("\\~\\fI{}\\fR", names[0])).unwrap_or_default();
        text += &format!("[\\fB\\-\\-{name}\\fR{value}]\n");
    }
    for operand in command.get_positionals() {
        text += &format!("[\\fI{}\\fR]\n", operand.get_value_names().unwrap()[0]);
    }
    text + ".YS\n"
}

/// No value is a file, but the generators offer file names unless they are told otherwise.
fn completions(shell: Shell, command: &Command) -> Vec<u8> {
    let mut command = command.clone().mut_args(|option| match option.get_value_hint() {
        ValueHint::Unknown if option.get_action().takes_values() => {
            option.value_hint(ValueHint::Other)
        }
        _ => option,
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
