//! The marks and the icon. They are drawn, so they are sharp at any size and need no font.

use std::f32::consts::TAU;

use eframe::egui::{
    Align2, Color32, FontId, IconData, Painter, Pos2, Rect, Stroke, Vec2, lerp, pos2, vec2,
};

use super::theme::DARK;
use crate::board::Mark;
use crate::ui::marks::Marks;

pub fn mark(painter: &Painter, tile: Rect, mark: Mark, marks: &Marks, colour: Color32) {
    growing_mark(painter, tile, mark, marks, colour, 1.0);
}

/// A mark that is still being drawn. `done` runs from 0 to 1.
pub fn growing_mark(
    painter: &Painter,
    tile: Rect,
    mark: Mark,
    marks: &Marks,
    colour: Color32,
    done: f32,
) {
    // In a small square a mark fills more of it, to stay legible.
    let size = tile.width().max((tile.width() * 1.35).min(30.0));
    let centre = tile.center();
    let stroke = Stroke::new((size * 0.09).max(2.0), colour);
    let radius = size * 0.3 - stroke.width / 2.0;
    match (marks, mark) {
        (Marks::Symbols(_), _) => {
            let font = FontId::proportional(size * 0.62);
            let colour = colour.gamma_multiply(done);
            painter.text(centre, Align2::CENTER_CENTER, marks.symbol(mark), font, colour);
        }
        (_, Mark::X) => {
            for (arm, done) in [(vec2(1.0, 1.0), done * 2.0), (vec2(-1.0, 1.0), done * 2.0 - 1.0)] {
                let from = centre - arm * size * 0.23;
                let to = centre + arm * size * 0.23;
                if done > 0.0 {
                    rounded_line(painter, vec![from, from.lerp(to, done.min(1.0))], stroke);
                }
            }
        }
        (_, Mark::O) if done < 1.0 => {
            let angle = |step: u8| TAU * (done * f32::from(step) / 32.0 - 0.25);
            let arc = (0..=32).map(|step| centre + Vec2::angled(angle(step)) * radius);
            rounded_line(painter, arc.collect(), stroke);
        }
        (_, Mark::O) => {
            painter.circle_stroke(centre, radius - stroke.width / 2.0, stroke);
        }
    }
}

/// A mark as a stone with its number. X's is square and O's round, so colour is not the only clue.
pub fn numbered_mark(
    painter: &Painter,
    tile: Rect,
    mark: Mark,
    number: usize,
    colour: Color32,
    digit_colour: Color32,
) {
    let stone = tile.shrink(tile.width() * 0.08);
    let rounding = if mark == Mark::X { 0.12 } else { 0.5 };
    painter.rect_filled(stone, stone.width() * rounding, colour);
    let font = FontId::proportional(stone.width() * if number < 100 { 0.68 } else { 0.5 });
    painter.text(stone.center(), Align2::CENTER_CENTER, number, font, digit_colour);
}

fn rounded_line(painter: &Painter, points: Vec<Pos2>, stroke: Stroke) {
    for end in [points.first(), points.last()].into_iter().flatten() {
        painter.circle_filled(*end, stroke.width / 2.0, stroke.color);
    }
    painter.line(points, stroke);
}

/// The picture of `dist/ttt.svg`, for the desktops that take the icon from the window itself.
pub fn icon() -> IconData {
    const SIDE: u8 = 128;
    let arm = |at: Vec2| (at - Vec2::splat(((at.x + at.y) / 2.0).clamp(-14.0, 14.0))).length();
    let mut rgba = Vec::new();
    for (x, y) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y))) {
        let at = pos2(f32::from(x) + 0.5, f32::from(y) + 0.5);
        // Each shape is given by the distance to its edge, which also smooths that edge.
        let cover = |distance: f32| (0.5 - distance).clamp(0.0, 1.0);
        let plate = Rect::from_min_max(pos2(28.0, 28.0), pos2(100.0, 100.0)).distance_to_pos(at);
        let quarter = pos2(if x < 64 { 40.0 } else { 88.0 }, if y < 64 { 40.0 } else { 88.0 });
        let from = at - quarter;
        let (mark, distance) = if (x < 64) == (y < 64) {
            (Mark::X, arm(from).min(arm(vec2(-from.x, from.y))))
        } else {
            (Mark::O, (from.length() - 14.5).abs())
        };
        let colour = DARK.tile.lerp_to_gamma(DARK.mark(mark), cover(distance - 4.5));
        let alpha = lerp(0.0..=255.0, cover(plate - 22.0)) as u8;
        rgba.extend([colour.r(), colour.g(), colour.b(), alpha]);
    }
    IconData { rgba, width: SIDE.into(), height: SIDE.into() }
}
