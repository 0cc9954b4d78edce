use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use super::board::{Diagram, Painter};
use super::layout::Layout;
use super::*;
use crate::board::{Board, Shape, Square};

#[test]
fn every_board_fits_the_usual_terminal_with_room_for_the_longest_phrase() {
    for (columns, rows) in (3..=19).flat_map(|one| (3..=19).map(move |other| (one, other))) {
        for mark_width in [1, 2] {
            let shape = Shape::new(columns, rows, 3).unwrap();
            let layout = Layout::new(Size::new(80, 24), shape, mark_width).unwrap();
            assert!(layout.panel.width >= 37, "{shape}");
        }
    }
}

#[test]
fn at_any_size_a_mark_is_drawn_inside_its_square_and_a_click_there_finds_it() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..400 {
        let screen = Size::new(rng.u16(1..140), rng.u16(1..50));
        let shape = Shape::new(rng.u8(3..=19), rng.u8(3..=19), 3).unwrap();
        let (marks, mark_width) = rng.choice([("letters", 1), ("+o", 1), ("猫o", 2)]).unwrap();
        let Layout { grid, panel } =
            Layout::new(screen, shape, mark_width).unwrap_or_else(|least| {
                assert!(least.width > screen.width || least.height > screen.height);
                Layout::new(least, shape, mark_width).expect("the size that is asked for will do")
            });
        assert!(grid.frame().right() < panel.x && grid.frame().bottom() <= panel.bottom());

        let square = Square { column: rng.u8(..shape.columns()), row: rng.u8(..shape.rows()) };
        let (mut board, marks) = (Board::new(shape), &marks.parse().unwrap());
        let palette = rng.choice([Palette::Monochrome, Palette::Basic, Palette::Colour]).unwrap();
        let paint = |board: &Board| {
            let mut buffer = Buffer::empty(Rect::new(0, 0, panel.x, panel.bottom()));
            let (last_move, chosen, advised, mistake) = (Some(square), None, None, Some(square));
            let diagram = Diagram { board, last_move, chosen, advised, mistake };
            Painter { diagram, grid, marks, palette }.paint(&mut buffer);
            buffer
        };
        let before = paint(&board);
        board.play(square).unwrap();
        let after = paint(&board);
        let mut changed = after.area.positions().filter(|&at| before[at] != after[at]).peekable();
        assert!(changed.peek().is_some());
        assert!(changed.all(|at| grid.square_at(at) == Some(square)), "{shape} in {screen}");
    }
}
