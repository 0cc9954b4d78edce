//! Choosing a board, by its name and size.

use eframe::egui::{Align2, Button, FontId, Label, Mesh, Rect, Response, RichText, Ui, Vec2, vec2};

use super::theme::Colours;
use super::widgets::{self, ROW};
use crate::board::Shape;

/// Columns, rows and marks in a line.
type Sizes = [u8; 3];

const NAMED: [(&str, Sizes); 5] = [
    ("Classic", [3, 3, 3]),
    ("Four square", [4, 4, 4]),
    ("Four in a row", [7, 6, 4]),
    ("Gomoku", [15, 15, 5]),
    ("Go board", [19, 19, 5]),
];
const TILE_HEIGHT: f32 = 84.0;
const PICTURE: f32 = 38.0;

fn sizes_of(shape: Shape) -> Sizes {
    [shape.columns(), shape.rows(), shape.line()]
}

fn size([columns, rows, _]: Sizes) -> String {
    format!("{columns}×{rows}")
}

/// The shape of these sizes, with the line cut short if a side has shrunk under it.
fn shape_of([columns, rows, line]: Sizes) -> Option<Shape> {
    Shape::new(columns, rows, line.min(columns.max(rows))).ok()
}

pub struct Picker {
    pub shape: Shape,
    custom: bool,
}

impl Picker {
    pub fn new(shape: Shape) -> Self {
        Self { shape, custom: NAMED.iter().all(|named| named.1 != sizes_of(shape)) }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let current = sizes_of(self.shape);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let width = ((ui.available_width() + 4.0) / (NAMED.len() + 1) as f32 - 4.0).floor();
            for (name, sizes) in NAMED {
                if tile(ui, width, name, Some(sizes), !self.custom && sizes == current).clicked() {
                    *self = Self::new(shape_of(sizes).unwrap_or(self.shape));
                }
            }
            let sizes = self.custom.then_some(current);
            self.custom |= tile(ui, width, "Custom", sizes, self.custom).clicked();
        });
        if self.custom {
            widgets::row(ui, "Size", |ui| {
                for (which, label) in ["columns", "rows", "in a line"].into_iter().enumerate() {
                    self.stepper(ui, which, label);
                }
            });
        } else {
            widgets::row(ui, "To win", |ui| ui.label(format!("{} in a line", self.shape.line())));
        }
    }

    fn stepper(&mut self, ui: &mut Ui, which: usize, label: &str) {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 4.0;
        let current = self.shape;
        let mut step = |ui: &mut Ui, sign: &str, name: &str, by: i8| {
            let mut sizes = sizes_of(current);
            sizes[which] = sizes[which].saturating_add_signed(by);
            let next = shape_of(sizes).filter(|next| *next != current);
            let button =
                ui.add_enabled(next.is_some(), Button::new(sign).min_size(Vec2::splat(26.0)));
            if button.accessible_name(format!("{name} {label}")).clicked() {
                self.shape = next.unwrap_or(current);
            }
        };
        step(ui, "−", "Fewer", -1);
        let text = RichText::new(format!("{} {label}", sizes_of(current)[which])).size(13.5);
        ui.add_sized(vec2(74.0, ROW), Label::new(text));
        step(ui, "+", "More", 1);
        ui.add_space(22.0);
    }
}

/// A button with a small picture of the board, its name and its size.
fn tile(ui: &mut Ui, width: f32, name: &str, sizes: Option<Sizes>, selected: bool) -> Response {
    let size = sizes.map_or("any size".into(), size);
    let response = ui.add(Button::new("").selected(selected).min_size(vec2(width, TILE_HEIGHT)));
    let (painter, colours, top) = (ui.painter(), Colours::of(ui), response.rect.center_top());
    let ink = if selected { colours.accent } else { colours.faint };
    let centre = top + vec2(0.0, 8.0 + PICTURE / 2.0);
    if let Some([columns, rows, _]) = sizes {
        let mut dots = Mesh::default();
        let pitch = (PICTURE / f32::from(columns.max(rows))).floor();
        let corner = (centre - vec2(columns.into(), rows.into()) * pitch / 2.0).round();
        for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row)))
        {
            let at = corner + vec2(column.into(), row.into()) * pitch;
            let side = pitch - (pitch / 6.0).round().max(1.0);
            let square = Rect::from_min_size(at, Vec2::splat(side));
            // Smoothing the edges of a single pixel would leave nothing of it.
            if side > 1.0 {
                painter.rect_filled(square, pitch / 6.0, ink);
            } else {
                dots.add_colored_rect(square, ink);
            }
        }
        painter.add(dots);
    } else {
        painter.text(centre, Align2::CENTER_CENTER, "?×?", FontId::proportional(22.0), ink);
    }
    for (text, down, points, colour) in [(name, 58.0, 13.0, colours.text), (&size, 73.0, 12.0, ink)]
    {
        let font = FontId::proportional(points);
        painter.text(top + vec2(0.0, down), Align2::CENTER_CENTER, text, font, colour);
    }
    response.accessible_name(format!("{name}, {size}"))
}
