//! The keys that mean something here, and what terminals send for them.

use crate::player::EditKeys;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Bytes that are not UTF-8 come as U+FFFD.
    Character(char),
    Enter,
    /// Ctrl-D: the end of the input in an empty row, and Delete in any other.
    EndOfInput,
    /// It may prove to be the start of a sequence that was split, so it must do nothing that lasts.
    Escape,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    WordLeft,
    WordRight,
    Home,
    End,
    PageUp,
    PageDown,
    /// Back to the last space.
    KillField,
    KillWordLeft,
    KillWordRight,
    KillToStart,
    KillToEnd,
    Yank,
    Transpose,
    EarlierLine,
    LaterLine,
    Redraw,
    Help,
    /// The left button went down on this cell, counted from 0.
    Click {
        column: u16,
        row: u16,
    },
    WheelUp,
    WheelDown,
}

/// The key that the user has given to this byte with `stty`.
pub fn bound(byte: u8, keys: EditKeys) -> Option<Key> {
    let bindings = [
        (keys.erase, Key::Backspace),
        (keys.word_erase, Key::KillField),
        (keys.kill, Key::KillToStart),
        (keys.end_of_file, Key::EndOfInput),
    ];
    bindings.into_iter().find_map(|(bound, key)| (bound == Some(byte)).then_some(key))
}

/// Readline's meaning for a control character.
pub const fn control(byte: u8) -> Option<Key> {
    // Ctrl flips one bit of its letter.
    Some(match byte ^ 0x40 {
        b'J' | b'M' => Key::Enter,
        b'I' => Key::Character(' '),
        b'H' | b'?' => Key::Backspace,
        b'D' => Key::Delete,
        b'A' => Key::Home,
        b'E' => Key::End,
        b'B' => Key::Left,
        b'F' => Key::Right,
        b'W' => Key::KillField,
        b'U' => Key::KillToStart,
        b'K' => Key::KillToEnd,
        b'Y' => Key::Yank,
        b'T' => Key::Transpose,
        b'P' => Key::EarlierLine,
        b'N' => Key::LaterLine,
        b'L' => Key::Redraw,
        _ => return None,
    })
}

/// `key` with Alt held, or with Ctrl where the terminal can report that.
pub const fn by_word(key: Key) -> Option<Key> {
    Some(match key {
        Key::Character('b' | 'B') | Key::Left => Key::WordLeft,
        Key::Character('f' | 'F') | Key::Right => Key::WordRight,
        Key::Character('d' | 'D') | Key::Delete => Key::KillWordRight,
        Key::Backspace => Key::KillWordLeft,
        Key::Character(_) | Key::EndOfInput => return None,
        other => other,
    })
}

/// The key for `ESC [`, up to three numbers, and the byte `last`.
pub fn csi(numbers: [u32; 3], last: u8) -> Option<Key> {
    let [first, modifiers, third] = numbers;
    let key = match (last, first) {
        (b'~', 27) => return coded(third, modifiers),
        (b'u', _) => return coded(first, modifiers),
        // rxvt's own mouse mode has the legacy report's button, in decimal.
        (b'M', _) => return mouse([first.checked_sub(32)?, modifiers, third]),
        // rxvt ends these in `$` for Shift, `^` for Ctrl and `@` for both.
        (b'~' | b'$', _) => numbered(first)?,
        (b'^' | b'@', _) => by_word(numbered(first)?)?,
        // rxvt's arrows with Shift.
        (b'a'..=b'd', 0) => lettered(last.to_ascii_uppercase())?,
        (_, 0 | 1) => lettered(last)?,
        _ => return None,
    };
    modified(key, modifiers)
}

/// The key for `ESC O` and the byte `last`: the cursor keys and the keypad in application mode.
pub fn ss3(numbers: [u32; 3], last: u8) -> Option<Key> {
    let key = match last {
        b'M' => Key::Enter,
        b'P' => Key::Help,
        b'j'..=b'y' => Key::Character((last - 0x40).into()),
        // rxvt's arrows with Ctrl.
        b'a'..=b'd' => by_word(lettered(last.to_ascii_uppercase())?)?,
        _ => lettered(last)?,
    };
    modified(key, numbers[0].max(numbers[1]))
}

/// A press, with its cell counted from 1.
pub fn mouse([button, column, row]: [u32; 3]) -> Option<Key> {
    let from_zero = |place: u32| u16::try_from(place.checked_sub(1)?).ok();
    match button {
        0 => Some(Key::Click { column: from_zero(column)?, row: from_zero(row)? }),
        64 => Some(Key::WheelUp),
        65 => Some(Key::WheelDown),
        _ => None,
    }
}

const fn lettered(letter: u8) -> Option<Key> {
    Some(match letter {
        b'A' => Key::Up,
        b'B' => Key::Down,
        b'C' => Key::Right,
        b'D' => Key::Left,
        b'H' => Key::Home,
        b'F' => Key::End,
        _ => return None,
    })
}

const fn numbered(number: u32) -> Option<Key> {
    Some(match number {
        1 | 7 => Key::Home,
        3 => Key::Delete,
        4 | 8 => Key::End,
        5 => Key::PageUp,
        6 => Key::PageDown,
        11 => Key::Help,
        _ => return None,
    })
}

/// xterm's parameter for modifiers is one more than the sum of these, and of 1 for Shift.
const ALT: u32 = 2;
const CTRL: u32 = 4;
const META: u32 = 8;

const fn modified(key: Key, modifiers: u32) -> Option<Key> {
    if modifiers.saturating_sub(1) & (ALT | CTRL | META) == 0 { Some(key) } else { by_word(key) }
}

/// A key sent by its code point, under xterm's `modifyOtherKeys` or tmux's `extended-keys`.
fn coded(code: u32, modifiers: u32) -> Option<Key> {
    let character = char::from_u32(code)?;
    if character.is_ascii_alphabetic() && modifiers.saturating_sub(1) & CTRL != 0 {
        return control(character as u8 & 0x1f);
    }
    let key = match character {
        '\x1b' => Key::Escape,
        _ if character.is_ascii_control() => control(character as u8)?,
        _ => Key::Character(character),
    };
    modified(key, modifiers)
}
