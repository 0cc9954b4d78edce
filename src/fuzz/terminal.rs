//! A terminal's front end, under any typing.

use std::iter;
use std::time::{Duration, Instant};

use super::session::seated_guest;
use crate::board::{Board, Shape, Square};
use crate::computer::{Advice, Review};
use crate::game::Opponent;
use crate::player::{EditKeys, Frontend, Input, Player, Size};
use crate::session::{Output, is_printable};
use crate::ui::controller::{Coach, Controller, Progress, Setup};
use crate::ui::marks::Marks;
use crate::ui::terminal::{Appearance, Display, Keyboard, Palette, TerminalFrontend};

pub fn text_player(keyboard: Keyboard, palette: Palette) -> TerminalFrontend {
    let appearance = Appearance {
        palette,
        marks: Marks::Letters,
        has_full_screen: palette != Palette::Plain,
        has_mouse: true,
        has_qr_code: false,
    };
    let display = Display::new(appearance, Size::default());
    let setup = Setup {
        opponent: Opponent::Remote,
        first_shape: Shape::CLASSIC,
        host: "attic, port 4000".into(),
    };
    TerminalFrontend::new(Controller::new(setup, Box::new(NoCoach)), keyboard, display)
}

/// Fuzzing starts no threads.
struct NoCoach;

impl Coach for NoCoach {
    fn hint(&mut self, _: &Board) -> Option<Advice> {
        None
    }

    fn abandon_hint(&mut self) {}

    fn review(&mut self, _: &Board, _: &[Square]) -> Progress {
        Progress::Done(Review::default())
    }

    fn abandon_review(&mut self) {}
}

/// Types `bytes` into a game: as a script, at the transcript's input row, and on the full screen, with
/// pauses, in a terminal that keeps changing its size. Nothing typed may come back as a control.
pub fn keyboard(bytes: &[u8]) {
    let editor = || Keyboard::with_editor(EditKeys::default());
    for (keyboard, palette, start) in [
        (Keyboard::script(), Palette::Plain, &b""[..]),
        (editor(), Palette::Monochrome, b""),
        (editor(), Palette::Colour, b"tui\r"),
    ] {
        let mut now = Instant::now();
        let mut player = text_player(keyboard, palette);
        let mut session = seated_guest(false, now);
        let mut shown = Vec::new();
        for (at, piece) in iter::once(start).chain(bytes.chunks(5)).enumerate() {
            if let (3, [first, second, ..]) = (at % 4, piece) {
                let [columns, rows] = [first % 64, second % 20].map(|side| usize::from(side) + 1);
                player.handle_input(Input::Resized(Size { columns, rows }), now);
                now += Duration::from_millis(u64::from(*first) * 4);
            }
            player.handle_input(Input::Bytes(piece), now);
            loop {
                while let Some(output) = session.poll_output() {
                    if let Output::Event(event) = output {
                        player.handle_event(&event, session.view(), now);
                    }
                }
                let Some(command) = player.poll_command() else { break };
                session.handle_command(command, now);
            }
            player.draw(&mut shown);
        }
        let shown = String::from_utf8(shown).expect("the output is UTF-8").replace("\x1b[", "");
        assert!(
            shown.chars().all(|one| "\r\n\x08".contains(one) || is_printable(one)),
            "{shown:?}"
        );
    }
}
