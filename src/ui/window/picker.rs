//! Choosing a board: one of a few that are known by name, or any size.

use eframe::egui::{Align2, Button, FontId, Mesh, Rect, Response, Slider, Ui, Vec2, vec2};

use super::theme::Colours;
use super::widgets;
use crate::board::Shape;

const TILE_HEIGHT: f32 = 84.0;
const TILE_GAP: f32 = 4.0;
const PICTURE_SIDE: f32 = 40.0;

/// The smaller two are ties with best play. Four in a line on any larger square is a forced win.
fn named_boards() -> [(&'static str, Shape); 3] {
    let five_by_five = Shape::new(5, 5, 4).expect("a legal board");
    [("Classic", Shape::CLASSIC), ("Four in a line", five_by_five), ("Gomoku", Shape::GOMOKU)]
}

pub struct Picker {
    pub shape: Shape,
    is_custom: bool,
}

impl Picker {
    pub fn new(shape: Shape) -> Self {
        Self { shape, is_custom: named_boards().iter().all(|&(_, named)| named != shape) }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| self.tiles(ui));
        if self.is_custom {
            widgets::line(ui, |ui| self.sliders(ui));
        } else {
            widgets::row(ui, "To win", |ui| ui.label(format!("{} in a line", self.shape.line())));
        }
    }

    fn tiles(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = TILE_GAP;
        let width = widgets::equal_width(ui, named_boards().len() + 1);
        for (name, shape) in named_boards() {
            let selected = !self.is_custom && shape == self.shape;
            if tile(ui, width, name, Some(shape), selected).clicked() {
                *self = Self::new(shape);
            }
        }
        let shape = self.is_custom.then_some(self.shape);
        if tile(ui, width, "Custom", shape, self.is_custom).clicked() {
            self.is_custom = true;
        }
    }

    fn sliders(&mut self, ui: &mut Ui) {
        let mut columns = self.shape.columns();
        let mut rows = self.shape.rows();
        let mut line = self.shape.line();
        let width = widgets::equal_width(ui, 3);
        slider(ui, width, &mut columns, Shape::LONGEST, "columns");
        slider(ui, width, &mut rows, Shape::LONGEST, "rows");
        let longest_line = columns.max(rows);
        slider(ui, width, &mut line, longest_line, "in a line");
        self.shape = Shape::new(columns, rows, line.min(longest_line)).unwrap_or(self.shape);
    }
}

fn slider(ui: &mut Ui, width: f32, value: &mut u8, most: u8, unit: &str) {
    ui.horizontal(|ui| {
        ui.set_width(width);
        ui.spacing_mut().slider_width = width - 84.0;
        let slider = Slider::new(value, Shape::SHORTEST..=most).show_value(false);
        ui.add_enabled(most > Shape::SHORTEST, slider).accessible_name(format!("How many {unit}"));
        ui.label(format!("{value} {unit}"));
    });
}

/// A button with a small picture of the board, its name and its size.
fn tile(ui: &mut Ui, width: f32, name: &str, shape: Option<Shape>, selected: bool) -> Response {
    let response = ui.add(Button::new("").selected(selected).min_size(vec2(width, TILE_HEIGHT)));
    let colours = Colours::of(ui);
    let colour = if selected { colours.accent } else { colours.faint };
    let below_top = |distance: f32| response.rect.center_top() + vec2(0.0, distance);
    let write = |text: &str, distance, size, colour| {
        let font = FontId::proportional(size);
        ui.painter().text(below_top(distance), Align2::CENTER_CENTER, text, font, colour);
    };
    let size = match shape {
        Some(shape) => {
            let squares = vec2(shape.columns().into(), shape.rows().into());
            let pitch = (PICTURE_SIDE / squares.max_elem()).floor();
            let corner = (below_top(27.0) - squares * pitch / 2.0).round();
            let side = Vec2::splat(pitch - (pitch / 6.0).round().max(1.0));
            // A mesh is not smoothed, which would leave nothing of a square of one pixel.
            let mut picture = Mesh::default();
            for square in shape.squares() {
                let at = corner + vec2(square.column.into(), square.row.into()) * pitch;
                picture.add_colored_rect(Rect::from_min_size(at, side), colour);
            }
            ui.painter().add(picture);
            format!("{}×{}", shape.columns(), shape.rows())
        }
        None => {
            write("?×?", 27.0, 22.0, colour);
            "any size".into()
        }
    };
    write(name, 58.0, 13.5, colours.text);
    write(&size, 73.0, 12.0, colour);
    response.accessible_name(format!("{name}, {size}"))
}
