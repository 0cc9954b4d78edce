use super::Key::*;
use super::*;

/// The keys in these reads, which come `pause` milliseconds apart.
fn read_with(mut decoder: Decoder, reads: &[&[u8]], pause: u64) -> Vec<Key> {
    let (mut keys, mut now) = (VecDeque::new(), Instant::now());
    for bytes in reads {
        decoder.feed(bytes, false, now, &mut keys);
        now += Duration::from_millis(pause);
    }
    keys.into()
}

fn read(reads: &[&[u8]], pause: u64) -> Vec<Key> {
    let mut keys = read_with(Decoder::default(), reads, pause);
    keys.retain(|&key| key != Escape);
    keys
}

fn typed(text: &str) -> Vec<Key> {
    text.chars()
        .map(|character| if character == '\r' { Enter } else { Character(character) })
        .collect()
}

#[test]
fn every_terminal_s_spelling_of_a_key_is_known() {
    let spellings: [(Key, &[&[u8]]); 19] = [
        (Up, &[b"\x1b[A", b"\x1bOA", b"\x1b[a", b"\x1b[1;2A", b"\x9bA", b"\xc2\x8fA"]),
        (Left, &[b"\x1b[D", b"\x1bOD", b"\x1b[d", b"\x1b[1;2D", b"\x02", b"\x1b[98;5u"]),
        (WordLeft, &[b"\x1b[1;5D", b"\x1b[1;3D", b"\x1bO5D", b"\x1bOd", b"\x1b\x1b[D", b"\x1bb"]),
        (WordRight, &[b"\x1b[1;5C", b"\x1bO1;5C", b"\x1bOc", b"\x1bf", b"\x1b[27;3;102~"]),
        (Home, &[b"\x1b[H", b"\x1bOH", b"\x1b[1~", b"\x1b[7~", b"\x1b[7$", b"\x1b[7^", b"\x01"]),
        (End, &[b"\x1b[F", b"\x1bOF", b"\x1b[4~", b"\x1b[8~", b"\x1b[8@", b"\x1b[1;2F"]),
        (Delete, &[b"\x1b[3~", b"\x1b[3$", b"\x1b[3;2~"]),
        (KillWordRight, &[b"\x1b[3;5~", b"\x1b[3^", b"\x1bd"]),
        (KillWordLeft, &[b"\x1b\x7f", b"\x1b\x08", b"\x1b[127;5u"]),
        (Backspace, &[b"\x7f", b"\x08", b"\x1b[127;2u"]),
        (Enter, &[b"\r", b"\n", b"\r\n", b"\x1bOM", b"\x1b[27;2;13~", b"\x1b[13;5u"]),
        (Character('5'), &[b"5", b"\x1bOu"]),
        (Character('É'), &["É".as_bytes(), b"\x1b[27;2;201~"]),
        (Character('ě'), &[b"\xc4\x9b"]),
        (PageUp, &[b"\x1b[5~", b"\x1b[5$"]),
        (Help, &[b"\x1bOP", b"\x1b[11~", b"\x1b[[A"]),
        (Click { column: 9, row: 19 }, &[b"\x1b[<0;10;20M", b"\x1b[M *4", b"\x1b[32;10;20M"]),
        (Click { column: 94, row: 199 }, &[b"\x1b[M \x7f\xe8"]),
        (WheelUp, &[b"\x1b[<64;1;1M", b"\x1b[M`!!"]),
    ];
    for (key, spellings) in spellings {
        for &bytes in spellings {
            assert_eq!(read(&[bytes, b"x"], 0), [key, Character('x')], "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn other_sequences_are_swallowed_whole_wherever_they_are_split() {
    let sequences: [&[u8]; 17] = [
        b"\x1b[15;2~",
        b"\x1b[23$",
        b"\x1b[2$",
        b"\x1bOQ",
        b"\x1b[[E",
        b"\x1b[G",
        b"\x1b[Z",
        b"\x1b[I",
        b"\x1b[O",
        b"\x1b[12;40R",
        b"\x1b[?2004;1$y",
        b"\x1b[>41;379;0c",
        b"\x1b[<0;10;20m",
        b"\x1b[M#\0y",
        b"\x1b[201~",
        b"\x1b]11;rgb:0/0/0\x07",
        b"\x1bP1$r0m\x1b\\",
    ];
    for bytes in sequences {
        for split in 0..bytes.len() {
            let (start, end) = bytes.split_at(split);
            assert_eq!(
                read(&[b"a", start, end, b"b"], 10),
                typed("ab"),
                "{}",
                bytes.escape_ascii()
            );
        }
    }
}

#[test]
fn what_is_left_unfinished_swallows_nothing_that_is_typed_later() {
    let starts = ["", "[", "O", "[1;", "[[", "[<0;", "[M", "[M ", "]", "P", "X", "^", "_", "[200~"];
    for start in starts.map(|start| format!("\x1b{start}")) {
        for line in ["O5\r", "d4\r", "[x]\r", "y\r"] {
            assert_eq!(read(&[start.as_bytes(), line.as_bytes()], 600), typed(line), "{start:?}");
        }
    }
    assert_eq!(read(&[b"5\x1b[1\r\x1b]\r\x1b[M\r"], 0), typed("5\r\r\r"));
    assert_eq!(read(&[b"a\xc3(\xff"], 0), typed("a\u{fffd}(\u{fffd}"));
}

#[test]
fn esc_is_a_key_but_an_arrow_that_a_slow_link_split_is_still_an_arrow() {
    assert_eq!(read_with(Decoder::default(), &[b"\x1b", b"b"], 0), [Escape, Character('b')]);
    assert_eq!(read(&[b"\x1b", b"O5\r"], 80), typed("O5\r"));
    assert_eq!(
        read(&["\x1bxa\x1béb".as_bytes()], 0),
        typed("ab"),
        "Alt with a key that is unbound"
    );
    assert_eq!(read(&[b"\x1b", b"[D", b"\x1b", b"OD"], 5000), [Left, Left]);
    assert_eq!(read(&[b"\x1b", b"[", b"D"], 200), [Left]);
    assert_eq!(read(&[b"\x1b", b"\x1b[D"], 10), [Left]);
}

#[test]
fn a_paste_is_only_text_even_if_it_stalls() {
    let paste = b"\x1b[200~a\r5\r\nb\n\tc\x04\x15\x7f\x1b[A\x1b[31m\x1bOM!\x1b[201~\r";
    assert_eq!(read(&[paste], 0), typed("a 5 b  c!\r"));
    assert_eq!(read(&[b"\x1b[200~a\r", b"5\r\x1b[201~"], 5000), typed("a 5 "));
}

#[test]
fn the_user_s_own_keys_come_first() {
    let edit_keys =
        EditKeys { erase: Some(b'#'), word_erase: Some(2), kill: Some(24), end_of_file: Some(5) };
    let keys =
        read_with(Decoder { edit_keys, ..Decoder::default() }, &[b"#\x02\x18\x05\x04\x7f"], 0);
    assert_eq!(keys, [Backspace, KillField, KillToStart, EndOfInput, Delete, Backspace]);
    assert_eq!(read(&[b"\x04"], 0), [EndOfInput]);
}
