//! Where each square of a board lies on the screen, at the largest scale that fits.

use ratatui::layout::{Position, Rect, Size};

use crate::board::{Shape, Square};

/// The most rows that a square is given.
const TALLEST: u16 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub shape: Shape,
    /// The top left of it all, labels included.
    pub origin: Position,
    /// The inside of a square.
    pub cell: Size,
    /// What lies between two squares: nothing or one cell, across and down.
    pub gap: Size,
}

impl Grid {
    /// Every scale for marks that are `mark_width` cells wide, from the largest to the smallest.
    pub fn scales(shape: Shape, mark_width: u16) -> impl Iterator<Item = Self> {
        let grid = move |cell, gap| Self { shape, origin: Position::ORIGIN, cell, gap };
        // A cell is about twice as high as it is wide, so these squares look square.
        let ruled = (1..=TALLEST).rev().map(move |height| {
            grid(Size::new((2 * height + 1).max(mark_width + 2), height), Size::new(1, 1))
        });
        let points = [(mark_width + 2, 0), (mark_width, 1), (mark_width, 2 - mark_width)]
            .map(|(width, gap)| grid(Size::new(width, 1), Size::new(gap, 0)));
        ruled.chain(points)
    }

    /// Whether there is a line or a gap between rows. If not, squares are drawn as points.
    pub const fn is_ruled(self) -> bool {
        self.gap.height > 0
    }

    /// The classic board has a number in each free square. The others have labelled axes.
    pub fn is_numbered(self) -> bool {
        self.shape == Shape::CLASSIC
    }

    /// The squares and the gaps around them, without the labels.
    pub fn frame(self) -> Rect {
        let (left, top) = if self.is_numbered() { (0, 0) } else { (2, 1) };
        let length = |count: u8, cell: u16, gap: u16| u16::from(count) * (cell + gap) + gap;
        Rect {
            x: self.origin.x + left,
            y: self.origin.y + top,
            width: length(self.shape.columns(), self.cell.width, self.gap.width),
            height: length(self.shape.rows(), self.cell.height, self.gap.height),
        }
    }

    pub fn size(self) -> Size {
        Size::new(self.frame().right() - self.origin.x, self.frame().bottom() - self.origin.y)
    }

    pub fn inside(self, square: Square) -> Rect {
        let Self { cell, gap, .. } = self;
        let frame = self.frame();
        Rect {
            x: frame.x + gap.width + u16::from(square.column) * (cell.width + gap.width),
            y: frame.y + gap.height + u16::from(square.row) * (cell.height + gap.height),
            width: cell.width,
            height: cell.height,
        }
    }

    /// The square at a place on the board. A gap counts for the square after it.
    pub fn square_near(self, at: Position) -> Option<Square> {
        let Self { shape, cell, gap, .. } = self;
        let frame = self.frame();
        let index = |offset: u16, pitch: u16, count: u8| ((offset / pitch) as u8).min(count - 1);
        frame.contains(at).then(|| Square {
            column: index(at.x - frame.x, cell.width + gap.width, shape.columns()),
            row: index(at.y - frame.y, cell.height + gap.height, shape.rows()),
        })
    }
}
