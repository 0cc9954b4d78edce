use std::time::{Duration, Instant};

use tui_input::InputRequest::{
    DeleteFromStart, DeleteNextChar, DeletePrevChar, GoToPrevWord, InsertChar,
};

use crate::player::EditKeys;
use crate::ui::terminal::input::Key::{self, Edit};
use crate::ui::terminal::input::KeyParser;

/// The keys in these reads, which come `pause` milliseconds apart.
fn read_with(edit_keys: EditKeys, reads: &[&[u8]], pause: u64) -> Vec<Key> {
    let mut parser = KeyParser::new(edit_keys);
    let mut now = Instant::now();
    let mut keys = Vec::new();
    for bytes in reads {
        keys.extend(parser.feed(bytes, false, now));
        now += Duration::from_millis(pause);
    }
    keys
}

/// The same with the usual keys, and without the Esc that a split sequence starts with.
fn read(reads: &[&[u8]], pause: u64) -> Vec<Key> {
    let mut keys = read_with(EditKeys::default(), reads, pause);
    keys.retain(|&key| key != Key::Escape);
    keys
}

fn typed(text: &str) -> Vec<Key> {
    let key = |character| if character == '\r' { Key::Enter } else { Edit(InsertChar(character)) };
    text.chars().map(key).collect()
}

#[test]
fn the_common_spellings_of_a_key_are_known() {
    let spellings: [(Key, &[&[u8]]); 10] = [
        (Key::Up, &[b"\x1b[A", b"\x1bOA", b"\x1b[1;2A", b"\x1b\x1b[A"]),
        (Edit(GoToPrevWord), &[b"\x1b[1;5D", b"\x1b[1;3D", b"\x1bb"]),
        (Key::Home, &[b"\x1b[H", b"\x1bOH", b"\x1b[1~", b"\x1b[7~", b"\x01"]),
        (Edit(DeleteNextChar), &[b"\x1b[3~"]),
        (Edit(DeletePrevChar), &[b"\x7f", b"\x08"]),
        (Key::Enter, &[b"\r", b"\n", b"\r\n", b"\x1b[13;5u"]),
        (Edit(InsertChar('É')), &["É".as_bytes()]),
        (Key::Help, &[b"\x1bOP", b"\x1b[11~", b"\x1b[[A"]),
        (Key::Click { column: 9, row: 19 }, &[b"\x1b[<0;10;20M", b"\x1b[M *4"]),
        (Key::WheelUp, &[b"\x1b[<64;1;1M"]),
    ];
    for (key, spellings) in spellings {
        for &bytes in spellings {
            let keys = read(&[bytes, b"x"], 0);
            assert_eq!(keys, [key, Edit(InsertChar('x'))], "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn other_sequences_type_nothing_wherever_they_are_split() {
    let sequences: [&[u8]; 10] = [
        b"\x1b[15;2~",
        b"\x1b[[E",
        b"\x1b[G",
        b"\x1b[Z",
        b"\x1b[12;40R",
        b"\x1b[<0;10;20m",
        b"\x1b[<0;0;0m",
        b"\x1b[201~",
        // kitty's Pause, and a private-use code that no key has yet.
        b"\x1b[57362u",
        b"\x1b[58000u",
    ];
    for bytes in sequences {
        for split in 0..bytes.len() {
            let (start, end) = bytes.split_at(split);
            let keys = read(&[&[b"a", start].concat(), end, b"b"], 10);
            assert_eq!(keys, typed("ab"), "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn an_unfinished_sequence_swallows_nothing_that_is_typed_after_a_pause() {
    for start in ["", "[", "O", "[1;", "[[", "[<0;", "[M", "[M ", "]", "P", "[200~"] {
        let start = format!("\x1b{start}");
        for line in ["O5\r", "d4\r", "y\r"] {
            assert_eq!(read(&[start.as_bytes(), line.as_bytes()], 600), typed(line), "{start:?}");
        }
    }
}

#[test]
fn bytes_that_are_no_text_are_not_dropped_silently() {
    assert_eq!(read(&[b"a\xc3(\xff"], 0), typed("a\u{fffd}(\u{fffd}"));
}

#[test]
fn esc_is_a_key_but_an_arrow_that_a_slow_link_split_is_still_an_arrow() {
    let keys = |reads: &[&[u8]]| read_with(EditKeys::default(), reads, 0);
    assert_eq!(keys(&[b"\x1b", b"b"]), [Key::Escape, Edit(InsertChar('b'))]);
    assert_eq!(keys(&[b"\x1b[G", b"\x1b"]), [Key::Escape]);
    assert_eq!(read(&[b"\x1b", b"[D"], 5000), [Key::Left]);
    assert_eq!(read(&[b"\x1b", b"[", b"D"], 200), [Key::Left]);
    assert_eq!(read(&[b"\x1b", b"\x1b[D"], 10), [Key::Left]);
}

#[test]
fn a_paste_is_only_text_even_if_it_stalls() {
    assert_eq!(read(&[b"\x1b[200~a\r5\r\nb\n\tc\x1b[201~\r"], 0), typed("a 5 b  c\r"));
    assert_eq!(read(&[b"\x1b[200~a\r", b"5\r\x1b[201~"], 5000), typed("a 5 "));
}

#[test]
fn the_keys_that_stty_has_set_come_first() {
    let edit_keys =
        EditKeys { erase: Some(b'#'), word_erase: Some(2), kill: Some(24), end_of_file: Some(5) };
    assert_eq!(
        read_with(edit_keys, &[b"#\x02\x18\x05\x04"], 0),
        [
            Edit(DeletePrevChar),
            Key::CutToSpace,
            Edit(DeleteFromStart),
            Key::EndOfInput,
            Edit(DeleteNextChar)
        ]
    );
}
