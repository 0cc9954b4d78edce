use ratatui::buffer::Buffer;
use ratatui::layout;

use super::board::Painter;
use super::diagram::Diagram;
use super::layout::Layout;
use super::*;
use crate::board::{Board, Shape, Square};
use crate::game::{Opponent, Prompt, Wait};
use crate::session::Command;
use crate::ui::controller::tests::Table;
use crate::ui::controller::{self, Hint};

fn terminal(size: Size) -> vt100::Parser {
    let side = |cells: usize| (cells as u16).try_into().unwrap();
    vt100::Parser::new(side(size.rows), side(size.columns), 0)
}

/// A whole frame's text.
fn shown(screen: &mut FullScreen, state: &Snapshot, size: Size) -> String {
    let (mut out, mut row) = (Vec::new(), Row::default());
    row.edit(Key::Character('世'));
    screen.forget();
    screen.draw(state, Some(&mut row), size, &mut out);
    // What strays outside the screen shows, in a terminal that is larger.
    let mut terminal = terminal(Size { columns: size.columns + 2, rows: size.rows + 2 });
    terminal.process(&out);
    let text = terminal.screen().contents();
    assert!(text.lines().count() <= size.rows, "{size:?}:\n{text}");
    text
}

fn full_screen(invitation: Option<Invitation>) -> FullScreen {
    FullScreen::new(Palette::Colour, Marks::Letters, true, invitation)
}

#[test]
fn every_scene_can_be_drawn_in_every_small_terminal() {
    let invitation = Invitation {
        hosting: "Hosting on attic, port 4000".into(),
        join: "tttc -m attic 4000".into(),
        alternatives: vec!["tttc -m 192.168.1.20 4000".into(); 9],
        needs_password: true,
        link: Some("http://192.168.1.20:4000/".into()),
    };
    let mut lobby = Snapshot::new(controller::tests::setup(Opponent::Remote));
    (lobby.prompt, lobby.dots) = (Some(Prompt::Wait(Wait::Join)), 70);
    let mut table = Table::new("XX./OO./...", Opponent::Remote);
    let playing = table.settle().clone();
    let win = Intent::Play(Square { column: 2, row: 0 });
    let over = table.act(win, Seen::Typing(table.revision())).clone();

    let mut screen = full_screen(Some(invitation));
    screen.add_to_log(Ink::Chat, "Bob says: 世界 ❤️".into());
    for columns in (1..14).chain([20, 27, 28, 35, 52, 53]) {
        for rows in (1..15).chain([21, 22, 23]) {
            let size = Size { columns, rows };
            let text = shown(&mut screen, &lobby, size);
            assert!(columns < 52 || rows < 12 || text.contains("Waiting for a"), "{text}");
            shown(&mut screen, &over, size);
            screen.show_help("some help\n".repeat(9), &playing);
            shown(&mut screen, &playing, size);
            screen.help = None;
        }
    }
}

#[test]
fn a_question_shows_in_any_terminal_that_has_room_for_the_board() {
    let mut table = Table::new(&["......."; 7].join("/"), Opponent::Remote);
    table.act(Intent::Play(Square { column: 0, row: 0 }), Seen::Typing(table.revision()));
    let offer = table.guest.view().unwrap().game.new_game("19".parse().ok(), None);
    table.guest.handle_command(Command::Offer(offer));
    for (columns, rows) in (37..80).step_by(3).flat_map(|columns| [(columns, 12), (columns, 20)]) {
        let text = shown(&mut full_screen(None), table.settle(), Size { columns, rows });
        assert!(["19x19", "Accept?", "Yes"].iter().all(|part| text.contains(part)), "{text}");
    }
}

#[test]
fn every_board_fits_the_usual_terminal_with_room_for_the_longest_phrase() {
    for (columns, rows) in (3..=19).flat_map(|one| (3..=19).map(move |other| (one, other))) {
        for mark_width in [1, 2] {
            let shape = Shape::new(columns, rows, 3).unwrap();
            let layout = Layout::new(layout::Size::new(80, 24), shape, mark_width).unwrap();
            assert!(layout.panel.width >= 37, "{shape}");
        }
    }
}

#[test]
fn at_any_size_a_mark_is_drawn_inside_its_square_and_a_click_there_finds_it() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..400 {
        let screen = layout::Size::new(rng.u16(1..200), rng.u16(1..60));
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
            let position =
                controller::Position { board: board.clone(), last_move: None, mistake: None };
            let diagram = Diagram::new(&position, Hint::None, Some(square));
            let mut canvas = Canvas::new(&mut buffer, palette, true);
            Painter { grid, marks, palette }.paint(&Diagram::default(), &diagram, &mut canvas);
            buffer
        };
        let before = paint(&board);
        board.play(square).unwrap();
        let after = paint(&board);
        let mut changed = after.area.positions().filter(|&at| before[at] != after[at]).peekable();
        assert!(changed.peek().is_some());
        assert!(
            changed
                .all(|at| grid.inside(square).contains(at) && grid.square_near(at) == Some(square)),
            "{shape} in {screen}"
        );
    }
}

/// The terminal that has been sent every frame, against one that is sent only the last, whole.
#[test]
fn drawing_only_what_changed_gives_the_same_screen_as_drawing_it_all() {
    let mut rng = fastrand::Rng::with_seed(4);
    for round in 0..12 {
        let size = Size { columns: rng.usize(30..90), rows: rng.usize(11..26) };
        let palette = [Palette::Colour, Palette::Monochrome][round % 2];
        let side = [3, 5, 12][round % 3];
        let marks = rng.choice(["letters", "letters", "猫o"]).unwrap().parse().unwrap();
        let mut table = Table::new(&vec![".".repeat(side); side].join("/"), Opponent::Computer);
        let (mut screen, mut row) = (FullScreen::new(palette, marks, true, None), Row::default());
        let mut running = terminal(size);
        for _ in 0..30 {
            let square = Square { column: rng.u8(..side as u8), row: rng.u8(..side as u8) };
            let seen = Seen::Typing(table.revision());
            match rng.u8(..10) {
                0 => screen.add_to_log(Ink::Chat, "世界 chat ".repeat(rng.usize(..9))),
                1 => screen.show_help("help\n".repeat(rng.usize(1..30)), table.settle()),
                2 => _ = table.act(Intent::Unknown("a refusal ".repeat(rng.usize(..20))), seen),
                3 => {
                    _ = table.act(
                        rng.choice([Intent::Hint, Intent::Quit, Intent::Answer(false)]).unwrap(),
                        seen,
                    )
                }
                4 | 5 => _ = table.act(Intent::Play(square), seen),
                6 => table.guest.handle_command(Command::Play(square)),
                _ => {
                    let key = rng.choice([Key::Up, Key::Right, Key::Escape, Key::PageUp]).unwrap();
                    if let Response::Intent(intent, seen) =
                        screen.handle_key(key, &row, table.settle())
                    {
                        table.act(intent, seen);
                    }
                }
            }
            let (mut changes, mut all, mut fresh) = (Vec::new(), Vec::new(), terminal(size));
            screen.draw(table.settle(), Some(&mut row), size, &mut changes);
            running.process(&changes);
            let (backend, drawn) = (mem::take(&mut screen.backend), mem::take(&mut screen.drawn));
            screen.draw(table.settle(), Some(&mut row), size, &mut all);
            (screen.backend, screen.drawn) = (backend, drawn);
            fresh.process(&all);
            for (y, x) in
                (0..size.rows as u16).flat_map(|y| (0..size.columns as u16).map(move |x| (y, x)))
            {
                let [got, wanted] = [&running, &fresh].map(|terminal| {
                    let cell = terminal.screen().cell(y, x).unwrap();
                    (cell.contents().trim(), cell.bgcolor(), cell.fgcolor(), cell.inverse())
                });
                assert_eq!(got, wanted, "at {x},{y} of:\n{}", running.screen().contents());
            }
        }
    }
}
