//! The four ways to play, as tabs with pictures.

use std::f32::consts::TAU;

use eframe::egui::{
    Align2, Button, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use crate::ui::window::theme::Colours;
use crate::ui::window::widgets;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Computer,
    Local,
    Host,
    Join,
}

const TABS: [(Mode, &str); 4] = [
    (Mode::Computer, "Play the computer"),
    (Mode::Local, "Two at this machine"),
    (Mode::Host, "Host a game"),
    (Mode::Join, "Join a game"),
];

impl Mode {
    /// The label of the button that starts it.
    pub const fn verb(self) -> &'static str {
        match self {
            Self::Computer | Self::Local => "Play",
            Self::Host => "Host",
            Self::Join => "Join",
        }
    }
}

pub fn tabs(ui: &mut Ui, chosen: &mut Mode) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        let width = widgets::equal_width(ui, TABS.len());
        let colours = Colours::of(ui);
        for (mode, label) in TABS {
            let selected = *chosen == mode;
            let tab = Button::new("").selected(selected).min_size(vec2(width, 66.0));
            let response = ui.add(tab.corner_radius(10)).accessible_name(label);
            let centre = response.rect.center();
            let font = FontId::proportional(14.0);
            let stroke = Stroke::new(2.0, if selected { colours.accent } else { colours.faint });
            picture(ui.painter(), mode, centre - vec2(0.0, 11.0), stroke);
            let below = centre + vec2(0.0, 18.0);
            ui.painter().text(below, Align2::CENTER_CENTER, label, font, colours.text);
            if response.clicked() {
                *chosen = mode;
            }
        }
    });
}

fn picture(painter: &Painter, mode: Mode, centre: Pos2, stroke: Stroke) {
    let at = |x: f32, y: f32| centre + vec2(x, y);
    let line = |points: &[(f32, f32)]| {
        painter.line(points.iter().map(|&(x, y)| at(x, y)).collect(), stroke);
    };
    // Angles are in turns, clockwise from three o'clock.
    let arc = |middle: Pos2, radius: f32, from: f32, to: f32| {
        let angle = |step: u8| TAU * (from + (to - from) * f32::from(step) / 16.0);
        painter.line(
            (0..=16).map(|step| middle + Vec2::angled(angle(step)) * radius).collect(),
            stroke,
        );
    };
    match mode {
        Mode::Computer => {
            let head = Rect::from_min_max(at(-13.0, -7.0), at(13.0, 12.0));
            painter.rect_stroke(head, 5, stroke, StrokeKind::Inside);
            line(&[(0.0, -7.0), (0.0, -11.0)]);
            for dot in [at(-5.0, 2.0), at(5.0, 2.0), at(0.0, -12.0)] {
                painter.circle_filled(dot, 2.2, stroke.color);
            }
        }
        Mode::Local => {
            for x in [-10.0, 10.0] {
                painter.circle_stroke(at(x, -6.0), 3.5, stroke);
                arc(at(x, 11.0), 8.0, 0.5, 1.0);
            }
        }
        Mode::Host => {
            painter.circle_filled(centre, 3.0, stroke.color);
            for (radius, middle) in [(8.0, 0.0), (14.0, 0.0), (8.0, 0.5), (14.0, 0.5)] {
                arc(centre, radius, middle - 0.125, middle + 0.125);
            }
        }
        Mode::Join => {
            line(&[(2.0, -11.0), (12.0, -11.0), (12.0, 11.0), (2.0, 11.0)]);
            line(&[(-13.0, 0.0), (4.0, 0.0)]);
            line(&[(-2.0, -6.0), (4.0, 0.0), (-2.0, 6.0)]);
        }
    }
}
