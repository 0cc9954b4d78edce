//! A program on a pseudo-terminal, seen as `vt100` would show it, and played with the mouse.

use std::cell::RefCell;

use super::{PATIENCE, Program, pty};

/// A row and a column, counted from 0.
pub type Place = (u16, u16);

pub struct Screen {
    pub program: Program,
    /// The terminal, and how many bytes of the output it has been given.
    terminal: RefCell<(vt100::Parser, usize)>,
}

impl Screen {
    /// Gives the program's terminal 24 rows of 80 columns.
    pub fn of(program: Program) -> Self {
        let mut screen = Self { program, terminal: RefCell::default() };
        screen.resize(24, 80);
        screen
    }

    pub fn resize(&mut self, rows: u16, columns: u16) -> &mut Self {
        let size = |side: u16| side.try_into().unwrap();
        self.terminal.get_mut().0.screen_mut().set_size(size(rows), size(columns));
        pty::resize(self.program.input.as_ref().unwrap(), rows, columns);
        self
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.program.send(keys);
        self
    }

    /// Waits until `look` finds something on the screen.
    #[track_caller]
    pub fn wait<T>(&self, what: &str, look: impl Fn(&vt100::Screen) -> Option<T>) -> T {
        let found = self.program.out.wait(PATIENCE, |output| {
            let (terminal, given) = &mut *self.terminal.borrow_mut();
            terminal.process(&output.raw[*given..]);
            *given = output.raw.len();
            look(terminal.screen())
        });
        found.unwrap_or_else(|| panic!("no {what} on:\n{}", self.text()))
    }

    #[track_caller]
    pub fn check(&mut self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        self.wait(what, |screen| holds(screen).then_some(()));
        self
    }

    /// Waits for `text`, and gives the first place where it starts.
    #[track_caller]
    pub fn find(&self, text: &str) -> Place {
        self.wait(text, |screen| {
            let (row, line) = (0..).zip(rows(screen)).find(|(_, line)| line.contains(text))?;
            Some((row, line[..line.find(text)?].chars().count() as u16))
        })
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.find(text);
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        self.check(&format!("end of {text}"), |screen| !rows(screen).join("\n").contains(text))
    }

    pub fn click(&mut self, (row, column): Place) -> &mut Self {
        let at = format!("{};{}", column + 1, row + 1);
        self.send(&format!("\x1b[<0;{at}M\x1b[<0;{at}m"))
    }

    /// Clicks on a label that has a space on either side.
    #[track_caller]
    pub fn press(&mut self, label: &str) -> &mut Self {
        let (row, column) = self.find(&format!(" {label} "));
        self.click((row, column + 1))
    }

    /// The screen as it was last looked at.
    pub fn text(&self) -> String {
        rows(self.terminal.borrow().0.screen()).join("\n")
    }
}

fn rows(screen: &vt100::Screen) -> Vec<String> {
    screen.rows(0, u16::MAX).collect()
}
