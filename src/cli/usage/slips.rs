//! The slips that people make on a command line, each answered with the form that was probably meant.

use clap::{Arg, Command};

use crate::board::{Board, Shape};
use crate::net::target::{Machine, Target};

/// The options that only one program takes, with `=` after those that take a value. They are listed
/// here so that neither binary carries the other's definitions; a test keeps the lists true.
const HOST_ONLY: &str = "bind= board= first= local moves= names= position= score= solo stay web";
const GUEST_ONLY: &str = "find host= m= machine=";

/// Each option, and then what other programs call it.
const SYNONYMS: [&str; 10] = [
    "board size grid",
    "find list scan discover",
    "level difficulty",
    "machine server connect",
    "name nick user",
    "plain no-color no-colour",
    "port listen",
    "solo computer ai cpu",
    "version v",
    "web browser http",
];

const LEVELS: [&str; 3] = ["easy", "medium", "hard"];

/// Chat programs and word processors turn `--` into a longer dash.
const DASHES: [char; 3] = ['-', '–', '—'];

/// The refusal for the first word that clap would misread, or refuse with no useful advice.
pub fn find(command: &Command, words: &[String]) -> Option<String> {
    let line = Line { command, words, is_host: command.get_name() == "ttts" };
    let has_port = words.iter().any(|word| word.parse().is_ok_and(|it: Target| it.port.is_some()));
    let (mut at, mut operands) = (0, Vec::new());
    while let Some(word) = words.get(at).filter(|word| *word != "--") {
        if let ("-h", Some(next), false) = (word.as_str(), words.get(at + 1), line.is_host)
            && !next.starts_with('-')
            && next.parse::<u16>().is_err()
        {
            return Some(format!("-h asks for help. Try: tttc -m {next}{}", line.port()));
        }
        if let Some(length) = line.well_formed(word) {
            at += length;
            continue;
        }
        if word.starts_with(DASHES) {
            // What follows an unknown option may be its value, so nothing further is judged.
            return line.misspelt(at).or_else(|| line.abbreviated(word));
        } else if line.is_host && word.trim().parse::<u64>().is_err() {
            return Some(line.stray(at));
        }
        // To a guest who gives a port, any plain word may be a machine's name.
        if !has_port && let Some(refusal) = line.misspelt(at) {
            return Some(format!("{refusal} (for a machine of that name: tttc -m {word})"));
        }
        operands.push(at);
        at += 1;
    }
    (!line.is_host && operands.len() > 2).then(|| line.surplus(&operands))
}

struct Line<'a> {
    command: &'a Command,
    words: &'a [String],
    is_host: bool,
}

impl Line<'_> {
    /// If `word` is one of this program's options as it should be written, how many words it takes
    /// up with its value.
    fn well_formed(&self, word: &str) -> Option<usize> {
        let (key, attached) = split_value(word);
        let name = key.trim_start_matches('-');
        let takes_value = self.own(name).filter(|_| key == spelling(name))?;
        Some(if takes_value && attached.is_none() { 2 } else { 1 })
    }

    /// Whether the option with this name or letter takes a value, if this program has it.
    fn own(&self, name: &str) -> Option<bool> {
        let is_named = |option: &&Arg| {
            option.get_long() == Some(name)
                || option.get_all_aliases().is_some_and(|aliases| aliases.contains(&name))
                || option.get_short().is_some_and(|letter| name.chars().eq([letter]))
        };
        match self.command.get_arguments().find(is_named) {
            Some(option) => Some(option.get_action().takes_values()),
            None => ["h", "help", "V", "version"].contains(&name).then_some(false),
        }
    }

    /// The same for an option that only the other program has.
    fn foreign(&self, name: &str) -> Option<bool> {
        let mut options = if self.is_host { GUEST_ONLY } else { HOST_ONLY }.split(' ');
        Some(options.find(|entry| entry.trim_end_matches('=') == name)?.ends_with('='))
    }

    /// An option with the wrong dashes, case or name, or given to the wrong program.
    fn misspelt(&self, at: usize) -> Option<String> {
        let (key, attached) = split_value(&self.words[at]);
        let name = key.trim_start_matches(DASHES).to_lowercase();
        // A guest's plain word is likelier to be a machine, such as `server`, than a synonym.
        let name = match key.starts_with(DASHES) {
            false if name.len() == 1 => return None,
            false if !self.is_host => &name,
            _ => own_name(&name),
        };
        let option = spelling(name);
        let takes_value = self.own(name).or_else(|| self.foreign(name))?;
        let form = match attached.or(self.words.get(at + 1).map(String::as_str)) {
            _ if !takes_value => option.clone(),
            Some(value) if name != "password" && !value.starts_with("--") => {
                format!("{option} {value}")
            }
            _ => format!("{option} ..."),
        };
        Some(if self.own(name).is_some() {
            format!("unknown option {key}. Try: {} {form}", self.command.get_name())
        } else if self.is_host {
            let port = if takes_value { self.port() } else { String::new() };
            let bind = if name == "host" {
                " (to listen on one address: ttts --bind ADDRESS)"
            } else {
                ""
            };
            format!(
                "{option} is an option of tttc, which joins a game. Try: tttc {form}{port}{bind}"
            )
        } else {
            format!("{option} is an option of ttts, which hosts the game. Try: ttts {form}")
        })
    }

    /// `-b` was probably meant for an option that starts so, `-4000` for a port, `--hard` for a level.
    fn abbreviated(&self, word: &str) -> Option<String> {
        let (program, key) = (self.command.get_name(), split_value(word).0);
        let start = key.trim_start_matches(DASHES);
        if start.parse::<u16>().is_ok() {
            return Some(format!("a port takes no dash. Try: {program} {start}"));
        }
        if LEVELS.contains(&start) {
            return Some(format!("unknown option {key}. Try: {program} --level {start}"));
        }
        let options = self.command.get_arguments().filter_map(Arg::get_long);
        let meant: Vec<&str> = options.filter(|option| option.starts_with(start)).collect();
        (!start.is_empty() && !meant.is_empty())
            .then(|| format!("unknown option {key}. Try: {program} --{}", meant.join(", or --")))
    }

    /// The only plain word that `ttts` takes is a port, and this is none.
    fn stray(&self, at: usize) -> String {
        let word = self.words[at].trim();
        let (option, _) = self.option_before(at);
        let meant = match word.to_lowercase().as_str() {
            "host" | "serve" | "server" | "start" if at == 0 => "ttts".into(),
            _ if let Some(refusal) = self.misspelt(at) => return refusal,
            _ if let Some(refusal) = self.unquoted(at) => return refusal,
            level if LEVELS.contains(&level) => format!("ttts --solo --level {word}"),
            "me" | "you" | "coin" => format!("ttts --first {word}"),
            "join" => "tttc".into(),
            _ if word.parse::<Shape>().is_ok() => format!("ttts --board {word}"),
            _ if word.parse::<Board>().is_ok() => format!("ttts --position {word}"),
            _ if option == "--board" && word.starts_with(['x', 'X']) => "ttts --board 7x6".into(),
            _ => self.meant_by_place(word),
        };
        format!("{word} is not a port. Try: {meant}")
    }

    /// A guest has given more plain words than a machine and a port. `operands` are their places.
    fn surplus(&self, operands: &[usize]) -> String {
        if let Some(refusal) = operands.iter().find_map(|&at| self.unquoted(at)) {
            return refusal;
        }
        let words = operands.iter().map(|&at| self.words[at].trim_end_matches(','));
        let is_filler = |word: &&str| ["join", "connect", "to", "on", "port"].contains(word);
        let words: Vec<&str> = words.filter(|word| !is_filler(word)).collect();
        let meant = match words[..] {
            [machine, port, _] if port.parse::<u16>().is_ok() => {
                format!("{machine} {port}, with any password after --password")
            }
            [_] | [_, _] => words.join(" "),
            _ => "MACHINE PORT".into(),
        };
        format!("there are too many words. Try: tttc {meant}")
    }

    /// The refusal for a word that the shell has parted from the value before it.
    fn unquoted(&self, at: usize) -> Option<String> {
        let ((option, value), word) = (self.option_before(at), &self.words[at]);
        let whole = match option {
            _ if word.parse::<u16>().is_ok() => return None,
            "--password" => "'...'".into(),
            "--name" => format!("'{value} {word}'"),
            "--names" | "--moves" => format!("{},{word}", value.trim_end_matches(',')),
            _ => return None,
        };
        Some(format!("{option} takes one word. Try: {} {option} {whole}", self.command.get_name()))
    }

    /// The two words before this one, which may be an option and its value.
    fn option_before(&self, at: usize) -> (&str, &str) {
        match &self.words[..at] {
            [.., option, value] => (option, value),
            _ => ("", ""),
        }
    }

    /// The command for a host who has typed what may be a name or an address.
    fn meant_by_place(&self, word: &str) -> String {
        let Ok(Target { machine: Some(machine), port }) = word.parse() else {
            return "ttts 4000".into();
        };
        let port = port.map_or_else(|| self.port(), |port| format!(" {port}"));
        match machine {
            Machine::Name(name) if name.starts_with(|first: char| first.is_ascii_digit()) => {
                "ttts 4000, or for a board: ttts --board 7x6".into()
            }
            Machine::Name(name) if name != "localhost" && port.is_empty() => {
                format!("ttts --name {name}, or to join a game there: tttc {name}")
            }
            Machine::Name(name) if name != "localhost" => format!("tttc {name}{port}"),
            Machine::Address(any) if any.ip.is_unspecified() => format!("ttts --bind {any}{port}"),
            own => format!("ttts --bind {own}{port}, or to join a game there: tttc {own}{port}"),
        }
    }

    /// The line's port with a space before it, or nothing. Another option's value is no port.
    fn port(&self) -> String {
        let mut before = "";
        for word in self.words {
            if word.parse::<u16>().is_ok()
                && (!before.starts_with('-') || before == "-p" || before == "--port")
            {
                return format!(" {word}");
            }
            before = word;
        }
        String::new()
    }
}

fn split_value(word: &str) -> (&str, Option<&str>) {
    word.split_once('=').map_or((word, None), |(key, value)| (key, Some(value)))
}

fn spelling(name: &str) -> String {
    format!("{}{name}", if name.len() == 1 { "-" } else { "--" })
}

fn own_name(name: &str) -> &str {
    let row = SYNONYMS.iter().find(|row| row.split(' ').any(|synonym| synonym == name));
    row.and_then(|row| row.split(' ').next()).unwrap_or(name)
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

    #[test]
    fn every_synonym_leads_to_an_option() {
        let command = HostOptions::command();
        for synonym in SYNONYMS.iter().flat_map(|row| row.split(' ').skip(1)) {
            let refusal = find(&command, &[format!("--{synonym}")]).unwrap();
            assert!(refusal.contains(&format!(" --{}", own_name(synonym))), "{refusal}");
        }
    }
}
