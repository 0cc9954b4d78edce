//! The modes that escape sequences switch on in a terminal, and that must be switched off again.

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Modes {
    /// The terminal brackets what is pasted, so that it can be told from typing.
    pub paste: bool,
    pub alternate_screen: bool,
    /// Presses and the wheel are reported, in the form that has no limit on the column.
    pub mouse: bool,
}

impl Modes {
    /// Appends what changes these modes into the `wanted` ones.
    pub fn switch(&mut self, wanted: Self, out: &mut Vec<u8>) {
        for (is_on, wanted, on, off) in [
            (self.mouse, wanted.mouse, "\x1b[?1006h\x1b[?1000h", "\x1b[?1000l\x1b[?1006l"),
            (self.paste, wanted.paste, "\x1b[?2004h", "\x1b[?2004l"),
            // A terminal that has no alternate screen is at least left blank.
            (
                self.alternate_screen,
                wanted.alternate_screen,
                "\x1b[?1049h",
                "\x1b[H\x1b[J\x1b[?1049l",
            ),
        ] {
            if is_on != wanted {
                out.extend(if wanted { on } else { off }.as_bytes());
            }
        }
        *self = wanted;
    }
}
