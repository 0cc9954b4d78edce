//! The board, drawn as large as its place allows.

use eframe::egui::{
    Align2, Color32, CursorIcon, FontId, Pos2, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::action::Action;
use super::keys;
use super::side::Side;
use crate::board::{Mark, Shape, Square};
use crate::computer::Evidence;
use crate::ui::controller::{Hint, Intent, Position, Snapshot};
use crate::ui::marks::Marks;
use crate::ui::window::theme::Colours;
use crate::ui::window::{art, widgets};
use crate::ui::wording;

/// The room for the labels of the axes.
const AXIS: f32 = 20.0;
/// How long a mark takes to be drawn, in seconds.
const STROKE_TIME: f32 = 0.18;
/// A smaller square has only its outline to say that it is a hint, a mistake or a better move.
const ROOM_FOR_A_WORD: f32 = 80.0;

pub struct BoardView<'a> {
    position: Position,
    marks: &'a Marks,
    /// Whether a click on a free square would be played.
    is_playable: bool,
    /// The square that Enter would play: one that is typed, or else chosen with the arrows.
    cursor: Option<Square>,
    hint: Hint,
    winning: Vec<Square>,
    /// The moves to show by their numbers, which may be none.
    numbered: &'a [Square],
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

impl<'a> BoardView<'a> {
    pub fn new(state: &'a Snapshot, marks: &'a Marks, side: &Side) -> Option<Self> {
        let position = state.position()?;
        let cursor = match keys::command(&side.draft, state) {
            _ if state.is_game_over() => None,
            Some(Action::Send(Intent::Play(typed))) => Some(typed),
            _ => state.chosen,
        };
        let is_numbered = side.is_numbered && state.shape() != Shape::CLASSIC;
        Some(Self {
            marks,
            is_playable: state.can_play(),
            cursor,
            hint: state.hint,
            winning: position.board.winning_squares().collect(),
            numbered: if is_numbered { state.shown_moves() } else { &[] },
            position,
        })
    }

    /// Returns the square that was clicked, if one was.
    pub fn show(&self, ui: &Ui) -> Option<Square> {
        let board = &self.position.board;
        let grid = Grid::new(ui.available_rect_before_wrap(), board.shape());
        let mut clicked = None;
        for square in board.shape().squares() {
            let response = ui.interact(grid.cell(square), ui.scope_id().with(square), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.describe(square)));
            if self.is_playable && response.hovered() && board.mark_at(square).is_none() {
                ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
            }
            self.paint_square(ui, &grid, square, response.hovered());
            if response.clicked() {
                clicked = Some(square);
            }
        }
        if board.shape() != Shape::CLASSIC {
            paint_axes(ui, &grid, board.shape());
        }
        if let Some(last) = self.position.last_move
            && let Some(mark) = board.mark_at(last)
        {
            widgets::announce(ui, "move", &wording::played(mark, board.shape(), last));
        }
        if let Some(cursor) = self.cursor {
            widgets::announce(ui, "cursor", &format!("Chosen: {}", self.describe(cursor)));
        }
        clicked
    }

    /// The square's name for screen readers, such as `Square h8: X, move 3, mistake`.
    fn describe(&self, square: Square) -> String {
        let board = &self.position.board;
        let mut parts = vec![board.mark_at(square).map_or("free".into(), |mark| mark.to_string())];
        parts.extend(self.number(square).map(|number| format!("move {number}")));
        parts.extend(self.winning.contains(&square).then(|| "winning line".into()));
        parts.extend(self.remark(square).map(|remark| remark.word().into()));
        format!("Square {}: {}", wording::square(board.shape(), square), parts.join(", "))
    }

    fn number(&self, square: Square) -> Option<usize> {
        Some(self.numbered.iter().position(|&played| played == square)? + 1)
    }

    fn remark(&self, square: Square) -> Option<Remark> {
        match &self.position.mistake {
            Some(mistake) if mistake.played == square => Some(Remark::Mistake(mistake.evidence)),
            Some(mistake) if mistake.better == square => Some(Remark::Better(mistake.mark)),
            _ if self.hint == Hint::Given(square) => Some(Remark::Hint),
            _ => None,
        }
    }

    fn paint_square(&self, ui: &Ui, grid: &Grid, square: Square, is_hovered: bool) {
        let board = &self.position.board;
        let painter = ui.painter();
        let colours = Colours::of(ui);
        let tile = grid.tile(square);
        let radius = grid.pitch * 0.09;
        let outline = |colour: Color32, share_of_side: f32| {
            let stroke = Stroke::new((grid.pitch * share_of_side).max(1.5), colour);
            painter.rect_stroke(tile, radius, stroke, StrokeKind::Inside);
        };
        let id = ui.scope_id().with((square, "drawn"));
        let done =
            ui.ctx().animate_bool_with_time(id, board.mark_at(square).is_some(), STROKE_TIME);
        let draw = |mark, colour, digits| match self.number(square) {
            Some(number) => art::numbered_mark(painter, tile, mark, number, colour, digits),
            None => art::growing_mark(painter, tile, mark, self.marks, colour, done),
        };
        let has_cursor = self.cursor == Some(square);
        let remark = self.remark(square);

        painter.rect_filled(tile, radius, colours.tile);
        match (board.mark_at(square), remark) {
            // Inverted, so that the line stands out whatever colours one can tell apart.
            (Some(mark), _) if self.winning.contains(&square) => {
                painter.rect_filled(tile, radius, colours.mark(mark));
                draw(mark, colours.tile, colours.text);
            }
            (Some(mark), _) => {
                if self.position.last_move == Some(square) {
                    painter.rect_filled(tile, radius, colours.mark(mark).gamma_multiply(0.12));
                    outline(colours.mark(mark), 0.015);
                }
                draw(mark, colours.mark(mark), colours.tile);
            }
            (None, Some(Remark::Better(mark))) => {
                let pale = colours.tile.lerp_to_gamma(colours.good, 0.55);
                art::mark(painter, tile, mark, self.marks, pale);
            }
            (None, _) if self.is_playable && (is_hovered || has_cursor) => {
                let pale = colours.tile.lerp_to_gamma(colours.mark(board.turn()), 0.35);
                art::mark(painter, tile, board.turn(), self.marks, pale);
            }
            (None, _) if board.shape() == Shape::CLASSIC => {
                let name = wording::square(board.shape(), square);
                let font = FontId::proportional(grid.pitch * 0.16);
                let pale = colours.faint.gamma_multiply(0.7);
                painter.text(tile.center(), Align2::CENTER_CENTER, name, font, pale);
            }
            (None, _) => {}
        }
        if let Some(remark) = remark {
            let is_mistake = matches!(remark, Remark::Mistake(_));
            let colour = if is_mistake { colours.warning } else { colours.good };
            outline(colour, 0.06_f32.min(6.0 / grid.pitch));
            if grid.pitch >= ROOM_FOR_A_WORD {
                let at = tile.center_bottom() - vec2(0.0, grid.pitch * 0.11);
                let font = FontId::proportional((grid.pitch * 0.1).max(11.0));
                painter.text(at, Align2::CENTER_CENTER, remark.word(), font, colour);
            }
        }
        if has_cursor {
            outline(colours.text, 0.025);
        }
    }
}

/// What a hint or a review says of a square.
#[derive(Clone, Copy)]
enum Remark {
    Hint,
    Mistake(Evidence),
    /// Where this mark should have gone instead.
    Better(Mark),
}

impl Remark {
    const fn word(self) -> &'static str {
        match self {
            Self::Hint => "hint",
            Self::Mistake(Evidence::Proven { .. }) => "mistake",
            Self::Mistake(Evidence::Likely) => "likely mistake",
            Self::Better(_) => "better",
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
        let beside = grid.cell(Square { column: 0, row }).left_center() - vec2(AXIS / 2.0, 0.0);
        label(beside, (row + 1).to_string());
    }
}
