//! Shares the screen out: the board on the left, a panel beside it, and two rows below.

use ratatui::layout::{Position, Rect, Size};

use super::grid::Grid;
use crate::board::Shape;

/// The panel holds the longest phrase on one row at this width.
const ROOMY_PANEL: u16 = 37;
const NARROWEST_PANEL: u16 = 18;
const WIDEST_PANEL: u16 = 60;
const LOWEST_PANEL: u16 = 10;
/// The panel grows past this only to match the board.
const TALLEST_PANEL: u16 = 27;
/// The input row and the buttons.
pub const FOOTER: u16 = 2;
/// A column at the left edge, and one between board and panel.
const MARGINS: u16 = 2;

pub struct Layout {
    pub grid: Grid,
    pub panel: Rect,
}

impl Layout {
    /// The error is the least screen that would do.
    pub fn new(screen: Size, shape: Shape, mark_width: u16) -> Result<Self, Size> {
        let needs = |grid: Grid, panel: u16| {
            let Size { width, height } = grid.size();
            Size::new(width + MARGINS + panel, height.max(LOWEST_PANEL) + FOOTER)
        };
        let mut least = screen;
        for panel in [ROOMY_PANEL.min(screen.width / 2).max(NARROWEST_PANEL), NARROWEST_PANEL] {
            for grid in Grid::scales(shape, mark_width) {
                least = needs(grid, panel);
                if least.width <= screen.width && least.height <= screen.height {
                    return Ok(Self::place(grid, screen));
                }
            }
        }
        Err(least)
    }

    /// Room to spare goes into margins and the panel. Beyond that, the two are centred.
    fn place(grid: Grid, screen: Size) -> Self {
        let board = grid.size();
        let body = screen.height - FOOTER;
        let beside = screen.width - board.width - MARGINS;
        let margin = (beside.saturating_sub(ROOMY_PANEL) / 3).min(2);
        let room = beside - 3 * margin;
        let width = room.min(WIDEST_PANEL);
        let origin = Position::new(1 + margin + (room - width) / 2, (body - board.height) / 2);

        let top_margin = u16::from(body > 2 * LOWEST_PANEL);
        let height = (body - top_margin).min(TALLEST_PANEL).max(board.height);
        let x = origin.x + board.width + 1 + margin;
        let y = (body - height).div_ceil(2);
        Self { grid: Grid { origin, ..grid }, panel: Rect::new(x, y, width, height) }
    }
}
