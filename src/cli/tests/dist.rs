//! Generates the man pages and the completions in `dist/`, and fails when they are out of date.
//! `TTT_UPDATE=1 cargo test --lib dist` rewrites them.

use std::path::Path;
use std::{env, fs, io};

use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::{Generator, Shell};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::cli::options::{GuestOptions, HostOptions};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// What both pages say after their options and examples.
const SECTIONS: &str = include_str!("../../../dist/man/sections.roff");
const DESCRIPTION: &str = "\
    ttts hosts a game of tic-tac-toe, on any board from 3x3 to 20x20, and prints the command that \
    joins it. It can also invite a browser, play the computer, or share its keyboard.\n\n\
    tttc joins. By itself it lists the games on the local network, and with a machine and a port \
    it calls that game.";

fn man_page(command: &Command) -> io::Result<Vec<u8>> {
    let name = command.get_name();
    let man = Man::new(command.clone().long_about(DESCRIPTION))
        .title(name.to_uppercase())
        .section("6")
        .date("2026-12-29")
        .source(concat!("ttt ", env!("CARGO_PKG_VERSION")))
        .manual("Games");
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;

    let mut examples = Roff::new();
    examples.control("SH", ["EXAMPLES"]).control("nf", []);
    for example in command.get_after_help().unwrap().to_string().lines().skip(1) {
        examples.text([roman(example.trim())]);
    }
    examples.control("fi", []).to_writer(&mut page)?;
    page.extend(SECTIONS.bytes());
    Ok(page)
}

/// The generators offer file names for any value unless they are told otherwise.
fn completions(shell: Shell, command: &Command) -> Vec<u8> {
    let mut command = command.clone().mut_args(|option| {
        let is_free_text = option.get_action().takes_values()
            && option.get_possible_values().is_empty()
            && option.get_value_hint() == ValueHint::Unknown;
        match option.get_long() {
            Some("marks") => option.value_parser(["letters", "big"]),
            _ if is_free_text => option.value_hint(ValueHint::Other),
            _ => option,
        }
    });
    let name = command.get_name().to_owned();
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, &name, &mut script);
    // Bash's script falls back on files when nothing matches, and lists them for a host name too.
    let script = String::from_utf8(script).unwrap().replace(" -o bashdefault -o default", "");
    let end = " \"${cur}\"))\n                    return";
    script.replace(&format!("compgen -f{end}"), &format!("compgen -A hostname{end}")).into()
}

#[test]
fn every_option_is_in_the_docs() {
    let pages = fs::read_dir(Path::new(ROOT).join("docs")).unwrap();
    let docs: String =
        pages.filter_map(|page| fs::read_to_string(page.unwrap().path()).ok()).collect();
    let words: Vec<&str> = docs.split(['`', ' ']).collect();
    for command in [HostOptions::command(), GuestOptions::command()] {
        for option in command.get_arguments().filter_map(Arg::get_long) {
            assert!(words.contains(&format!("--{option}").as_str()), "--{option}");
        }
    }
}

#[test]
fn the_man_pages_and_completions_are_current() {
    for command in [HostOptions::command(), GuestOptions::command()] {
        let name = command.get_name();
        let mut files = vec![(format!("man/{name}.6"), man_page(&command).unwrap())];
        for shell in [Shell::Bash, Shell::Zsh, Shell::Fish] {
            let script = completions(shell, &command);
            files.push((format!("completions/{}", shell.file_name(name)), script));
        }
        for (file, generated) in files {
            let path = Path::new(ROOT).join("dist").join(&file);
            if env::var_os("TTT_UPDATE").is_some() {
                fs::write(&path, &generated).unwrap();
            }
            let is_current = fs::read(path).unwrap() == generated;
            assert!(is_current, "{file} is stale: TTT_UPDATE=1 cargo test --lib dist");
        }
    }
}
