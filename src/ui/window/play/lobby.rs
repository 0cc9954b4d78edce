//! How to be joined: the command and, for a browser, the link and its QR code.

use eframe::egui::{
    Color32, Label, Mesh, Rect, RichText, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2,
};

use super::banner;
use crate::net::Invitation;
use crate::ui::controller::Snapshot;
use crate::ui::qr::Qr;
use crate::ui::window::widgets;
use crate::ui::wording::{self, Alternative};

pub const WIDTH: f32 = 530.0;
const QR_SIDE: f32 = 168.0;
/// The height of all but the alternatives, with a QR code.
const HEIGHT_OF_THE_REST: f32 = 375.0;

/// What there is to see before the first game: how to be joined, or what is being joined.
pub fn show(ui: &mut Ui, state: &Snapshot) {
    widgets::announce(ui, "status", &state.status());
    widgets::centred(ui, WIDTH + 30.0, |ui| {
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(banner::status(state)).size(24.0));
            ui.weak(
                state.invitation.as_ref().map_or(state.setup.host.clone(), Invitation::hosting),
            );
            if let Some(notice) = &state.notice {
                widgets::warning(ui, &notice.text);
            }
        });
        if let Some(invitation) = &state.invitation {
            widgets::card(ui, |ui| ways_to_join(ui, invitation));
        }
    });
}

pub fn ways_to_join(ui: &mut Ui, invitation: &Invitation) {
    let link = invitation.link();
    let code = link.as_deref().and_then(Qr::new);
    ui.spacing_mut().item_spacing.y = 5.0;
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            if code.is_some() {
                ui.set_width(ui.available_width() - QR_SIDE - 12.0);
            }
            if let Some(link) = &link {
                ui.weak("On a phone, scan the code. In a browser, open:");
                copyable(ui, "the link", link, "");
            }
            ui.weak("Your guest runs this, or pastes it under Join a game:");
            copyable(ui, "the command", &invitation.join(), "");
            if invitation.needs_password {
                ui.weak(wording::PASSWORD_NEEDED);
            }
        });
        if let Some(code) = &code {
            qr(ui, code);
        }
    });
    alternatives(ui, &invitation.alternatives());
}

/// They get the height that the rest leaves over, and scroll beyond it.
fn alternatives(ui: &mut Ui, alternatives: &[Alternative]) {
    if alternatives.is_empty() {
        return;
    }
    ui.weak("Or one of these:");
    let height = (ui.ctx().content_rect().height() - HEIGHT_OF_THE_REST).max(widgets::ROW);
    let area = ScrollArea::vertical().auto_shrink([false, true]);
    area.max_height(height).min_scrolled_height(height).show(ui, |ui| {
        for Alternative { command, network } in alternatives {
            copyable(ui, command, command, network);
        }
    });
}

fn copyable(ui: &mut Ui, what: &str, text: &str, remark: &str) {
    ui.horizontal(|ui| {
        widgets::copy_button(ui, what, text);
        ui.add(Label::new(RichText::new(text).monospace().size(13.0)).selectable(true).wrap());
        if !remark.is_empty() {
            ui.add(Label::new(RichText::new(remark).small().weak()).truncate());
        }
    });
}

/// Black on white in either theme, and on whole pixels, as a camera needs it.
fn qr(ui: &mut Ui, code: &Qr) {
    let scale = ui.pixels_per_point();
    let module = (QR_SIDE * scale / code.side() as f32).floor() / scale;
    let size = Vec2::splat(module * code.side() as f32);
    let (place, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "QR code of the link"));
    let corner = (place.min * scale).round() / scale;
    let mut mesh = Mesh::default();
    for (column, row) in (0..code.side()).flat_map(|x| (0..code.side()).map(move |y| (x, y))) {
        let at = corner + vec2(column as f32, row as f32) * module;
        let colour = if code.is_dark(column, row) { Color32::BLACK } else { Color32::WHITE };
        mesh.add_colored_rect(Rect::from_min_size(at, Vec2::splat(module)), colour);
    }
    ui.painter().add(mesh);
}
