//! Generates the man pages and the completions in `dist/`, and fails when they are out of date.
//! `TTT_UPDATE=1 cargo test manual` rewrites them.

use std::path::Path;
use std::{env, fs};

use clap::{Command, CommandFactory};
use clap_complete::{Generator, Shell};
use clap_mangen::Man;

use super::options::{GuestOptions, HostOptions};

/// What clap cannot know: the sections after the options.
const SECTIONS: &str = include_str!("manual.roff");

fn man_page(command: &Command) -> Vec<u8> {
    let man = Man::new(command.clone()).section("6").manual("Games").source("ttt");
    let mut page = Vec::new();
    for section in [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_options_section,
    ] {
        section(&man, &mut page).unwrap();
    }
    let examples = command.get_after_help().unwrap().to_string().replace("Examples:", "");
    let examples: String =
        examples.lines().map(|line| format!("{}\n", line.trim().replace('-', "\\-"))).collect();
    page.extend(format!(".SH EXAMPLES\n.nf\n{examples}.fi\n{SECTIONS}").bytes());
    page
}

#[test]
fn the_man_pages_and_completions_are_current() {
    for mut command in [HostOptions::command(), GuestOptions::command()] {
        let name = command.get_name().to_owned();
        let mut files = vec![(format!("man/{name}.6"), man_page(&command))];
        for shell in [Shell::Bash, Shell::Zsh, Shell::Fish] {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command, &name, &mut script);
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
