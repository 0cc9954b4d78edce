use crate::ui::terminal::input::lines::{BadLine, MAX_LINE};
use crate::ui::terminal::input::{Line, LineSplitter};

/// The lines in `bytes`, which arrive one at a time.
fn read(bytes: &[u8]) -> Vec<Line> {
    let mut splitter = LineSplitter::default();
    let mut lines: Vec<Line> = bytes.chunks(1).flat_map(|byte| splitter.feed(byte)).collect();
    lines.extend(splitter.finish());
    lines
}

#[test]
fn line_ends_blanks_and_byte_order_marks_make_no_difference() {
    for script in ["1\n2\n", "\u{feff}1\r\n2\r\n", "1\r2", "\n 1\u{a0}\n\n\t\u{feff}2 "] {
        assert_eq!(read(script.as_bytes()), [Ok("1".into()), Ok("2".into())], "{script:?}");
    }
}

#[test]
fn utf16_reads_like_utf8_in_either_byte_order() {
    // 上 is U+4E0A, so one of its bytes is a line feed.
    let script = "\u{feff}say 上🙂\r\n2";
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = script.encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(read(&bytes), [Ok("say 上🙂".into()), Ok("2".into())]);
    }
}

#[test]
fn a_bad_line_is_refused_once_and_spares_the_next() {
    let longest = "7".repeat(MAX_LINE);
    let script = format!("{longest}\n{longest}7\n{}\n5", longest.repeat(9));
    assert_eq!(
        read(script.as_bytes()),
        [Ok(longest), Err(BadLine::TooLong), Err(BadLine::TooLong), Ok("5".into())]
    );
    assert_eq!(
        read(b"\xc3(\n\xff\xfe\n5"),
        [Err(BadLine::NotText), Err(BadLine::NotText), Ok("5".into())]
    );
}
