use ratatui::buffer::{Buffer, CellWidth};
use ratatui::layout::{self, Position, Rect};
use ratatui::style::{Color, Style};
use tui_input::InputRequest;

use super::board::Painter;
use super::layout::Layout;
use super::renderer::Renderer;
use super::{FullScreen, theme};
use crate::board::{Board, Mark, Shape, Square};
use crate::game::{Opponent, Prompt};
use crate::net::{Invitation, Page};
use crate::player::Size;
use crate::ui::controller::tests::Table;
use crate::ui::controller::{self, Hint, Snapshot};
use crate::ui::marks::Marks;
use crate::ui::terminal::input::{Key, LineEditor};
use crate::ui::terminal::style::{Palette, TextStyle};
use crate::ui::terminal::tests::{appearance, contrast, every_board, lobby, terminal};

fn full_screen() -> FullScreen {
    FullScreen::new(appearance(Palette::Colour, Marks::Letters))
}

fn playing(position: &str) -> Snapshot {
    Table::new(position, Opponent::Remote).run().clone()
}

/// A whole frame's text.
fn shown(screen: &mut FullScreen, state: &Snapshot, size: Size) -> String {
    let mut editor = LineEditor::default();
    editor.handle_key(Key::Edit(InputRequest::InsertChar('世')));
    let mut out = Vec::new();
    screen.invalidate();
    screen.draw(state, Some(&mut editor), size, &mut out);
    // What strays outside the screen shows, in a terminal that is larger.
    let mut terminal = terminal(Size { columns: size.columns + 2, rows: size.rows + 2 });
    terminal.process(&out);
    let text = terminal.screen().contents();
    assert!(text.lines().count() <= size.rows, "{size:?}:\n{text}");
    text
}

#[test]
fn every_scene_can_be_drawn_in_every_small_terminal() {
    let mut invitation = Invitation { page: Some(Page::default()), ..Invitation::example() };
    invitation.addresses = vec![invitation.addresses[0].clone(); 9];
    let mut waiting = lobby(Opponent::Remote, Shape::CLASSIC);
    waiting.invitation = Some(invitation);
    waiting.dots = 70;
    let under_way = playing("XX./OO./...");
    // The one square left is played at once.
    let over = playing("XOX/XOO/OX.");
    assert!(over.has_question());

    let mut screen = full_screen();
    screen.add_to_chat(TextStyle::Chat, "Bob says: 世界 ❤️".into());
    for columns in (1..14).chain([20, 27, 28, 35, 52, 53]) {
        for rows in (1..15).chain([21, 22, 23]) {
            let size = Size { columns, rows };
            let text = shown(&mut screen, &waiting, size);
            assert!(columns < 52 || rows < 12 || text.contains("Waiting for a"), "{text}");
            shown(&mut screen, &over, size);
            screen.show_help("some help\n".repeat(9), &under_way);
            shown(&mut screen, &under_way, size);
            screen.help = None;
        }
    }
}

#[test]
fn a_question_shows_in_any_terminal_that_has_room_for_the_board() {
    let mut state = playing(&["......."; 7].join("/"));
    let offer = state.game().unwrap().new_game("19".parse().ok(), None);
    state.prompt = Some(Prompt::Accept(offer));
    for (columns, rows) in (37..80).step_by(3).flat_map(|columns| [(columns, 12), (columns, 20)]) {
        let text = shown(&mut full_screen(), &state, Size { columns, rows });
        let counts = ["19x19", "Accept?", "Yes"].map(|part| text.matches(part).count());
        assert_eq!(counts, [1; 3], "{text}");
    }
}

#[test]
fn every_board_fits_the_usual_terminal_with_room_for_the_longest_phrase() {
    for shape in every_board() {
        for mark_width in [1, 2] {
            let layout = Layout::new(layout::Size::new(80, 24), shape, mark_width).unwrap();
            let longest = "Waiting for the other player's turn".len();
            assert!(usize::from(layout.panel.width) >= longest, "{shape}");
        }
    }
}

#[test]
fn at_any_size_a_mark_is_drawn_inside_its_square_and_a_click_there_finds_it() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..400 {
        let screen = layout::Size::new(rng.u16(1..200), rng.u16(1..60));
        let shape = Shape::new(rng.u8(3..=20), rng.u8(3..=20), 3).unwrap();
        let (marks, mark_width) = rng.choice([("letters", 1), ("+o", 1), ("猫o", 2)]).unwrap();
        let Layout { grid, panel } =
            Layout::new(screen, shape, mark_width).unwrap_or_else(|least| {
                assert!(least.width > screen.width || least.height > screen.height);
                Layout::new(least, shape, mark_width).expect("the size that is asked for will do")
            });
        assert!(grid.frame().right() < panel.x && grid.frame().bottom() <= panel.bottom());

        let square = Square { column: rng.u8(..shape.columns()), row: rng.u8(..shape.rows()) };
        let palette = rng.choice([Palette::Monochrome, Palette::Colour]).unwrap();
        let painter = Painter { grid, marks: &marks.parse().unwrap(), palette };
        let paint = |board: &Board| {
            let mut buffer = Buffer::empty(Rect::new(0, 0, panel.x, panel.bottom()));
            let position =
                controller::Position { board: board.clone(), last_move: None, mistake: None };
            painter.paint(&position, Hint::None, Some(square), &mut buffer);
            buffer
        };
        let mut board = Board::new(shape);
        let before = paint(&board);
        board.play(square).unwrap();
        let after = paint(&board);
        let mut changed = after.area.positions().filter(|&at| before[at] != after[at]).peekable();
        assert!(changed.peek().is_some());
        let is_inside =
            |at| grid.inside(square).contains(at) && grid.square_near(at) == Some(square);
        assert!(changed.all(is_inside), "{shape} in {screen}");
    }
}

/// `vt100` gives the heart one cell and the thumb four, where `ratatui` gives both two.
#[test]
fn no_earlier_frame_and_no_disputed_width_leaves_a_trace() {
    let pieces = ["a", " ", "│", "世", "❤️", "👍🏽", "e\u{301}", "      "];
    let mut rng = fastrand::Rng::with_seed(1);
    let mut renderer = Renderer::default();
    let mut terminal = terminal(Size { columns: 40, rows: 3 });
    for _ in 0..500 {
        let text: String = (0..rng.u8(..9)).map(|_| rng.choice(pieces).unwrap()).collect();
        let mut frame = Buffer::empty(Rect::new(0, 0, 24, 3));
        frame.set_string(0, 0, &text, Style::new());
        let mut out = Vec::new();
        renderer.render(frame.clone(), Position::new(0, 2), &mut out).unwrap();
        terminal.process(&out);
        let mut x = 0;
        while x < frame.area.width {
            let wanted = &frame[(x, 0)];
            let there = terminal.screen().cell(0, x).unwrap().contents();
            assert_eq!(
                there.trim().chars().next(),
                wanted.symbol().trim().chars().next(),
                "{text}"
            );
            x += wanted.cell_width();
        }
    }
}

#[test]
fn what_stands_on_a_tile_can_be_read() {
    use theme::{ADVISED_TILE, CHOSEN_TILE, CROSS_TILE, MISTAKE_TILE, ON_BRIGHT, ON_DARK, TILE};
    let mut pairs = vec![(theme::POINT, TILE), (ON_DARK, CROSS_TILE)];
    pairs.extend([CHOSEN_TILE, ADVISED_TILE, MISTAKE_TILE].map(|tile| (ON_BRIGHT, tile)));
    for mark in [Mark::X, Mark::O] {
        pairs.extend([TILE, CROSS_TILE, ON_BRIGHT].map(|other| (theme::bright(mark), other)));
        pairs.push((ON_DARK, theme::deep(mark)));
    }
    for pair in pairs {
        let (Color::Indexed(text), Color::Indexed(tile)) = pair else { panic!("{pair:?}") };
        assert!(contrast(text, tile) >= 3.4, "{pair:?}");
    }
}
