//! The board, drawn as large as its place allows.

use eframe::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::theme::Colours;
use crate::board::{Mark, Shape, Square};
use crate::game::Game;
use crate::ui::marks::Marks;
use crate::ui::wording;

/// The room for the labels of the axes.
const AXIS: f32 = 20.0;

pub struct BoardView<'a> {
    pub game: &'a Game,
    pub marks: &'a Marks,
    /// Whether a click on a free square would be played.
    pub playable: bool,
    /// Where the arrow keys have got to.
    pub cursor: Option<Square>,
    pub hinted: Option<Square>,
}

/// Where the squares lie.
struct Grid {
    corner: Pos2,
    pitch: f32,
}

impl Grid {
    fn new(place: Rect, shape: Shape) -> Self {
        let squares = vec2(shape.columns().into(), shape.rows().into());
        let axes = Vec2::splat(if shape == Shape::CLASSIC { 0.0 } else { AXIS });
        let pitch = ((place.size() - axes) / squares).min_elem().floor().max(1.0);
        Self { corner: (place.center() - (squares * pitch - axes) / 2.0).round(), pitch }
    }

    fn cell(&self, square: Square) -> Rect {
        let offset = vec2(square.column.into(), square.row.into()) * self.pitch;
        Rect::from_min_size(self.corner + offset, Vec2::splat(self.pitch))
    }

    /// A cell without the gap to its neighbours.
    fn tile(&self, square: Square) -> Rect {
        self.cell(square).shrink((self.pitch * 0.025).round().max(1.0))
    }
}

impl BoardView<'_> {
    /// Gives the square that was clicked, if one was.
    pub fn show(&self, ui: &Ui) -> Option<Square> {
        let (board, shape) = (self.game.board(), self.game.board().shape());
        let grid = Grid::new(ui.available_rect_before_wrap(), shape);
        let winning: Vec<Square> = board.winning_squares().collect();
        let mut clicked = None;
        for square in shape.squares() {
            let response = ui.interact(grid.cell(square), ui.scope_id().with(square), Sense::CLICK);
            response.widget_info(|| {
                let holds = board.mark_at(square).map_or("free".into(), |mark| mark.to_string());
                let name = wording::square(shape, square);
                WidgetInfo::labeled(Role::Button, true, format!("Square {name}: {holds}"))
            });
            self.paint_square(ui, &grid, square, response.hovered(), winning.contains(&square));
            clicked = clicked.or(response.clicked().then_some(square));
        }
        if shape != Shape::CLASSIC {
            paint_axes(ui, &grid, shape);
        }
        clicked
    }

    fn paint_square(&self, ui: &Ui, grid: &Grid, square: Square, hovered: bool, winning: bool) {
        let (painter, colours, board) = (ui.painter(), Colours::of(ui), self.game.board());
        let (tile, radius) = (grid.tile(square), grid.pitch * 0.09);
        let outline = |colour: Color32, share: f32| {
            let stroke = Stroke::new((grid.pitch * share).max(1.5), colour);
            painter.rect_stroke(tile, radius, stroke, StrokeKind::Inside);
        };
        painter.rect_filled(tile, radius, colours.tile);
        let under_cursor = self.cursor == Some(square);
        match board.mark_at(square) {
            // Inverted, so that the line stands out whatever colours one can tell apart.
            Some(mark) if winning => {
                painter.rect_filled(tile, radius, colours.mark(mark));
                paint_mark(painter, tile, mark, self.marks, colours.tile);
            }
            Some(mark) => {
                if self.game.last_move() == Some(square) {
                    painter.rect_filled(tile, radius, colours.mark(mark).gamma_multiply(0.12));
                    outline(colours.mark(mark), 0.015);
                }
                paint_mark(painter, tile, mark, self.marks, colours.mark(mark));
            }
            None if self.playable && (hovered || under_cursor) => {
                let pale = colours.tile.lerp_to_gamma(colours.mark(board.turn()), 0.35);
                paint_mark(painter, tile, board.turn(), self.marks, pale);
            }
            None if board.shape() == Shape::CLASSIC => {
                let (name, font) = (
                    wording::square(board.shape(), square),
                    FontId::proportional(grid.pitch * 0.16),
                );
                painter.text(
                    tile.center(),
                    Align2::CENTER_CENTER,
                    name,
                    font,
                    colours.faint.gamma_multiply(0.7),
                );
            }
            None => {}
        }
        if self.hinted == Some(square) {
            let dot = tile.right_top() + vec2(-1.0, 1.0) * grid.pitch * 0.16;
            painter.circle_filled(dot, (grid.pitch * 0.05).max(2.5), colours.warning);
            outline(colours.warning, 0.02);
        }
        if under_cursor {
            outline(colours.text, 0.025);
        }
    }
}

fn paint_axes(ui: &Ui, grid: &Grid, shape: Shape) {
    let font = FontId::proportional((grid.pitch * 0.6).min(13.0));
    let label = |at: Pos2, text: String| {
        ui.painter().text(at, Align2::CENTER_CENTER, text, font.clone(), Colours::of(ui).faint);
    };
    for column in 0..shape.columns() {
        let above = grid.cell(Square { column, row: 0 }).center_top() - vec2(0.0, AXIS / 2.0);
        label(above, Shape::column_letter(column).into());
    }
    for row in 0..shape.rows() {
        label(
            grid.cell(Square { column: 0, row }).left_center() - vec2(AXIS / 2.0, 0.0),
            (row + 1).to_string(),
        );
    }
}

pub fn paint_mark(painter: &Painter, tile: Rect, mark: Mark, marks: &Marks, colour: Color32) {
    let (centre, size) = (tile.center(), tile.width());
    let stroke = Stroke::new((size * 0.09).max(2.0), colour);
    match (marks, mark) {
        (Marks::Symbols(_), _) => {
            let font = FontId::proportional(size * 0.62);
            painter.text(centre, Align2::CENTER_CENTER, marks.symbol(mark), font, colour);
        }
        (_, Mark::X) => {
            for arm in [vec2(0.23, 0.23) * size, vec2(0.23, -0.23) * size] {
                rounded_line(painter, [centre - arm, centre + arm], stroke);
            }
        }
        (_, Mark::O) => drop(painter.circle_stroke(centre, size * 0.3 - stroke.width, stroke)),
    }
}

fn rounded_line(painter: &Painter, ends: [Pos2; 2], stroke: Stroke) {
    painter.line_segment(ends, stroke);
    for end in ends {
        painter.circle_filled(end, stroke.width / 2.0, stroke.color);
    }
}
