//! Turns a terminal's bytes into keys.
//!
//! An escape sequence is taken whole, known or not. But Esc, Alt-[ and Alt-O look like the start
//! of one, so a sequence that stops short is given up after a pause, or at a control key. No timer
//! is needed for that: the pause is judged when the next bytes come.

use std::collections::VecDeque;
use std::mem;
use std::time::{Duration, Instant};

use super::keys::{self, Key};
use crate::player::EditKeys;

const ESCAPE: u8 = 0x1b;
const BELL: u8 = 0x07;
const PASTE_END: &[u8] = b"\x1b[201~";

/// An escape followed by this much silence was the Esc key, though what follows could continue it.
const ESCAPE_PAUSE: Duration = Duration::from_millis(50);
/// A slow link may split a sequence for this long.
const SEQUENCE_PAUSE: Duration = Duration::from_millis(300);
/// A paste that is silent for this long may have lost its end.
const PASTE_PAUSE: Duration = Duration::from_millis(500);
/// More bytes than this at once were not typed.
const MOST_TYPED: usize = 32;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Ground,
    Escape,
    /// After `ESC [`.
    Csi,
    /// After `ESC O`.
    Ss3,
    /// After `ESC [ [`: the Linux console's function keys have one more byte.
    Function,
    /// After `ESC [ M`: three raw bytes follow.
    LegacyMouse,
    /// In a terminal's reply, which runs to a bell or to `ESC \`.
    String,
}

/// What has been read of the sequence under way.
#[derive(Clone, Copy, Default)]
struct Sequence {
    numbers: [u32; 3],
    /// Which number is being read. It may be past the last one that is kept.
    index: usize,
    /// The `<` of a mouse report, or the `?` or `>` of a reply.
    marker: Option<u8>,
    /// It came after a second escape, which is how rxvt sends Alt with an arrow.
    alt: bool,
}

#[derive(Default)]
pub struct Decoder {
    pub edit_keys: EditKeys,
    state: State,
    sequence: Sequence,
    /// The bytes so far of a character that has several.
    partial: Vec<u8>,
    pasting: bool,
    previous_byte: u8,
    last_read: Option<Instant>,
}

impl Decoder {
    /// Decodes bytes that came together. `in_burst` tells that more came with them.
    pub fn feed(&mut self, bytes: &[u8], in_burst: bool, now: Instant, keys: &mut VecDeque<Key>) {
        if let Some(last_read) = self.last_read.replace(now) {
            self.time_out(now - last_read, bytes, in_burst);
        }
        for &byte in bytes {
            if !self.partial.is_empty() && !matches!(byte, 0x80..=0xbf) {
                self.partial.clear();
                keys.push_back(Key::Character(char::REPLACEMENT_CHARACTER));
            }
            // All that a paste can do is to put text into the row.
            let key = self.step(byte);
            keys.extend(key.filter(|key| !self.pasting || matches!(key, Key::Character(_))));
            self.previous_byte = byte;
        }
        if self.state == State::Escape && self.previous_byte == ESCAPE && !self.pasting {
            keys.push_back(Key::Escape);
        }
    }

    /// Gives up what was left unfinished `pause` ago, unless `next` looks like the rest of it.
    fn time_out(&mut self, pause: Duration, next: &[u8], in_burst: bool) {
        if self.pasting {
            let ends = |part: &[u8]| part == PASTE_END;
            let goes_on =
                in_burst || next.len() > MOST_TYPED || next.windows(PASTE_END.len()).any(ends);
            if pause < PASTE_PAUSE || goes_on {
                return;
            }
            self.pasting = false;
        }
        let patience = match (self.state, next) {
            // Nobody types two keys in one read, so this is an arrow, however late.
            (State::Escape, [b'[', b'0'..=b'9' | b'<' | b'A'..=b'M', ..]) => Duration::MAX,
            (State::Escape, [b'O', b'A'..=b'D' | b'F' | b'H']) => Duration::MAX,
            (State::Escape, [b'[', ..]) => SEQUENCE_PAUSE,
            (State::Escape, [] | [b'O' | b']' | b'P' | b'X' | b'^' | b'_' | b'\\', ..]) => {
                ESCAPE_PAUSE
            }
            // Alt's escape comes in the same read as its key, so this one was Esc.
            (State::Escape, _) => Duration::ZERO,
            _ => SEQUENCE_PAUSE,
        };
        if pause >= patience {
            self.state = State::Ground;
        }
    }

    fn step(&mut self, byte: u8) -> Option<Key> {
        match (mem::take(&mut self.state), byte) {
            // Past column 223 xterm reports 0.
            (State::LegacyMouse, 0 | 0x20..) => self.legacy_mouse(byte),
            (state, ESCAPE) => {
                self.sequence = Sequence { alt: state == State::Escape, ..Sequence::default() };
                self.enter(State::Escape)
            }
            (State::String, BELL) => None,
            (State::Escape, 0x08 | 0x7f) => Some(Key::KillWordLeft),
            // A control key ends any sequence, so that none can swallow Enter.
            (State::Ground, _) | (_, ..0x20 | 0x7f) => self.ground(byte),
            (State::Escape, b'[') => self.enter(State::Csi),
            (State::Escape, b'O') => self.enter(State::Ss3),
            (State::Escape, b']' | b'P' | b'X' | b'^' | b'_') | (State::String, _) => {
                self.enter(State::String)
            }
            (State::Escape, _) => match self.character(byte) {
                Some(key) => keys::by_word(key),
                None => self.enter(State::Escape),
            },
            // No sequence holds such a byte, so it starts a character.
            (State::Csi | State::Ss3 | State::Function, 0x80..) => self.ground(byte),
            (State::Function, _) => (byte == b'A').then_some(Key::Help),
            (state, _) => self.parameter_or_end(state, byte),
        }
    }

    const fn enter(&mut self, state: State) -> Option<Key> {
        self.state = state;
        None
    }

    fn ground(&mut self, byte: u8) -> Option<Key> {
        match byte {
            b'\n' if self.previous_byte == b'\r' => None,
            b'\n' | b'\r' if self.pasting => Some(Key::Character(' ')),
            // xterm's 8-bit controls stand for `ESC [` and `ESC O`. No UTF-8 character starts so.
            0x9b | 0x8f if matches!(self.partial[..], [] | [0xc2]) => {
                self.partial.clear();
                self.sequence = Sequence::default();
                self.enter(if byte == 0x9b { State::Csi } else { State::Ss3 })
            }
            _ => match keys::bound(byte, self.edit_keys) {
                Some(key) if !self.pasting => Some(key),
                _ if byte.is_ascii_control() => keys::control(byte),
                _ => self.character(byte),
            },
        }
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

    fn parameter_or_end(&mut self, state: State, byte: u8) -> Option<Key> {
        let Sequence { numbers, index, marker, alt } = self.sequence;
        let is_first = self.previous_byte == b'[';
        match byte {
            b'[' if is_first => return self.enter(State::Function),
            b'M' if is_first => return self.enter(State::LegacyMouse),
            b'0'..=b'9' => {
                if let Some(number) = self.sequence.numbers.get_mut(index) {
                    *number = number.saturating_mul(10).saturating_add((byte - b'0').into());
                }
            }
            b';' => self.sequence.index += 1,
            b'<'..=b'?' => self.sequence.marker = Some(byte),
            // rxvt ends a key in `$`, which after several numbers is only part of a reply's end.
            ..0x40 if byte != b'$' || index > 0 => {}
            b'~' if matches!(numbers[0], 200 | 201) => {
                self.pasting = numbers[0] == 200;
                return None;
            }
            _ => {
                let key = match (state, marker) {
                    (State::Csi, None) => keys::csi(numbers, byte),
                    (State::Csi, Some(b'<')) if byte == b'M' => keys::mouse(numbers),
                    (State::Ss3, None) => keys::ss3(numbers, byte),
                    _ => None,
                }?;
                return if alt { keys::by_word(key) } else { Some(key) };
            }
        }
        self.enter(state)
    }

    fn legacy_mouse(&mut self, byte: u8) -> Option<Key> {
        let Sequence { numbers, index, .. } = &mut self.sequence;
        numbers[*index] = byte.saturating_sub(32).into();
        *index += 1;
        if *index == numbers.len() { keys::mouse(*numbers) } else { self.enter(State::LegacyMouse) }
    }
}

#[cfg(test)]
mod tests;
