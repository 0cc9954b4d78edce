//! The board, drawn as large as its place allows.

use eframe::egui::{
    Align2, Color32, CursorIcon, FontId, Pos2, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};

use crate::board::{Shape, Square};
use crate::ui::controller::Position;
use crate::ui::marks::Marks;
use crate::ui::window::art;
use crate::ui::window::theme::Colours;
use crate::ui::wording;

/// The room for the labels of the axes.
const AXIS: f32 = 20.0;
/// How long a mark takes to be drawn, in seconds.
const STROKE_TIME: f32 = 0.18;
/// A smaller square has only its outline to say that it is a hint, a mistake or a better move.
const ROOM_FOR_A_WORD: f32 = 80.0;

pub struct BoardView<'a> {
    pub position: &'a Position,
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
        let (board, shape) = (&self.position.board, self.position.board.shape());
        let grid = Grid::new(ui.available_rect_before_wrap(), shape);
        let winning: Vec<Square> = board.winning_squares().collect();
        let mut clicked = None;
        for square in shape.squares() {
            let response = ui.interact(grid.cell(square), ui.scope_id().with(square), Sense::CLICK);
            response.widget_info(|| {
                let holds = board.mark_at(square).map_or("free".into(), |mark| mark.to_string());
                let name = wording::square(shape, square);
                let remark = self.remark(square).map_or(String::new(), |word| format!(", {word}"));
                WidgetInfo::labeled(Role::Button, true, format!("Square {name}: {holds}{remark}"))
            });
            if self.playable && response.hovered() && board.mark_at(square).is_none() {
                ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
            }
            self.paint_square(ui, &grid, square, response.hovered(), winning.contains(&square));
            clicked = clicked.or(response.clicked().then_some(square));
        }
        if shape != Shape::CLASSIC {
            paint_axes(ui, &grid, shape);
        }
        clicked
    }

    fn remark(&self, square: Square) -> Option<&'static str> {
        match &self.position.mistake {
            Some(mistake) if mistake.played == square => Some("mistake"),
            Some(mistake) if mistake.better == square => Some("better"),
            _ if self.hinted == Some(square) => Some("hint"),
            _ => None,
        }
    }

    fn paint_square(&self, ui: &Ui, grid: &Grid, square: Square, hovered: bool, winning: bool) {
        let (painter, colours, board) = (ui.painter(), Colours::of(ui), &self.position.board);
        let (tile, radius) = (grid.tile(square), grid.pitch * 0.09);
        let outline = |colour: Color32, share: f32| {
            let stroke = Stroke::new((grid.pitch * share).max(1.5), colour);
            painter.rect_stroke(tile, radius, stroke, StrokeKind::Inside);
        };
        painter.rect_filled(tile, radius, colours.tile);
        let under_cursor = self.cursor == Some(square);
        let id = ui.scope_id().with((square, "drawn"));
        let done =
            ui.ctx().animate_bool_with_time(id, board.mark_at(square).is_some(), STROKE_TIME);
        let draw = |mark, colour| art::growing_mark(painter, tile, mark, self.marks, colour, done);
        match board.mark_at(square) {
            // Inverted, so that the line stands out whatever colours one can tell apart.
            Some(mark) if winning => {
                painter.rect_filled(tile, radius, colours.mark(mark));
                draw(mark, colours.tile);
            }
            Some(mark) => {
                if self.position.last_move == Some(square) {
                    painter.rect_filled(tile, radius, colours.mark(mark).gamma_multiply(0.12));
                    outline(colours.mark(mark), 0.015);
                }
                draw(mark, colours.mark(mark));
            }
            None if let Some(mistake) =
                self.position.mistake.as_ref().filter(|wrong| wrong.better == square) =>
            {
                let pale = colours.tile.lerp_to_gamma(colours.good, 0.55);
                art::mark(painter, tile, mistake.mark, self.marks, pale);
            }
            None if self.playable && (hovered || under_cursor) => {
                let pale = colours.tile.lerp_to_gamma(colours.mark(board.turn()), 0.35);
                art::mark(painter, tile, board.turn(), self.marks, pale);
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
        if let Some(word) = self.remark(square) {
            let colour = if word == "mistake" { colours.warning } else { colours.good };
            outline(colour, 0.04);
            if grid.pitch >= ROOM_FOR_A_WORD {
                let at = tile.center_bottom() - vec2(0.0, grid.pitch * 0.11);
                let font = FontId::proportional((grid.pitch * 0.1).max(11.0));
                painter.text(at, Align2::CENTER_CENTER, word, font, colour);
            }
        }
        if under_cursor {
            outline(colours.text, 0.025);
        }
    }
}

fn paint_axes(ui: &Ui, grid: &Grid, shape: Shape) {
    let font = FontId::proportional((grid.pitch * 0.75).min(13.0));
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
