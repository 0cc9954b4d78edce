//! Turns a terminal's bytes into keys. An escape sequence is taken whole, known or not.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Bytes that are not UTF-8 come as U+FFFD.
    Character(char),
    Enter,
    EndOfInput,
    Backspace,
    Delete,
    Left,
    Right,
    Home,
    End,
    KillWord,
    KillToStart,
    KillToEnd,
}

const ESCAPE: u8 = 0x1b;
const BELL: u8 = 0x07;
/// An escape followed by this much silence was the Esc key, and not Alt with the next key.
const ESCAPE_PAUSE: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Ground,
    Escape,
    /// After `ESC [` or `ESC O`, with the first number so far and whether it is complete.
    Sequence(u8, bool),
    /// After `ESC [ [`: the Linux console's function keys have one more byte.
    LastByte,
    /// In a terminal's reply, which runs to a bell or to `ESC \`.
    String,
}

#[derive(Default)]
pub struct Keys {
    state: State,
    /// The bytes so far of a character that has several.
    partial: Vec<u8>,
}

impl Keys {
    /// One byte can give two keys: it may also show that the character before it was broken off.
    /// `pause` is the time since the byte before.
    pub fn push(&mut self, byte: u8, pause: Duration) -> impl Iterator<Item = Key> + use<> {
        // A slow link can split an arrow key, so its second byte is believed however late it is.
        if matches!(self.state, State::Escape)
            && pause >= ESCAPE_PAUSE
            && !matches!(byte, b'[' | b'O')
        {
            self.state = State::Ground;
        }
        let broken = !self.partial.is_empty() && !matches!(byte, 0x80..=0xbf);
        if broken {
            self.partial.clear();
        }
        let stand_in = broken.then_some(Key::Character(char::REPLACEMENT_CHARACTER));
        stand_in.into_iter().chain(self.step(byte))
    }

    fn step(&mut self, byte: u8) -> Option<Key> {
        let key;
        (self.state, key) = match (self.state, byte) {
            (_, ESCAPE) => (State::Escape, None),
            // A control key ends any sequence, so an unfinished one cannot swallow the game.
            (_, BELL) => (State::Ground, None),
            (_, ..0x20 | 0x7f) => (State::Ground, control_key(byte)),
            (State::Ground, _) => (State::Ground, self.character(byte)),
            (State::Escape, b'[' | b'O') => (State::Sequence(0, false), None),
            (State::Escape, b']' | b'P' | b'X' | b'^' | b'_') | (State::String, _) => {
                (State::String, None)
            }
            // Alt with a key of several bytes: the escape lasts until the character is whole.
            (State::Escape, 0x80..) if self.character(byte).is_none() => (State::Escape, None),
            (State::Escape, b'(' | b')' | b'#') | (State::Sequence(0, false), b'[') => {
                (State::LastByte, None)
            }
            (State::Sequence(number, false), b'0'..=b'9') => (
                State::Sequence(number.saturating_mul(10).saturating_add(byte - b'0'), false),
                None,
            ),
            (State::Sequence(number, _), ..0x40) => (State::Sequence(number, true), None),
            (State::Sequence(number, _), _) => (State::Ground, sequence_key(number, byte)),
            (State::Escape | State::LastByte, _) => (State::Ground, None),
        };
        key
    }

    fn character(&mut self, byte: u8) -> Option<Key> {
        self.partial.push(byte);
        let character = match str::from_utf8(&self.partial) {
            Ok(text) => text.chars().next()?,
            Err(error) => error.error_len().map(|_| char::REPLACEMENT_CHARACTER)?,
        };
        self.partial.clear();
        Some(Key::Character(character))
    }
}

fn control_key(byte: u8) -> Option<Key> {
    // Ctrl flips one bit of its letter.
    Some(match byte ^ 0x40 {
        b'J' | b'M' => Key::Enter,
        b'I' => Key::Character(' '),
        b'H' | b'?' => Key::Backspace,
        b'D' => Key::EndOfInput,
        b'A' => Key::Home,
        b'E' => Key::End,
        b'B' => Key::Left,
        b'F' => Key::Right,
        b'W' => Key::KillWord,
        b'U' => Key::KillToStart,
        b'K' => Key::KillToEnd,
        _ => return None,
    })
}

const fn sequence_key(number: u8, last: u8) -> Option<Key> {
    Some(match (number, last) {
        (_, b'D') => Key::Left,
        (_, b'C') => Key::Right,
        (_, b'H') | (1 | 7, b'~') => Key::Home,
        (_, b'F') | (4 | 8, b'~') => Key::End,
        (3, b'~') => Key::Delete,
        _ => return None,
    })
}
