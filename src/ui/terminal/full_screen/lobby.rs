//! The screen while there is nobody to play: how to join, and the link's QR code.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{Canvas, take_rows};
use super::theme;
use crate::board::Mark;
use crate::net::Invitation;
use crate::ui::qr::Qr;
use crate::ui::terminal::style::{Palette, TextStyle};
use crate::ui::terminal::width::wrap;

const NO_ROOM_FOR_CODE: &str = "A larger terminal would show that link as a QR code.\n";
const TITLE_ROWS: u16 = 3;
/// A blank one, the prompt and a refusal.
const STATUS_ROWS: u16 = 3;
/// The columns kept beside the code, for the status.
const BESIDE_CODE: u16 = 16;

/// Draws from the top of `area`, and leaves in it what is free for the status. Nothing stands beside
/// the lines to join with, so that they can be copied.
pub fn draw(canvas: &mut Canvas<'_>, area: &mut Rect, invitation: Option<&Invitation>) {
    let (text, code) = invitation.map(|invitation| fit(invitation, *area)).unwrap_or_default();
    if height(&text, code.as_ref(), *area) + TITLE_ROWS <= area.height {
        title(canvas, take_rows(area, TITLE_ROWS));
    }
    let Some(invitation) = invitation else { return };
    let ways_in = [Some(invitation.join()), invitation.link()];
    for line in text.lines() {
        let is_way_in = ways_in.iter().flatten().any(|way| line.ends_with(way));
        canvas.paragraph(area, if is_way_in { TextStyle::Strong } else { TextStyle::Normal }, line);
    }
    if let Some(qr) = code {
        let taken = draw_code(canvas, *area, &qr) + 2;
        area.x += taken;
        area.width -= taken;
    }
    take_rows(area, 1);
}

/// As much as `area` has room for. The machine's other addresses are the first to give way, and the
/// code is the next.
fn fit(invitation: &Invitation, area: Rect) -> (String, Option<Qr>) {
    let mut long = format!("{}\n{}", invitation.hosting(), invitation.join_lines());
    let fewer = Invitation { addresses: Vec::new(), is_findable: false, ..invitation.clone() };
    let mut short = format!("{}\n{}", fewer.hosting(), fewer.join_lines());
    let room = area.height.saturating_sub(rows(&short, area));
    let mut code = invitation.link().as_deref().and_then(Qr::new).map(|qr| qr.within(room.into()));
    let is_too_large =
        |qr: &mut Qr| qr.rows() as u16 > room || qr.side() as u16 + BESIDE_CODE > area.width;
    if code.take_if(is_too_large).is_some() {
        long += NO_ROOM_FOR_CODE;
        short += NO_ROOM_FOR_CODE;
    }
    (if height(&long, code.as_ref(), area) <= area.height { long } else { short }, code)
}

/// The rows for `text` and for the status, which goes beside the code if there is one.
fn height(text: &str, code: Option<&Qr>, area: Rect) -> u16 {
    rows(text, area) + code.map_or(STATUS_ROWS, |qr| qr.rows() as u16)
}

fn rows(text: &str, area: Rect) -> u16 {
    text.lines().map(|line| wrap(line, area.width.into()).len() as u16).sum()
}

fn title(canvas: &mut Canvas<'_>, area: Rect) {
    let mut row = Rect { y: area.y + 1, height: 1, ..area };
    for mark in [Mark::X, Mark::O] {
        canvas.span(&mut row, theme::badge(canvas.palette, mark, true), &format!(" {mark} "));
    }
    canvas.styled(&mut row, TextStyle::Strong, "  Tic-tac-toe");
}

/// Returns its width.
fn draw_code(canvas: &mut Canvas<'_>, area: Rect, qr: &Qr) -> u16 {
    let palette = canvas.palette;
    let style = if palette == Palette::Colour { theme::BLACK_ON_WHITE } else { Style::new() };
    let area = Rect { width: qr.side() as u16, height: qr.rows() as u16, ..area };
    for at in area.positions() {
        let block = qr.cell((at.x - area.x).into(), (at.y - area.y).into(), palette);
        canvas.buffer[at].set_symbol(block).set_style(style);
    }
    area.width
}
