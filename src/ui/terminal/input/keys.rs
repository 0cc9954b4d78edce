//! Turns a terminal's bytes into the keys that mean something here.
//!
//! `termina` parses the escape sequences. It waits for ever for the end of one, and buffers a paste
//! of any length, so this adds a pause after which it starts afresh, and a limit. The pause needs no
//! timer: it is judged when the next bytes come.

use std::mem;
use std::time::{Duration, Instant};

use encoding_rs::{Decoder, UTF_8};
use termina::event::{KeyCode, KeyEvent, Modifiers, MouseButton, MouseEvent, MouseEventKind};
use termina::{Event, Parser};
use tui_input::InputRequest;

use super::lines::{MAX_LINE, decode};
use crate::player::EditKeys;

const ESCAPE: u8 = 0x1b;
const PASTE_START: &[u8; 6] = b"\x1b[200~";
const PASTE_END: &[u8; 6] = b"\x1b[201~";
/// A slow link may split a sequence for this long.
const PAUSE: Duration = Duration::from_millis(300);
/// More bytes than this in one read were not typed by hand.
const MOST_TYPED: usize = 32;
/// The most bytes that the parser may hold. A paste that is cut here is still too long for a line.
const MOST_BUFFERED: usize = 2 * MAX_LINE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// One that only ever edits the line, such as a character or Backspace.
    Edit(InputRequest),
    Enter,
    /// Ctrl-D: the end of the input in an empty line, and Delete in any other.
    EndOfInput,
    /// It may prove to be the start of a sequence that was split, so it must do nothing that lasts.
    Escape,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    /// Ctrl-W.
    CutToSpace,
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

pub struct KeyParser {
    pub edit_keys: EditKeys,
    /// `termina` would drop bytes that are no text without a word, so they are replaced first.
    decoder: Decoder,
    parser: Parser,
    /// How many bytes have come since the parser's last event.
    buffered: usize,
    in_paste: bool,
    /// The latest bytes, oldest first.
    tail: [u8; PASTE_END.len()],
    last_read: Option<Instant>,
}

impl KeyParser {
    pub fn new(edit_keys: EditKeys) -> Self {
        Self {
            edit_keys,
            decoder: UTF_8.new_decoder_without_bom_handling(),
            parser: Parser::default(),
            buffered: 0,
            in_paste: false,
            tail: Default::default(),
            last_read: None,
        }
    }

    /// Returns the keys in one read. `in_burst` tells that more input is already waiting.
    pub fn feed(&mut self, bytes: &[u8], in_burst: bool, now: Instant) -> Vec<Key> {
        let mut keys = Vec::new();
        let has_paused = self.last_read.replace(now).is_some_and(|last| now - last >= PAUSE);
        let is_abandoned = if self.holds_lone_escape() {
            // Alt's escape comes in the same read as its key, so only a split arrow continues one.
            !bytes.starts_with(b"[") || (has_paused && bytes.len() == 1)
        } else {
            let ends_paste = bytes.windows(PASTE_END.len()).any(|part| part == PASTE_END);
            has_paused && !in_burst && !ends_paste && bytes.len() <= MOST_TYPED
        };
        if is_abandoned && self.buffered > 0 {
            self.restart(&mut keys);
        }
        for byte in decode(&mut self.decoder, bytes, false).bytes() {
            self.push(byte, &mut keys);
        }
        if self.holds_lone_escape() {
            keys.push(Key::Escape);
        }
        keys
    }

    fn holds_lone_escape(&self) -> bool {
        self.buffered == 1 && self.tail.ends_with(&[ESCAPE])
    }

    fn push(&mut self, byte: u8, keys: &mut Vec<Key>) {
        // Outside a paste an escape starts a new sequence, whatever became of the one before.
        if byte == ESCAPE && !self.in_paste {
            self.restart(keys);
        }
        self.tail.rotate_left(1);
        self.tail[PASTE_END.len() - 1] = byte;
        self.in_paste |= self.tail == *PASTE_START;
        if self.buffered == 0 && self.tail.ends_with(b"\r\n") {
            return;
        }
        self.buffered += 1;
        if self.buffered <= MOST_BUFFERED {
            self.parser.parse(&[byte], true);
        } else if self.tail == *PASTE_END {
            self.restart(keys);
        }
        if let Some(event) = self.parser.pop() {
            self.buffered = 0;
            self.in_paste = false;
            match event {
                Event::Key(event) => keys.extend(stty_key(event, self.edit_keys).or(key(event))),
                Event::Mouse(event) => keys.extend(mouse_key(event)),
                Event::Paste(text) => keys.extend(pasted(&text)),
                _ => {}
            }
        }
    }

    /// Drops an unfinished sequence, but keeps the text of an unfinished paste.
    fn restart(&mut self, keys: &mut Vec<Key>) {
        let mut parser = mem::take(&mut self.parser);
        if mem::take(&mut self.in_paste) {
            parser.parse(PASTE_END, false);
            if let Some(Event::Paste(text)) = parser.pop() {
                keys.extend(pasted(&text));
            }
        }
        self.buffered = 0;
    }
}

/// All that a paste can do is to put text into the line.
fn pasted(text: &str) -> Vec<Key> {
    let text = text.replace("\r\n", " ").replace(['\r', '\n', '\t'], " ");
    text.chars().map(|character| Key::Edit(InputRequest::InsertChar(character))).collect()
}

/// The meaning that the user has given to a key with `stty`.
fn stty_key(event: KeyEvent, keys: EditKeys) -> Option<Key> {
    let byte = match (event.code, event.modifiers) {
        (KeyCode::Backspace, Modifiers::NONE) => 0x7f,
        (KeyCode::Char(letter), Modifiers::CONTROL) => u8::try_from(letter).ok()? & 0x1f,
        (KeyCode::Char(symbol), Modifiers::NONE) => u8::try_from(symbol).ok()?,
        _ => return None,
    };
    let bindings = [
        (keys.erase, Key::Edit(InputRequest::DeletePrevChar)),
        (keys.word_erase, Key::CutToSpace),
        (keys.kill, Key::Edit(InputRequest::DeleteFromStart)),
        (keys.end_of_file, Key::EndOfInput),
    ];
    bindings.into_iter().find(|&(bound, _)| bound == Some(byte)).map(|(_, key)| key)
}

/// Readline's meaning for a key.
fn key(KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Key> {
    use InputRequest::{
        DeleteNextChar, DeleteNextWord, DeletePrevChar, DeletePrevWord, GoToNextWord, GoToPrevWord,
        InsertChar,
    };
    let by_word = modifiers.intersects(Modifiers::ALT | Modifiers::CONTROL | Modifiers::META);
    Some(match code {
        KeyCode::Char(letter) if modifiers == Modifiers::CONTROL => control_key(letter)?,
        KeyCode::Left | KeyCode::Char('b' | 'B') if by_word => Key::Edit(GoToPrevWord),
        KeyCode::Right | KeyCode::Char('f' | 'F') if by_word => Key::Edit(GoToNextWord),
        KeyCode::Delete | KeyCode::Char('d' | 'D') if by_word => Key::Edit(DeleteNextWord),
        KeyCode::Backspace | KeyCode::Char('h') if by_word => Key::Edit(DeletePrevWord),
        // kitty sends private-use characters for keys such as Pause.
        KeyCode::Char('\u{e000}'..='\u{f8ff}') => return None,
        KeyCode::Char(character) if !by_word => Key::Edit(InsertChar(character)),
        KeyCode::Tab => Key::Edit(InsertChar(' ')),
        KeyCode::Backspace => Key::Edit(DeletePrevChar),
        KeyCode::Delete => Key::Edit(DeleteNextChar),
        KeyCode::Enter => Key::Enter,
        KeyCode::Escape => Key::Escape,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Function(1) => Key::Help,
        _ => return None,
    })
}

const fn control_key(letter: char) -> Option<Key> {
    Some(match letter {
        'a' => Key::Home,
        'b' => Key::Left,
        'd' => Key::Edit(InputRequest::DeleteNextChar),
        'e' => Key::End,
        'f' => Key::Right,
        'h' => Key::Edit(InputRequest::DeletePrevChar),
        'j' | 'm' => Key::Enter,
        'k' => Key::Edit(InputRequest::DeleteTillEnd),
        'l' => Key::Redraw,
        'n' => Key::LaterLine,
        'p' => Key::EarlierLine,
        't' => Key::Transpose,
        'u' => Key::Edit(InputRequest::DeleteFromStart),
        'w' => Key::CutToSpace,
        'y' => Key::Edit(InputRequest::Yank),
        _ => return None,
    })
}

fn mouse_key(MouseEvent { kind, column, row, modifiers }: MouseEvent) -> Option<Key> {
    match kind {
        MouseEventKind::Down(MouseButton::Left) if modifiers.is_empty() => {
            Some(Key::Click { column, row })
        }
        MouseEventKind::ScrollUp => Some(Key::WheelUp),
        MouseEventKind::ScrollDown => Some(Key::WheelDown),
        _ => None,
    }
}
