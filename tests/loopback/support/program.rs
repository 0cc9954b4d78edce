//! Starts a program on pipes or on a terminal of its own, and talks to it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::account::Account;
use super::output::Output;
use super::{PATIENCE, eventually, pty};

pub const ROWS: u16 = 50;
pub const COLUMNS: u16 = 80;

#[derive(Default)]
pub struct Launch {
    argv: Vec<String>,
    env: Vec<(String, String)>,
    account: Account,
    tty: bool,
    stdin: Option<Stdio>,
    stdout: Option<Stdio>,
    stderr: Option<Stdio>,
}

impl Launch {
    /// `args` is split at spaces.
    pub fn new(program: &str, args: &str) -> Self {
        Self::default().arg(program).args(args)
    }

    pub fn arg(mut self, arg: &str) -> Self {
        self.argv.push(arg.into());
        self
    }

    pub fn args(self, args: &str) -> Self {
        args.split_whitespace().fold(self, Self::arg)
    }

    /// Runs it through a command that ends by executing its arguments.
    pub fn under(mut self, wrapper: &[&str]) -> Self {
        self.argv.splice(..0, wrapper.iter().map(|&word| word.into()));
        self
    }

    pub fn env(mut self, key: &str, value: &str) -> Self {
        self.env.push((key.into(), value.into()));
        self
    }

    /// Runs it with this home, and so with its key and its matches. By default it has a new one.
    pub fn account(self, account: &Account) -> Self {
        Self { account: account.clone(), ..self }
    }

    pub fn tty(self) -> Self {
        Self { tty: true, ..self.under(&["setsid", "-c"]) }
    }

    pub fn stdin(self, stdin: impl Into<Stdio>) -> Self {
        Self { stdin: Some(stdin.into()), ..self }
    }

    pub fn stdout(self, stdout: impl Into<Stdio>) -> Self {
        Self { stdout: Some(stdout.into()), ..self }
    }

    pub fn stderr(self, stderr: impl Into<Stdio>) -> Self {
        Self { stderr: Some(stderr.into()), ..self }
    }

    pub fn start(self) -> Program {
        let file = |fd: OwnedFd| File::from(fd);
        let (input, stdin, out, stdout) = if self.tty {
            let (terminal, program) = pty::open(ROWS, COLUMNS);
            (terminal.try_clone().unwrap(), program.try_clone().unwrap(), terminal, program)
        } else {
            let ((stdin, input), (out, stdout)) = (io::pipe().unwrap(), io::pipe().unwrap());
            (file(input.into()), file(stdin.into()), file(out.into()), file(stdout.into()))
        };
        let (err, stderr) = io::pipe().unwrap();
        // An ignored signal is inherited, as SIGHUP is when the tests run under `nohup`.
        let child = Command::new("env")
            .arg("--default-signal")
            .args(&self.argv)
            .env_clear()
            .envs([("PATH", &*std::env::var("PATH").unwrap()), ("TERM", "xterm"), ("USER", "pat")])
            .env("TTT_NO_LAN", "1")
            .env("HOME", self.account.home())
            .current_dir(self.account.home())
            .envs(self.env)
            .stdin(self.stdin.unwrap_or(stdin.into()))
            .stdout(self.stdout.unwrap_or(stdout.into()))
            .stderr(self.stderr.unwrap_or(stderr.into()))
            .spawn()
            .unwrap();
        Program {
            child,
            account: self.account,
            input: Some(input),
            out: Output::of(out),
            err: Output::of(err),
            cursor: 0,
            port: 0,
        }
    }

    /// Starts a host, and waits until it listens.
    pub fn host(self) -> Program {
        let mut host = self.start();
        host.await_join_line();
        host
    }

    /// Starts a host and a guest of the same kind, and waits until both are in game 1.
    pub fn pair(self) -> (Program, Program) {
        let tty = self.tty;
        let mut host = self.host();
        let guest = super::tttc(&host.port.to_string());
        let mut guest = if tty { guest.tty() } else { guest }.start();
        host.expect("Game 1: you are ");
        guest.expect("Game 1: you are ");
        (host, guest)
    }
}

/// It is killed when dropped.
pub struct Program {
    child: Child,
    pub account: Account,
    pub input: Option<File>,
    pub out: Output,
    pub err: Output,
    /// How much of the text has been matched.
    cursor: usize,
    pub port: u16,
}

impl Program {
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.input.as_ref().unwrap().write_all(bytes.as_ref()).unwrap();
        self
    }

    pub fn line(&mut self, line: &str) -> &mut Self {
        self.send(format!("{line}\n"))
    }

    /// Waits for `phrase` after the last one matched, and gives the text between the two.
    #[track_caller]
    pub fn until_within(&mut self, phrase: &str, patience: Duration) -> String {
        let (cursor, wanted) = (self.cursor, phrase.as_bytes());
        let found = self.out.wait(patience, |collected| {
            let unread = &collected.text[cursor..];
            Some(unread[..unread.windows(wanted.len()).position(|there| there == wanted)?].to_vec())
        });
        let Some(between) = found else {
            panic!(
                "no {phrase:?} after byte {cursor} of:\n{}\n{}",
                self.out.text(),
                self.err.text()
            );
        };
        self.cursor += between.len() + wanted.len();
        String::from_utf8_lossy(&between).into_owned()
    }

    #[track_caller]
    pub fn until(&mut self, phrase: &str) -> String {
        self.until_within(phrase, PATIENCE)
    }

    #[track_caller]
    pub fn expect(&mut self, phrase: &str) -> &mut Self {
        self.until(phrase);
        self
    }

    pub fn await_join_line(&mut self) {
        let command = self.expect("Join with: tttc -m ").until("\n");
        self.port = command.split(' ').nth(1).unwrap().parse().unwrap();
    }

    #[track_caller]
    pub fn expect_logged(&self, phrase: &str) {
        let found = self.err.wait(PATIENCE, |log| String::from_utf8_lossy(&log.text).find(phrase));
        assert!(found.is_some(), "no {phrase:?} in:\n{}", self.err.text());
    }

    /// Waits until the last lines on the terminal are these, with the cursor shown as `‸`.
    #[track_caller]
    pub fn expect_screen(&self, lines: &[&str]) -> &Self {
        let wanted = format!("\n{}", lines.join("\n"));
        let found =
            self.out.wait(PATIENCE, |out| screen(&out.raw).ends_with(&wanted).then_some(()));
        assert!(found.is_some(), "no {lines:?} at the end of:\n{}", screen(&self.out.raw()));
        self
    }

    /// Waits for the end, and gives the exit code or 128 plus the signal, and stderr.
    #[track_caller]
    pub fn ends(&mut self) -> (Option<i32>, String) {
        let status = eventually("the program exits", || self.child.try_wait().unwrap());
        for output in [&self.out, &self.err] {
            output.wait(PATIENCE, |collected| collected.ended.then_some(()));
        }
        let said = self.err.text();
        assert!(!said.contains("panicked"), "{said}");
        (status.code().or(status.signal().map(|signal| 128 + signal)), said)
    }

    #[track_caller]
    pub fn exits(&mut self, code: i32) -> String {
        let (ended, said) = self.ends();
        assert_eq!(ended, Some(code), "{said}");
        said
    }

    #[track_caller]
    pub fn fails(&mut self, code: i32, words: &str) {
        let said = self.exits(code);
        assert!(said.contains(words), "no {words:?} in {said:?}");
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// A file of the kernel's about this process.
    pub fn proc(&self, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).unwrap()
    }

    pub fn status(&self, field: &str) -> String {
        let page = self.proc("status");
        let value = page.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'));
        value.unwrap().split_whitespace().next().unwrap().into()
    }

    pub fn peak_kilobytes(&self) -> u64 {
        self.status("VmHWM").parse().unwrap()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn screen(raw: &[u8]) -> String {
    let mut terminal = vt100::Parser::new(ROWS.try_into().unwrap(), COLUMNS.try_into().unwrap(), 0);
    terminal.process(raw);
    let (screen, (row, column)) = (terminal.screen(), terminal.screen().cursor_position());
    let lines = (0..ROWS).map(|at| {
        let part = |from, width| screen.rows(from, width).nth(at.into()).unwrap();
        if at == row {
            format!("{}‸{}", part(0, column), part(column, COLUMNS - column))
        } else {
            part(0, COLUMNS)
        }
    });
    lines.collect::<Vec<_>>().join("\n").trim_end().into()
}
