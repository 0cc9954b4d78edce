//! Colours, wrapping, marks and QR codes.

use super::contrast;
use crate::board::Mark;
use crate::ui::marks::Marks;
use crate::ui::qr::Qr;
use crate::ui::terminal::style::{Palette, TextStyle};
use crate::ui::terminal::width::{cells, wrap};

#[test]
fn every_colour_can_be_read_on_black_and_on_white() {
    let marks = [Mark::X, Mark::O].map(TextStyle::Mark);
    for style in [TextStyle::Good, TextStyle::Warning, TextStyle::Chat].into_iter().chain(marks) {
        let Some(anstyle::Color::Ansi256(colour)) = Palette::Colour.ansi(style).get_fg_color()
        else {
            panic!("{style:?} has no colour");
        };
        let [on_black, on_white] = [16, 231].map(|behind| contrast(colour.index(), behind));
        assert!(on_black.min(on_white) >= 3.5, "{style:?}");
    }
}

#[test]
fn lines_break_at_spaces_and_hold_all_their_emoji() {
    assert_eq!(wrap("one two three", 7), ["one two", "three"]);
    assert_eq!(wrap("a bcdefgh", 4), ["a", "bcde", "fgh"]);
    assert_eq!(wrap("世界", 0), ["世", "界"]);
    assert_eq!(wrap("", 9), [""]);
    assert!(wrap(&"❤️".repeat(30), 20).iter().all(|line| cells(line) <= 20));
}

#[test]
fn a_symbol_is_what_a_reader_takes_for_one() {
    for [x, o] in [["✕", "◯"], ["❤️", "👍🏽"], ["🇧🇷", "e\u{301}"], ["猫", "-"]] {
        assert_eq!(format!("{x}{o}").parse(), Ok(Marks::Symbols([x.into(), o.into()])));
    }
    for bad in ["", "x", "xx", "x o", "x ", "x\x1b", "x\u{202e}", "huge"] {
        assert!(bad.parse::<Marks>().is_err(), "{bad:?}");
    }
}

#[test]
fn the_longest_links_leave_room_for_the_join_lines() {
    let rows = |link, room| {
        Qr::new(link).unwrap().within(room).half_blocks(Palette::Colour).lines().count()
    };
    assert_eq!(rows("http://192.168.100.200:65535/", 17), 17);
    assert_eq!(rows("http://192.168.100.200:65535/", 16), 15);
    assert_eq!(rows("http://[2001:db8:aaaa:bbbb:cccc:dddd:eeee:ffff]:65535/", 19), 19);
}

#[test]
fn the_blocks_are_the_dark_modules_in_colour_and_the_light_ones_without() {
    let qr = Qr::new("http://10.0.0.7:4000/").unwrap();
    // The third line crosses the top of a finder pattern.
    let line = |palette| qr.half_blocks(palette).lines().nth(2).unwrap().to_owned();
    assert!(line(Palette::Colour).contains("m    █▀▀▀▀▀█ "));
    assert!(line(Palette::Monochrome).starts_with("████ ▄▄▄▄▄ █"));
}
