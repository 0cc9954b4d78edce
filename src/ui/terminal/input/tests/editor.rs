use std::time::Instant;

use crate::player::EditKeys;
use crate::ui::terminal::input::lines::{BadLine, MAX_LINE};
use crate::ui::terminal::input::{Key, KeyParser, LineEditor};

/// The editor after this typing, drawn in ten cells after each key.
fn editor_after(typed: &str) -> LineEditor {
    let mut editor = LineEditor::default();
    for key in KeyParser::new(EditKeys::default()).feed(typed.as_bytes(), false, Instant::now()) {
        match key {
            Key::Enter => drop(editor.take_line()),
            key => editor.handle_key(key),
        }
        editor.visible(10);
    }
    editor
}

/// What is then visible, with `|` for the cursor.
fn after(typed: &str) -> String {
    let mut editor = editor_after(typed);
    let (before, after) = editor.visible(10);
    format!("{before}|{after}")
}

#[test]
fn keys_edit_the_row() {
    for (typed, shown) in [
        ("abc\x7f\x08", "a|"),
        ("ac\x1b[Db\x1bOC!", "abc!|"),
        ("bc\x1b[Ha\x1b[4~d\x1b[1~\x1b[3~", "|bcd"),
        ("abc\x04\x02\x02\x04", "a|c"),
        ("abcd\x02\x15", "|d"),
        ("abcd\x01\x06\x0b", "a|"),
        ("e\u{301}世\x1b[D\x7f", "|世"),
        ("a\u{202e}b", "ab|"),
        ("teh\x14", "the|"),
        ("abc\x02\x02\x14", "ba|c"),
        ("a\x14", "a|"),
    ] {
        assert_eq!(after(typed), shown, "{typed:?}");
    }
}

#[test]
fn words_are_moved_over_killed_and_yanked() {
    for (typed, shown) in [
        ("a b-ce\u{301} \x1bb", "a b-|ce\u{301} "),
        ("ab, cd\x01\x1bf\x1bf", "ab, cd|"),
        ("a b-c  \x17", "a |"),
        ("a b-c  \x1b\x7f", "a b-|"),
        ("ab cd\x01\x1bd", "|cd"),
        ("a b c\x17\x17!\x19", "a !b c|"),
        ("a b\x17x\x17\x19", "a x|"),
        ("ab\x15\x155\r\x15\x19\x19", "abab|"),
    ] {
        assert_eq!(after(typed), shown, "{typed:?}");
    }
}

#[test]
fn earlier_lines_come_back_and_nothing_typed_is_lost() {
    for (typed, shown) in [
        ("one\rtwo\r\x1b[A", "two|"),
        ("one\rtwo\rtwo\r \r\x10\x10\x10", "one|"),
        ("one\rhalf\x10\x0e\x0e", "half|"),
        ("one\rtwo\r\x10!\x10\x1b[B", "two!|"),
        ("one\r\x10!\r\x10\x10", "one|"),
    ] {
        assert_eq!(after(typed), shown, "{typed:?}");
    }
}

#[test]
fn a_long_row_scrolls_to_keep_the_cursor_in_view() {
    assert_eq!(after("0123456789abc"), "3456789abc|");
    assert_eq!(after("0123456789abc\x02\x02"), "3456789a|bc");
    assert_eq!(after("0123456789abc\x01"), "|0123456789");
    assert_eq!(after("0123456789abc\x7f\x7f"), "123456789a|");
    assert_eq!(after("一二三四五六x"), "三四五六x|");
}

#[test]
fn a_line_that_lost_text_for_want_of_room_is_refused_and_not_cut() {
    let overflowed = format!("\x1b[200~{}\x1b[201~", "7".repeat(3 * MAX_LINE));
    assert_eq!(editor_after(&format!("{overflowed}\x7f")).take_line(), Some(Err(BadLine::TooLong)));
    assert_eq!(editor_after(&format!("{overflowed}\x155")).take_line(), Some(Ok("5".into())));
}
