//! Turns `ratatui`'s buffers into bytes for the console: only the cells that have changed.
//!
//! It does no I/O and never asks the terminal anything, so it cannot block the reactor.

use std::io::Write;
use std::mem;

use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier};

use crate::ui::terminal::width::cells;

/// Writing this many unchanged cells again is no dearer than moving the cursor past them.
const SHORT_GAP: u16 = 6;

const MODIFIERS: [(Modifier, &[u8]); 4] = [
    (Modifier::BOLD, b"1;"),
    (Modifier::DIM, b"2;"),
    (Modifier::UNDERLINED, b"4;"),
    (Modifier::REVERSED, b"7;"),
];

#[derive(Default)]
pub struct Backend {
    /// What the terminal shows. It is empty when that is not known.
    shown: Buffer,
    next: Buffer,
    pen: Pen,
}

impl Backend {
    /// Makes the next frame start from a cleared screen.
    pub fn forget(&mut self) {
        self.shown = Buffer::default();
    }

    /// The last frame, to be drawn over. If `area` is not that frame's, all of it must be.
    pub fn begin(&mut self, area: Rect) -> &mut Buffer {
        self.next.resize(area);
        &mut self.next
    }

    /// Appends what turns the last frame into this one, which differs at most in the `drawn` areas.
    pub fn finish(&mut self, drawn: &[Rect], cursor: Position, out: &mut Vec<u8>) {
        let area = self.next.area;
        if self.shown.area != area {
            out.extend(b"\x1b[m\x1b[H\x1b[2J");
            (self.shown, self.pen) = (Buffer::empty(area), Pen::default());
        }
        let width = usize::from(area.width);
        for run in drawn.iter().flat_map(|area| area.rows()) {
            let start = usize::from(run.y) * width;
            let (old, new) = (&mut self.shown.content[start..], &self.next.content[start..]);
            self.pen.update(run, &mut old[..width], &new[..width], out);
        }
        self.pen.set_style(&Cell::EMPTY, out);
        self.pen.move_to(cursor, out);
    }
}

/// The terminal's cursor and its current style.
#[derive(Default)]
struct Pen {
    /// `None` when it is not known.
    at: Option<Position>,
    style: (Color, Color, Modifier),
}

impl Pen {
    /// Brings a `run` of cells within one row up to date, on the terminal and in `old`.
    fn update(&mut self, run: Rect, old: &mut [Cell], new: &[Cell], out: &mut Vec<u8>) {
        // The cells before this may have been drawn over by a wide neighbour.
        let mut damaged = 0;
        let Rect { mut x, y, .. } = run;
        while let Some(cell) = new.get(usize::from(x)).filter(|_| x < run.right().max(damaged)) {
            let was = &mut old[usize::from(x)];
            if cell != was || x < damaged {
                self.bridge_gap(Position { x, y }, new, out);
                self.write(Position { x, y }, cell, out);
                if !is_one_cell_everywhere(cell) || !is_one_cell_everywhere(was) {
                    let widest = cells(cell.symbol()).max(cells(was.symbol()));
                    damaged = damaged.max(x + widest as u16 + 1);
                }
                was.clone_from(cell);
            }
            x += if is_one_cell_everywhere(cell) { 1 } else { cell.cell_width().max(1) };
        }
    }

    fn bridge_gap(&mut self, to: Position, row: &[Cell], out: &mut Vec<u8>) {
        if let Some(at) =
            self.at.filter(|at| at.y == to.y && at.x < to.x && to.x - at.x <= SHORT_GAP)
            && let gap = &row[at.x.into()..to.x.into()]
            && gap.iter().all(is_one_cell_everywhere)
        {
            for (x, cell) in (at.x..).zip(gap) {
                self.write(Position { x, ..at }, cell, out);
            }
        }
    }

    fn write(&mut self, at: Position, cell: &Cell, out: &mut Vec<u8>) {
        self.move_to(at, out);
        self.set_style(cell, out);
        if is_one_cell_everywhere(cell) {
            self.at = Some(Position { x: at.x + 1, ..at });
        } else {
            // Terminals disagree on such a character's width. Blanks cover what a narrow one would
            // leave, and the cursor is placed afresh after it.
            if cell.cell_width() > 1 {
                out.extend(b"  \x08\x08");
            }
            self.at = None;
        }
        out.extend(cell.symbol().as_bytes());
    }

    fn move_to(&mut self, to: Position, out: &mut Vec<u8>) {
        if self.at.replace(to) != Some(to) {
            let _ = write!(out, "\x1b[{};{}H", to.y + 1, to.x + 1);
        }
    }

    fn set_style(&mut self, cell: &Cell, out: &mut Vec<u8>) {
        let style = (cell.fg, cell.bg, cell.modifier);
        let (fg, bg, modifier) = mem::replace(&mut self.style, style);
        if (fg, bg, modifier) == style {
            return;
        }
        // Only a colour is cheaper to change than to set afresh.
        let is_dropped = |old: Color, new: Color| old != new && new == Color::Reset;
        let afresh =
            modifier != cell.modifier || is_dropped(fg, cell.fg) || is_dropped(bg, cell.bg);
        out.extend(b"\x1b[");
        if afresh {
            out.extend(b"0;");
            for (modifier, code) in MODIFIERS {
                if cell.modifier.contains(modifier) {
                    out.extend(code);
                }
            }
        }
        for (layer, old, new) in [(3, fg, cell.fg), (4, bg, cell.bg)] {
            let _ = match new {
                _ if new == old && !afresh => Ok(()),
                Color::Indexed(index @ ..8) => write!(out, "{layer}{index};"),
                Color::Indexed(index) => write!(out, "{layer}8;5;{index};"),
                _ => Ok(()),
            };
        }
        out.pop();
        out.push(b'm');
    }
}

/// ASCII, Latin-1, and the lines and blocks that the screen is drawn with.
fn is_one_cell_everywhere(cell: &Cell) -> bool {
    cell.symbol().chars().all(|part| matches!(part, ' '..='\u{ff}' | '\u{2500}'..='\u{259f}'))
}

#[cfg(test)]
mod tests {
    use ratatui::style::Style;

    use super::*;

    const AREA: Rect = Rect::new(0, 0, 24, 3);

    fn frame(backend: &mut Backend, texts: &[(u16, &str, Style)]) -> Vec<u8> {
        let (buffer, mut out) = (backend.begin(AREA), Vec::new());
        buffer.reset();
        for &(y, text, style) in texts {
            buffer.set_string(0, y, text, style);
        }
        backend.finish(&[AREA], Position::new(0, 2), &mut out);
        out
    }

    #[test]
    fn only_what_changed_is_written() {
        let (mut backend, plain) = (Backend::default(), Style::new());
        frame(&mut backend, &[(0, "one", plain), (1, "two", plain)]);
        assert_eq!(frame(&mut backend, &[(0, "one", plain), (1, "two", plain)]), b"");
        let changed = frame(&mut backend, &[(0, "one", plain), (1, "awe", plain)]);
        assert_eq!(changed, b"\x1b[2;1Hawe\x1b[3;1H");
    }

    /// `vt100` gives the heart one cell and the thumb four, where `ratatui` gives both two.
    #[test]
    fn no_earlier_frame_and_no_disputed_width_leaves_a_trace() {
        let pieces = ["a", " ", "│", "世", "❤️", "👍🏽", "e\u{301}", "      "];
        let (mut backend, mut rng) = (Backend::default(), fastrand::Rng::with_seed(1));
        let mut terminal = vt100::Parser::new(3.try_into().unwrap(), 40.try_into().unwrap(), 0);
        for _ in 0..500 {
            let text: String = (0..rng.u8(..9)).map(|_| rng.choice(pieces).unwrap()).collect();
            terminal.process(&frame(&mut backend, &[(0, &text, Style::new())]));
            let mut x = 0;
            while x < AREA.width {
                let wanted = &backend.next[(x, 0)];
                let there = terminal.screen().cell(0, x).unwrap().contents();
                assert_eq!(there.trim().chars().next(), wanted.symbol().trim().chars().next());
                x += wanted.cell_width();
            }
        }
    }
}
