use unicode_width::UnicodeWidthStr;

use super::{Picture, Transcript};
use crate::board::{Board, Shape, Square};
use crate::game::Opponent;
use crate::net::{Invitation, Page};
use crate::player::Size;
use crate::ui::controller::Note;
use crate::ui::marks::Marks;
use crate::ui::terminal::Palette;
use crate::ui::terminal::tests::{appearance, every_board, lobby};

fn draw(board: &Board, marks: &str) -> String {
    let marks = &marks.parse().unwrap();
    let last_move = Some(Square { column: 0, row: 0 });
    Picture { board, last_move, marks, palette: Palette::Plain }.draw(Size::default())
}

#[test]
fn wide_and_narrow_symbols_line_up_under_their_letters() {
    let expected = [
        "     a    b    c    d",
        "   +----+----+----+----+",
        " 1 | 猫 | o  |    |    |",
        "   +----+----+----+----+",
    ];
    let picture = draw(&"XO../..../....".parse().unwrap(), "猫o");
    assert_eq!(picture.lines().take(4).collect::<Vec<_>>(), expected);
}

#[test]
fn every_board_fits_eighty_columns_and_twenty_four_rows_in_every_style() {
    for shape in every_board() {
        let mut board = Board::new(shape);
        board.play(Square { column: 0, row: 0 }).unwrap();
        for marks in ["letters", "big", "🐱🐶"] {
            let picture = draw(&board, marks);
            assert!(picture.lines().all(|line| line.width() <= 80), "{picture}");
            assert!(picture.lines().count() <= 22, "{picture}");
        }
    }
}

/// `vt100` gives the heart one cell and the thumb four, where other terminals give both two.
#[test]
fn symbols_of_disputed_width_do_not_bend_the_grid() {
    let board = &"XOX/O../...".parse().unwrap();
    let marks = &"❤️👍🏽".parse().unwrap();
    let picture = Picture { board, last_move: None, marks, palette: Palette::Colour };
    let mut terminal = vt100::Parser::default();
    terminal.process(picture.draw(Size::default()).replace('\n', "\r\n").as_bytes());
    let at = |row, column| terminal.screen().cell(row, column).unwrap().contents();
    for row in [1, 3, 5] {
        let bars: Vec<u16> = (0..80).filter(|&column| at(row, column) == "|").collect();
        assert_eq!(bars, [0, 7, 14, 21]);
    }
    assert_eq!([at(1, 9), at(1, 11)], ["👍", "🏽"]);
}

#[test]
fn a_board_that_does_not_fit_says_what_it_needs() {
    let size_warning = |shape: &str, marks: &str, columns: usize| {
        let board = &Board::new(shape.parse().unwrap());
        let marks = &marks.parse().unwrap();
        let picture = Picture { board, last_move: None, marks, palette: Palette::Colour };
        picture.size_warning(Size { columns, rows: 24 })
    };
    assert_eq!([size_warning("19", "letters", 41), size_warning("5", "big", 80)], [None, None]);
    assert!(size_warning("19", "letters", 40).unwrap().contains("needs 41 columns"));
    assert!(size_warning("6", "big", 80).unwrap().contains("52x28"));
    assert!(size_warning("19", "big", 200).unwrap().contains("would not fit"));
}

#[test]
fn big_marks_fall_back_to_letters() {
    assert!(draw(&"X../.../...".parse().unwrap(), "big").contains("| ▀▄ ▄▀ |"));
    let tall = "X../.../.../.../.../...".parse().unwrap();
    assert_eq!(draw(&tall, "big"), draw(&tall, "letters"));
}

#[test]
fn a_changed_invitation_is_printed_whole_with_its_code() {
    let mut state = lobby(Opponent::Remote, Shape::CLASSIC);
    state.invitation = Some(Invitation { page: Some(Page::default()), ..Invitation::example() });
    let mut transcript =
        Transcript::new(appearance(Palette::Colour, Marks::Letters), Size::default());
    let mut out = Vec::new();
    transcript.print(&Note::Invitation, &state);
    transcript.draw(&state, None, &mut out);
    let text = String::from_utf8(out).unwrap();
    for part in ["Join with: tttc -m attic 4000", "http://192.168.1.20:4000/", "█▀▀▀▀▀█"]
    {
        assert!(text.contains(part), "{text}");
    }
}
