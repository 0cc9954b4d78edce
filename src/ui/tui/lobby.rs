//! The screen while there is nobody to play: how to join, and the link's QR code.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{Canvas, take_rows};
use super::theme;
use crate::board::Mark;
use crate::ui::ink::Ink;
use crate::ui::qr::Qr;
use crate::ui::width::wrap;
use crate::ui::wording::Invitation;

const TITLE_ROWS: u16 = 3;
/// The columns kept beside the code, for the status.
const BESIDE_CODE: u16 = 16;

/// Draws from the top of `area`, and leaves in it what is free for the status. Nothing stands beside
/// the lines to join with, so that they can be copied.
pub fn draw(canvas: &mut Canvas<'_>, area: &mut Rect, invitation: Option<&Invitation>) {
    let text = |one: &Invitation| format!("{}\n{}", one.hosting, one.join_lines());
    let rows = |text: &str| {
        text.lines().map(|line| wrap(line, area.width.into()).len() as u16).sum::<u16>()
    };
    let mut lines = invitation.map(text).unwrap_or_default();
    let mut code = None;
    if let Some(invitation) = invitation
        && let Some(qr) = invitation.link.as_deref().and_then(Qr::new)
    {
        // The other addresses give way to the code.
        let short = text(&Invitation { alternatives: Vec::new(), ..invitation.clone() });
        let qr = qr.within(area.height.saturating_sub(rows(&short)).into());
        let (width, height) = (qr.side() as u16, qr.rows() as u16);
        let fits =
            |text: &str| rows(text) + height <= area.height && width + BESIDE_CODE <= area.width;
        if !fits(&short) {
            lines += "A larger terminal would show that link as a QR code.\n";
        } else {
            code = Some(qr);
            lines = if fits(&lines) { lines } else { short };
        }
    }

    let needed = rows(&lines) + code.as_ref().map_or(2, |qr| qr.rows() as u16);
    if needed + TITLE_ROWS <= area.height {
        title(canvas, take_rows(area, TITLE_ROWS));
    }
    for line in lines.lines() {
        let is_main = line.starts_with("Join with") || line.starts_with("Or in");
        canvas.paragraph(area, if is_main { Ink::Strong } else { Ink::Normal }, line);
    }
    if let Some(qr) = code {
        let taken = draw_code(canvas, *area, &qr) + 2;
        (area.x, area.width) = (area.x + taken, area.width - taken);
    }
    take_rows(area, (!lines.is_empty()).into());
}

fn title(canvas: &mut Canvas<'_>, area: Rect) {
    let mut row = Rect { y: area.y + 1, height: 1, ..area };
    for mark in [Mark::X, Mark::O] {
        canvas.span(&mut row, theme::badge(canvas.palette, mark, true), &format!(" {mark} "));
    }
    canvas.inked(&mut row, Ink::Strong, "  Tic-tac-toe");
}

/// Gives its width.
fn draw_code(canvas: &mut Canvas<'_>, area: Rect, qr: &Qr) -> u16 {
    let palette = canvas.palette;
    let style = if palette.has_colours() { theme::BLACK_ON_WHITE } else { Style::new() };
    let area = Rect { width: qr.side() as u16, height: qr.rows() as u16, ..area };
    for at in area.positions() {
        let block = qr.cell((at.x - area.x).into(), (at.y - area.y).into(), palette);
        canvas.buffer[at].set_symbol(block).set_style(style);
    }
    area.width
}
